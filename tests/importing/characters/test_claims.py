"""What the fields of a block claim, and what is asked. Every block was written for these tests."""

import pytest

from bot.games import built_in
from bot.importing.characters import reader

SCORES = "WS 41, BS 32, S 45, T 34, Ag 35, Int 26, Per 37, WP 28, Fel 19"
PARTS = ("head", "body", "arm", "leg")


def read(rest, scores=SCORES):
    text = f"Rat\n{scores}\n{rest}\n"
    [character] = reader.read(built_in.catalogue(), text.encode(), "dh2").characters
    return character


def clean(rest, scores=SCORES):
    character = read(rest, scores)
    assert character.doubts == ()
    return character.block


def weapons(block):
    return {weapon.name: weapon.stats for weapon in block.weapons}


def armour(block):
    return tuple(block.stats.get(f"armour-{part}", block.stats.get("armour", 0)) for part in PARTS)


def labels(doubt):
    return [choice.label for choice in doubt.choices]


@pytest.mark.parametrize(
    ("written", "score"),
    [
        ("30+5", 35),
        ("30 + 5 = 35", 35),
        ("30 -> 35", 35),
        ("35 (30+5)", 35),
        ("35 (38 base, -3 home world)", 35),
        ("35 (3)", 35),
        ("(3) 35", 35),
        ("35%", 35),
        ("35 (30 Base)", 35),
        ("28 (home world -3) (advances +10) 35", 35),
    ],
)
def test_a_score_with_its_working_is_its_total(written, score):
    character = read("", SCORES.replace("Ag 35", f"Ag {written}"))
    assert (character.block.stats["ag"], character.doubts, character.unread) == (score, (), ())


@pytest.mark.parametrize(
    ("written", "choices", "assumed"),
    [
        ("26 (34 with advance)", ["26", "34"], 26),
        ("35 (+5)", ["35", "40"], 35),
        ("30 + 5 = 45", ["45", "35"], None),
        ("5", ["5"], 5),
        ("350", ["350"], 350),
        ("NaN", [], None),
        ("#REF!", [], None),
    ],
)
def test_a_score_that_may_be_another_is_asked_about(written, choices, assumed):
    character = read("", SCORES.replace("Ag 35", f"Ag: {written}"))
    [doubt] = character.doubts
    assert (doubt.stat, labels(doubt)) == ("ag", choices)
    assert character.block.stats.get("ag") == assumed


def test_a_missing_score_is_asked_for_only_if_it_may_have_been_lost():
    short = SCORES.replace("T 34, ", "").replace(", Fel 19", "")
    assert [doubt.stat for doubt in read("Wounds: 9\nZh: 34", short).doubts] == ["t", "fel"]
    assert [doubt.stat for doubt in read("Wounds: 9", f"{short}, Fel 19").doubts] == ["t"]
    character = read("Wounds: 9", short)
    assert character.doubts == ()
    assert (
        "It gives no Toughness or Fellowship. A roll that needs one will ask" in character.remarks
    )


def test_wounds_that_are_partly_spent_are_taken_at_their_most_and_asked_about():
    character = read("Wounds: 8/10\nFate: 1/3")
    assert (character.block.stats["wounds"], character.block.stats["fate"]) == (10, 3)
    [doubt] = character.doubts
    assert (labels(doubt), doubt.assumed) == (["10", "8"], "10")


@pytest.mark.parametrize(
    ("written", "stats"),
    [
        ("Traits: Daemonic (TB 6)", {"daemonic": 3}),
        ("Corruption: 12/100\nWounds: 0 of 11 taken", {"corruption": 12, "wounds": 11}),
        ("Skills:\nLogic - Skilled\nTech-Use - Skilled+10", {"logic": True, "tech-use": 10}),
        ("Talents: Iron Jaw, plus any training that suits the way in which it is armed.", {"iron-jaw": True}),
        ("Weapons: Claws (1d10+4 R; Warp Weapon)", {"warp-weapons": True}),
        ("Traits: Daemonic, Machine [3]", {"daemonic": 3, "machine": 3}),
        ("Skills: Stealth +10%\nFate: 3 (2 remaining)", {"stealth": 10, "fate": 3}),
        ("Traits: Unnatural Characteristic (Strength +4)", {"unnatural-strength": 4}),
        ("Skills:\nDodge - Ag = 45", {"dodge": 10, "ag": 35}),
        ("Skills: T: | Ag: Dodge +10 | Per: Awareness", {"dodge": 10, "awareness": True}),
        ("Skills (+10): Dodge, Parry", {"dodge": 10, "parry": 10}),
        ("Insanity: 12 (birthright) + 17 (the wreck) = 29", {"insanity": 29}),
        ("Corruption: 5+ 2 +3 relic +5 rite, 100 15 1", {"corruption": 15}),
        ("Talents: Iron Jaw / Железная челюсть", {"iron-jaw": True}),
        ("Skills:\nDodge +10 200\nAwareness (100 xp)", {"dodge": 10, "awareness": True}),
        ("Toughness Bonus: 7", {"unnatural-toughness": 4}),
        ("Traits: Fear 2 (Frightening), Size (Hulking 5)", {"fear": 2, "size": 5}),
        ("Skills: Dodge 45, Parry +10 (51), Awareness (Per +20)", {"dodge": 10, "parry": 10, "awareness": 20}),
        ("Trained: Dodge, Stealth\n\n+10: Parry, Medicae", {"dodge": True, "stealth": True, "medicae": 10}),
        ("Talents: Weapon Training: Las, Low Tech", {"weapon-training:las": True, "weapon-training:low-tech": True}),
        ("Talents: True Grit and Hardy, Iron Jaw - shrugs off a stun", {"iron-jaw": True, "true-grit": True, "hardy": True}),
    ],
)  # fmt: skip
def test_features(written, stats):
    assert stats.items() <= clean(written).stats.items()


def test_a_talent_with_one_slip_is_taken_and_one_with_two_is_asked_about():
    assert clean("Talents: Lightening Attack").stats["lightning-attack"]
    character = read("Talents: Lightening Atack")
    assert "lightning-attack" not in character.block.stats
    assert labels(character.doubts[0]) == ["Lightning Attack", "Only a note"]


def test_bonuses_over_a_row_of_scores_are_asked_about():
    [doubt] = read("", "WS BS S T Ag Int Per WP Fel\n9 10\n48 25 52 55 35 20 30 40 05").doubts
    assert doubt.choices[0].stats == "unnatural-strength 4, unnatural-toughness 5"


@pytest.mark.parametrize(
    ("written", "points"),
    [
        ("Armour: Carapace chestplate (6)", (0, 6, 0, 0)),
        ("Armour: Flak coat 3", (0, 3, 3, 0)),
        ("Armour: Flak coat (4), flak helmet", (2, 4, 4, 0)),
        ("Armour: Enforcer Light Carapace Armor", (5, 5, 5, 5)),
        ("Gear: 3 lho sticks, Enforcer Light Carapace Armor, a lamp", (5, 5, 5, 5)),
        ("Weapons: Sword, flak vest", (0, 3, 0, 0)),
        ("Armour: 4 (Arms, Body, Legs), 2 (Head)", (2, 4, 4, 4)),
        ("Armour: Head 2, Body 4, Arms 3, Legs 1", (2, 4, 3, 1)),
        ("Armour: Scrap plate (Body, Arms 3; Legs 2)", (0, 3, 3, 2)),
        ("Armour: Scrap plate (3; arms, body)", (0, 3, 3, 0)),
        ("Armour: Scrap plate (body/arms) AP 3, 12kg", (0, 3, 3, 0)),
        ("Armour: Scrap plate (4 all except head)", (0, 4, 4, 4)),
        ("Armour: Chitin (All 3), iron mask (Head 5)", (5, 3, 3, 3)),
        ("Armour: Iron helm (4) and slab vest (5)", (4, 5, 0, 0)),
        ("Armour: Power armour 8", (8, 8, 8, 8)),
        ("Gear: Cadian flak vest", (0, 3, 0, 0)),
        ("Gear: Tribal armoured suit (BAL3, 7kg)", (0, 3, 3, 3)),
        ("Head: 4 (Carapace)\nBody: 5 (Carapace)\nArms: 3 (Flak)", (4, 5, 3, 0)),
        ("Armour: 1/2/4/3", (1, 4, 2, 3)),
        ("Armour: Guard flak (4 All), Refractor Field (PR 30)", (4, 4, 4, 4)),
        ("Armour: Scrap plate (Arms 5, Body 6). Total TB: 3", (0, 6, 5, 0)),
        ("Armour: Power armour 8 (10 Body)", (8, 10, 8, 8)),
        ("Armour: 4 AP all locations except head", (0, 4, 4, 4)),
        ("Head AP: 2 (1 implant, 1 hood)\nBody AP: 5 (1 implant, 4 vest)", (2, 5, 0, 0)),
        ("Hide coat (2 AP body)", (0, 2, 0, 0)),
        ("Armour: Void plate 2/4/3/3, sealed for 18 hours", (2, 4, 3, 3)),
        ("Saint's Harness (heirloom) - AP 7 All Locations", (7, 7, 7, 7)),
        ("Armour: None", (0, 0, 0, 0)),
        ("Head AP: 2\nBody AP: 4\nArms AP: 3\nLegs AP: 1", (2, 4, 3, 1)),
    ],
)
def test_armour_covers_what_its_pieces_do(written, points):
    assert armour(clean(written)) == points


def test_a_garment_with_no_locations_is_asked_about():
    [doubt] = read("Armour: Grox-hide coat (2)").doubts
    assert labels(doubt) == ["All over", "All but the head", "Body and arms", "Body"]


@pytest.mark.parametrize("label", ["Armour", "Gear"])
def test_armour_that_is_not_known_has_a_warning_of_its_own(label):
    character = read(f"{label}: Void-pattern flak armour")
    assert armour(character.block) == (0, 0, 0, 0)
    [doubt] = character.doubts
    assert doubt.written == "Void-pattern flak armour"
    assert "Guard flak" in labels(doubt)


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        (
            "Lasgun 1d10+3 E, Sword 1d10 R",
            {"Lasgun": {"damage": "1d10+3", "clip": 60}, "Sword": {"type": "rending"}},
        ),
        (
            "Autopistol 30m S/-/6 1d10+2 I Pen 0\nAxe 1d10+1 R",
            {"Autopistol": {"rof": "S/-/6", "range": 30}, "Axe": {"damage": "1d10+1"}},
        ),
        (
            "Spitter 90m S/3/- 1d10+9 X 4 28 2 Full Tearing",
            {"Spitter": {"pen": 4, "clip": 28, "reload": "2 full"}},
        ),
        (
            "Spitter - 90m, 1d10+3 I, 1 Pen, 30 Clip, Half Reload",
            {"Spitter": {"pen": 1, "clip": 30, "reload": "half"}},
        ),
        ("Knife (1d5 R), 3x Frag", {"Knife": {}, "Frag": {"count": 3}}),
        ("Spitter: basic, damage 1d10+3 E, group las", {"Spitter": {"group": "las"}}),
        ("Power maul (low)", {"Power maul (low)": {"damage": "1d10+1"}}),
        (
            "Spitter (Pistol; 30m; 1d10+2 R) or (Melee; 1d5+1 R)",
            {"Spitter": {"range": 30}, "Spitter 2": {"damage": "1d5+1"}},
        ),
        (
            "Spitter (9m, 2d10 X, Blast(4), knife (1d5 R)",
            {"Spitter": {"blast": 4}, "knife": {"damage": "1d5"}},
        ),
        ("Other: 5 Bangers (2d10+5 X, SBx3 Range)", {"Bangers": {"class": "ranged"}}),
        ("Sword (d10 R) Good Quality", {"Sword": {"good": True}}),
        ("Knife: 1d5 pen 0 Range: 3m (thrown)", {"Knife": {"class": "melee"}}),
        ("a pair of laspistols", {"laspistol": {"damage": "1d10+2"}}),
        ("Bolt pistol (1d10+5 X)", {"Bolt pistol": {"pen": 4, "tearing": True, "clip": 8}}),
        (
            "Autogun with Red-Dot, Mono Sword",
            {
                "Autogun with Red-Dot": {"red-dot": True, "damage": "1d10+3"},
                "Mono Sword": {"mono": True, "damage": "1d10"},
            },
        ),
        ("Tusks and claws (1d10+5 R; Pen 1)", {"Tusks and claws": {"pen": 1}}),
        (
            "Spitter: 40m - S/2/- - 1d10+2 I - Pen: 1 - Clip: 12 - Reliable - 2kg",
            {"Spitter": {"rof": "S/2/-", "pen": 1, "clip": 12, "reliable": True}},
        ),
        (
            "Spitter (Pistol; 40m; D10+2; I; Clip [12]; Felling [4])",
            {"Spitter": {"damage": "1d10+2", "clip": 12, "felling": 4}},
        ),
        (
            "Knife (1d5 R), Knife (5m; 1d5 R; Pen 2)",
            {"Knife": {"damage": "1d5"}, "Knife 2": {"pen": 2}},
        ),
    ],
)
def test_weapons(written, wanted):
    found = weapons(clean(f"Weapons:\n{written}"))
    assert list(found) == list(wanted)
    for name, stats in wanted.items():
        assert stats.items() <= found[name].items()


def test_a_weapons_other_mode_is_no_quality_of_it():
    character = read("Weapons: Spitter (40m; 1d10+2 E; Reliable) [Overload: +2 damage, unreliable]")
    assert "unreliable" not in weapons(character.block)["Spitter"]
    assert character.important == ("Spitter: Overload: +2 damage, unreliable",)


@pytest.mark.parametrize(
    ("written", "is_total"),
    [
        # The armoury's own figures, so Strength bonus 4 is still to be added.
        ("Weapons: Great weapon (2d10 R)", False),
        ("Weapons: Warhammer (1d10+3 I)", False),
        ("Weapons: Relic blade (1d10+6+SB R)", False),
        # Too small to have 4 in it.
        ("Weapons: Boarding pike (1d10 R)", False),
        ("Weapons: Relic blade (1d10+6 R), chainsword (1d10+2 R)", False),
        # The armoury's figure and 4.
        ("Weapons: Chainsword (1d10+6 R)", True),
        ("Weapons: Relic blade (1d10+6 R), sword (1d10+4 R)", True),
        ("Weapons: Relic blade (1d10+6 R, includes SB)", True),
        ("Weapons: Claws (1d10+4 R)", True),
        ("Movement: 3/6/9/18\nWeapons: Relic blade (1d10+6 R)\nThreat Rating: Minoris", True),
    ],
)
def test_strength_is_counted_once(written, is_total):
    assert clean(written).weapons[0].stats.get("printed", False) is is_total


def test_strength_is_asked_about_once_where_nothing_tells():
    [doubt] = read("Weapons: Relic blade (1d10+6 R), slab maul (2d10+5 I)").doubts
    assert labels(doubt) == ["It is included", "Add it"]
    assert list(doubt.choices[1].weapons) == ["Relic blade", "slab maul"]


@pytest.mark.parametrize(
    ("written", "about"),
    [
        ("Fangs (1d5+41 R)", "Fangs damage"),
        ("Spitter (30m; 1d103 I)", "Spitter damage"),
        ("Spitter (30m; 1d10+2 I; 2d10 I)", "Spitter damage"),
        ("Spitter (30m; 1d10+2 I; Pen 41)", "Spitter Pen"),
        ("Zap cudgel", "Zap cudgel damage"),
    ],
)
def test_a_weapon_with_odd_figures_or_none_is_asked_about(written, about):
    assert [doubt.stat for doubt in read(f"Weapons: {written}").doubts] == [about]


def test_each_claim_has_its_field_and_its_line():
    claims = {claim.field: claim for claim in read("Wounds: 13\nSkills: Dodge +10").claims}
    assert (claims["ws"].text, claims["ws"].line) == ("ws 41", 2)
    assert (claims["dodge"].text, claims["dodge"].line) == ("Dodge +10", 4)


def test_what_bears_on_a_fight_is_kept_apart_from_other_notes():
    character = read("Traits: Acid blood (1d10 damage), Quadruped\nGear: 3 lho sticks")
    assert character.important == ("Acid blood (1d10 damage)",)
    assert set(character.unread) == {"Acid blood (1d10 damage)", "Quadruped", "3 lho sticks"}


@pytest.mark.parametrize(
    "written",
    [
        "Basic Weapon Training (SP), Heavy Weapon Training (SP), Melee Weapon Training (Chain)",
        "Exotic Weapons Training (Needle Pistol)",
    ],
)
def test_weapon_training_that_is_only_partly_read_costs_no_weapon_its_skill(written):
    assert not [key for key in clean(f"Talents: {written}").stats if "training" in key]


def test_a_skill_that_is_marked_untrained_is_not_held():
    stats = clean("Skills:\nDodge (Ag) Basic\nAwareness (Per) Trained").stats
    assert (stats.get("dodge"), stats.get("awareness")) == (None, True)


def test_a_number_of_grenades_is_a_weapon_and_no_figure_of_the_one_before():
    block = clean(
        "Weapons: Chainaxe (1d10+8 R; Pen 2 Tearing), 1d5 frag grenades, 4 blind grenades"
    )
    assert list(weapons(block)) == ["Chainaxe", "frag grenade", "blind grenade"]
    assert weapons(block)["blind grenade"]["count"] == 4


def test_a_class_after_a_listed_name_is_no_part_of_it():
    block = clean("Weapons:\nAutopistol Pistol Rng: 30m Shots: S/2/6 Dam: 1d10+2 I Pen: 0")
    assert weapons(block)["Autopistol"]["rof"] == "S/2/6"


def test_armour_is_found_in_a_list_of_gear_that_has_no_label():
    assert armour(clean("\nRope, glow lamp, flak vest, data slate")) == (0, 3, 0, 0)


def test_sentences_on_one_line_are_read_apart():
    block = clean(
        "", f"{SCORES}. 10 wounds. Flak vest (3 AP body). Lasgun (100m, 1d10+3 E). Dodge."
    )
    assert (block.stats["wounds"], block.stats["dodge"]) == (10, True)
    assert (armour(block), list(weapons(block))) == ((0, 3, 0, 0), ["Lasgun"])


def test_a_remark_on_a_talent_is_no_speciality_of_it():
    stats = clean("Talents: Hatred (Mutants) (+10 to hit them)").stats
    assert [key for key in stats if key.startswith("hatred")] == ["hatred:mutants"]


@pytest.mark.parametrize("written", ["Gear: A jar of acid that does 2d10", "12 14 33 41 40"])
def test_dice_and_rows_of_numbers_that_nothing_took_look_important(written):
    assert read(f"Wounds: 9\n\n{written}").important


def test_dice_that_count_coins_do_not_look_important():
    assert read("Wounds: 9\nGear: 1d10+5 Throne Gelt").important == ()


def test_figures_that_end_in_a_multiple_are_no_count():
    assert weapons(read("Weapons: Spitter (30m, 1d10+3 I, x2)").block)["Spitter"]["range"] == 30


def test_a_skill_at_half_its_characteristic_is_untrained():
    stats = clean(
        "Skills:\nCharm - Fellowship (19) - 9%\nDodge - Agility (35) - 17%\nStealth 45"
    ).stats
    assert (stats.get("charm"), stats.get("dodge"), stats.get("stealth")) == (None, None, 10)


def test_a_talent_that_other_text_grants_looks_important():
    assert read("Wounds: 9\nHome world: Starts play with the Iron Jaw talent.").important


def test_a_bonus_to_armour_is_no_armour():
    assert armour(read("Armour: Polished each day for +2 points").block) == (0, 0, 0, 0)


def test_a_trinket_is_no_skill():
    assert "charm" not in clean("Gear: Charm (a saint's tooth), rope").stats


def test_a_name_from_far_above_the_scores_is_said_to_be_a_guess():
    details = "Home world: Hive\nAge: 31\nEyes: Grey\nHair: None"
    assert read("", f"{details}\n{SCORES}").remarks[0].startswith("The name Rat is a guess")
    assert not any("guess" in remark for remark in read("").remarks)


def test_a_list_of_basic_skills_is_untrained():
    stats = clean("BASIC- Charm, Deceive, Logic\n\nKNOWN- Dodge, Awareness").stats
    assert (stats.get("charm"), stats.get("logic"), stats.get("awareness")) == (None, None, True)


def test_totals_far_above_their_pieces_are_asked_about():
    [doubt] = read("Armour: Scrap plate (All 2)\n\nArmour: 10/10/10/10").doubts
    assert labels(doubt) == ["10/10/10/10", "2/2/2/2"]


def test_a_long_row_of_dashes_before_a_word_is_read():
    assert clean(f"Skills: Dodge\nGear: {'-' * 90} auspex?").stats["dodge"]


@pytest.mark.parametrize(
    ("written", "assumed", "choices"),
    [
        ("3+5 all", (8, 8, 8, 8), ["8", "3", "5"]),
        ("3 + 5", (8, 8, 8, 8), ["8", "3", "5"]),
        ("Head 3+1, Body 3+4", (4, 7, 0, 0), ["4/7", "3/3", "1/4"]),
    ],
)
def test_armour_that_is_written_as_a_sum_is_asked_about(written, assumed, choices):
    character = read(f"Wounds 12\nArmour: {written}")
    [doubt] = character.doubts
    assert armour(character.block) == assumed
    assert labels(doubt) == choices


def test_an_answer_about_armour_does_not_count_a_machines_own_twice():
    [doubt] = read("Wounds 12\nTraits: Machine (4)\nArmour: 3+6 all").doubts
    assert {choice.label: choice.stats for choice in doubt.choices} == {
        "9": "armour 5",
        "3": "armour 3",
        "6": "armour 2",
    }
