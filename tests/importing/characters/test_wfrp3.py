"""How WFRP 3e's books and players write a character. Every block was written for these tests."""

import pytest

from bot.games import built_in
from bot.importing.characters import reader

SCORES = "Ann\nStrength 4 Toughness 3 Agility 2 Intelligence 2 Willpower 3 Fellowship 1\n"
PROFILE = f"{SCORES}Wound threshold 12\n"
TABLE = "Creature St To Ag Int WP Fel A/C/E Wounds Stance\n"


def read(text):
    [character] = reader.read(built_in.catalogue(), text.encode()).characters
    assert character.block.system == "wfrp3"
    return character


def clean(text):
    """Read a block that must raise no question, and leave nothing important unread."""
    character = read(text)
    assert (character.doubts, character.important) == ((), ())
    return character.block


def among(stats, expected):
    return {key: stats.get(key) for key in expected}


@pytest.mark.parametrize("strength", ["4■ (5)", "4 ∆ (5)", "4 □ (5)"])
def test_a_row_of_the_creature_table(strength):
    block = clean(f"{TABLE}Fen Ghoul {strength} 3 (2) 3 (1) 2 2 1 4/1/0 12 C1")
    assert block.stats == {
        "s": 4, "t": 3, "ag": 3, "int": 2, "wp": 2, "fel": 1, "s-fortune-dice": 1,
        "aggression": 4, "cunning": 1, "expertise": 0,
        "wounds": 12, "stance": -1, "soak": 2, "defence": 1,
    }  # fmt: skip
    assert [weapon.stats for weapon in block.weapons] == [{"class": "melee", "dr": 5}]


@pytest.mark.parametrize(
    ("agility", "dice"),
    [("4w", 1), ("4 (+2 white dice)", 2), ("4 +1 fortune die", 1), ("4 [W]", 1), ("4 ∆∆", 2)],
)
def test_fortune_dice_never_raise_a_characteristic(agility, dice):
    block = clean(f"Ann\nSt 3, To 4, Ag {agility}, Int 3, WP 3, Fel 2, Wounds 12")
    assert (block.stats["ag"], block.stats["ag-fortune-dice"]) == (4, dice)


def test_to_after_strength_is_toughness():
    stats = clean("Ann\nSt 3 To 4 Ag 4 Int 3 WP 3 Fel 2 Wounds 12").stats
    assert (stats["s"], stats["t"]) == (3, 4)


def test_a_lone_number_in_brackets_is_asked_about():
    character = read("Ann\nSt 3, To 4, Ag 4 (1), Int 3, WP 3, Fel 2, Wounds 12")
    [doubt] = character.doubts
    assert [choice.label for choice in doubt.choices] == ["Nothing", "Fortune dice", "An advance"]
    assert "defence" not in character.block.stats


@pytest.mark.parametrize(
    "lines",
    [
        "Wound Threshold: 9 + To",
        "Wound Threshold: 9 + Toughness = 12",
        "Wound Threshold: 12 (8 + Toughness + 1 (career))",
        "Corruption Threshold: 8\nWound Threshold: 12\nWounds: 2",
    ],
)
def test_the_wound_threshold(lines):
    assert clean(SCORES + lines).stats["wounds"] == 12


@pytest.mark.parametrize(
    ("lines", "stats"),
    [
        ("Stance: R2", {"stance": 2}),
        ("Stance: 2 Conservative / 2 Reckless", {"stance": None}),
        ("Stance meter: C3, R1", {"stance": None}),
        ("A 5\nC 1\nE 2", {"aggression": 5, "cunning": 1, "expertise": 2}),
        ("Skills: Weapon Skill 2 (Hand weapons)", {"weapon-skill": 2, "weapon-skill:hand-weapons": True}),
        ("Skills: Ballistics (trained), Stealth (Ag) +2", {"ballistic-skill": 1, "stealth": 2}),
        ("Skills: Resilience trained x2, Athletics (untrained)", {"resilience": 2, "athletics": None}),
        ("Skills: Weapon Skill 2\nSpecialisations: Great weapons, Urban (Stealth)",
         {"weapon-skill": 2, "weapon-skill:great-weapons": True, "stealth:urban": True}),
        ("Skills: Weapon Skill ■■, Stealth ■", {"weapon-skill": 2, "stealth": 1}),
        ("Career Skills: Athletics, Ride", {"athletics": None}),
        ("Actions: Block, Improved Parry, Wild Swing", {"block": True, "improved-parry": True}),
        ("Dreadful: It causes Fear 2.", {"fear": 2}),
        ("Henchmen (4)", {"henchman": True, "henchmen": 4}),
    ],
)  # fmt: skip
def test_stance_skills_and_cards(lines, stats):
    assert among(clean(PROFILE + lines).stats, stats) == stats


def test_a_name_may_mark_henchmen():
    assert clean(PROFILE.replace("Ann", "Goblin Henchmen")).stats["henchman"]


@pytest.mark.parametrize(
    ("lines", "defence", "soak"),
    [
        ("Armour: Mail shirt, shield", 2, 3),
        ("Armour: Mail shirt (Def 1, Soak 2), Shield (Def 1, Soak 1)", 2, 3),
        ("Soak: 3\nDefence: 2\nArmour: Mail shirt (Def 1, Soak 2), Shield (Def 1, Soak 1)", 2, 3),
        ("Armour: Mail shirt (Def 1, Soak 2), Shield (Def 1, Soak 1)\nSoak: 3\nDefence: 2", 2, 3),
        ("Armour: Leather, Shield, Soak 3, Defence 1", 1, 3),
        ("Armour: Leather: Defence 0, Soak 2, Enc 3\nWeapons: Sword, Buckler", 1, 2),
        ("Equipment: Riding coat (+1 Def, +2 Soak), rope", 1, 2),
        ("Equipment: Breastplate & Chain, Kite shield", 2, 5),
        ("Soak: 5 (3 To + 2 armour)\nEquipment: leather armour", 0, 2),
        ("Armour: Leather (Soak 2)\nShield: Buckler (Defence 1)", 1, 2),
        ("Defence/Soak: 1/2", 1, 2),
        ("Soak 6\nArmour: Chainmail", 0, 3),
        ("| Armour | Defence | Soak |\n|-|-|-|\n| Riding coat | 1 | 2 |", 1, 2),
    ],
)
def test_armour_and_its_totals_count_once(lines, defence, soak):
    stats = clean(PROFILE + lines).stats
    assert (stats["defence"], stats["soak"]) == (defence, soak)


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        ("Total Soak: 5", ["2", "5"]),
        ("Soak: 4\nArmour: Leather (Def 0, Soak 2)", ["4", "2"]),
        ("Weapons: War pick (Damage 10, Crit 3)", ["It is included", "Add it"]),
    ],
)
def test_a_doubtful_total_is_asked_about(lines, answers):
    [doubt] = read(PROFILE + lines).doubts
    assert [choice.label for choice in doubt.choices] == answers


@pytest.mark.parametrize(
    ("lines", "stats"),
    [
        ("Longbow DR 6 CR 2 long range, Pierce 1", {"dr": 6, "cr": 2, "range": "long", "pierce": 1}),
        ("Cleaver: Damage 5, Crit 3", {"dr": 5, "cr": 3}),
        ("Weapons: Cleaver (6 DR, 2 CR)", {"dr": 6, "cr": 2}),
        ("Weapons: Dagger (4/2, Fast)", {"dr": 4, "cr": 2, "fast": True}),
        ("Weapons: Pistol (DR6/CR3, Close, Unreliable 1)", {"cr": 3, "range": "close", "unreliable": 1}),
        ("Weapons: Mace (Damage St+6)", {"dr": 6}),
        ("Weapons: Greatsword (Damage 11, Crit 2, Two-handed)", {"dr": 7, "hand": "both"}),
        ("Damage 5, Soak 2, CR 3", {"dr": 5, "cr": 3}),
    ],
)  # fmt: skip
def test_a_weapons_figures(lines, stats):
    [weapon] = clean(PROFILE + lines).weapons
    assert among(weapon.stats, stats) == stats
    assert not weapon.notes


def test_an_imported_creature_hits_an_imported_character(play, tmp_path):
    texts = (
        PROFILE + "Soak 3, Defence 0\nArmour: Chainmail (Def 0, Soak 3)",
        f"{TABLE}Ghoul 4 (5) 3 (2) 3 (1) 2 2 1 4/1/0 12 -",
    )
    for text in texts:
        path = tmp_path / "sheet.txt"
        path.write_text(text, encoding="utf-8")
        play(f"/character import file:{path}", "/press Save")
    # One success: Strength 4 + DR 5, less Toughness 3 and soak 3.
    assert play("/attack target:Ann dice:3 1 1 1 1").hits[0]["damage"] == 3


def test_a_table_whose_columns_are_parted_only_by_spaces():
    scores = (
        "Strength 4 0\nToughness 3 0\nAgility 2 0\nIntelligence 2 0\nWillpower 3 0\nFellowship 1 0"
    )
    skills = "Athletics St 0\nWeapon Skill St 2\nDiscipline WP 1 Resist Fear\nParade (Parry) Abwehr"
    stats = clean(f"Ann\n{scores}\n{skills}").stats
    expected = {
        "s": 4,
        "fel": 1,
        "athletics": None,
        "weapon-skill": 2,
        "discipline": 1,
        "parry": True,
    }
    assert among(stats, expected) == expected


def test_a_stance_meter_by_its_colours_sets_no_stance():
    assert "stance" not in clean(PROFILE + "Stance: 2 green 2 red").stats


def test_ratings_by_their_initials():
    [weapon] = clean(PROFILE + "Weapons: Great weapon (D8 C3)").weapons
    assert among(weapon.stats, {"dr": 8, "cr": 3}) == {"dr": 8, "cr": 3}


def test_skills_that_are_ticked_with_an_x():
    stats = clean(PROFILE + "Skills:\nStealth (Ag) x\nAthletics xx").stats
    assert (stats["stealth"], stats["athletics"]) == (1, 2)


def test_a_weapon_among_the_talents_is_pointed_out():
    assert read(PROFILE + "Talents: Dagger (a gift)").important == ("Dagger (a gift)",)


def test_a_specialisation_among_the_skills_needs_no_heading():
    block = clean(f"{PROFILE}Skills: Stealth (trained once), Sewers (Stealth)")
    assert {key: block.stats[key] for key in block.stats if "stealth" in key} == {
        "stealth": 1,
        "stealth:sewers": True,
    }


def test_a_card_that_names_its_skill_is_no_specialisation():
    block = read(f"{PROFILE}Talents: Low Blow (Weapon Skill)").block
    assert not any(key.startswith("weapon-skill") for key in block.stats)
