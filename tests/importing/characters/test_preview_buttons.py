"""Answering, editing, merging and saving from an import's preview."""

import json
import sqlite3
from contextlib import closing

from bot.engine.tables.house import digest
from tests.helpers import Seen, text_of
from tests.sheet_text import profile_in

SCORES = "WS 45, BS 30, S 45, T 30, Ag 30, Int 30, Per 30, WP 30, Fel 30"
ILSE = f"Ilse: {SCORES}, Wounds 10, Fate 2\nSkills: Dodge\nArmour: Flak coat\nWeapons: Autogun"
HURT = f"Rat: {SCORES}, Wounds 8/10"
RAISED = "Ilse: WS 50, BS 30, Ag 30, Per 30, WP 30"


def foe(name, rest=""):
    return f"{name}\n{SCORES}\nWounds 10\n{rest}\n\n"


def drafts(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM drafts").fetchone()[0]


def weapons(result, name="Ilse"):
    return result.characters[name]["weapons"]


# Questions.


def test_a_foes_doubt_is_answered_in_the_preview(play):
    assert "Wounds 8" in play(f"/bestiary import text:{HURT}").buttons
    assert "❓" not in play("/press Wounds 8").text
    assert play("/press Save", "/bestiary spawn name:Rat").now("Rat")["wounds"] == 8


def test_saving_with_a_doubt_open_keeps_what_was_assumed_and_says_so(play):
    assert "this was assumed: 10" in play(f"/bestiary import text:{HURT}", "/press Save").text
    assert play("/bestiary spawn name:Rat").now("Rat")["wounds"] == 10


def test_a_score_with_no_right_choice_is_typed(play):
    play(f"/character import text:{HURT}")
    assert "Wounds is a whole number" in play.refused("/press Type Wounds 12, ws 99")
    play("/press Type Wounds 12")
    assert play("/press Save").now("Rat")["wounds"] == 12


def test_one_answer_settles_the_same_question_for_a_chapter(play):
    chapter = "".join(foe(name, "Weapons: Gaff (1d10+5 R)") for name in ("Ash", "Birch", "Cedar"))
    preview = play(f"/character import system:dh2 text:{chapter}")
    _included, added = [label for label in preview.buttons if label.startswith("All 3")]
    answered = play(f"/press {preview.buttons.index(added) + 1}")
    assert answered.text.count("1d10+9 Rending") == 3
    assert "❓" not in answered.text


def test_every_character_of_a_long_import_can_be_reached_and_left_out(play, tmp_path):
    rows = [f"Guard {number},30,30,30,30,30,30,30,30,30,10" for number in range(1, 31)]
    rows.append("Rat,30,30,30,30,30,30,30,30,30,8/10")
    (tmp_path / "foes.csv").write_text(
        "\n".join(["Name,WS,BS,S,T,Ag,Int,Per,WP,Fel,Wounds", *rows])
    )
    preview = play("/character import npc:true system:dh2 file:foes.csv")
    assert preview.text.index("Rat ·") < preview.text.index("Guard 1 ·")
    play("/press Later characters", "/press Guard 30", "/press Leave out")
    assert play("/press Save").characters.keys() == {"Rat", *(f"Guard {n}" for n in range(1, 30))}


# Edit.


def test_an_edit_does_not_ask_an_answered_question_again(play):
    play(f"/character import text:{HURT}", "/press Wounds 8")
    assert "❓" not in play(f"/press Edit text:{HURT.replace('WS 45', 'WS 50')}").text
    now = play("/press Save").now("Rat")
    assert (now["ws"], now["wounds"]) == (50, 8)


def test_a_file_is_edited_a_character_at_a_time_with_its_doubts_in_sight(play, tmp_path):
    (tmp_path / "foes.txt").write_text(foe("Ash") + HURT)
    play("/character import system:dh2 file:foes.txt", "/press Edit")
    form = play.reply.form
    text = form.fields[0].value
    assert "8/10" in form.note
    assert "Ash" not in text
    assert "8/10" in play(f"/press Edit text:{text.replace('WS: 45', 'WS: 50')}").text
    assert "❓" not in play(f"/press Edit text:{text.replace('Wounds: 10', 'Wounds: 11')}").text
    saved = play("/press Save")
    assert (saved.now("Rat")["wounds"], saved.now("Ash")["wounds"]) == (11, 10)


def test_an_edited_export_keeps_its_wounds_and_takes_the_new_weapon(play, tmp_path):
    play(f"/character import text:{ILSE}", "/press Save", "/damage target:Ilse amount:3 soak:false")
    play("/character export")
    (tmp_path / "ilse.json").write_bytes(play.reply.file[1])
    play("/character remove name:Ilse", "/character import file:ilse.json", "/press Edit")
    text = play.reply.form.fields[0].value.replace("1d10+3", "1d10+5")
    saved = play(f"/press Edit text:{text}", "/press Save")
    assert saved.now("Ilse")["wounds"] == 7
    assert weapons(saved)["Autogun"]["stats"]["damage"] == "1d10+5"


# A name that exists.


def test_the_preview_lists_what_changes_and_what_goes(play):
    preview = play(
        f"/character import text:{ILSE}", "/press Save", f"/character import text:{RAISED}"
    )
    assert "Changes: WS 45 → 50" in preview.text
    [going] = [line for line in preview.text.splitlines() if line.startswith("Goes")]
    assert all(name in going for name in ("Autogun", "Fate 2", "Dodge", "Flak coat"))
    assert not weapons(play("/press Save"))
    assert "Autogun" in weapons(play("/undo", "/character show name:Ilse"))


def test_merge_keeps_what_the_paste_lacks(play):
    play(f"/character import text:{ILSE}", "/press Save", "/weapon set name:Autogun stats:ammo 7")
    play(f"/character import text:{RAISED}\nArmour: Flak helmet\nWeapons: Knife")
    merged = play("/press Merge")
    now = merged.now("Ilse")
    assert (now["ws"], now["fate"], now["armour-head"], now["armour-body"]) == (50, 2, 2, 3)
    assert list(weapons(merged)) == ["Autogun", "Knife"]
    assert weapons(merged)["Autogun"]["ammo"] == 7


def test_merged_armour_for_the_whole_body_replaces_that_of_its_parts(play):
    play("/character create name:Ilse system:dh2 stats:ws 40, armour head 1, armour body 6")
    play(f"/character import text:{RAISED}\nArmour: All 4")
    stats = play("/press Merge").now("Ilse")
    assert {key: stats[key] for key in stats if key.startswith("armour")} == {"armour": 4}


def test_merging_a_helmet_leaves_the_owners_figure_for_a_coat(play):
    play("/character create name:Ilse system:dh2 stats:ws 40, flak coat, body armour 5")
    play(f"/character import text:{RAISED}\nArmour: Flak helmet")
    now = play("/press Merge").now("Ilse")
    assert (now["armour-head"], now["armour-body"], now["armour-arm"]) == (2, 5, 3)


def test_merged_damage_does_not_inherit_that_the_old_included_strength(play):
    play("/character create name:Ilse system:dh2 stats:ws 45, s 45")
    play("/weapon add name:Gaff stats:melee, damage 1d10+6, rending, printed, tearing")
    play(f"/character import text:{RAISED}, S 45\nWeapons: Gaff (1d10+2+SB R)", "/press Merge")
    # Tearing is kept, and so is the better die: 5, +2, +4 for Strength.
    assert "11 rending damage" in play("/attack dice:60 5 1").text


def test_merging_a_weapon_that_is_only_named_keeps_its_own_figures(play):
    play("/character create name:Ilse system:dh2 weapon:Autogun, damage 1d10+7")
    merged = play(f"/character import text:{RAISED}\nWeapons: Autogun", "/press Merge")
    assert weapons(merged)["Autogun"]["stats"]["damage"] == "1d10+7"


def test_merge_keeps_the_harm_done_to_a_weapon_that_was_only_assumed(play):
    play("/character create name:Otto system:wfrp1 stats:ws 30, s 3")
    play("/effect add effect:weapon dropped")
    play("/character import system:wfrp1 text:Otto: M 4, WS 41, S 4")
    assert play("/press Merge").states("Otto") == {"dropped"}


def test_a_foe_is_merged_too(play):
    play(f"/bestiary import text:{ILSE}", "/press Save")
    assert "WS 45 → 50" in play(f"/bestiary import text:{RAISED}").text
    spawned = play("/press Merge", "/bestiary spawn name:Ilse")
    assert (spawned.now("Ilse")["ws"], list(weapons(spawned))) == (50, ["Autogun"])


def test_an_import_of_foes_is_taken_back(play):
    play(f"/bestiary import text:{ILSE}", "/press Save")
    play(
        f"/bestiary import system:dh2 text:{foe('Ilse')}{foe('Ash')}", "/press Save", "/press Undo"
    )
    assert "Autogun" in play("/bestiary show name:Ilse").text
    play.refused("/bestiary show name:Ash")
    assert "changed or taken out since" in play.refused("/press Undo")


def test_a_sheet_that_changed_after_the_preview_is_not_overwritten_unannounced(play):
    play(f"/character import text:{ILSE}", "/press Save", f"/character import text:{RAISED}")
    play("/character set stats:ws 47")
    again = play.refused("/press Save")
    assert "Ilse changed after the preview" in again
    assert "WS 47 → 50" in again
    play("/damage target:Ilse amount:1 soak:false")
    assert play("/press Save").now("Ilse")["ws"] == 50


def test_a_sheet_that_appeared_after_the_preview_is_not_overwritten_unannounced(play):
    play(f"/character import text:{RAISED}", "/character create name:Ilse system:dh2 stats:ws 20")
    assert "WS 20 → 50" in play.refused("/press Save")


# Old previews.


def test_a_draft_from_the_last_release_is_saved(play):
    block = {"name": "Rat", "system": "dh2", "stats": {"ws": 30}}
    doubt = {"stat": "wounds", "written": "8/12", "numbers": [8, 12]}
    found = [{"block": block, "doubts": [doubt]}]
    body = json.dumps({"author": "terminal", "wishes": {"into": "character"}, "found": found})
    request = play.session.request()
    with closing(sqlite3.connect(play.path)) as db, db:
        row = (request.place.server, request.user, 2**40, digest(body), body)
        db.execute("INSERT INTO drafts VALUES (?, ?, ?, ?, ?)", row)
    saved = play.wait(play.session.run_command("import save", {"draft": digest(body)}))
    assert [button.label for button in saved.buttons][:2] == ["8", "12"]
    assert play("/press 2").now("Rat")["wounds"] == 12


# In Discord.


async def paste(server, member, text, command="character import", **fields):
    opened = await member.slash(server.channel, command)
    return Seen(await member.submit_modal(opened, {"text": text, **fields}))


def box_of(opened):
    [box] = [part["component"] for part in opened.modal["components"] if "component" in part]
    return box["value"]


async def test_an_answer_and_an_edit_redraw_the_preview_after_a_restart(server):
    preview = await paste(server, server.ann, HURT)
    assert preview.private
    await server.restart()
    answered = await server.click(server.ann, preview, "Wounds 8")
    assert answered.message.id == preview.message.id
    assert answered.buttons == ["Save", "Cancel", "Edit"]

    opened = await server.ann.click(answered.message, label="Edit")
    assert box_of(opened) == HURT
    edited = Seen(await server.ann.submit_modal(opened, {"value": HURT.replace("WS 45", "WS 52")}))
    assert edited.private
    saved = await server.click(server.ann, edited, "Save")
    assert not saved.private
    assert profile_in(saved.text)["WS"] == "52"
    assert "Wounds 8" in saved.text
    assert drafts(server.env.bot.database.path) == 0


async def test_a_score_is_typed_into_a_form(server):
    preview = await paste(server, server.gm, HURT, "bestiary import")
    opened = await server.gm.click(preview.message, label="Type Wounds…")
    assert "Wounds 14" in Seen(await server.gm.submit_modal(opened, {"value": " 14 "})).text


async def test_text_that_cannot_be_read_is_not_lost(server):
    refused = await paste(server, server.ann, "My hero is strong")
    assert refused.refused
    opened = await server.ann.click(refused.message, label="Edit")
    assert "My hero is strong" in json.dumps(opened.modal)
    preview = Seen(await server.ann.submit_modal(opened, {"text": ILSE}))

    opened = await server.ann.click(preview.message, label="Edit")
    sent = Seen(await server.ann.submit_modal(opened, {"value": "Ilse is strong"}))
    refusal = sent.messages[-1]
    assert refusal.ephemeral
    assert "I found no character" in text_of(refusal)
    for _ in range(2):
        assert box_of(await server.ann.click(refusal, label="Edit")) == "Ilse is strong"
    assert "Ilse: ready" in (await server.click(server.ann, preview, "Save")).text


async def test_an_old_previews_buttons_say_what_happened(server):
    first = await paste(server, server.ann, HURT)
    second = await paste(server, server.ann, ILSE)
    assert drafts(server.env.bot.database.path) == 1
    for label in ("Save", "Edit", "Wounds 8"):
        assert "a newer one" in (await server.click(server.ann, first, label)).text
    saved = await server.click(server.ann, second, "Save")
    assert "saved already" in (await server.click(server.ann, second, "Save")).text
    await server.click(server.ann, saved, "Undo")
    assert "then undone" in (await server.click(server.ann, second, "Save")).text


async def test_an_npc_under_a_players_name_is_asked_about_in_private(server):
    await server.click(server.ann, await paste(server, server.ann, ILSE), "Save")
    before = server.stored()
    preview = await paste(server, server.gm, RAISED, npc="yes")
    waiting = await server.click(server.gm, preview, "Save")
    assert waiting.private
    assert "Nothing was saved" in waiting.text
    assert server.stored() == before

    renamed = await server.click(server.gm, waiting, "Call it Ilse (2)")
    assert (await server.click(server.gm, renamed, "Save")).private
    assert profile_in((await server.ok(server.ann, "/character show")).text)["WS"] == "45"

    preview = await paste(server, server.gm, RAISED, npc="yes")
    taken = await server.click(server.gm, preview, "Make that sheet an NPC")
    assert (await server.click(server.gm, taken, "Save")).private
    assert (await server.say(server.ann, "/character set name:Ilse stats:ws 1")).refused
    for text in map(text_of, server.channel.history(viewer=server.ann)):
        assert "WS 50" not in text
        assert profile_in(text).get("WS") != "50"


async def test_a_player_sees_nothing_of_an_npc_whose_name_they_import(server):
    await server.ok(
        server.gm, "/character create name:Ilse system:dh2 npc:true stats:ws 77, fate 3"
    )
    preview = await paste(server, server.ann, RAISED)
    assert "77" not in preview.text
    assert "Fate" not in preview.text
    assert "Merge" not in preview.buttons
    assert (await server.click(server.ann, preview, "Save")).refused
    renamed = await server.click(server.ann, preview, "Call it Ilse (2)")
    assert "Ilse (2): ready" in (await server.click(server.ann, renamed, "Save")).text


async def test_a_chapter_fits_a_message_and_its_menu_turns_the_page(server):
    rest = "Weapons: Gaff (1d10+5 R), Autogun, Knife"
    chapter = "".join(foe(f"Guard {letter}", rest) for letter in "ABCDEFGHJKLMNOPQRUVXYZ")
    preview = await paste(server, server.gm, chapter, "bestiary import", system="dh2")
    assert not preview.message.attachments
    [menu] = preview.message.components[-1]["components"]
    last = menu["options"][-1]
    turned = Seen(await server.gm.select(preview.message, [last["value"]]))
    assert "Guard Z · Dark Heresy" in turned.text
