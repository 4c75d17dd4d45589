"""The bot in a simulated Discord."""

import json
import re

import discord
import pytest
import simcord
from simcord.backend.errors import OptionError

from bot import create_bot
from bot.channel.request import Request, Upload, call_of
from bot.cogs import handlers
from bot.store.records import Place
from bot.terminal import lines
from tests.helpers import Seen, text_of

HANS = "/character create name:Hans system:wfrp1 stats:ws 45, bs 40, s 3, t 3, w 7, i 30"


async def test_the_three_lines_need_no_set_up(server):
    fumble = Seen(await server.ann.slash(server.channel, "fumble thrown"))
    misfire = Seen(await server.ann.slash(server.channel, "misfire", unreliable=2, poor=True))
    crit = Seen(await server.ann.slash(server.channel, "crit rending head"))
    assert "Thrown fumble 11" in fumble.text
    assert "fails on 1 chaos star" in misfire.text
    assert "Rending head 1" in crit.text
    assert not any(each.private for each in (fumble, misfire, crit))
    assert server.stored() == []


async def test_a_button_works_after_a_restart_and_only_once(server):
    await server.ok(server.ann, "/character create name:Voss system:dh2 stats:ws 40")
    asked = await server.ok(server.bob, "/crit rending head target:Voss")
    await server.restart()
    assert "1 Fatigue" in (await server.click(server.ann, asked, "No")).text
    before = server.stored()
    assert (await server.click(server.ann, asked, "No")).refused
    assert server.stored() == before


async def test_nothing_crosses_channels_or_servers(server):
    await server.ok(server.ann, HANS)
    other = server.guild.create_text_channel("other")
    assert (await server.say(server.ann, "/character show name:Hans", other)).refused
    assert (await server.say(server.ann, "/undo", other)).refused
    assert await server.ann.autocomplete(other, "attack", "target", "") == []
    preview = await server.ok(server.gm, "/table import name:Ours", file=("t.csv", b"1,a\n2,b"))
    await server.click(server.gm, preview, "Save")
    await server.ok(server.ann, "/table roll name:Ours", channel=other)
    guild = server.env.create_guild("Elsewhere")
    stranger = guild.add_member(server.env.create_user("Cy"))
    assert (
        await server.say(stranger, "/table roll name:Ours", guild.create_text_channel("t"))
    ).refused


@pytest.mark.parametrize(
    "line",
    ["/fumble melee roll:57", "/misfire dice:9",
     "/attack target:Hanz", "/crit rending head target:Hans", "/roll 1d6 + + "],
)  # fmt: skip
async def test_bad_input_is_answered_and_changes_nothing(server, line):
    await server.ok(server.ann, HANS)
    before = server.stored()
    assert (await server.say(server.ann, line)).refused
    assert server.stored() == before


@pytest.mark.parametrize(
    "line", ["/fumble melee roll:101", "/misfire unreliable:0", "/misfire stars:99999999999"]
)
async def test_discord_itself_holds_numbers_to_their_bounds(server, line):
    with pytest.raises(OptionError, match="must be"):
        await server.say(server.ann, line)


async def test_a_command_that_fails_is_answered_and_rolled_back(server, monkeypatch):
    await server.ok(server.ann, HANS)
    before = server.stored()
    monkeypatch.setattr("bot.store.journal._APPEND", "not sql")
    result = await server.ann.slash(server.channel, "fumble thrown")
    assert "nothing was changed" in text_of(result.response)
    assert server.stored() == before


async def test_a_result_that_discord_refuses_is_not_rolled_again(server):
    server.env.inject_error("POST", "/interactions/*", status=400)
    assert "/log show has the result" in (await server.say(server.ann, "/crit rending head")).text
    assert (await server.ok(server.ann, "/log show")).text.count("Duelling scar") == 1


async def test_the_command_tree_fits_discords_limits(server):
    def size(entry):
        assert re.fullmatch(r"[a-z0-9_-]{1,32}", entry["name"])
        assert 1 <= len(entry["description"]) <= 100
        options, choices = entry.get("options", []), entry.get("choices", [])
        assert max(len(options), len(choices)) <= 25
        required = [each.get("required", False) for each in options]
        assert required == sorted(required, reverse=True)
        own = len(entry["name"] + entry["description"]) + sum(
            len(c["name"] + c["value"]) for c in choices
        )
        return own + sum(map(size, options))

    bot = server.env.bot
    slash_commands = bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    commands = [command.to_dict(bot.tree) for command in slash_commands]
    assert len(commands) <= 100
    assert max(map(size, commands)) <= 8_000
    assert all(command["integration_types"] == [0, 1] for command in commands)
    assert not (bot.intents.members or bot.intents.presences or bot.intents.message_content)
    assert {"WFRP 1e", "WFRP 3e", "d20 Modern", "Dark Heresy"} <= set(bot.cogs)
    hidden = {name for name in handlers() if name not in lines.tree()}
    assert "undo result" in hidden
    assert set(server.gm.available_commands(server.channel)) == set(handlers()) - hidden


async def test_commands_are_synced_only_when_they_changed(server, capsys, monkeypatch):
    def syncs():
        return sum(
            each.method == "PUT" and each.path.endswith("/commands")
            for each in server.env.http_requests
        )

    await server.restart()
    assert syncs() == 1
    assert "https://discord.com/oauth2/authorize?client_id=" in capsys.readouterr().out
    monkeypatch.setattr("bot.cogs.help.Help.help_.description", "Something else")
    await server.restart()
    assert syncs() == 2


async def test_names_autocomplete(server):
    async def offered(command, option, typed, **filled):
        return [
            c["value"]
            for c in await server.ann.autocomplete(server.channel, command, option, typed, **filled)
        ]

    await server.ok(server.gm, "/character create name:Shaman system:wfrp1 npc:true")
    await server.ok(server.ann, f"{HANS} weapon:Sword", "/effect add effect:prone")
    assert await offered("crit rending head", "target", "HA") == ["Hans", "Shaman"]
    assert await offered("attack", "character", "") == ["Hans"]
    assert await offered("attack", "weapon", "sw") == ["Sword"]
    assert await offered("effect end", "effect", "", target="Hans") == ["#1 Prone"]
    assert await offered("effect end", "effect", "", target="Nobody") == []
    assert len(await offered("table show", "name", "")) == 25


async def test_forms(server):
    await server.ok(server.gm, "/character create name:Hans system:wfrp1")
    form = await server.gm.slash(server.channel, "character paste")
    pasted = Seen(await server.gm.submit_modal(form, {"stats": "M WS BS\n4 33 25", "name": "Hans"}))
    assert "M none → 4 · WS none → 33 · BS none → 25" in pasted.text
    form = await server.gm.slash(server.channel, "table import")
    preview = Seen(
        await server.gm.submit_modal(form, {"text": "1-3 Trip\n4-6 Slip", "name": "Oops"})
    )
    assert preview.private
    assert not (await server.click(server.gm, preview, "Save")).private
    await server.ok(server.gm, "/settings set dice:ask")
    asked = await server.ok(server.gm, "/attack")
    form = await server.gm.click(asked.message, label="Enter it…")
    await server.restart()
    assert "Turned ankle" in Seen(await server.gm.submit_modal(form, {"value": "55"})).text


async def test_picking_among_many_characters(server):
    await server.ok(server.gm, "/character create name:Orc system:dh2 count:30")
    rolled = await server.ok(server.gm, "/crit impact arm row:2")
    picker = await server.click(server.gm, rolled, "Apply to…")
    assert picker.private
    assert len(picker.buttons) == 25
    applied = await server.click(server.gm, picker, "Orc 7")
    assert "1 Fatigue" in applied.text
    assert not applied.private


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "**x**",
        "[a](https://b.example)",
        "<@1> `x`",
        "\x1b[31mred",
        "x'); DROP TABLE records;--",
    ],
)
async def test_names_stay_text(server, name):
    made = Seen(
        await server.ann.slash(server.channel, "character create", name=name, system="wfrp1")
    )
    listed = await server.ok(server.ann, "/character list")
    for text in (
        made.message.embeds[0].title,
        listed.message.embeds[0].description.removeprefix("• **").partition(":** ")[0],
    ):
        assert not re.search(r"@\w|\x1b|://|(?<!\\)[*`\[<]", text)
        assert re.sub(r"[\\\u200b]", "", text).startswith(name.replace("\x1b", ""))
    assert not made.message.message.mention_everyone


async def test_threads_forum_posts_and_direct_messages(server):
    async def thread(parent, **more):
        made = await server.env.bot.get_channel(parent.id).create_thread(name="side", **more)
        await server.env.settle()
        return next(each for each in parent.threads if each.id == getattr(made, "thread", made).id)

    async def sees_hans(channel):
        return not (await server.say(server.gm, "/character show name:Hans", channel)).refused

    await server.ok(server.ann, HANS)
    one, two = [await thread(server.channel, type=discord.ChannelType.public_thread) for _ in "ab"]
    assert await sees_hans(one)
    await server.ok(server.gm, "/settings threads sheets:own", channel=one)
    assert [await sees_hans(one), await sees_hans(two)] == [False, True]
    await server.ok(server.gm, "/settings threads sheets:own")
    await server.ok(server.gm, "/settings threads sheets:shared", channel=one)
    assert [await sees_hans(one), await sees_hans(two)] == [True, False]
    await server.ok(server.gm, "/settings threads sheets:shared")
    secret = await thread(server.channel, type=discord.ChannelType.private_thread)
    await server.env.bot.get_channel(secret.id).add_user(discord.Object(server.gm.id))
    assert not await sees_hans(secret)
    forum = server.guild.create_forum_channel("campaigns")
    first, second = [await thread(forum, content="A campaign") for _ in "ab"]
    await server.ok(server.ann, HANS, channel=first)
    assert [await sees_hans(first), await sees_hans(second)] == [True, False]
    alone = server.env.create_user("Dee")
    assert not Seen(
        await alone.slash("character create", name="Hans", system="dh2", npc=True)
    ).refused


async def test_two_shards(tmp_path):
    bot = create_bot(tmp_path / "f.db", shard_count=2)
    try:
        async with simcord.run(bot) as env:
            for shard in (0, 1):
                guild = env.create_guild(shard_id=shard)
                member, channel = (
                    guild.add_member(env.create_user(f"u{shard}")),
                    guild.create_text_channel("t"),
                )
                assert not Seen(
                    await member.slash(channel, "character create", name="A", system="dh2")
                ).refused
                assert (
                    "Rending head"
                    in Seen(await member.slash(channel, "crit rending head", target="A")).text
                )
            assert {guild.shard_id for guild in bot.guilds} == {0, 1}
    finally:
        await bot.database.close()


async def test_a_channel_moves_between_discord_and_the_terminal(server, tmp_path):
    await server.ok(server.ann, HANS, "/fumble thrown roll:55")
    exported = await server.ok(server.gm, "/data export")
    data = await exported.message.attachments[0].read()
    assert exported.private

    async def in_terminal(stamp, command, **options):
        async def read():
            return data

        visit = Request(
            Place("terminal:t", "terminal"),
            "terminal",
            "You",
            stamp,
            True,
            True,
            Upload("x", 1, read),
        )
        return await server.env.bot.channels.run(visit, call_of(command, options))

    assert (await in_terminal("1", "data import", file="x")).ok
    data = (await in_terminal("2", "data export")).file[1]
    assert json.loads(data)["sheets"][0]["owner"] == str(server.ann.id)
    other = server.guild.create_text_channel("other")
    await server.ok(server.gm, "/data import", channel=other, file=("x.json", data))
    here, there = [
        await server.ok(server.ann, "/character show", channel=c) for c in (server.channel, other)
    ]
    assert here.text == there.text
    assert "Face first" in (await server.ok(server.ann, "/log show", channel=other)).text
    assert (await server.say(server.gm, "/undo", other)).refused


async def test_a_deferred_answer_takes_the_place_of_thinking(server):
    odds = (await server.ok(server.ann, "/odds roll expression:2d6")).result
    assert "Exact" in text_of(odds.response)
    assert not odds.followups
