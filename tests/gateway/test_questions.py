"""Whose questions a reply shows, and whom it notifies. Every die shows its lowest face."""

import pytest

from tests.shown import Shown

ACOLYTE = "ws 40, s 30, t 30, ag 30, wounds 60, fate 2, dodge"
THUG = "ws 50, s 30, t 30, ag 90, wounds 10"


@pytest.fixture
async def party(server):
    """Ann plays Voss and Bob plays Kade. Each has one reaction in a round."""
    for member, name in ((server.ann, "Voss"), (server.bob, "Kade")):
        await server.ok(member, f"/character create name:{name} system:dh2 stats:{ACOLYTE}")
    return server


async def mob_attacks(party, count):
    """Have so many thugs hit Voss and Kade in turn."""
    line = f"/character create name:Thug system:dh2 stats:{THUG} weapon:Knife count:{count}"
    await party.ok(party.gm, line)
    await party.ok(party.gm, "/combat start mobs:true")
    panel = await party.ok(party.gm, "/combat mob character:Thug target:Voss, Kade")
    return await party.click(party.gm, panel, "All attack")


async def test_a_few_blows_each_stand_by_their_buttons_and_notify_their_player(party):
    attack = await mob_attacks(party, 3)
    first, second, third = attack.questions
    assert "Voss: The blow is coming from Thug 1, to the head" in first.text
    assert "Kade: The blow is coming from Thug 2" in second.text
    assert "Voss: The blow is coming from Thug 3" in third.text
    assert first.buttons == second.buttons == ["Parry", "Dodge", "Take it"]
    assert (first.mentions, second.mentions) == ([f"<@{party.ann.id}>"], [f"<@{party.bob.id}>"])

    answered = await party.click(party.ann, attack, "Take it", first)
    (following,) = answered.questions
    assert "Thug 3" in following.text
    assert "Still waiting for Kade." in answered.text
    assert not answered.mentions

    # Ann has nothing left to answer, and is not led past Kade's blow.
    last = await party.click(party.ann, attack, "Take it", third)
    assert not last.questions
    assert last.buttons[0] == "Open questions"


async def test_of_many_blows_each_players_next_is_shown_and_all_can_be_reached(party):
    attack = await mob_attacks(party, 10)
    voss, kade = attack.questions
    assert "Voss has 4 more waiting" in voss.text
    assert "Kade has 4 more waiting" in kade.text

    listed = await party.click(party.bob, attack, "Open questions")
    assert all("Kade" in question.text for question in listed.questions)
    (last,) = (await party.click(party.bob, listed, "Next page")).questions
    assert "Thug 10" in last.text

    dodged = await party.click(party.ann, attack, "Dodge", voss)
    (rest,) = dodged.questions
    assert "No defence is left against 4 attacks" in rest.text
    assert rest.buttons == ["Take them all", "Take it"]
    taken = await party.click(party.ann, dodged, "Take them all")
    assert "Still waiting for Kade (5 questions)." in taken.text
    assert "Voss" not in (await party.ok(party.gm, "/question list")).text


async def test_a_second_chance_brings_the_same_players_next_question(party):
    attack = await mob_attacks(party, 3)
    faces = [90]
    party.env.bot.channels.chance = lambda among, _: faces.pop() if faces else among[0]
    failed = await party.click(party.ann, attack, "Dodge", attack.questions[0])
    again = await party.click(party.ann, failed, "Reroll (Fate)")
    assert "Voss dodges" in again.text
    (following,) = again.questions
    assert "Thug 3" in following.text
    assert following.buttons == ["Take it"]


async def test_a_question_about_an_npc_notifies_the_game_master(party):
    await party.gm.slash(party.channel, "gm add", user=party.bob)
    await party.ok(party.gm, "/character create name:Brute system:dh2 npc:true stats:defend ask")
    (question,) = (await party.ok(party.ann, "/attack target:Brute")).questions
    assert "for the game master" in question.text
    assert question.mentions == [f"<@{party.bob.id}>"]


async def test_only_a_game_master_learns_that_a_dead_npc_has_fate(party):
    stats = "t 10, wounds 1, fate 2, defend never"
    await party.ok(party.gm, f"/character create name:Boss system:dh2 npc:true stats:{stats}")
    await party.ok(party.gm, "/combat start")
    killed = await party.ok(party.gm, "/crit rending head row:10 target:Boss")
    assert "Boss dies" in killed.text
    for line in ("/question list", "/combat status", "/turn", "/log show"):
        assert "Fate point" not in (await party.ok(party.ann, line)).text
    assert "Fate" not in killed.text + " ".join(killed.buttons)

    public, aside = (await party.ok(party.gm, "/next")).messages
    assert "Fate point" not in Shown.of(public).text
    assert aside.ephemeral
    assert "Boss: Burn a Fate point to live?" in Shown.of(aside).text

    listed = await party.ok(party.gm, "/question list")
    assert (await party.click(party.gm, listed, "Accept death")).private
    await party.ok(party.gm, "/undo")
    saved = await party.click(party.gm, listed, "Burn a Fate point")
    assert "Boss cheats death" in saved.text
    assert not saved.private
    assert "1 left" not in saved.text
