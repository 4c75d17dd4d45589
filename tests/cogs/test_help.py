"""`/help about:` on entries of a house rules file, so that no game's own wording is tested."""

import json

import pytest

from tests.gateway.test_long_menus import bring

HOUSE = {
    "system": "dh2",
    "talents": {
        "quill-lore": {
            "title": "Lore of Quills",
            "means": "writes well",
            "source": "from memory",
            "aliases": ["penmanship"],
            "specialities": {"goose": [], "black-swan": ["cygnet"]},
        },
        "quill-grudge": {"title": "Quill grudge", "any_speciality": True},
    },
    "conditions": {"inky": {"title": "Inky", "means": "stained", "source": "one source"}},
    "weapons": {"nib": {"title": "Nib", "stats": "class melee", "source": "a guess"}},
    "test_situations": {"smudged": {"title": "Smudged", "means": "harder to read"}},
    "sources": {"ink drying": "from memory"},
}
QUILL_LORE = "quill lore: writes well (talents; for goose or black swan; from memory)"


def about(play, subject):
    return play(f"/help topic:dh2 about:{subject}")


def whole_list(play, name):
    pages = [about(play, name)]
    while "Next page" in pages[-1].buttons:
        pages.append(play(f"/press {len(pages[-1].buttons)}"))
    return [page.text for page in pages]


@pytest.mark.parametrize(
    "name", ["quill lore", "Lore of Quills", "penmanship", "quill lore (goose)"]
)
def test_an_entry_is_found_by_any_name_with_its_specialities_and_source(play, tmp_path, name):
    bring(play, tmp_path, HOUSE)
    text = about(play, name).text
    assert QUILL_LORE in text
    assert "Also called penmanship" in text


def test_part_of_a_name_finds_all_that_have_it(play, tmp_path):
    bring(play, tmp_path, HOUSE)
    text = about(play, "quill").text
    assert QUILL_LORE in text
    assert "for whatever is named in brackets" in text


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("talents", "quill lore: writes well (for goose or black swan; from memory)"),
        ("conditions", "inky: stained (one source)"),
        ("weapons", "Nib: melee weapon (a guess)"),
        ("test situations", "smudged: harder to read"),
        ("sources", "ink drying: from memory"),
    ],
)
def test_lists_give_sources(play, tmp_path, name, line):
    bring(play, tmp_path, HOUSE)
    assert line in "\n".join(whole_list(play, name))


def test_a_table_gives_its_source(play, tmp_path):
    table = {"die": "1d1", "source": "from memory", "rows": [{"low": 1, "high": 1, "text": "Ink"}]}
    (tmp_path / "table.json").write_text(json.dumps(table))
    play(f"/table import name:Blots file:{tmp_path / 'table.json'}", "/press Save")
    assert "Source: from memory" in play("/table show name:Blots").text


def test_a_long_list_is_in_order_and_each_page_fits_a_message(play, tmp_path):
    talents = {f"zz-{n}": {"title": f"Zz {n}", "means": "long " * 55} for n in range(399, 199, -1)}
    bring(play, tmp_path, {"system": "dh2", "talents": talents})
    pages = whole_list(play, "talents")
    shown = [line[2:8] for page in pages for line in page.splitlines() if line.startswith("• zz")]
    assert shown == [f"zz {n}" for n in range(200, 400)]
    assert max(map(len, pages)) < 4_000
    assert f"{len(pages)} zz 39" in pages[0]
