"""Each question stands by its own buttons and notifies its own player, and a pick redraws only the panel."""

import pytest

from tests.helpers import Seen
from tests.shown import Shown

FIGHTER = "system:dh2 stats:ws 40, bs 40, s 30, t 30, ag {}, wounds 12"


@pytest.fixture
async def fight(server):
    """Voss's turn, before Kade's and then a mob's. `server.panel` is the reply that began it."""
    await server.ok(server.ann, f"/character create name:Voss {FIGHTER.format(90)} weapon:Autogun")
    await server.ok(server.bob, f"/character create name:Kade {FIGHTER.format(60)} weapon:Sword")
    thugs = f"/character create name:Thug {FIGHTER.format(10)} weapon:Knife count:2"
    server.panel = await server.ok(server.gm, thugs, "/combat start mobs:true")
    return server


async def mob_hits_both(fight):
    panel = await fight.ok(fight.gm, "/next", "/next")
    fight.env.bot.channels.chance = lambda faces, _: faces[len(faces) // 5]
    return await fight.click(fight.gm, panel, "All attack")


def notified(server):
    """The users whom the latest first response may notify."""
    responses = [sent.json for sent in server.env.http_requests if sent.path.endswith("/callback")]
    allowed = responses[-1]["data"]["allowed_mentions"]
    assert allowed["parse"] == []
    return {f"<@{user}>" for user in allowed.get("users", ())}


async def test_two_players_each_get_their_own_question(fight):
    blows = await mob_hits_both(fight)
    voss, kade = blows.questions
    assert "Voss" in voss.text
    assert voss.mentions == [fight.ann.mention]
    assert voss.buttons == ["Dodge", "Take it"]
    assert "Kade" in kade.text
    assert kade.mentions == [fight.bob.mention]
    assert set(kade.buttons) == {"Parry", "Dodge", "Take it"}
    assert notified(fight) == {fight.ann.mention, fight.bob.mention}
    assert blows.buttons[-1] == "Undo"
    assert (await fight.click(fight.ann, blows, "Take it", kade)).refused
    assert "Kade" in (await fight.click(fight.bob, blows, "Take it", kade)).title


async def test_a_deferred_question_notifies_its_player_in_a_new_message(fight, request):
    await fight.ok(fight.gm, "/next", "/next")
    request.getfixturevalue("deferring")
    blows = await fight.ok(fight.gm, "/attack character:Thug 1 target:Voss dice:21")
    assert blows.questions[0].mentions == [fight.ann.mention]
    assert blows.result.followups[0].content == fight.ann.mention


async def test_a_pick_keeps_the_outcome_and_the_questions_and_notifies_nobody(fight):
    # The fire calls for a score that Kade lacks, so his turn begins with a question.
    before = await fight.ok(fight.gm, "/effect add effect:on fire target:Kade", "/next")
    text, questions, mentions = before.text, before.questions, before.mentions
    assert questions
    after = await fight.pick(fight.bob, before, "Target", "Thug 2")
    assert after.message.id == before.message.id
    assert "Thug 2" in after.panel
    assert (after.text, after.questions, after.mentions) == (text, questions, mentions)
    assert after.buttons[-1] == "Undo"
    assert not notified(fight)


async def test_several_situations_are_picked_at_once_and_all_taken_off(fight):
    plain = fight.panel.panel
    two = fight.panel.menus["Situation"][:2]
    picked = await fight.pick(fight.ann, fight.panel, "Situation", *two)
    assert len(picked.chosen("Situation")) == 2
    assert picked.panel != plain
    assert (await fight.pick(fight.ann, picked, "Situation")).panel == plain


@pytest.mark.parametrize("deferred", [False, True])
async def test_a_form_redraws_the_panel_that_opened_it(fight, request, deferred):
    if deferred:
        request.getfixturevalue("deferring")
    form = await fight.ann.click(fight.panel.message, label="Modifier…")
    redrawn = Seen(await fight.ann.submit_modal(form, {"value": "7"}))
    assert [message.id for message in redrawn.messages] == [fight.panel.message.id]
    assert (
        "57 or less" in Shown.of(fight.panel.message).panel
    )  # BS 40, and 10 for a standard attack.
