"""Reading stops at a limit, and does not go through the rest of the file first."""

import json

import pytest

from bot.common.errors import Refusal
from bot.games import built_in
from bot.importing.characters import reader
from bot.importing.formats import pages

TOO_MANY = "500 characters or weapons at most"
TOO_LONG = "64 KB at most"


def blocks(count):
    block = "Foe {}\nWS BS S T Ag Per\n30 30 30 30 30 30\nWounds: 10\nTalents: {}\n\n"
    return "".join(block.format(number, "Swift Attack, " * 7 + "Frenzy") for number in range(count))


FILES = {
    "blocks": (blocks(5_000), TOO_MANY),
    "rows": ("Name,WS,BS,Per\n" + "Some foe or other,30,30,30\n" * 9_000, TOO_MANY),
    "json": (json.dumps([{"name": "Foe", "ws": 30, "bs": 30, "per": 30}] * 15_000), TOO_MANY),
    "one line": ("Foe: WS 30, BS 30, Per 30.\nGear: " + "rope, " * 170_000, TOO_LONG),
    "many lines": ("Foe: WS 30, BS 30, Per 30.\n" + "Gear: a rope, a lamp\n" * 45_000, TOO_LONG),
}


@pytest.mark.parametrize("kind", FILES)
def test_most_of_a_file_that_is_past_a_limit_is_never_read(kind, monkeypatch):
    text, refusal = FILES[kind]
    sizes = []
    of_text = pages.of_text

    def measured(text):
        sizes.append(len(text))
        return of_text(text)

    monkeypatch.setattr(pages, "of_text", measured)
    with pytest.raises(Refusal, match=refusal):
        reader.read(built_in.catalogue(), text.encode(), "dh2")
    assert sum(sizes) < len(text) / 4


def test_a_long_file_within_the_limits_is_read_whole(play):
    preface = "This book has foes for every sort of table, and some advice.\n\n" * 1_500
    (play.path.parent / "foes.txt").write_text(preface + blocks(500))
    play("/bestiary import file:foes.txt system:dh2")
    assert "500 foes in the bestiary" in play("/press Save").text


def test_one_endless_line_of_weapons_is_refused():
    text = "Weapons: " + "pike (1d10 R), " * 5_000
    with pytest.raises(Refusal, match=TOO_LONG):
        reader.read(built_in.catalogue(), text.encode(), "dh2", weapons=True)


def test_a_long_spreadsheet_is_not_refused_for_a_quote_that_its_opening_cuts():
    story = "Born in the sump, and sold twice. " * 20
    rows = "".join(f'Foe {number},30,31,32,"{story}"\n' for number in range(110))
    imported = reader.read(built_in.catalogue(), f"Name,WS,BS,Per,Notes\n{rows}".encode(), "dh2")
    assert len(imported.characters) == 110
