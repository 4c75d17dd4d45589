"""Replies and the status message get through, whatever has happened to the message or the time."""

import discord
import pytest

from tests.gateway.test_by_buttons import choose, fresh, plan
from tests.helpers import Seen, text_of
from tests.shown import Shown


@pytest.fixture
async def fight(server):
    """Anna's turn, with Boris's next. `server.panel` is the message that began it."""
    for member, name, initiative in ((server.ann, "Anna", 40), (server.bob, "Boris", 30)):
        await server.ok(
            member, f"/character create system:wfrp1 name:{name} stats:ws 40, w 7, i {initiative}"
        )
    await server.ok(server.gm, "/character create system:wfrp1 name:Orc stats:i 9 npc:true count:2")
    server.panel = (await server.ok(server.gm, "/combat start")).message
    return server


def posted_mentions(server):
    """Each new message that has text beside its embed, with the users whom it may notify."""
    posts = [sent.json for sent in server.env.http_requests if sent.method == "POST" and sent.json]
    return [
        (post["content"], [int(user) for user in post["allowed_mentions"]["users"]])
        for post in posts
        if post.get("content")
    ]


async def test_a_deferred_next_mentions_its_player_in_a_new_message(fight, deferring):
    turn = await fight.ok(fight.gm, "/next")
    assert "Boris's turn" in turn.text
    assert not turn.message.content
    assert posted_mentions(fight) == [(fight.bob.mention, [fight.bob.id])]


async def test_a_deferred_press_mentions_its_player_in_a_new_message(fight, deferring):
    turn = await fight.click(fight.gm, fight.panel, "Next")
    [posted] = [sent.json for sent in fight.env.http_requests if "/webhooks/" in sent.path]
    assert Shown.of(turn.result.followups[0]).mentions == [fight.bob.mention]
    assert list(map(int, posted["allowed_mentions"]["users"])) == [fight.bob.id]


async def test_a_mention_that_fails_leaves_the_answer_alone(fight, deferring):
    fight.env.inject_error("POST", "/webhooks/*", status=400)
    turn = await fight.ok(fight.gm, "/next")
    assert "Boris's turn" in text_of(turn.result.response)
    assert not turn.result.response.content
    assert not turn.result.followups


def edits_of(server, message):
    requests = server.env.http_requests
    return sum(sent.method == "PATCH" and sent.path.endswith(str(message.id)) for sent in requests)


async def test_a_status_over_an_hour_old_is_posted_anew_without_trying_an_edit(fight):
    [first] = fight.statuses()
    await fight.env.advance_time(50 * 60)
    await fight.ok(fight.gm, "/next")
    assert edits_of(fight, first) == 1
    await fight.env.advance_time(11 * 60)
    await fight.ok(fight.gm, "/undo")
    [second] = fight.statuses()
    assert second.id != first.id
    assert second.pinned
    assert "Anna's turn" in text_of(second)
    await fight.ok(fight.gm, "/next")
    assert (edits_of(fight, first), edits_of(fight, second)) == (1, 1)


@pytest.mark.parametrize(
    ("line", "words", "pinned"),
    [("/next", "Boris's turn", True), ("/combat end", "The fight is over", False)],
)
async def test_a_status_that_has_had_too_many_edits_is_posted_anew(fight, line, words, pinned):
    [first] = fight.statuses()
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046)
    await fight.ok(fight.gm, line)
    [second] = fight.statuses()
    assert second.id != first.id
    assert words in text_of(second)
    assert second.pinned == pinned


def remove_embed(server, message):
    """As a moderator does it, for which simcord has no action."""
    stored = server.env.backend.get_message(server.channel.id, message.id)
    stored.embeds = []
    stored.flags |= discord.MessageFlags(suppress_embeds=True).value


def make_old(server, message):
    """Turn a panel into the embed that an earlier release sent, with its rows and its menus' ids."""
    stored = server.env.backend.get_message(server.channel.id, message.id)
    shown = Shown.of(message)
    stored.flags = 0
    stored.content = server.ann.mention
    stored.embeds = [
        {
            "type": "rich",
            "title": "The fight begins",
            "description": "• Anna goes first",
            "footer": {"text": "d6 *1*"},
            "fields": [{"name": "Next attack", "value": shown.panel, "inline": False}],
        }
    ]
    pressable = [part for part in shown.controls if "label" in part]
    targets = shown.selects["Target"] | {"custom_id": "menu:target", "id": 92}
    stored.components = [
        {"type": 1, "id": 90, "components": pressable},
        {"type": 1, "id": 91, "components": [targets]},
    ]


@pytest.mark.parametrize("deferred", [False, True])
async def test_a_pick_redraws_the_panel_of_an_earlier_release(fight, request, deferred):
    if deferred:
        request.getfixturevalue("deferring")
    make_old(fight, fight.panel)
    await choose(fight.ann, fresh(fight, fight.panel), "Target", "Orc 2")
    redrawn = fresh(fight, fight.panel)
    assert text_of(redrawn) == "The fight begins\n• Anna goes first\nd6 *1*"
    assert "Orc 2" in plan(redrawn)
    assert Shown.of(redrawn).buttons[-2:] == ["Next", "Undo"]
    assert not (await fight.click(fight.ann, redrawn, "Attack Orc 2")).refused


@pytest.mark.parametrize("deferred", [False, True])
async def test_a_panel_whose_embed_was_removed_comes_anew(fight, request, deferred):
    if deferred:
        request.getfixturevalue("deferring")
    make_old(fight, fight.panel)
    remove_embed(fight, fight.panel)
    chosen = Seen(await choose(fight.ann, fresh(fight, fight.panel), "Target", "Orc 2"))
    assert chosen.message.id != fight.panel.id
    assert not chosen.private
    assert "Orc 2" in plan(chosen.message)
    assert "Next" in chosen.buttons
    assert not (await fight.click(fight.ann, chosen, "Attack Orc 2")).refused


async def test_a_panel_that_cannot_be_redrawn_does_not_claim_a_result(fight):
    fight.env.inject_error("POST", "/interactions/*", status=400)
    chosen = Seen(await choose(fight.ann, fight.panel, "Target", "Orc 2"))
    assert chosen.text == "I could not redraw that panel. /turn brings a new one."


async def test_a_status_whose_embed_was_removed_comes_anew(fight):
    [first] = fight.statuses()
    remove_embed(fight, first)
    await fight.ok(fight.gm, "/next")
    [second] = fight.statuses()
    assert second.id != first.id
    assert "Boris's turn" in text_of(second)
