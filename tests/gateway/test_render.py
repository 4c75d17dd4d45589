"""No reply, however large or strange, is one that Discord would refuse."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.common import limits
from bot.dice import source
from bot.gateway import render
from bot.ui import markdown
from bot.ui.reply import Button, Line, Menu, MenuChoice, Region, Reply, question_line
from tests.helpers import Terminal
from tests.shown import Shown, walk


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def check(reply, draw=render.message):
    """Return the message as its reader sees it and its files' names, having checked the limits."""
    keywords = draw(reply)
    rows = keywords["view"].to_components() if "view" in keywords else []
    embeds = [keywords["embed"].to_dict()] if "embed" in keywords else []
    shown = Shown({"embeds": embeds, "components": rows})
    files = {file.filename: file.fp.read() for file in keywords.get("files", ())}
    if embeds:
        check_embed(shown)
    else:
        check_layout(rows, files)
    assert len({part["custom_id"] for part in shown.controls}) == len(shown.controls)
    for part in shown.controls:
        choices = [(option["label"], option["value"]) for option in part.get("options", ())]
        assert len(choices) <= 25
        for label, id_ in choices or [(part["label"], part["custom_id"])]:
            assert 0 < units(label) <= (100 if choices else 80)
            assert units(id_) <= 100
    return shown, files


def check_embed(shown):
    parts = [
        (shown.title, 256),
        (shown.context, 256),
        (shown.body, 4_096),
        (shown.small_print, 2_048),
    ]
    assert all(units(text) <= most for text, most in parts)
    assert 0 < sum(units(text) for text, _ in parts) <= 6_000
    assert shown.body.count("```") % 2 == 0
    assert len(shown.components) <= 5


def check_layout(rows, files):
    parts = list(walk(rows))
    texts = [part["content"] for part in parts if "content" in part]
    assert len(parts) <= 40
    assert sum(map(units, texts)) <= 4_000
    assert all(text and text.count("```") % 2 == 0 for text in texts)
    named = {part["file"]["url"] for part in parts if "file" in part}
    assert named == {f"attachment://{name}" for name in files if name != "body.png"}


NASTY = st.sampled_from(["*", "😀", "@a", "`", "\\", "x", "[", "é"])
TEXT = st.builds(lambda piece, count: piece * count, NASTY, st.sampled_from([1, 40, 300, 5_000]))
STYLES = st.sampled_from(["item", "plain", "head", "colour", "quiet", "code", "dice"])


@given(
    TEXT,
    st.lists(st.builds(Line, TEXT, STYLES, TEXT, TEXT), max_size=8),
    TEXT,
    st.lists(TEXT, max_size=30),
)
def test_any_reply_fits(title, lines, context, labels):
    check(Reply(title, lines, context, [Button(label, f"q:{n}") for n, label in enumerate(labels)]))


def crowded(lines, questions, answers, moves, menus, text="Parry?"):
    """Return a reply with this many questions, answers to each, moves, and menus of 25 choices."""
    reply = Reply(text, list(lines), text, mention="1")
    for key in map(str, range(questions)):
        reply.lines.append(question_line(text, key=key))
        reply.buttons += [Button(f"Answer {n}", f"q:{key}:{n}") for n in range(answers)]
        reply.answerers[key] = str(10**18 + int(key))
    reply.lines.append(Line(text, "panel"))
    reply.buttons += [Button(f"Move {n}", f"turn:move:{n}") for n in range(moves)]
    reply.buttons += [Button("Next", "next:1"), Button("Undo", "undo:1")]
    for name in "ABCDEFG"[:menus]:
        choices = [MenuChoice(f"{name}{n}", f"turn:{name}:{n}") for n in range(25)]
        reply.menus.append(Menu(name, choices, MenuChoice(f"More {name}", f"turn:more:{name}")))
    return reply


@given(
    st.lists(st.builds(Line, TEXT, STYLES, TEXT, TEXT), max_size=4),
    st.integers(0, 14),
    st.integers(1, 20),
    st.integers(0, 30),
    st.integers(0, 7),
    TEXT,
)
def test_any_layout_fits_and_says_what_it_left_out(lines, questions, answers, moves, menus, text):
    reply = crowded(lines, questions, answers, moves, menus, text)
    shown, files = check(reply)
    assert shown.buttons[-2:] == ["Next", "Undo"]
    assert bool(shown.questions) == bool(questions)
    if len(shown.buttons) < len(reply.buttons):
        assert "/question list" in shown.text
    assert bool(files) == ("attached file" in shown.text or "fits here" in shown.panel)
    reachable = {label for labels in shown.menus.values() for label in labels}
    for menu in reply.menus:
        assert menu.label in shown.menus or menu.opener.label in reachable


def test_two_questions_leave_room_for_seven_menus():
    shown, _ = check(crowded([], questions=2, answers=3, moves=2, menus=7))
    assert [question.buttons for question in shown.questions] == [
        ["Answer 0", "Answer 1", "Answer 2"]
    ] * 2
    assert list(shown.menus) == list("ABCDEFG")


def test_a_menu_that_was_asked_for_is_never_merged():
    reply = crowded([], questions=0, answers=0, moves=30, menus=7)
    reply.menus[-1].opened = True
    shown, _ = check(reply)
    assert list(shown.menus) == ["G", "A, B, C, D, E or F"]


def test_a_layout_shows_its_picture_and_its_file():
    reply = crowded([], questions=14, answers=2, moves=30, menus=7)
    reply.body = (Region("head", 0),)
    reply.file = "notes.txt", b"Notes"
    shown, files = check(reply)
    [gallery] = [part for part in walk(shown.components) if "items" in part]
    assert gallery["items"][0]["media"]["url"] == "attachment://body.png"
    assert set(files) == {"notes.txt", "body.png"}


def test_a_branch_keeps_its_indent_and_follows_the_detail():
    line = Line("Test\n  ✓ Safe\n    ✗ Hurt", detail="hard")
    assert line.plain() == "• Test (hard)\n  ✓ Safe\n    ✗ Hurt"
    assert markdown.line(line) == "• Test *(hard)*\n\u200b\u2003✓ Safe\n\u200b\u2003\u2003✗ Hurt"


@settings(max_examples=max(2, settings().max_examples // 100), phases=[Phase.generate])
@given(NASTY, st.integers(0, 99))
def test_a_channel_at_every_limit(piece, seed):
    name, long = (piece * 40)[:36], (piece * 40)[:38]
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal(Path(folder) / "f.db", source.fair(seed)) as play,
    ):
        play(f"/character create name:{name} system:dh2 count:{limits.CHARACTERS}", "/combat start")
        check(play.reply)
        play("/combat end", f"/character use name:{name} 1")
        play(*(f"/weapon add name:{long}{number}" for number in range(limits.WEAPONS)))
        play(
            *(
                f"/effect add effect:{long}{chr(97 + n // 10)}{chr(97 + n % 10)} 1 round"
                for n in range(limits.EFFECTS)
            )
        )
        play(
            *(
                f"/effect add target:{name} {number} effect:on fire; blood loss"
                for number in range(2, 40)
            )
        )
        play("/combat start")
        assert "200 characters" in play.refused("/character create name:More system:d20")
        assert "100 effects" in play.refused(f"/effect add target:{name} 1 effect:prone")
        assert "20 weapons" in play.refused(f"/weapon add name:More character:{name} 1")
        assert "40 characters" in play.refused(f"/character edit name:{name} 2 rename:{'x' * 41}")
        for line in (
            f"/character show name:{name} 1", "/character list", "/effect list", "/combat status", "/round",
            "/round", "/question list", "/combat status", "/log show", "/undo", "/roll 1000d10000", "/combat end",
            "/crit energy head row:10", "/press 1", f"/attack target:{'y' * 900}",
        ):  # fmt: skip
            play.attempt(line)
            check(play.reply)
            if line == "/combat status":
                check(play.reply, render.status_message)


def test_what_does_not_fit_is_attached_and_the_total_arrives(play):
    play("/roll 1000d10000 dice:" + "9999 " * 150)
    shown, files = check(play.reply)
    assert shown.title == str(150 * 9999 + 850)
    assert files["reply.txt"].decode() == play.reply.text()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("3. Otto", r"3\. Otto"),
        (":100:", r"\:100:"),
        (":a_b:", r"\:a\_b:"),
        ("3.5 m: far", "3.5 m: far"),
    ],
)
def test_a_name_is_no_list_and_no_emoji(name, shown):
    assert markdown.escape(name) == shown


@pytest.mark.parametrize(
    ("effect", "ending"), [("stunned and prone for 1 round", "apart."), ("wobbly", "no rule.")]
)
async def test_a_remark_ends_in_one_full_stop(server, effect, ending):
    await server.ok(server.ann, "/character create name:Voss system:dh2 stats:t 30")
    added = await server.ok(server.ann, f"/effect add effect:{effect}")
    assert ending in added.text
    assert ".." not in added.text
