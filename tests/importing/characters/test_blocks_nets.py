"""Layouts that could lose or misplace a figure, which must be read or else shown."""

import json

import pytest

from bot.common.errors import Refusal
from tests.importing.characters.test_blocks_in_the_wild import (
    ABILITIES,
    HEADER,
    SCORES,
    STORY,
    everyone,
    only,
    stats,
)

NAMES = ["WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel"]
VALUES = [41, 32, 43, 34, 35, 26, 37, 28, 19]
BOX = f"{HEADER}\n41 32 43 34 35 26 37 28 19"


@pytest.mark.parametrize(
    "row",
    [
        "{value} {name} (as of today)",
        "{name} {bonus} {value}",
        "{name} {value} {value} ░░░ ░░",
        "{name} : 10+ {rest} +5 Simple, 250 {value} {bonus}",
    ],
)
def test_a_score_among_other_figures(row):
    rows = [
        row.format(name=name, value=value, bonus=value // 10, rest=value - 15)
        for name, value in zip(NAMES, VALUES, strict=True)
    ]
    assert stats("\n".join(["Rat", *rows]), *map(str.lower, NAMES)) == VALUES


def test_strokes_on_either_side_of_a_score():
    assert stats(f"Rat\n{BOX.replace('32', chr(39) + '32' + chr(39))}", "ws", "bs") == [41, 32]


def test_labels_and_numbers_with_a_line_each():
    text = f"Jo\n{ABILITIES}\n\nFort\n\nRef\n\nWill\n\n+3\n\n+1\n\n+2"
    assert stats(text, "fort", "ref", "will") == [3, 1, 2]


def test_a_number_that_ends_a_wrapped_sentence_counts_no_list():
    assert stats(f"Jo: CR 1; hp 9; Init +1; {ABILITIES[:-2]}\n14. Occupation: Cook", "cha") == [2]


def test_a_list_wraps_onto_a_line_that_has_the_next_section():
    text = f"Rat\n{SCORES}\nTalents: Jaded, Iron\nJaw, Frenzy.Weapons: Hook (1d10 R), knife"
    assert stats(text, "iron-jaw") == [True]


def test_purchases_under_no_heading():
    text = f"Rat\n{SCORES}\nSkills: Charm\n\nDodge 100\nCharm + 10 200"
    assert stats(text, "dodge", "charm") == [True, 10]


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Ilse Varn\nWounds 9\nFate 2\nLucky Coin", "Ilse Varn"),
        ("Ilse Varn, Speciality: Sapper", "Ilse Varn"),
        ("Click here for more", None),
        ("Our Long Night\n\nIlse Varn\n\nAge: 30", "Ilse Varn"),
        ("The Sunken Temple\n\nCave Eel", "Cave Eel"),
        ("Rifleman Ulf\n\nSour Cook/Sapper", "Rifleman Ulf"),
        ("Ulf, also known as Rat.\nHive World Traits:", "Ulf"),
        ("Ulf is a man who has seen it all.\n\nIt is said that Ulf can swim.", "Ulf"),
        ("This is a man who has seen it all. This is his sheet.", None),
        ("## Step 2 - Characteristics", None),
        ("## Step 1 - Home World", None),
        ("My Dark Character", None),
        ("Modifier", None),
        ("Sister L ucia", "Sister Lucia"),
    ],
)
def test_a_lone_sheets_name_is_at_its_top(above, name):
    character = only(f"{above}\n{SCORES}")
    assert (character.block.name if character.named else None) == name


def test_a_title_in_capitals_ends_the_block_before():
    block = f"{{}}: CR 1; hp 9; Init +1; {ABILITIES}.\nFeats: Dodge.\n\n"
    traits = "WISP\nSpecies Traits\nElemental: Wisps have the traits of elementals.\n\n"
    ogre, _ = everyone(block.format("Ogre") + traits + block.format("Wisp"))
    assert "elemental" not in ogre.block.stats


def test_a_boxed_profile_is_matched_by_one_word_or_by_being_left_over():
    text = (
        "Old Varn is the one that has the boat.\nWounds: 4\nWeapons: Oar (1d5 I)\n\n"
        f"{STORY}\nWounds: 7\nWeapons: Hook (1d10 R)\n\n"
        f"Deckhand\n{BOX}\nCaptain Ilse Varn\n{BOX.replace('41', '51')}"
    )
    wounds = {foe.block.name: foe.block.stats["wounds"] for foe in everyone(text)}
    assert wounds == {"Captain Ilse Varn": 4, "Deckhand": 7}


def test_weapons_that_are_nobodys_are_shown():
    text = f"{STORY}\nWeapons: Hook (1d10 R)\n\n{STORY}\n\nEel\n{BOX}\nRat\n{BOX}"
    assert "Hook (1d10 R)" in " ".join(everyone(text)[0].important)


def test_an_unnatural_score_in_shorthand():
    scores = SCORES.replace(", ", "\n").replace("T 34", "T 34 (Unnat. Tgh x2)")
    assert stats(f"Rat\n{scores}", "unnatural-toughness") == [3]


def test_abilities_named_after_their_figures():
    rows = "1,12,STR\n3,16,DEX\n1,13,CON\n0,10,INT\n2,14,WIS\n-1,8,CHA"
    assert stats(f"Mod,Score,Ability\n{rows}", "str", "dex", "cha") == [1, 3, -1]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("names", [("Rat", "Eel"), ("", "")])
def test_a_rosters_weapons_stay_with_their_rows(step, names):
    rows = [
        ["Name", *NAMES, "Weapon", "Damage"],
        [names[0], *VALUES, "Hook", "1d10+1 R"],
        [names[1], *VALUES[::-1], "Oar", "1d5+2 I"],
    ]
    foes = everyone("\n".join(",".join(map(str, row[::step])) for row in rows))
    damages = [[weapon.stats["damage"] for weapon in foe.block.weapons] for foe in foes]
    assert damages == [["1d10+1"], ["1d5+2"]]


def test_a_full_stop_in_a_run_of_skills_starts_no_explanation():
    assert stats(
        f"Jo\n{ABILITIES}\nSkills:\nHide +3 esc. art. +4 sleight of hand +5", "sleight-of-hand"
    ) == [5]


def test_kit_after_the_talents_with_no_heading():
    character = only(f"Rat\n{SCORES}\nTalents:\n- Jaded\n\n- Shotgun and 6 shells\n- Flak vest")
    assert character.block.stats["armour-body"] == 3
    assert [weapon.name for weapon in character.carried] == ["Shotgun"]


def test_armour_among_other_fields_holds_no_lines_under_it():
    assert stats(f"Rat\n{SCORES}\nWounds: 9 Armour: 2 Fate: 1\nDodge, Charm", "dodge") == [True]


def test_an_attack_broken_after_its_bonus():
    text = f"Imp: CR 1; hp 9; Init +1; Full Atk +6\nmelee (1d4, claw), +4\nmelee (1d6, bite); {ABILITIES}."
    assert [weapon.name for weapon in only(text).block.weapons][-1].endswith("bite")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Imp Big Imp\nHP:\n9 20\n{ABILITIES} {ABILITIES}", "side by side"),
        ("PCGVERSION:2.0\nSTAT:DEX|SCORE:16\nPRESTAT:DEX=1", "PCGen"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        everyone(text)


SUMMARY = ", ".join(f"{name} {value}" for name, value in zip(NAMES, VALUES, strict=True))
LISTED = SUMMARY.replace(", ", "\n")


def test_a_broken_row_among_a_spreadsheets_scores_is_shown():
    rows = LISTED.replace(" ", ",").replace("BS,32", "Marks, Zeal: 737 manship,32")
    character = only(f"Name,Ilse Varn\nCharacteristic,Score\n{rows}\nWounds,12")
    assert character.block.stats["ws"] == 41
    assert "737" in " ".join(character.unread)


def test_a_summary_line_and_the_same_scores_in_a_list_are_one_character():
    text = (
        f"Name: Ilse Varn\n{SUMMARY}, Fate 2\n\nAbout Ilse\nHome world: Hive\n"
        f"{LISTED}\nWounds: 12\nTalents: Jaded"
    )
    character = only(text)
    assert character.block.name == "Ilse Varn"
    assert stats(text, "ws", "fel", "fate", "wounds", "jaded") == [41, 19, 2, 12, True]
    assert not character.doubts


@pytest.mark.parametrize("title", ["Deck Hand", "## Deck Hand\nHome world: Void"])
def test_the_same_scores_under_another_name_are_another_character(title):
    characters = everyone(f"## Stoker\n{SUMMARY}\n\n{title}\n{LISTED}")
    assert len(characters) == 2


@pytest.mark.parametrize("heading", ["Weapon", "Name"])
@pytest.mark.parametrize("position", range(5))
def test_a_weapons_name_may_be_in_any_column(heading, position):
    rows = [
        ["Damage", "Range", "Class", "Pen"],
        ["1d10+2 I", "30m", "Pistol", "1"],
        ["2d10 E", "90m", "Basic", "4"],
    ]
    for row, name in zip(rows, [heading, "Spitter", "Long Tom"], strict=True):
        row.insert(position, name)
    table = "\n".join(map(",".join, rows))
    character = only(f"Name,Ilse Varn\n{LISTED.replace(' ', ',')}\n\n{table}")
    read = [
        (weapon.name, weapon.stats["damage"], weapon.stats["pen"])
        for weapon in character.block.weapons
    ]
    assert read == [("Spitter", "1d10+2", 1), ("Long Tom", "2d10", 4)]


def test_an_attack_bonus_in_the_first_column_is_not_the_weapons_name():
    scores = "Name,Dock Tough\nStr,14\nDex,12\nCon,13\nInt,9\nWis,10\nCha,8\nHP,9"
    character = only(f"{scores}\n\nAttack,Damage,Weapon\n+3,1d8+2,Boat hook")
    assert [weapon.name for weapon in character.block.weapons] == ["Boat hook"]


def test_an_actor_with_no_readable_score_is_not_taken_for_an_armoury():
    actor = {
        "name": "Kel",
        "type": "npc",
        "system": {"characteristics": [{"base": False}]},
        "items": [{"type": "weapon", "name": "Boat hook", "system": {}}],
    }
    with pytest.raises(Refusal, match="I found no character"):
        everyone(json.dumps(actor))
