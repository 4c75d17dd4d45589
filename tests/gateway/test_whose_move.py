"""With several players in a channel, each can tell what is theirs to do. Every die is at its lowest."""

import pytest

ACOLYTE = "system:dh2 stats:ws 40, s 30, t 30, ag {}, int 30, wounds 60, dodge"
THUG = "system:dh2 stats:ws 50, s 30, t 30, ag 90, wounds 10 weapon:Knife"


async def mob_attacks(server, count):
    await server.ok(server.gm, f"/character create name:Thug {THUG} count:{count}")
    panel = await server.ok(server.gm, "/combat start mobs:true")
    return await server.click(server.gm, panel, "All attack")


@pytest.fixture
async def table(server):
    """Thugs 1 and 3 have hit Ann's Voss, and Thug 2 Bob's Kade. `server.blows` asks about all three."""
    await server.ok(server.ann, f"/character create name:Voss {ACOLYTE.format(50)}")
    await server.ok(server.bob, f"/character create name:Kade {ACOLYTE.format(40)}")
    server.blows = await mob_attacks(server, 3)
    return server


async def test_a_request_for_a_real_die_names_who_is_to_roll(table):
    await table.ok(table.gm, "/settings set setting:dice value:ask")
    voss, kade, _ = table.blows.questions
    assert (await table.click(table.ann, table.blows, "Dodge", voss)).title == "Ann, roll a d100"
    assert (await table.click(table.bob, table.blows, "Dodge", kade)).title == "Bob, roll a d100"


async def test_a_turn_begins_with_the_blow_that_still_waits_for_its_character(table):
    turn = await table.ok(table.gm, "/next")
    (blow,) = turn.questions
    assert "Voss: The blow is coming from Thug 1" in blow.text
    assert turn.buttons[: len(blow.buttons)] == blow.buttons
    assert "Attack Thug 1" in turn.buttons
    assert "Waiting for Kade" in turn.text
    assert turn.mentions == [table.ann.mention]
    assert "Voss dodges" in (await table.click(table.ann, turn, "Dodge", blow)).title


async def test_undo_notifies_only_a_player_whose_answer_someone_else_took_back(table):
    kade = table.blows.questions[1]
    await table.click(table.bob, table.blows, "Take it", kade)
    assert not (await table.ok(table.bob, "/undo")).mentions

    await table.click(table.bob, table.blows, "Take it", kade)
    undone = await table.ok(table.gm, "/undo")
    assert undone.mentions == undone.questions[0].mentions == [table.bob.mention]

    # A new round writes on the blows that wait, but nobody had answered those.
    undone = await table.ok(table.gm, "/round", "/undo")
    assert not undone.mentions
    assert undone.context == "Round 1 · Thug mob's turn"


async def test_a_spent_button_leads_to_what_still_waits(table):
    first = table.blows.questions[0]
    await table.click(table.ann, table.blows, "Dodge", first)
    assert "/question list" in (await table.click(table.ann, table.blows, "Dodge", first)).text
    listed = await table.ok(table.ann, "/question list")
    (own,) = listed.questions
    assert own.buttons == ["Take it"]
    assert "For others to answer**\n1\\. Kade" in listed.text
    assert (
        listed.text.index("Kade") < listed.text.index("To answer now") < listed.text.index("Voss")
    )


async def test_a_players_own_question_comes_before_the_game_masters(server):
    hans = "system:wfrp1 stats:ws 40, s 3, t 3, w 7, i 20, a 1 weapon:Sword"
    orcs = "system:wfrp1 stats:ws 40, t 3, w 7, i 50, a 1 weapon:Sword count:2"
    await server.ok(server.ann, f"/character create name:Hans {hans}")
    await server.ok(server.gm, f"/character create name:Orc {orcs}")
    blows = await server.ok(server.gm, "/attack character:Orc target:Hans")
    own, game_masters = (await server.click(server.ann, blows, "Take it")).questions
    assert "from Orc 2" in own.text
    assert "What is Orc 1's S?" in game_masters.text


async def test_a_player_whose_question_has_no_room_is_told_where_it_is(server):
    players = [server.guild.add_member(server.env.create_user(name)) for name in "CDEFGH"]
    for player, name in zip(players, "UVWXYZ", strict=True):
        await server.ok(player, f"/character create name:{name} {ACOLYTE.format(30)}")
    blows = await mob_attacks(server, 6)
    assert f"{players[-1].mention}: **Open questions** has yours." in blows.text
    listed = await server.click(players[-1], blows, "Open questions")
    assert "Z: The blow" in listed.questions[0].text


async def test_a_game_master_who_cannot_be_notified_is_told_how_to_be(table):
    assert "/gm add" in (await table.ok(table.gm, "/help")).text
    await table.gm.slash(table.channel, "gm add", user=table.gm)
    assert "/gm add" not in (await table.ok(table.gm, "/help")).text


async def test_a_change_of_settings_tells_only_what_changed(server):
    changed = await server.ok(server.gm, "/settings set setting:troops value:drop")
    (line,) = changed.body.splitlines()
    assert "**troops:** drop" in line
