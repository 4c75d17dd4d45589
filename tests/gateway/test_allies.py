"""An ally fights and heals with the party, and keeps an NPC's secrets."""


async def test_an_ally_is_tended_and_tends_without_showing_a_figure(server):
    await server.ok(server.ann, "/character create name:Voss system:dh2 stats:wp 40, wounds 10")
    await server.ok(
        server.gm,
        "/character create name:Medic system:dh2 stats:int 47, t 30, wounds 13, medicae npc:true",
        "/character edit name:Medic side:party",
        "/combat start",
        "/damage target:party amount:3 soak:false",
    )
    recap = await server.ok(server.gm, "/combat end")
    assert "Medic:** hurt, needs treatment or rest\n" in recap.text + "\n"
    treated = await server.click(server.gm, recap, "Treat Voss")
    assert "Medic treats Voss" in treated.text
    assert "47" not in treated.text


async def test_a_game_master_has_the_players_face_a_horror(server):
    await server.ok(server.ann, "/character create name:Voss system:dh2 stats:wp 40, ag 30")
    await server.ok(server.bob, "/character create name:Kara system:dh2 stats:wp 40, ag 20")
    await server.ok(server.gm, "/combat start")
    spawned = await server.ok(server.gm, "/bestiary spawn name:Gloam hound")
    assert (await server.click(server.ann, spawned, "Fear: Gloam hound")).refused
    faced = await server.click(server.gm, spawned, "Fear: Gloam hound")
    assert "Voss and Kara face Gloam hound" in faced.text


async def test_an_npcs_frightful_presence_keeps_its_difficulty_secret(server):
    await server.ok(server.ann, "/character create name:Ada system:d20 stats:will 0, level 1")
    seen = await server.ok(
        server.gm,
        "/character create name:Boss system:d20 stats:level 8, cha 16, frightful presence npc:true",
        "/act character:Boss action:frighten target:Ada dice:2 1",
    )
    # The difficulty is 10 + half of level 8 + 3 for Charisma.
    assert "Will test failed" in seen.text
    assert "17" not in seen.text
