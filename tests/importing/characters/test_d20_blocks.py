"""How d20 Modern's books and players write a character. Every block was written for these tests."""

import pytest

from bot.games import built_in
from bot.importing.characters import reader
from bot.importing.characters.result import ReadCharacter

SHEET = "Rat\nHP 12, Defense 14, BAB +1\nStr 14, Dex 16, Con 12, Int 10, Wis 13, Cha 8\n"
ABILITIES = "Rat\nStr 14, Dex 16, Con 12, Int 10, Wis 13, Cha 8\n"
BOOK = (
    "Rat: CR 2; Large animal; HD 3d8+6; hp 19; Mas 15; Init +2; Spd 40 ft., climb 20 ft.; "
    "Defense 14, touch 11, flat-footed 12 (–1 size, +2 Dex, +3 natural); BAB +2; Grap +10; "
    "{attacks}; FS 10 ft. by 10 ft.; Reach 5 ft.; SQ {qualities}; AL none; "
    "SV Fort +5, Ref +5, Will +2; AP 0; Rep +0; Str 18, Dex 14, Con 15, Int 2, Wis 12, Cha 6."
)


def one(text: str) -> ReadCharacter:
    [character] = reader.read(built_in.catalogue(), text.encode(), "d20").characters
    return character


def clean(text: str) -> ReadCharacter:
    """Read a block that should raise no question, and leave nothing important unread."""
    character = one(text)
    assert character.doubts == ()
    assert character.important == ()
    return character


def book(attacks: str = "Atk +5 melee (1d6+4, bite)", qualities: str = "scent") -> str:
    return BOOK.format(attacks=attacks, qualities=qualities)


def weapons_of(character: ReadCharacter) -> dict[str, dict]:
    return {weapon.name: weapon.stats for weapon in character.block.weapons}


def assert_weapons(character: ReadCharacter, wanted: dict[str, dict]) -> None:
    weapons = weapons_of(character)
    assert list(weapons) == list(wanted)
    for name, figures in wanted.items():
        assert {key: weapons[name].get(key) for key in figures} == figures


def labels_of(character: ReadCharacter) -> dict[str, list[str]]:
    return {doubt.stat: [choice.label for choice in doubt.choices] for doubt in character.doubts}


def test_a_books_paragraph_raises_nothing():
    rat = clean(book("Atk +5 melee (1d6+4, bite); Full Atk +5 melee (1d6+4, bite), or +3 ranged"))
    wanted = {"hp": 19, "level": 3, "speed": 40, "defense": 14, "equipment": 3, "fort": 5}
    assert rat.block.stats.items() >= wanted.items()
    assert "climb" not in rat.block.stats
    assert_weapons(rat, {"bite": {"total": 5, "damage": "1d6+4", "printed": True}})


@pytest.mark.parametrize(
    "line",
    [
        "Glock 17: +4 to hit, 2d6 damage, 30 ft",
        "Glock 17 (attack +4, 2d6, 30 ft.)",
        "Glock 17 +4 (2d6, 20/x2, 30 ft., S, 17 box)",
        "Glock 17 +4 ranged (2d6), 30 ft",
        "Glock 17, +4 ranged, 2d6, range 30",
        "Glock 17 (2d6, 30 ft, to hit +4)",
        "Glock 17: 1d20+4, 2d6 ballistic",
        "Glock 17  +4  2d6  20  30 ft",
        "+4 ranged (2d6, Glock 17)",
        "+4 Glock 17 (2d6)",
        "Glock 17 +4 / 2d6 / 20 / 30 ft",
        "Glock 17: +4 attack, 2d6 dmg, 20/x2, 30ft, 17 rounds",
        "Weapon Name: Glock 17; Attacks at +4; Damage: 2d6; Range: 30",
    ],
)
def test_an_attack_is_read_in_any_order(line):
    rat = clean(f"{SHEET}Weapons:\n{line}")
    assert_weapons(rat, {"Glock 17": {"total": 4, "attack": None, "damage": "2d6", "range": 30}})


def test_a_table_of_weapons():
    rat = clean(
        f"{SHEET}\n|Weapon|Attack|Damage|Crit|Range|Type|Ammo|\n|-|-|-|-|-|-|-|\n"
        "|Kestrel|+7/+2|2d8|20|60 ft.|Ballistic|12|\n|Pick|+3|1d6+2|19-20/x4|-|Piercing|-|"
    )
    kestrel = {"class": "firearm", "total": 7, "attacks": 2, "range": 60, "clip": 12}
    pick = {"class": "melee", "total": 3, "threat": 19, "multiplier": 4, "printed": True}
    assert_weapons(rat, {"Kestrel": kestrel, "Pick": pick})


@pytest.mark.parametrize(
    ("attacks", "wanted"),
    [
        (
            "Atk +5 melee (1d3+4, unarmed or 1d8+4/19–20, boat hook)",
            {"unarmed": {"damage": "1d3+4"}, "boat hook": {"total": 5, "threat": 19}},
        ),
        ("Atk +5 melee (1d6+4 plus 2d6 electricity, bite)", {"bite": {"damage": "1d6+2d6+4"}}),
        ("Atk +5 melee (1d6+4, slam plus 1d4 acid)", {"slam": {"damage": "1d6+1d4+4"}}),
        ("Atk +7/_+2 melee (1d6+4/\\_18–20, foil)", {"foil": {"total": 7, "attacks": 2, "threat": 18}}),
        ("Atk +5 melee (1d8+4/x3, pick)", {"pick": {"multiplier": 3}}),
        ("Atk +3 ranged touch (1 fire, spark)", {"spark": {"damage": "1", "touch-attack": True}}),
        (
            "Atk +5 melee (1d4+4, knife) or +3 ranged (1d4+4, knife)",
            {"knife": {"total": 5}, "thrown knife": {"total": 3, "ranged-only": True}},
        ),
        (
            "Full Attack: 2 claws +5 melee (1d4+4) and bite +0 melee (1d6+2)",
            {"claws": {"total": 5, "strikes": 2, "followed-by": "bite"}, "bite": {"total": 0}},
        ),
        (
            "Atk +7 melee (1d8+6, +2 longsword)",
            {"+2 longsword": {"total": 7, "attack": None, "damage": "1d8+6", "threat": 19}},
        ),
    ],
)  # fmt: skip
def test_a_books_attacks(attacks, wanted):
    assert_weapons(clean(book(attacks)), wanted)


@pytest.mark.parametrize("rider", ["plus poison", "plus 1d4 con"])
def test_what_a_hit_does_besides_damage_is_important(rider):
    rat = one(book(f"Atk +5 melee (1d6+4 {rider}, bite)"))
    assert_weapons(rat, {"bite": {"damage": "1d6+4"}})
    assert (rat.important, rat.doubts) == ((f"bite: {rider}",), ())


def test_natural_weapons_with_no_damage_are_asked_about():
    rat = one(f"{SHEET}Full Attack: 2 claws +11 and bite +6")
    assert_weapons(rat, {"claws": {"total": 11, "strikes": 2}, "bite": {"total": 6}})
    assert list(labels_of(rat)) == ["claws damage", "bite damage"]


def test_an_enhanced_weapon_is_not_the_bonus_of_the_one_before():
    rat = clean(f"{SHEET}Weapons: Uzi, +1 longsword")
    assert_weapons(rat, {"Uzi": {"total": None}, "+1 longsword": {"attack": 1, "damage": "1d8+1"}})


@pytest.mark.parametrize(
    ("weapon", "damage", "printed"),
    [
        ("Oar (attack +3, 1d6+2)", "1d6+2", True),
        ("Oar (1d6+3)", "1d6+3", True),
        ("Oar (attack +3, 1d6)", "1d6", None),
        ("Oar (1d6+Str)", "1d6", None),
    ],
)
def test_the_damage_shows_whether_strength_is_in_it(weapon, damage, printed):
    rat = clean(f"{SHEET}Weapons: {weapon}")
    assert_weapons(rat, {"Oar": {"damage": damage, "printed": printed}})


def test_with_no_evidence_strength_is_asked_about_once():
    rat = one(f"{SHEET}Weapons: Oar (1d6+5), Spade (1d8+6)")
    assert labels_of(rat) == {"melee damage": ["It is included", "Add it"]}
    assert rat.doubts[0].choices[1].weapons == {"Oar": "printed -", "Spade": "printed -"}


def test_a_bonus_too_small_to_be_a_total_is_asked_about():
    rat = one(f"{ABILITIES}BAB +5\nWeapons: Kestrel pistol (attack +1, 2d6)")
    assert labels_of(rat) == {"Kestrel pistol attack": ["+1", "+9"]}


@pytest.mark.parametrize(
    "abilities",
    [
        "Str 14 (+2), Dex 16 (+3), Con 8 (-1)",
        "Str +2 (14), Dex +3 (16), Con -1 (8)",
        "Str 14/+2, Dex 16/+3, Con 8/-1",
        "Strength 14 +2 Dexterity 16 +3 Constitution 8 -1",
        "Str +2 Dex +3 Con -1",
        "STR 2 DEX 3 CON -1",
    ],
)
def test_abilities_as_scores_or_as_modifiers(abilities):
    stats = clean(f"Rat\nHP 12\n{abilities}").block.stats
    assert (stats["str"], stats["dex"], stats["con"]) == (2, 3, -1)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Defense 15 (10 +3 Dex +2 class)", {"defense": 15, "dex": 3}),
        ("Defense: 15 = 10 + 3 Dex + 2 class", {"defense": 15, "dex": 3}),
        ("Defense: 10 + 3 + 2", {"defense": 15}),
        ("Defense 17 (+3 Dex, +3 kevlar vest)", {"defense": 17, "equipment": 3}),
        ("Armor Class: 15 (touch 13, flat-footed 12)", {"defense": 15, "touch": 13, "flat-footed": 12}),
        ("AC 15, Touch AC 13", {"defense": 15, "touch": 13}),
        ("Fort: +3 = 2+1", {"fort": 3}),
        ("Fortitude save: 2 [base] + 1 [con] = +3", {"fort": 3, "con": 1}),
        ("Will +3 (base 2, Wis +1)", {"will": 3}),
        ("Saves: +3/+4/+1", {"fort": 3, "ref": 4, "will": 1}),
        ("Init +7 (+3 Dex, +4 Improved Initiative)", {"init": 7}),
        ("Base Attack Bonus: +6/+1", {"bab": 6}),
        ("Vitality: 22", {"hp": 22}),
        ("Hit Points: 22 (3d8+3)", {"hp": 22, "level": 3}),
        ("hp 22 (3 HD)", {"hp": 22, "level": 3}),
        ("Speed 30 ft. (25 ft. in armor)", {"speed": 25}),
        ("Class: Fast Hero 3/Gunslinger 2", {"level": 5}),
        ("Melee +3 / Ranged +4", {"bab": 1, "attack": None}),
        ("Wealth: +6 Reputation: +1 Action Points: 12", {"action-points": 12}),
    ],
)  # fmt: skip
def test_totals_and_their_working(line, wanted):
    stats = clean(ABILITIES + line).block.stats
    assert {key: stats.get(key) for key in wanted} == wanted


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("Defense 16 (10 +3 Dex +2 class)", {"defense": ["16", "15"]}),
        ("Fort: +4 = 2+1", {"fort": ["4", "3"]}),
        ("Ref +1", {"ref": ["+1", "+4"]}),
        ("Defense 150", {"defense": ["150"]}),
    ],
)
def test_figures_that_conflict_are_asked_about(line, labels):
    assert labels_of(one(ABILITIES + line)) == labels


def test_a_score_that_does_not_give_its_modifier_is_asked_about():
    assert labels_of(one("Rat\nHP 9, Str 14 (+3), Dex 12")) == {"str": ["14 (+2)", "+3"]}


def test_a_general_bonus_that_the_scores_do_not_give_goes_to_the_weapons():
    rat = clean(f"{SHEET}Melee: +5\nRanged: +4\nWeapons: Club, Uzi")
    assert_weapons(rat, {"Club": {"total": 5}, "Uzi": {"total": None}})


def test_a_creature_with_no_constitution():
    stats = clean(book().replace("Mas 15", "Mas —").replace("Con 15", "Con —")).block.stats
    assert (stats.get("con"), stats["mas"], stats["int"]) == (None, 999, -4)


@pytest.mark.parametrize(
    "skill",
    ["Hide +7", "Hide +7 (4 ranks)", "Hide 4 (+7)", "Hide 4 ranks", "Hide (Dex): 7 = 4 + 3", "Hide 4/7"],
)  # fmt: skip
def test_a_skill_is_its_total(skill):
    stats = clean(f"{SHEET}Skills: {skill}, Spot +2").block.stats
    assert (stats["hide"], stats["spot"]) == (7, 2)


def test_feats_with_specialities():
    rat = clean(f"{SHEET}Feats: Weapon Focus: Glock 17, Light Armor Proficiency, Simple Weapons")
    feats = {"weapon-focus:glock-17", "armor-proficiency:light", "simple-weapons-proficiency"}
    assert feats <= rat.block.stats.keys()


def test_possessions_add_nothing_that_is_printed():
    possessions = "Possessions: Beretta 92F (9mm autoloader), 4 knives, kevlar armor, machete."
    rat = clean(
        book("Atk +5 melee (1d4+4, knife) or +3 ranged (2d6, Beretta 92F)") + f"\n{possessions}"
    )
    assert list(weapons_of(rat)) == ["knife", "Beretta 92F"]
    assert [weapon.name for weapon in rat.carried] == ["machete"]
    assert rat.block.stats["defense"] == 14


def test_only_the_qualities_that_would_change_a_fight_are_important():
    qualities = "darkvision 60 ft., fire resistance 10, damage reduction 5/+1, improved grab, scent"
    rat = one(book(qualities=qualities))
    assert rat.important == ("fire resistance 10", "improved grab")
    assert rat.block.stats["damage-reduction"] == "5/+1"


def test_a_books_figures_for_another_form_do_not_replace_the_usual_ones():
    rat = one(book().replace("; BAB", " or 16, touch 11, flat-footed 14 when curled up; BAB"))
    assert (rat.block.stats["defense"], rat.block.stats["flat-footed"]) == (14, 12)
    assert rat.doubts == ()
    assert "flat-footed 14" in rat.important


def test_a_poison_is_no_weapon():
    poison = "Poison (Ex): Bite, Fortitude save (DC 14) negates; initial damage 1d4 Con."
    rat = one(f"{book()}\n\n{poison}")
    assert (list(weapons_of(rat)), rat.doubts) == (["bite"], ())


@pytest.mark.parametrize(
    "lines",
    [
        "Attack (Old Bess): +5 = 1 + 3 + 1\nOld Bess: 2d6+1, x2, 40 ft",
        "Old Bess | 2d6+1 | 20/x2 | 40ft | ||\nAttack (Old Bess) | 5 | = | 1 (fast) | + | 4 (dex) |",
        "old bess: 5 = 1 [BAB] + 3 [dex] + 1 [magic]\nWeapons: Old Bess (2d6+1, 40 ft)",
        "Old Bess attack +5\nWeapons: Old Bess (2d6+1)",
    ],
)
def test_a_total_on_a_line_of_its_own_goes_to_its_weapon(lines):
    wanted = {"class": "firearm", "total": 5, "damage": "2d6+1"}
    assert_weapons(clean(SHEET + lines), {"Old Bess": wanted})


def test_a_total_with_no_other_figures_makes_a_weapon():
    character = clean(SHEET + "cleaver: 7/2 = 6 [BAB] + 1 [str]")
    assert_weapons(character, {"cleaver": {"total": 7, "attacks": 2, "damage": "1d6"}})


def test_a_weapons_total_that_its_parts_contradict_is_asked_about():
    assert labels_of(one(SHEET + "Attack (knife): 5 = 1 + 2")) == {"knife attack": ["+5", "+3"]}


def test_a_bonus_that_holds_only_at_times_is_not_the_attack():
    line = "Feats: Point Blank Shot\nWeapons: Old Bess: +4 (+5 within 30 ft) - 2d6 (+1 if within 30 ft)"
    wanted = {"class": "firearm", "total": 4, "damage": "2d6", "range": None}
    assert_weapons(clean(SHEET + line), {"Old Bess": wanted})


@pytest.mark.parametrize(
    ("figures", "weapon_class", "is_asked"),
    [
        ("+3, 1d8+2", "melee", False),
        ("+4, 2d6", "firearm", False),
        ("+3, 2d6+2", "melee", True),
        ("2d6", "firearm", True),
    ],
)
def test_an_unknown_weapon_is_classed_by_its_figures(figures, weapon_class, is_asked):
    character = one(SHEET + f"Weapons: Old Bess ({figures})")
    assert_weapons(character, {"Old Bess": {"class": weapon_class}})
    assert list(labels_of(character)) == (["Old Bess class"] if is_asked else [])


def test_a_mastercraft_grade_is_no_attack_total():
    character = clean(SHEET + "Weapons: Mastercraft (+1) shotgun (2d8), mastercraft +2 katana")
    wanted = {
        "shotgun": {"mastercraft": 1, "total": None, "damage": "2d8"},
        "katana": {"mastercraft": 2, "total": None, "damage": "2d6"},
    }
    assert_weapons(character, wanted)


def test_a_bonus_for_other_weapons_is_no_weapon():
    character = clean(SHEET + "Melee: +5 (knife), +3 (other)")
    assert_weapons(character, {"knife": {"total": 5}})


def test_extra_dice_may_follow_a_multiplier():
    character = clean(book("Atk +7 melee (1d8+4/x3 plus 1d6 cold, +1 icy spear)"))
    assert_weapons(character, {"+1 icy spear": {"damage": "1d8+1d6+4", "multiplier": 3}})


@pytest.mark.parametrize("skill", ["Hide - Dex = 7", "Hide Dex 7", "Hide (Dexterity): +7"])
def test_a_skill_may_name_its_ability(skill):
    stats = clean(SHEET + f"Skills\n{skill}").block.stats
    assert (stats["hide"], stats["dex"]) == (7, 3)


@pytest.mark.parametrize(
    "lines",
    [
        "Level Six",
        "Fast Hero 3\nGunslinger 3",
        "Class - Fast Hero [level four]\nClass - Mage [level two]",
    ],
)
def test_a_level_in_words_or_over_several_lines(lines):
    assert clean(SHEET + lines).block.stats["level"] == 6


def test_only_armour_counts_as_equipment_and_its_plus_counts_once():
    stats = clean(ABILITIES + "HP 9; Defense 19 (+3 Dex, +1 investigator, +5 +2 vest)").block.stats
    assert stats["equipment"] == 5


def test_an_allegiance_or_a_magic_item_is_not_offered_as_a_weapon():
    text = book().replace("AL none", "AL Acme, law") + "\nPossessions: ring of vigilance"
    assert clean(text).carried == ()


@pytest.mark.parametrize("line", ["Shuriken: +4 to hit, 1 damage", "Shuriken +4 attack, damage 1"])
def test_damage_with_no_dice_under_no_heading(line):
    assert_weapons(clean(SHEET + line), {"Shuriken": {"total": 4, "damage": "1"}})


@pytest.mark.parametrize(
    "lines",
    [
        "Attacks:\nUzi: +4\nDamage:\nUzi: 2d6",
        "Uzi - Atk +4, Dmg 2d6, Rng 40'",
        "Weapons: Uzi +4 to hit - 2d6 - 40ft",
    ],
)
def test_labels_and_dashes_are_no_part_of_a_weapon(lines):
    assert_weapons(clean(SHEET + lines), {"Uzi": {"total": 4, "damage": "2d6", "range": 40}})


def test_damage_reduction_does_not_hide_the_game():
    text = "Rat\nStr 14, Dex 15, Con 16, Wis 8\nHP 28, Defense 17\nDR 1/-"
    assert reader.read(built_in.catalogue(), text.encode()).characters[0].block.system == "d20"


def test_a_table_whose_cells_have_run_together():
    lines = (
        "Will Save04=02 (fast hero)\n01 (soldier)\n+1 (wisdom)+0\n"
        "Attack (Old Bess)05=01 (fast hero)\n+3 (dexterity)++1 (magic)\n"
        "Attack (Sabre)03=01 (fast hero)\n+2 (strength)+0\n"
        "Old Bess2d6+1\n2d6 (die)\n+1 (magic)\n20/x230ft\nSabre1d6+STR+1\n19-20/x20ft"
    )
    character = clean(SHEET + lines)
    assert character.block.stats["will"] == 4
    wanted = {
        "Old Bess": {"class": "firearm", "total": 5, "damage": "2d6+1", "range": 30},
        "Sabre": {"total": 3, "damage": "1d6+1", "threat": 19, "printed": None, "range": None},
    }
    assert_weapons(character, wanted)


def test_a_line_of_scores_that_ends_in_a_weapon():
    line = (
        "will save + 2 hit points 20 defense 15 BAB +1 melee +3 ; unarmed +5 damage unarmed 1d6+2"
    )
    character = clean(ABILITIES + line)
    assert [character.block.stats[key] for key in ("will", "hp", "defense", "bab")] == [
        2,
        20,
        15,
        1,
    ]
    assert_weapons(character, {"unarmed": {"total": 5, "damage": "1d6+2"}})


def test_skills_that_run_on_with_spaces_after_their_signs():
    stats = clean(SHEET + "k. (art) + 2 juggling + 1 bluff - 1 escape artist + 5").block.stats
    assert [stats[key] for key in ("knowledge:art", "bluff", "escape-artist")] == [2, -1, 5]


@pytest.mark.parametrize(
    ("line", "level"), [("Fast Hero Lvl 2/Mage Lvl 4", 6), ("Level twenty-one", 21)]
)
def test_levels_after_each_class_and_above_twenty(line, level):
    assert clean(SHEET + line).block.stats["level"] == level


def test_armour_with_a_hyphen_in_a_defenses_parts():
    stats = clean(ABILITIES + "HP 9; Defense 18 (+3 Dex, +5 light-duty vest)").block.stats
    assert stats["equipment"] == 5


def test_several_extra_dice():
    character = clean(book("Atk +5 melee (1d8+4 plus 1d6 fire plus 1d4 cold, bite)"))
    assert_weapons(character, {"bite": {"damage": "1d8+1d6+1d4+4"}})


def test_a_plus_after_a_name_is_not_the_attack_that_follows_it():
    character = one(SHEET + "Cutlass +1 holy -- +4 -- 1d6+3 (extra 2d6 against evil) -- 18-20x2")
    assert character.doubts == ()
    assert_weapons(character, {"+1 Cutlass holy": {"total": 4, "damage": "1d6+3", "threat": 18}})


def test_a_gun_is_found_in_the_armoury_with_its_sort_after_its_name():
    text = book("Atk +4 ranged (2d6, Glock 17 pistol)") + "\nPossessions: Glock 17"
    character = clean(text)
    assert_weapons(character, {"Glock 17 pistol": {"range": 30, "clip": 17}})
    assert character.carried == ()


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("Baseball bat: +5, 1d6+2", "Baseball bat"),
        ("Stake (+5; 1d6+2)", "Stake"),
        ("Cutlass +1: +5 attack, 1d6+2 damage", "+1 Cutlass"),
        ("Melee +3 (+5 with her sword)\nSword: 1d6+2", "Sword"),
    ],
)
def test_a_weapon_under_no_heading(lines, name):
    assert_weapons(clean(SHEET + lines), {name: {"total": 5, "damage": "1d6+2"}})


def test_a_general_bonus_that_holds_only_at_times_is_pointed_out():
    assert one(SHEET + "Melee: +3 (+5 when charging)").important == ("Melee +5 when charging",)


def test_scores_that_are_written_as_rolls():
    stats = clean(ABILITIES + "Health: 9\nInitiative: 1d20+3\nReflex: d20+5").block.stats
    assert (stats["hp"], stats["init"], stats["ref"]) == (9, 3, 5)


def test_a_least_or_greatest_range_is_not_the_increment():
    character = clean(
        SHEET + "Weapons: Old cannon (3d6, min range 30, 70 ft, maximum range 500 ft)"
    )
    assert_weapons(character, {"Old cannon": {"min-range": 30, "range": 70, "max-range": 500}})


def test_skills_whose_names_are_cut_short():
    line = "Skills: comp use +3 (1) know art +6 craft chem +7 esc. art. +4 s.o. hand +5"
    stats = clean(SHEET + line).block.stats
    keys = ("computer-use", "escape-artist", "sleight-of-hand", "knowledge:art", "craft:chem")
    assert [stats[key] for key in keys] == [3, 4, 5, 6, 7]


def test_a_skills_row_with_a_column_for_its_ability():
    assert clean(SHEET + "Hide 9 4 Dex 3 2").block.stats["hide"] == 9


def test_a_sheet_with_weapons_and_no_attack_bonus_is_asked_for_one():
    character = one(ABILITIES + "HP 9\nWeapons: Knife")
    assert labels_of(character) == {"bab": ["+0", "+1", "+2", "+3"]}
    assert character.block.stats["bab"] == 0


def test_labels_and_headings_do_not_become_weapons():
    character = clean(ABILITIES + "Attack/Grapple: +1/+3\nWeapons:\nCritical\nWeight\nKnife")
    assert (character.block.stats["bab"], character.block.stats["grapple"]) == (1, 3)
    assert list(weapons_of(character)) == ["Knife"]


def test_a_bonus_under_no_heading_makes_a_weapon_of_a_name_that_sounds_like_one():
    character = one(SHEET + "Hunting rifle: +5\nReputation: +1")
    assert_weapons(character, {"Hunting rifle": {"total": 5}})
    assert list(labels_of(character)) == ["Hunting rifle damage"]


def test_a_bracket_that_is_left_open_does_not_swallow_the_attacks():
    line = "HP 9, Mas (not sure; Def 14 (+3 Dex, +1 class); Atk +4 ranged (Uzi, 2d6) FS 5 ft"
    assert_weapons(one(ABILITIES + line), {"Uzi": {"total": 4, "damage": "2d6"}})


@pytest.mark.parametrize(("figures", "total"), [("+3/4 ranks", 7), ("+7/4 ranks", 7)])
def test_a_skills_figure_that_is_only_its_ability_has_the_ranks_added(figures, total):
    assert clean(SHEET + f"Skills: Hide {figures}").block.stats["hide"] == total


def test_the_last_of_several_damage_reductions_counts():
    stats = clean(SHEET + "Talents: Damage reduction 1/-, 2/-").block.stats
    assert stats["damage-reduction"] == "2/-"


def test_both_bonuses_under_one_label_and_a_critical_in_words():
    lines = "Base Attack Bonus: (melee +3, ranged +4)\nWeapons: Sabre (1d6+2; Critical x2 on 18-20)"
    character = clean(ABILITIES + lines)
    assert character.block.stats["bab"] == 1
    assert_weapons(character, {"Sabre": {"threat": 18}})


def test_two_creatures_side_by_side_raise_one_question():
    lines = "Rat\nhp 9 hp 20\nFort +1, Ref +2 Fort +3, Ref +4\nStr 10, Dex 12, Cha 8 Str 14, Dex 16, Cha 8"
    assert list(labels_of(one(lines))) == ["two creatures"]


@pytest.mark.parametrize("hit_dice", ["HD: 3d10+3; 19", "Hit Dice 3d10+3 (19)", "HD 3d10+3, 19"])
def test_a_lone_number_after_the_hit_dice_is_the_hit_points(hit_dice):
    assert clean(f"{ABILITIES}{hit_dice}\nDefense 14").block.stats["hp"] == 19


def test_a_number_that_is_too_large_for_a_skills_working_is_shown():
    character = one(f"{SHEET}Skills: Hide +8 (412)")
    assert character.block.stats["hide"] == 8
    assert character.unread == ("Hide 412",)
