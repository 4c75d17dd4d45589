"""Importing through a form's file, a blank sheet and a right-clicked message."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot import create_bot
from bot.channel.throttle import Throttle
from tests.helpers import Seen, text_of
from tests.sheet_text import profile_in
from tests.wire import BOT_USER, Wire

BLOCK = "Sump Rat\nWS BS S T Ag Int Per WP Fel\n41 32 43 34 35 26 37 28 19\nWounds: 13"
IMPORTS = {
    "character import": (BLOCK, "Sump Rat"),
    "bestiary import": (BLOCK, "Sump Rat"),
    "armoury import": ("Rivet gun (Basic; 20m; S/2/-; 1d10+4 I; Pen 1; Clip 9)", "Rivet gun"),
    "table import": ("1-3 Trip\n4-6 Slip", "Slip"),
}


async def submit(server, command, values, **options):
    form = await server.gm.slash(server.channel, command, **options)
    return Seen(await server.gm.submit_modal(form, values))


async def right_click(server, member, message, command="Import character", channel=None):
    return Seen(await member.context_menu(channel or server.channel, command, message))


async def saved_scores(server, member, preview, channel=None):
    assert preview.private
    await server.click(member, preview, "Save")
    shown = await server.ok(member, "/character show name:Sump Rat", channel=channel)
    return shown.text


def everything_stored(server):
    with closing(sqlite3.connect(server.env.bot.database.path)) as db:
        return "\n".join(db.iterdump())


@pytest.fixture
async def wire(tmp_path):
    bot = create_bot(tmp_path / "fumbler.db", shard_count=1)
    yield await Wire(bot).start()
    await bot.close()


# Forms


@pytest.mark.parametrize("command", IMPORTS)
async def test_a_form_takes_a_paste_or_a_file_but_not_both(server, command):
    text, expected = IMPORTS[command]
    file = ("mine.txt", text.encode())
    preview = await submit(server, command, {"file": file}, system="dh2")
    assert preview.private
    assert expected in preview.text
    assert "Save" in preview.buttons
    both = await submit(server, command, {"file": file, "text": text})
    assert both.refused
    assert "both a paste and a file" in both.text
    neither = await submit(server, command, {"text": " "})
    assert neither.refused
    assert "neither a paste nor a file" in neither.text


async def test_a_file_in_a_form_is_held_to_the_limit(server):
    file = ("big.txt", b"x" * (1_048_576 + 1))
    assert "1 MB at most" in (await submit(server, "character import", {"file": file})).text


async def test_a_form_with_no_box_for_a_file_still_submits(wire):
    box = {"type": 18, "id": 1, "component": {"type": 4, "custom_id": "text", "value": BLOCK}}
    form = {"custom_id": "form:character import", "components": [box]}
    assert "Sump Rat" in (await wire.deliver(wire.payload(5, form))).text


async def test_a_blank_sheet_is_filled_in_without_leaving_discord(server):
    form = await server.ann.slash(server.channel, "character import", blank="form", system="dh2")
    blank = form.modal["components"][0]["component"]["value"]
    filled = blank.replace("Name: ", "Name: Sump Rat").replace("WS: ", "WS: 41")
    preview = Seen(await server.ann.submit_modal(form, {"text": filled}))
    assert profile_in(await saved_scores(server, server.ann, preview))["WS"] == "41"


async def test_sheets_come_privately_and_only_to_those_who_control_them(server):
    await server.ok(server.gm, "/character create name:Orc system:dh2 stats:ws 41 npc:true")
    for line in ("/character import blank:xlsx", "/character export name:Orc format:xlsx"):
        seen = await server.ok(server.gm, line)
        assert seen.private
        assert seen.message.attachments[0].filename.endswith(".xlsx")
    assert (await server.say(server.ann, "/character export name:Orc format:text")).refused
    assert (await server.say(server.ann, "/bestiary export format:text")).refused


# Messages


@pytest.mark.parametrize(
    "content",
    [
        BLOCK,
        f"<@123456789012345678> <:rat:987654321098765432>\n```yaml\n{BLOCK}```",
        "**Sump Rat** ```" + BLOCK.removeprefix("Sump Rat\n") + "```",
        f"||{BLOCK}||",
        "```Fumbler sheet: Dark Heresy\nWS: 41\nWounds: 13\nName: Sump Rat```",
    ],
)
async def test_a_player_imports_a_block_that_another_has_posted(server, content):
    message = await server.bob.send(server.channel, content, attachments=[("rat.png", b"\x89PNG")])
    scores = await saved_scores(server, server.ann, await right_click(server, server.ann, message))
    assert profile_in(scores)["WS"] == "41"
    assert "Wounds 13" in scores
    assert (await server.say(server.bob, "/character set name:Sump Rat stats:ws 1")).refused


async def test_an_attached_file_is_read_and_the_rest_of_the_message_is_not_kept(server):
    files = [("rat.png", b"\x89PNG"), ("rat.TXT", BLOCK.encode())]
    message = await server.bob.send(server.channel, "Quokka, at 8?", attachments=files)
    preview = await right_click(server, server.ann, message)
    assert "I read only the file “rat.TXT”" in preview.text
    stored = everything_stored(server)
    for trace in ("Quokka", "Bob", str(server.bob.id), str(message.id)):
        assert trace not in stored
    assert profile_in(await saved_scores(server, server.ann, preview))["WS"] == "41"


async def test_erasing_ones_data_takes_the_draft_and_the_preview(server):
    await right_click(server, server.ann, await server.bob.send(server.channel, BLOCK))
    assert "Sump Rat" in everything_stored(server)
    await server.click(server.ann, await server.ok(server.ann, "/data delete what:mine"), "Erase")
    assert "Sump Rat" not in everything_stored(server)


async def test_only_a_game_master_imports_npcs_and_foes(server):
    message = await server.ann.send(server.channel, BLOCK)
    for command in ("Import NPC", "Import foe"):
        assert (await right_click(server, server.ann, message, command)).refused
        preview = await right_click(server, server.gm, message, command)
        assert (await server.click(server.gm, preview, "Save")).private
    assert "41" not in (await server.ok(server.ann, "/character show name:Sump Rat")).text
    assert "WS 41" in (await server.ok(server.gm, "/bestiary show name:Sump Rat")).text


async def test_a_message_with_no_block_is_refused(server):
    picture = await server.bob.send(server.channel, "", attachments=[("rat.pdf", b"%PDF")])
    assert "cannot read “rat.pdf”" in (await right_click(server, server.ann, picture)).text
    chatter = await server.bob.send(server.channel, "See you all on Friday")
    assert "I found no character" in (await right_click(server, server.ann, chatter)).text
    assert "Friday" not in everything_stored(server)


async def test_a_block_in_a_thread_goes_to_its_channel(server):
    channel = server.env.bot.get_channel(server.channel.id)
    await channel.create_thread(name="Characters", type=discord.ChannelType.public_thread)
    await server.env.settle()
    [thread] = server.channel.threads
    message = await server.ann.send(thread, BLOCK)
    preview = await right_click(server, server.ann, message, channel=thread)
    assert profile_in(await saved_scores(server, server.ann, preview))["WS"] == "41"


def on_message(wire, fields, **where):
    message = wire._message() | {"author": BOT_USER} | fields
    resolved = {"messages": {message["id"]: message}}
    data = {"id": "1", "name": "Import character", "type": 3, "target_id": message["id"]}
    return wire.deliver(wire.payload(2, data | {"resolved": resolved}, **where))


async def test_embeds_and_forwarded_messages_are_read_where_the_bot_is_no_member(wire):
    fields = [
        {"name": "\u200b", "value": "WS 41, BS 32, Per 37"},
        {"name": "Wounds", "value": "13"},
    ]
    embed = {"type": "rich", "title": "Sump Rat", "fields": fields}
    link = {"type": "article", "title": "Other Rat", "description": "WS 11, BS 12, Per 13"}
    forwarded = {"message_snapshots": [{"message": wire._message() | {"content": BLOCK}}]}
    laid_out = {"components": [{"type": 17, "components": [{"type": 10, "content": BLOCK}]}]}
    for message in ({"embeds": [embed, link]}, forwarded, laid_out):
        for place in ({"authorizing_integration_owners": {"1": "1"}}, {"guild": None}):
            preview = await on_message(wire, message, **place)
            assert preview.text.startswith("Sump Rat\n")
            assert "WS 41" in preview.text
            assert "Wounds 13" in preview.text
    assert "no text and no file" in (await on_message(wire, {})).text


async def test_a_right_click_counts_against_the_throttle(server):
    message = await server.ann.send(server.channel, BLOCK)
    server.env.bot._command_throttle = Throttle(0)
    refused = await right_click(server, server.ann, message)
    assert refused.refused
    assert refused.text == (await server.say(server.ann, "/roll 1d6")).text


async def test_the_menus_entries_are_synced_for_both_kinds_of_install(server):
    bot = server.env.bot
    synced = await bot.http.get_global_commands(bot.application_id)
    entries = [entry for entry in synced if entry["type"] == discord.AppCommandType.message.value]
    assert {entry["name"] for entry in entries} == {"Import character", "Import NPC", "Import foe"}
    assert all(entry["integration_types"] == [0, 1] for entry in entries)


# Forms that open filled in


async def test_an_edit_takes_the_place_of_its_preview(server):
    preview = await right_click(server, server.ann, await server.ann.send(server.channel, BLOCK))
    form = await server.ann.click(preview.message, label="Edit")
    assert form.modal["components"][-1]["component"]["value"] == BLOCK
    await server.ann.submit_modal(form, {"value": BLOCK.replace("41", "47")})
    [message] = [one for one in server.channel.history(viewer=server.ann) if one.embeds]
    assert "WS 47" in text_of(message)
