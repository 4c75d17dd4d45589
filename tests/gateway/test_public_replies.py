"""What a public reply keeps back about an NPC."""

from tests.helpers import text_of


async def test_undo_does_not_show_what_an_npc_needs_to_roll(server):
    await server.ok(server.ann, "/character create name:V system:dh2 stats:ag 10, ws 40")
    await server.ok(
        server.gm,
        "/character create name:F system:dh2 stats:ws 47, s 30, ag 90 weapon:Sword npc:true",
        "/combat start",
        "/attack character:F target:V dice:90",
    )
    undone = await server.ok(server.gm, "/undo")
    assert "Standard attack" in undone.panel
    assert "57" not in undone.panel


async def test_how_an_npcs_gear_was_read_goes_to_the_game_master_alone(server):
    made = await server.ok(server.gm, "/character create name:F system:dh2 weapon:Sword npc:true")
    armed = await server.ok(server.gm, "/weapon add name:Autogun character:F")
    for seen in (made, armed):
        public, aside = seen.messages
        assert "Read as" not in text_of(public)
        assert aside.ephemeral
        assert "from the armoury" in text_of(aside)
