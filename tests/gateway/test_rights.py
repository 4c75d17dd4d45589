"""Who may: decided at the press, by character id."""

import json

import discord
import pytest

from bot.common import limits
from tests.helpers import text_of

HANS = "/character create name:Hans system:wfrp1 stats:ws 45, s 3, t 3, w 7, i 30"
OTTO = "/character create name:Otto system:wfrp1 stats:ws 40, s 3, t 3, w 7, i 20"
KILL = "/table roll name:wfrp1/critical-head target:Hans"


@pytest.fixture
async def table(server):
    await server.ok(server.ann, HANS)
    await server.ok(server.bob, OTTO)
    return server


async def shown(table, name="Hans"):
    return (await table.ok(table.gm, f"/character show name:{name} private:true")).text


@pytest.mark.parametrize(
    "line",
    [f"{KILL} dice:16", "/attack target:Hans dice:16", "/minor-crit target:Hans rolls:10 10",
     "/minor-crit target:Hans location:head"],
)  # fmt: skip
async def test_typed_dice_on_another_players_character_wait(table, line):
    before, asked = await shown(table), await table.ok(table.bob, line)
    assert asked.buttons[:2] == ["Allow", "Refuse"]
    assert await shown(table) == before
    assert (await table.click(table.bob, asked, "Allow")).refused
    assert "Waiting" not in (await table.click(table.ann, asked, "Allow")).text


async def test_real_dice_need_no_consent(table):
    await table.ok(table.gm, "/settings set dice:ask")
    assert "Hans dies" in (await table.ok(table.bob, f"{KILL} dice:16 1 1")).text


@pytest.mark.parametrize(
    "line", [KILL, f"{KILL} dice:16", "/attack target:Hans", "/attack target:Orc dice:99"]
)
async def test_a_player_cannot_secretly_roll_on_others(table, line):
    await table.ok(table.gm, "/character create name:Orc system:wfrp1 npc:true")
    before = table.stored()
    assert "is public" in (await table.say(table.bob, f"{line} private:true")).text
    assert table.stored() == before


async def test_a_game_master_reads_every_change_but_no_idle_private_roll(table):
    await table.ok(
        table.bob, "/effect add effect:cursed private:true", "/roll 1d6 # mine private:true"
    )
    log = (await table.ok(table.gm, "/log show")).text
    assert "Cursed" in log
    assert "mine" not in log
    assert "Cursed" not in (await table.ok(table.ann, "/log show")).text


async def test_a_private_death_does_not_show_through(table):
    lines = [
        "/odds critical value:1 location:arm target:Hans",
        "/attack target:Hans",
        "/heal target:Hans",
        KILL,
    ]
    await table.ok(table.gm, "/effect add target:Hans effect:dead private:true")
    for line in lines:
        seen = await table.ok(table.bob, line)
        assert "is dead" not in seen.text
    assert "Hans's turn" in (await table.ok(table.gm, "/combat start")).text
    assert "dead" not in (await table.ok(table.ann, "/attack target:Otto")).text.lower()


async def test_questions_go_with_a_character_who_is_handed_on(table):
    blow = await table.ok(table.gm, "/attack character:Otto target:Hans")
    await table.gm.slash(table.channel, "character edit", name="Hans", owner=table.bob)
    assert (await table.click(table.ann, blow, "Take it")).refused
    assert "damage" in (await table.click(table.bob, blow, "Take it")).text


async def test_a_stored_call_means_the_same_character_after_a_rename(table):
    asked = await table.ok(table.bob, "/damage target:Hans amount:2 soak:false")
    await table.ok(table.bob, "/effect add effect:prone")
    stopped = await table.ok(table.bob, "/attack target:Hans")
    await table.ok(table.ann, "/character edit rename:Johann", HANS)
    await table.ok(table.bob, "/character edit rename:Udo", OTTO)
    assert "Johann takes 2" in (await table.click(table.ann, asked, "Allow")).text
    assert "Udo hits Johann" in (await table.click(table.gm, stopped, "Attack anyway (GM)")).text
    assert "Udo" in (await table.click(table.bob, stopped, "Stand up")).text
    assert "→" not in await shown(table)


async def test_a_die_button_has_no_rights_that_its_presser_has_lost(table):
    await table.gm.slash(table.channel, "gm add", user=table.bob)
    await table.ok(table.gm, "/settings set dice:ask")
    asked = await table.ok(table.bob, "/effect add target:Hans effect:stunned 1d4 rounds")
    await table.gm.slash(table.channel, "gm remove", user=table.bob)
    assert "not your character" in (await table.click(table.bob, asked, "3")).text


async def test_nobody_pushes_out_a_question(table):
    blow = await table.ok(table.ann, "/attack target:Otto")
    asked = [await table.say(table.bob, "/heal target:Hans") for _ in range(30)]
    assert sum(not each.refused for each in asked) == limits.PLAYER_QUESTIONS
    assert "The blow is coming" in (await table.ok(table.ann, "/attack target:Otto")).text
    assert "damage" in (await table.click(table.bob, blow, "Take it")).text


async def private_thread(server, member):
    parent = server.env.bot.get_channel(server.channel.id)
    made = await parent.create_thread(name="side", type=discord.ChannelType.private_thread)
    await made.add_user(discord.Object(member.id))
    await server.env.settle()
    return next(each for each in server.channel.threads if each.id == made.id)


async def save_table(server, member, channel, name, more=""):
    line = f"/table import name:{name} {more}"
    preview = await server.ok(
        member, line, channel=channel, file=("t.csv", f"1,{name}\n2,b".encode())
    )
    return await server.click(member, preview, "Save")


async def test_a_claim_gives_no_right_over_the_server(server):
    await save_table(server, server.gm, server.channel, "Ours")
    side = await private_thread(server, server.bob)
    await server.ok(server.bob, "/gm claim", channel=side)
    assert "whole server" in (await server.say(server.bob, "/table remove name:Ours", side)).text
    saved = await save_table(server, server.bob, side, "Bent", "replaces:dh2/rending-head")
    assert "Saved for this channel" in saved.text
    assert "Bent" in (await server.ok(server.bob, "/crit rending head", channel=side)).text
    export = json.loads(
        await (await server.ok(server.bob, "/data export", channel=side))
        .message.attachments[0]
        .read()
    )
    export["board"]["granted"] = [str(server.bob.id)]
    export["tables"][-1] |= {"name": "Worse", "replaces": "dh2/rending-arm"}
    file = ("x.json", json.dumps(export).encode())
    assert (
        "added to this channel"
        in (await server.ok(server.bob, "/data import", channel=side, file=file)).text
    )
    assert (await server.say(server.bob, "/table remove name:Ours", side)).refused
    for part in ("head", "arm"):
        assert "Bent" not in (await server.ok(server.ann, f"/crit rending {part}")).text
    await server.ok(server.bob, "/table remove name:Bent", channel=side)


async def test_a_manager_of_the_server_can_grant_it_and_nobody_can_pass_it_on(server):
    async def reach(member, name):
        return (await save_table(server, member, server.channel, name)).text.split()[3]

    await server.gm.slash(server.channel, "gm add", user=server.bob)
    await server.bob.slash(server.channel, "gm add", user=server.ann)
    assert [await reach(server.bob, "A"), await reach(server.ann, "B")] == ["server:", "channel:"]
    await server.gm.slash(server.channel, "gm add", user=server.bob, server=False)
    assert "right over the server" in (await server.say(server.bob, "/undo")).text
    assert await reach(server.bob, "C") == "channel:"


async def test_managing_one_channel_is_no_right_over_the_server(server):
    own = {server.bob: discord.PermissionOverwrite(manage_channels=True)}
    channel = server.guild.create_text_channel("bobs", overwrites=own)
    assert "for this channel" in (await save_table(server, server.bob, channel, "A")).text


async def test_a_private_question_is_the_game_masters_until_it_is_revealed(server):
    await server.ok(server.ann, "/character create name:Voss system:dh2 stats:wounds 9, fate 2")
    await server.ok(server.gm, "/crit rending head row:10 target:Voss private:true")
    assert "Fate" not in (await server.ok(server.ann, "/question list")).text
    assert "Burn a Fate point to live?" in (await server.ok(server.gm, "/question list")).text

    revealed = await server.ok(server.gm, "/effect reveal target:Voss")
    assert "Burn a Fate point to live?" in revealed.text
    listed = await server.ok(server.ann, "/question list")
    spent = await server.click(server.ann, listed, "Burn a Fate point")
    assert "Voss cheats death" in spent.text
    assert not spent.private


@pytest.mark.parametrize(
    ("harm", "healing"), [("2 fatigue", "Fatigue eases"), ("5 damage", "Heals")]
)
async def test_a_rest_does_not_show_private_harm(server, harm, healing):
    await server.ok(server.ann, "/character create name:Voss system:dh2 stats:t 30, wounds 12")
    await server.ok(server.gm, f"/effect add target:Voss effect:{harm} private:true")
    rested = await server.ok(server.gm, "/rest time:1 day recover:true")
    assert "Voss" not in rested.text
    assert healing not in rested.text
    aside = rested.messages[-1]
    assert aside.ephemeral
    assert healing in text_of(aside)
