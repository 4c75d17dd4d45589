"""Every built-in row, as it is shown to someone who has no sheet."""

import re

import pytest

from bot.engine.resolving.wording import Words
from bot.engine.sheets.scope import Scope
from bot.games import built_in
from bot.ui import previews

# About three rows on a phone.
LONGEST_LINE = 120
PROGRAM_WORDS = re.compile(
    r"[$_/@]"  # A name from a formula, a table or a button.
    r"|\b(?:ws|bs|wp|ag|fel|int|ref|fort|dr|weapon\.\w+)\b"  # A stat's key.
    r"|\b[MSTWIA]\b(?! [a-z]+ (?:from|out)\b| choice)"  # A score as one letter.
    r"|\(no rule\)|\bNone\b|\b(\w+) \1\b"
)
HANG_FIRE = (
    "The gun goes off next round. The gunner tests Discipline or Intuition (no challenge dice).\n"
    "  ✓ Roll the attack again, with one more challenge die\n"
    "  ✗ It hits whoever is in the way, or the gunner"
)


def test_no_row_shows_a_key_an_id_or_an_overlong_line():
    catalogue = built_in.catalogue()
    for table in catalogue.tables.values():
        ctx = previews.empty_channel(catalogue)
        words = Words(ctx, Scope(system=table.system, table=table.name))
        keys = [key for key in catalogue.rules_of(table.system).conditions if "-" in key]
        for row in table.rows:
            for line in "\n".join(map(words.step, row.steps)).splitlines():
                where = f"{table.name} {row.low}: {line}"
                assert len(line.strip()) <= LONGEST_LINE, where
                assert not PROGRAM_WORDS.search(line), where
                assert not [key for key in keys if key in line], where
                assert not ("✓" in line and "✗" in line), where


@pytest.mark.parametrize("has_a_sheet", [False, True])
def test_a_hang_fire_has_a_line_for_each_way_that_it_can_go(play, has_a_sheet):
    if has_a_sheet:
        play("/character create name:Kurt system:wfrp3 stats:wp 3 weapon:Pistol")
    text = play("/misfire unreliable:2 dice:4").text
    assert f"• {HANG_FIRE}\n" in text
    assert "hang-fire" not in text
    if has_a_sheet:
        assert HANG_FIRE.splitlines()[-1] in play.sheet("Kurt").text


def test_a_test_inside_a_branch_is_indented_beneath_it(play):
    assert (
        "• Wearing a helmet?\n"
        "  Yes: Helmet torn off for the rest of the fight\n"
        "  No:\n"
        "    An ear is lost\n"
        "    Deafened until treated\n"
        "    Toughness test\n"
        "      ✓ No effect\n"
        "      ✗ −1 to Fellowship for good\n"
    ) in play("/crit rending head row:5").text
