"""A whole fight in each game, with a game master and two players, and its status message."""

import discord
import pytest

from tests.helpers import text_of


async def cast(server, system, ann, bob, foe):
    for member, sheet in (
        (server.ann, f"Anna {ann}"),
        (server.bob, f"Boris {bob}"),
        (server.gm, f"Foe npc:true {foe}"),
    ):
        await server.ok(member, f"/character create system:{system} name:{sheet}")


def status(server):
    [message] = server.statuses()
    return text_of(message)


async def test_wfrp1(server):
    await cast(
        server,
        "wfrp1",
        "stats:ws 45, s 4, t 3, w 7, i 40",
        "stats:ws 35, s 3, t 3, w 6, i 20",
        "stats:ws 37, s 4, t 3, w 5, i 30, defend never",
    )
    turn = await server.ok(server.gm, "/combat start")
    assert turn.mentions == [server.ann.mention]
    assert "for 4" in (await server.ok(server.ann, "/attack target:Foe dice:16 3")).text
    await server.click(server.ann, turn, "Next")
    blow = await server.ok(server.gm, "/attack target:Boris dice:22")
    assert blow.mentions == [server.bob.mention]
    assert "The blow is coming" in status(server)
    await server.click(server.bob, blow, "Parry")
    turn = await server.ok(server.gm, "/next")
    assert "Next attack lost" in turn.text
    assert "▶ 3. Boris:** W 5/6" in status(server)
    await server.click(server.bob, turn, "Next")
    assert "Foe dies" in (await server.ok(server.ann, "/attack target:Foe dice:16 5 91")).text
    assert "Boris's turn" in (await server.ok(server.ann, "/next")).text
    ended = await server.ok(server.gm, "/combat end")
    await server.click(server.gm, ended, "Clear the NPCs")
    assert "The fight is over" in status(server)
    assert not server.channel.pinned_messages()
    assert "Foe" not in (await server.ok(server.ann, "/character list")).text


async def test_wfrp3(server):
    gunner = "stats:ag 2, wp 2, t 3, wounds 12 weapon:Pistol, unreliable 1, dr 6"
    await cast(
        server,
        "wfrp3",
        gunner,
        "stats:ag 1, s 2, int 2 weapon:Axe, dr 5",
        "stats:ag 1, t 3, wounds 4",
    )
    await server.ok(server.gm, "/combat start dice:S S S blank")
    assert "Jammed lock" in (await server.ok(server.ann, "/attack target:Foe dice:S S star X")).text
    await server.ok(server.ann, "/next")
    asked = await server.ok(server.bob, "/repair character:Anna by:Boris dice:S S blank")
    assert "halfway" in (await server.click(server.ann, asked, "Allow")).text
    await server.ok(server.gm, "/round")
    assert "Pistol: jammed" in status(server)
    assert (
        "repaired"
        in (await server.ok(server.gm, "/repair character:Anna by:Boris dice:S S blank")).text
    )
    assert "Unconscious" in (await server.ok(server.ann, "/attack target:Foe dice:S S blank")).text


async def test_d20(server):
    shooter = "stats:attack +4, concentration +1, dex +3 weapon:Rifle, damage 2d8"
    await cast(
        server,
        "d20",
        shooter,
        "stats:attack +2, dex +2, defense 12, hp 9",
        "stats:attack +1, defense 12, hp 6",
    )
    await server.ok(server.gm, "/combat start")
    await server.ok(server.ann, "/attack target:Foe dice:1 9", "/next")
    assert (
        "for 3"
        in (await server.ok(server.bob, "/attack target:Foe situation:lethal dice:14 3")).text
    )
    await server.ok(server.bob, "/next")
    await server.ok(server.gm, "/attack target:Boris situation:lethal dice:15 2")
    turn = await server.ok(server.gm, "/next")
    assert (await server.click(server.bob, turn, "Clear: Rifle")).refused
    await server.click(server.ann, turn, "Clear: Rifle")
    assert "Foe dies" in (await server.ok(server.ann, "/attack target:Foe dice:8 8 5")).text
    assert "HP 7/9" in status(server)


async def test_dark_heresy(server):
    acolyte = "stats:ws 40, s 30, t 30, wp 30, ag 40, wounds 10 weapon:Sword, damage 1d10, rending"
    await cast(
        server,
        "dh2",
        acolyte,
        "stats:ag 30",
        "stats:bs 40, t 30, ag 10, wounds 19, defend never weapon:Lasgun, damage 1d10+3, energy",
    )
    await server.ok(server.gm, "/combat start")
    assert "Rending body 4" in (await server.ok(server.ann, "/attack target:Foe dice:13 10 7")).text
    await server.ok(server.gm, "/next")
    assert "Stunned *(1 turn left)" in status(server)
    assert "Can do nothing" in (await server.ok(server.bob, "/next")).text
    await server.ok(server.gm, "/next", "/next", "/next")
    shot = await server.ok(server.gm, "/attack target:Anna dice:13 10 9 99 1")
    assert shot.buttons == ["Dodge", "Take it", "Undo"]
    assert "On fire" in (await server.click(server.ann, shot, "Take it")).text
    turn = await server.ok(server.gm, "/next")
    assert "Put out the fire" in turn.buttons
    assert "Ended: On fire" in (await server.click(server.ann, turn, "Put out the fire")).text


@pytest.fixture
async def fight(server):
    await cast(
        server,
        "wfrp1",
        "stats:ws 45, s 3, t 3, w 7, i 40",
        "stats:ws 35, w 6, t 3, i 30",
        "stats:ws 37, s 4, t 2, w 53, i 19",
    )
    await server.ok(server.gm, "/combat start")
    return server


async def test_the_status_is_one_message_that_comes_back(fight):
    [first] = fight.statuses()
    assert first.pinned
    await fight.click(fight.ann, first, "Next")
    await fight.restart()
    await fight.ok(fight.bob, "/next")
    assert [m.id for m in fight.statuses()] == [first.id]
    assert "Foe's turn" in status(fight)
    await fight.gm.delete(first)
    await fight.ok(fight.gm, "/undo")
    assert "Boris's turn" in status(fight)
    moved = await fight.ok(fight.ann, "/combat status")
    await fight.ok(fight.gm, "/next")
    assert [m.id for m in fight.statuses()] == [moved.message.id]
    assert "Foe's turn" in status(fight)


async def test_the_status_works_where_the_bot_may_not_post(server):
    silenced = {
        server.guild.me: discord.PermissionOverwrite(send_messages=False, pin_messages=False)
    }
    server.channel = server.guild.create_text_channel("strict", overwrites=silenced)
    for method in ("POST", "PATCH", "PUT"):
        server.env.inject_error(method, "/channels/*", status=403, code=50013, times=None)
    await cast(server, "wfrp1", "stats:i 40", "stats:i 30", "stats:i 20")
    await server.ok(server.gm, "/combat start", "/next")
    assert "Boris's turn" in status(server)


async def test_a_stale_next_button_skips_nobody(fight):
    turn = await fight.ok(fight.gm, "/next")
    await fight.click(fight.gm, turn, "Next")
    assert "turn is over" in (await fight.click(fight.gm, turn, "Next")).text


async def test_npc_scores_are_hidden_from_players(fight):
    seen = [
        await fight.ok(fight.ann, line)
        for line in ("/attack target:Foe dice:16 90 3", "/character show name:Foe")
    ]
    seen += [
        await fight.ok(fight.gm, line)
        for line in (
            "/fumble melee character:Foe",
            "/effect add target:Foe effect:ws -10",
            "/test stat:ws character:Foe",
        )
    ]
    seen.append(await fight.ok(fight.ann, "/log show"))
    everything = "\n".join([status(fight), *(each.text for each in seen)])
    everything = "\n".join(line for line in everything.splitlines() if "UTC" not in line)
    for secret in ("37", "53", "49", "2 T", "27", "fumbles on"):
        assert secret not in everything
    odds = await fight.ok(fight.ann, "/odds attack target:Foe")
    assert "The rest would give away the scores of Foe" in odds.text
    shown = await fight.ok(fight.gm, "/character show name:Foe")
    assert shown.private
    assert "Wounds 49/53" in shown.text
    assert "against WS 37" in (await fight.ok(fight.gm, "/log show")).text


async def test_a_private_roll_stays_private(fight):
    rolled = await fight.ok(
        fight.gm,
        "/effect add target:Boris effect:bleeding 2; blinded 1 round; 1 damage private:true",
    )
    assert rolled.private
    await fight.ok(fight.ann, "/next")
    passed = await fight.ok(fight.gm, "/round")
    assert "Bleeding" in text_of(passed.messages[1])
    assert passed.messages[1].ephemeral
    views = [
        await fight.ok(fight.bob, line)
        for line in ("/log show", "/character show", "/effect list private:true")
    ]
    public = [text_of(message) for message in fight.channel.history(viewer=fight.bob)]
    assert not any(
        word in text
        for text in [*public, *(v.text for v in views)]
        for word in ("Bleeding", "Blinded", "damage")
    )
    assert "W 6/6" in status(fight)
    assert await fight.bob.autocomplete(fight.channel, "effect end", "effect", "") == []
    await fight.ok(fight.gm, "/effect reveal target:Boris")
    assert "W 3/6 · badly hurt\n• Bleeding" in status(fight)


@pytest.mark.parametrize(
    "line",
    ["/character set name:Boris stats:ws 1", "/character remove name:Boris", "/character remove npcs:true",
     "/character use name:Foe", "/character create name:X system:d20 npc:true", "/fumble melee character:Boris",
     "/attack character:Foe", "/attack override:true", "/weapon add name:X character:Boris",
     "/effect add target:Boris effect:prone", "/effect end target:Foe effect:all", "/round", "/combat end",
     "/combat leave character:Boris", "/combat place character:Anna place:2", "/rest time:1h",
     "/settings set dice:ask", "/settings threads sheets:own", "/gm claim", "/table import", "/table remove name:x",
     "/data export", "/data delete what:channel", "/question dismiss", "/hazard clear hazard:x", "/undo"],
)  # fmt: skip
async def test_what_a_player_may_not_do(fight, line):
    before = fight.stored()
    refused = await fight.say(fight.ann, line)
    assert refused.refused
    assert "game master" in refused.text
    assert fight.stored() == before


@pytest.mark.parametrize(
    "line", ["/damage target:Boris amount:5", "/critical value:1 location:leg target:Boris dice:31"]
)
async def test_typed_harm_waits_for_its_victim(fight, line):
    async def sheet():
        return (await fight.ok(fight.bob, "/character show")).text

    before, asked = await sheet(), await fight.ok(fight.ann, line)
    assert (await fight.click(fight.ann, asked, "Allow")).refused
    await fight.click(fight.bob, asked, "Refuse")
    assert (await fight.click(fight.gm, asked, "Allow")).refused
    assert await sheet() == before
    await fight.click(fight.bob, await fight.ok(fight.ann, line), "Allow")
    assert await sheet() != before


async def test_only_its_owner_or_a_game_master_answers_a_question(fight):
    blow = await fight.ok(fight.ann, "/attack target:Boris")
    assert (await fight.click(fight.ann, blow, "Take it")).refused
    await fight.gm.slash(fight.channel, "gm add", user=fight.ann)
    assert "damage" in (await fight.click(fight.ann, blow, "Take it")).text
    await fight.gm.slash(fight.channel, "gm remove", user=fight.ann)
    assert (await fight.say(fight.ann, "/round")).refused


async def test_the_first_to_claim_a_channel_runs_it(server):
    await server.ok(server.ann, "/gm claim", "/character create name:Orc system:d20 npc:true")
    assert (await server.say(server.bob, "/gm claim")).refused


async def test_undo(fight):
    mine = await fight.ok(fight.ann, "/fumble melee roll:55")
    await fight.ok(fight.bob, "/roll 1d6")
    assert "Ann's command" in (await fight.click(fight.bob, mine, "Undo")).text
    await fight.click(fight.ann, mine, "Undo")
    assert "undone already" in (await fight.click(fight.ann, mine, "Undo")).text
    blow = await fight.ok(fight.ann, "/attack target:Boris")
    await fight.click(fight.bob, blow, "Take it")
    before = fight.stored()
    assert "built on" in (await fight.click(fight.ann, blow, "Undo")).text
    assert "built on" in (await fight.say(fight.ann, "/undo")).text
    assert fight.stored() == before
    await fight.ok(fight.bob, "/undo")
    await fight.ok(fight.ann, "/undo", "/attack target:Boris")
    assert "closed" in (await fight.click(fight.bob, blow, "Take it")).text
    await fight.ok(fight.gm, "/settings set undo:gm")
    await fight.ok(fight.ann, "/roll 1d6")
    assert "Only a game master" in (await fight.say(fight.ann, "/undo")).text
    saved = await fight.ok(fight.ann, "/log save")
    assert r"\[undone\] Turned ankle" in (await saved.message.attachments[0].read()).decode()
    older = await fight.click(fight.ann, await fight.ok(fight.ann, "/log show"), "Next page")
    assert "55 (typed)" in older.text


@pytest.mark.parametrize("code", [50083, 160005])
async def test_a_status_in_an_archived_or_locked_thread_is_replaced(fight, code):
    [first] = fight.statuses()
    for path in ("/channels/*/messages/*", "/webhooks/*/messages/*"):
        fight.env.inject_error("PATCH", path, status=400, code=code)
    await fight.ok(fight.gm, "/next")
    assert [each.id == first.id for each in fight.statuses()] == [True, False]
