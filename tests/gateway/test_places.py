"""Who may give a side's turn to whom."""

import pytest

STATS = "system:wfrp3 stats:s 3, t 3, ag 1, wounds 12"


@pytest.fixture
async def hans_turn(server):
    """Ann plays Hans and Otto, and Bob plays Greta. They act in that order."""
    await server.ok(server.ann, f"/character create name:Hans {STATS}")
    await server.ok(server.ann, f"/character create name:Otto {STATS}")
    await server.ok(server.bob, f"/character create name:Greta {STATS}")
    await server.ok(server.gm, f"/character create name:Gor npc:true {STATS}")
    return await server.ok(server.gm, "/combat start dice:1 1 1 1")


@pytest.mark.parametrize("presser", ["ann", "bob", "gm"])
async def test_either_player_or_a_game_master_may_and_the_old_panel_lapses(
    server, hans_turn, presser
):
    taken = await server.click(getattr(server, presser), hans_turn, "Greta takes this turn")
    assert "Greta's turn" in taken.text
    assert (await server.click(server.gm, hans_turn, "Next")).refused
    assert "Otto's turn" in (await server.click(server.bob, taken, "Next")).text


async def test_a_third_player_may_not(server, hans_turn):
    before = server.stored()
    assert (await server.click(server.bob, hans_turn, "Otto takes this turn")).refused
    assert server.stored() == before
