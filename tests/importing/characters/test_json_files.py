"""Characters in JSON. Every sample was written for these tests, from each system's data model."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.common.errors import Refusal
from bot.games import built_in
from bot.importing.characters import reader

DH_NAMES = ["WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel"]
DH_VALUES = [41, 32, 43, 34, 35, 26, 37, 28, 19]
DH_SCORES = dict(zip(DH_NAMES, DH_VALUES, strict=True))
DH_STATS = {name.lower(): value for name, value in DH_SCORES.items()}


def read_all(document, system=None):
    return reader.read(built_in.catalogue(), json.dumps(document).encode(), system).characters


def read(document, system=None):
    [character] = read_all(document, system)
    return character


def weapons_of(character):
    return {weapon.name: weapon.stats for weapon in character.block.weapons}


def holds(stats, expected):
    return {key: stats.get(key) for key in expected} == expected


def item(kind, name, **fields):
    return {"_id": "a1b2", "sort": 300, "type": kind, "name": name, "system": fields}


def actor(fields, *items):
    return {"_id": "c3d4", "name": "Kel", "type": "npc", "system": fields, "items": list(items)}


def acolyte(fields, *items):
    characteristics = {name: {"base": value, "advance": 0} for name, value in DH_SCORES.items()}
    return actor({"characteristics": characteristics} | fields, *items)


def roll20(values, **lists):
    """Write a character as Roll20 exports one. A pair is a current value and a maximum."""
    values = dict(values)
    for section, rows in lists.items():
        for index, row in enumerate(rows):
            for field, value in row.items():
                values[f"repeating_{section}_-Mq{index}x_{field}"] = value
    attributes = []
    for name, value in values.items():
        current, most = value if isinstance(value, tuple) else (value, "")
        attributes.append({"name": name, "current": current, "max": most, "id": "-N7"})
    return {"schema_version": 3, "character": {"name": "Kel", "attribs": attributes}}


ROLL20_ACOLYTE = {
    "WeaponSkill": "41",
    "advanceWS": "10",
    "BallisticSkill": "32",
    "Strength": "43",
    "Perception": "37",
}


def test_roll20_gives_dark_heresy_armour_pools_skills_and_talents():
    values = {
        "UnT": "2",
        "Wounds": ("5", "12"),
        "Fate": ("1", "3"),
        "HArmour": "2",
        "HTotal": "5",
        "BArmour": "4",
        "ArArmour": "3",
        "LlArmour": "1",
        "Dodge1": "20",
        "Dodge2": "10",
        "Parry1": "20",
        "Stealth1": "0",
        "DodgeCharacteristic": "@{Agility}",
        "Size": "1",
        "Age": "31",
    }
    kel = read(roll20(ROLL20_ACOLYTE | values, talents=[{"Talents": "True Grit"}]))
    assert (kel.block.name, kel.block.system) == ("Kel", "dh2")
    assert kel.block.stats == {
        "ws": 41,
        "bs": 32,
        "s": 43,
        "per": 37,
        "wounds": 12,
        "fate": 3,
        "armour-head": 2,
        "armour-body": 4,
        "armour-right-arm": 3,
        "armour-left-leg": 1,
        "unnatural-toughness": 2,
        "size": 5,
        "dodge": 10,
        "parry": True,
        "true-grit": True,
    }
    assert kel.unread == ()


def test_roll20_gives_dark_heresy_weapons_and_adds_strength_in_melee():
    gun = {"name": "Rivet gun", "class": "Basic", "range": "40m", "damage": "1d10+4"}
    gun |= {"type": "Impact", "pen": "2", "single": "S", "semi": "3", "full": "0"}
    gun |= {"clip": ("7", "24"), "reload": "Full", "special": "Tearing"}
    hook = {"name": "Cargo hook", "damage": "1d10+5", "type": "R", "pen": "1"}
    kel = read(
        roll20(
            ROLL20_ACOLYTE,
            Rangedweapons=[{f"Rangedweapon{key}": value for key, value in gun.items()}],
            meleeweapons=[{f"melee_weapon_{key}": value for key, value in hook.items()}],
        )
    )
    weapons = weapons_of(kel)
    figures = {"damage": "1d10+4", "pen": 2, "rof": "S/3/-", "clip": 24, "range": 40}
    assert holds(weapons["Rivet gun"], figures | {"type": "impact", "tearing": True})
    assert holds(weapons["Cargo hook"], {"damage": "1d10+5", "type": "rending", "printed": None})
    assert (kel.unread, kel.doubts) == ((), ())


def test_roll20_adds_up_the_totals_that_the_d20_sheet_does_not_export():
    values = {"Strength-Base": "14", "Dexterity-Base": "15", "Dexterity-Other": "1"}
    values |= {"Constitution-Base": "12", "Class1-level": "2", "Class2-level": "1"}
    values |= {"Class1-BAB": "2", "Class2-BAB": "1", "Class1-Defense": "2", "Class1-Fort": "2"}
    values |= {"HitPoints-Class": "17", "HitPoints": "9", "Defense-Dex": "3", "Defense-Misc": "1"}
    values |= {"MoveSilently-Ranks": "4", "MoveSilently-ClassSkill": "1"}
    pistol = {"Weapon-Name": "Zip gun", "Weapon-Damage": "2d4", "Weapon-Range": "20"}
    pistol |= {"Weapon-Attack_Misc": "1", "Weapon-Critical": "19"}
    kel = read(roll20(values, weapons=[pistol], Feats=[{"Feat-name": "Point Blank Shot"}]))
    assert holds(kel.block.stats, {"str": 2, "dex": 3, "con": 1, "wis": 0, "hp": 20, "bab": 3})
    assert holds(kel.block.stats, {"defense": 16, "fort": 3, "ref": 3, "move-silently": 7})
    assert kel.block.stats["point-blank-shot"]
    figures = {"damage": "2d4", "range": 20, "total": 7, "threat": 19}
    assert holds(weapons_of(kel)["Zip gun"], figures)
    assert kel.unread == ()


def test_roll20_counts_the_ticked_boxes_of_a_third_edition_skill():
    values = {"Strength": "4", "Fellowship": "2", "Health": "13", "Current Wounds": "5"}
    values |= {"Weapon Skill1": "on", "Weapon Skill2": "on", "Skullduggery1": "on", "Ride1": "0"}
    kel = read(roll20(values | {"Soak": "2", "Fortune": "3"}))
    assert kel.block.system == "wfrp3"
    expected = {"s": 4, "fel": 2, "wounds": 13, "soak": 2, "fortune": 3}
    assert kel.block.stats == expected | {"weapon-skill": 2, "skulduggery": 1}


def test_an_unknown_roll20_sheet_gives_its_scores_and_shows_its_other_numbers():
    values = {"M": "4", "WS": "33", "W": ("2", "7"), "Ld": "29", "Cl": "31", "luck_dice": "2d6"}
    kel = read(roll20(values, weapons=[{"weapon_name": "Sword"}]))
    assert kel.block.stats == {"m": 4, "ws": 33, "w": 7, "ld": 29, "cl": 31}
    assert list(weapons_of(kel)) == ["Sword"]
    assert kel.unread == ("luck dice: 2d6",)


def test_foundry_gives_first_edition_fate_and_insanity():
    scores = {"sp": {"initial": 4}, "ws": {"initial": 31, "purchased": 1, "career": 2}}
    status = {"fate": {"value": 2, "max": 3}, "insanity": 4, "magicPoints": 9}
    kel = read(actor({"characteristics": scores, "status": status}))
    assert kel.block.stats == {"m": 4, "ws": 41, "fate": 2, "insanity": 4}
    assert kel.unread == ("status magic points: 9",)


def test_foundry_gives_third_edition_fortune():
    scores = {"strength": {"rating": 4, "fortune": 1}}
    kel = read(actor({"characteristics": scores, "fortune": {"value": 1, "max": 3}}))
    assert holds(kel.block.stats, {"s": 4, "s-fortune-dice": 1, "fortune": 3})
    assert kel.unread == ()


def test_foundry_reads_the_other_third_edition_system():
    scores = {"Str": {"value": 4, "luck": True}, "To": {"value": 3, "luck": False}}
    state = {"wounds": {"type": "Number", "value": 6, "max": 12}, "soak": {"value": 2}}
    flail = item("weapon", "Thresher", damageRating={"value": 6}, criticalRating={"value": 3})
    kel = read(actor({"attributes": scores, "state": state}, flail))
    assert holds(kel.block.stats, {"s": 4, "t": 3, "s-fortune-dice": 1, "wounds": 12, "soak": 2})
    assert holds(weapons_of(kel)["Thresher"], {"dr": 6, "cr": 3})


def test_a_d20_weapon_has_strength_added_unless_it_is_stored_as_printed():
    fields = {"abilities": {"str": {"value": 16}}, "attributes": {"baseAttack": 1}}
    from_foundry = actor(fields, item("weapon", "Pipe", damage="1d6+3", ranged=False))
    pipe = {"Weapon-Name": "Pipe", "Weapon-Damage": "1d6", "Weapon-Damage_Misc": "3"}
    pipe["Weapon-Damage_ability"] = "@{Strength-mod}"
    for document in (from_foundry, roll20({"Strength-Base": "16"}, weapons=[pipe])):
        kel = read(document)
        assert holds(weapons_of(kel)["Pipe"], {"damage": "1d6+3", "printed": None})


def test_foundry_adds_up_a_d20_creature():
    scores = dict(str=15, dex=12, con=14, int=2, wis=11, cha=6)  # noqa: C408
    fields = {
        "abilities": {name: {"value": score} for name, score in scores.items()},
        "hp": {"value": 4, "max": 19},
        "defense": {"naturalArmor": 3},
        "saves": {"fort": {"base": 3, "misc": 1}},
        "attributes": {"baseAttack": 2, "size": "large"},
        "skills": {"spot": {"ranks": 2, "misc": 1}},
    }
    as_printed = {"hit": {"damage": {"addAbility": False}}}
    horn = item("weapon", "Horn", damage="1d8+3", attackBonus=1, activities=as_printed)
    kel = read(actor(fields, horn))
    assert holds(kel.block.stats, {"hp": 19, "bab": 2, "defense": 13, "fort": 6, "spot": 3})
    assert holds(weapons_of(kel)["Horn"], {"damage": "1d8+3", "printed": True, "total": 4})


def test_a_sister_system_may_have_other_names_for_everything():
    names = ["ws", "bs", "str", "tg", "ag", "int", "per", "wil", "fs"]
    scores = {name: {"value": value} for name, value in zip(names, DH_VALUES, strict=True)}
    fields = {"characteristics": scores, "resources": {"wounds": {"value": 3, "max": 11}}}
    gun = item("weapon", "Scrap gun", dmg="1d10+4", dmgType="Impact", rof="S/3/0", pen="1")
    coat = item("armor", "Coat", ap={"arms": 2, "body": 3}, locations={"arms": True})
    dodge = item("skill", "Dodge", trained=True, advance10=True)
    kel = read(actor(fields, gun, coat, dodge, item("skill", "Parry", trained=False)))
    armour = {"armour-body": 3, "armour-left-arm": 2, "armour-right-arm": 2}
    assert kel.block.stats == DH_STATS | armour | {"wounds": 11, "dodge": 10}
    assert holds(weapons_of(kel)["Scrap gun"], {"damage": "1d10+4", "rof": "S/3/-", "pen": 1})


@pytest.mark.parametrize("damage", ["1d10+5", "1d10+5 R", "1d10+5+SB"])
def test_foundry_adds_strength_to_a_melee_weapon_once(damage):
    kel = read(acolyte({}, item("weapon", "Cargo hook", damage=damage, **{"class": "melee"})))
    assert holds(weapons_of(kel)["Cargo hook"], {"damage": "1d10+5", "printed": None})
    assert kel.doubts == ()


def test_advances_may_be_points_or_steps():
    in_points = {"ws": {"base": 30, "advances": 10}, "bs": {"base": 30, "advances": 5}}
    in_steps = {"ws": {"base": 30, "advance": 2}, "bs": {"base": 30, "advance": 1}}
    for scores in (in_points, in_steps):
        assert read(actor({"characteristics": scores})).block.stats == {"ws": 40, "bs": 35}


def test_a_stored_total_that_is_not_the_sum_of_its_parts_is_asked_about():
    scores = {"ws": {"base": 30, "advance": 10, "total": 45}, "bs": {"base": 30, "total": 30}}
    kel = read(actor({"characteristics": scores}))
    assert [doubt.stat for doubt in kel.doubts] == ["ws"]


def test_a_number_that_nothing_read_is_shown_but_not_a_price_or_an_id():
    gun = item("weapon", "Lasgun", damage="1d10+3", attackBonus=5, weight=4, cost=75, quantity=1)
    fields = {"wounds": {"max": 9, "value": 9, "regeneration": 2, "critical": 0}, "xp": 400}
    kel = read(acolyte(fields, gun))
    assert kel.unread == ("Lasgun, attack bonus: 5", "wounds regeneration: 2")
    assert kel.important == kel.unread


def test_traits_are_taken_from_the_notes_of_an_actor_that_has_no_others():
    notes = "<p>Lives in the flues. Traits: Dark Sight, Fear (2). It hates dogs.</p>"
    kel = read(acolyte({"details": {"notes": notes}}))
    assert kel.block.stats == DH_STATS | {"dark-sight": True, "fear": 2}


def each_score(write):
    return {name: write(value) for name, value in DH_SCORES.items()}


SHAPES = {
    "flat": DH_SCORES,
    "floats": each_score(float),
    "strings": {"stats": each_score(str)},
    "with totals": {"stats": each_score(lambda n: {"base": n - 5, "advances": 5, "total": n})},
    "without totals": {"stats": each_score(lambda n: {"base": n - 10, "advances": 10})},
    "with bonuses": {"stats": each_score(lambda n: {"value": n, "bonus": n // 10})},
    "a list": {"stats": [{"name": name, "value": value} for name, value in DH_SCORES.items()]},
    "a later profile": {"starting": each_score(lambda n: n - 5), "current": DH_SCORES},
    "an unknown Foundry system": {"system": {"characteristics": DH_SCORES}},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_scores_are_found_by_name_in_any_shape(shape):
    kel = read({"name": "Kel"} | SHAPES[shape])
    assert (kel.block.name, kel.block.stats, kel.doubts) == ("Kel", DH_STATS, ())


def test_plain_json_gives_pools_lists_and_armour():
    kel = read(
        {
            "characterName": "Kel",
            "characteristics": DH_SCORES,
            "derived": {"wounds": {"current": 4, "max": 13}, "fatePoints": 2, "grudges": 7},
            "skills": {"dodge": 10, "awareness": True, "parry": False},
            "talents": [{"name": "True Grit", "description": "Shrugs off 3 things."}],
            "armour": {"head": 2, "body": 4},
            "weapons": [{"name": "Nailer", "damage": "1d10+2 I", "range": 20, "weight": 3}],
        }
    )
    expected = {"wounds": 13, "fate": 2, "dodge": 10, "awareness": True, "true-grit": True}
    assert kel.block.name == "Kel"
    assert kel.block.stats == DH_STATS | expected | {"armour-head": 2, "armour-body": 4}
    assert holds(weapons_of(kel)["Nailer"], {"damage": "1d10+2", "range": 20})
    assert kel.unread == ("derived grudges: 7",)


def test_characters_may_be_keyed_by_name():
    characters = read_all({"Ash": {"Basic Profile": DH_SCORES}, "Birch": DH_SCORES})
    assert [character.block.name for character in characters] == ["Ash", "Birch"]


KEYS = st.sampled_from(
    "name type system items characteristics attributes abilities attribs current max base value "  # noqa: SIM905
    "ws per str rating initial damage wounds skills armour weapons qualities rof baseAttack".split()
)
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9) | KEYS
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))
FIELDS = st.dictionaries(KEYS, VALUES, max_size=4)
ITEMS = st.builds(
    lambda kind, fields: {"type": kind, "name": "Thing", "system": fields},
    st.sampled_from(["weapon", "armour", "skill", "trait"]),
    FIELDS,
)
SIGNS = st.sampled_from(
    [
        {"characteristics": {"ws": {"base": 30}}},
        {"characteristics": {"ws": {"initial": 30}}},
        {"characteristics": {"strength": {"rating": 3}}},
        {"abilities": {"str": {"value": 12}}, "attributes": {"baseAttack": 1}},
        DH_SCORES,
    ]
)


@given(SIGNS, FIELDS, st.lists(ITEMS, max_size=3))
def test_any_actor_is_read_or_refused(signs, fields, items):
    try:
        characters = read_all(actor(fields | signs, *items))
    except Refusal:
        return
    assert characters


@given(SIGNS, st.lists(st.sampled_from(["omen", "tide", "debt"]), min_size=1, max_size=4))
def test_any_number_under_an_unknown_key_is_shown(signs, path):
    value = 4321
    for key in path:
        value = {key: value}
    kel = read(actor(signs | value))
    assert any("4321" in text for text in kel.unread)


def test_lists_within_lists_in_a_home_made_file():
    gun = {"Name": "Old Bess", "Class": "Pistol", "Damage": "1d10+3", "Clip": 6.0, "Special": "NaN"}
    document = {
        "name": "Kel",
        "characteristics": {"weapon skill": 41} | dict(list(DH_SCORES.items())[1:]),
        "skills": {
            "basic": {"Charm": -20, "Dodge": 0, "Stealth": 10},
            "lores": {"Common Lore": {"War": 0}, "Trade": {}},
        },
        "talents": [{"name": "Iron Jaw", "book": "Core", "tier": 1}],
        "equipment": {
            "weapons": [gun, "Sword"],
            "armors": [{"Name": "Old plate", "Covering": "Body", "AP": 5}],
        },
    }
    character = read(document)
    stats = character.block.stats
    assert holds(stats, DH_STATS | {"stealth": 10, "armour-body": 5, "charm": None, "trade": None})
    assert all(stats[key] is True for key in ("dodge", "common-lore:war", "iron-jaw"))
    assert list(weapons_of(character)) == ["Old Bess", "Sword"]
    assert holds(weapons_of(character)["Old Bess"], {"damage": "1d10+3", "clip": 6})
    assert (character.doubts, character.important) == ((), ())


def test_a_row_of_talents_among_the_weapons_is_no_weapon():
    rows = [{"name": "Sword"}, {"name": "Talents/\nTraits", "range": "Iron Jaw, Jaded"}]
    character = read({"name": "Kel", **DH_SCORES, "weapons": rows})
    assert list(weapons_of(character)) == ["Sword"]
    assert holds(character.block.stats, {"iron-jaw": True, "jaded": True})


def test_traits_in_the_notes_count_beside_talents_that_are_items():
    notes = {"notes": "A brute. Traits: Daemonic (3), Fear (1). It smells."}
    character = read(acolyte(notes, item("talent", "Iron Jaw")))
    assert holds(character.block.stats, {"iron-jaw": True, "daemonic": 3, "fear": 1})


def test_an_actor_with_ticked_skills_and_modifiers_on_its_traits():
    def trait(name, effect, figure):
        return item("trait", name, modifiers=[{"effectType": effect, "modifier": figure}])

    skills = {"dodge": {"trained": True, "mastered": True}, "charm": {"trained": False}}
    character = read(
        acolyte(
            {"skills": skills, "wounds": {"base": 12, "max": 12}},
            trait("Unnatural Strength", "characteristic-bonus", "x2"),
            trait("Thick Plates", "armor", 2),
            item("armor", "Old coat", body=3, left_arm=1),
            item("weapon", "Old Bess", dmg="1d10+3", attachedQualities=[{"id": "tearing"}]),
        )
    )
    armour = {"armour-head": 2, "armour-body": 5, "armour-left-arm": 3}
    others = {"dodge": 10, "charm": None, "unnatural-strength": 4, "wounds": 12}
    assert holds(character.block.stats, armour | others)
    assert weapons_of(character)["Old Bess"]["tearing"] is True
    assert character.important == ()


def test_a_figure_of_armour_that_is_not_read_is_pointed_out():
    character = read(acolyte({}, item("armour", "Old coat", torsoGuard=3)))
    assert character.important == ("Old coat (armour), torso guard: 3",)


def test_skills_in_one_text_with_bars_between_their_groups():
    character = read({"name": "Kel", **DH_SCORES, "skills": "S: Athletics\nT: | Ag: Dodge +10"})
    assert holds(character.block.stats, {"athletics": True, "dodge": 10})
    assert character.unread == ()


def test_skills_and_weapons_that_are_stored_in_parts():
    skills = [
        {"name": "Dodge", "trained": True, "plus10": True, "plus20": False},
        {"name": "Charm", "trained": False},
        {"name": "Stealth", "level": "Trained", "characteristic": "Ag"},
        {"name": "Common Lore", "specialisation": "War", "bonus": 10},
    ]
    gun = {
        "name": "Old Bess",
        "rof": {"single": True, "semi": 3, "full": 0},
        "damage": {"dice": "1d10", "bonus": 3, "type": "E"},
    }
    character = read({"name": "Kel", **DH_SCORES, "skills": skills, "attacks": [gun]})
    wanted = {"dodge": 10, "charm": None, "stealth": True, "common-lore:war": 10}
    assert holds(character.block.stats, wanted)
    assert holds(weapons_of(character)["Old Bess"], {"damage": "1d10+3", "rof": "S/3/-"})


def test_an_actor_with_ranks_in_words_and_names_in_two_languages():
    fields = {
        "skills": {"dodge": {"rank": "veteran"}, "parry": {"rank": "untrained", "total": -20}},
        "groupSkills": {"operate": [{"specialty": "Surface", "rank": "knows"}]},
    }
    gun = {"damage": "1d10+2", "rof_single": 1, "rof_semi": 3, "magazineMax": 40, "reload": "1Full"}
    character = read(
        acolyte(
            fields,
            item("talent", "Iron Jaw / Железная челюсть"),
            item("weapon", "Old Bess", weaponProps=[{"key": "razorSharp"}], **gun),
        )
    )
    stats = {"dodge": 30, "parry": None, "operate:surface": True, "iron-jaw": True}
    assert holds(character.block.stats, stats)
    assert holds(
        weapons_of(character)["Old Bess"], {"rof": "S/3/-", "clip": 40, "razor-sharp": True}
    )
    assert character.important == ()


def test_a_skills_advances_are_its_ranks():
    skills = {"Common Lore (War)": {"Trained": True, "Advances": 2}}
    stats = read({"name": "Kel", **DH_SCORES, "skills": skills}).block.stats
    assert stats == DH_STATS | {"common-lore:war": 10}


def test_a_weapon_that_is_named_by_a_slug():
    document = {"name": "Kel", "str": 12, "dex": 14, "hp": 8, "bab": 1, "cha": 9}
    character = read(document | {"weapons": ["glock-17-9mm-autoloader"]})
    assert holds(weapons_of(character)["glock 17 9mm autoloader"], {"damage": "2d6", "clip": 17})


def test_keys_that_no_reader_knows_are_tried_or_pointed_out():
    gun = {"damage": "1d10", "reliable": True, "perks": ["razorSharp"], "hitsPerRate": 3}
    character = read(
        acolyte({"skills": {"dodge": {"learnt": True}}}, item("weapon", "Old Bess", **gun))
    )
    assert holds(weapons_of(character)["Old Bess"], {"reliable": True, "razor-sharp": True})
    assert set(character.important) == {"dodge +? [learnt]", "Old Bess: hits per rate 3"}


def test_common_gear_and_armour_points_with_stray_spaces():
    gear = [{"name": "Medi-kit", "quality": "Common", "quantity": 1}]
    character = read({"name": "Kel", **DH_SCORES, "armourPoints": "1/ 4/ 2/2", "gear": gear})
    assert holds(character.block.stats, {"armour-head": 1, "armour-leg": 2})
    assert character.unread == ()


def test_rows_under_a_heading_of_traits_in_a_table_of_weapons_are_traits():
    rows = [
        {"name": "Drill", "range": None, "damage": "1d10+6 R"},
        {"name": "Traits", "range": None, "damage": None},
        {"name": "Fear (2)", "range": "Those who see it must test", "damage": None},
        {"name": "Sturdy", "range": None, "damage": None},
        {"name": "Rivet gun", "range": "10m", "damage": "1d10+2 I"},
    ]
    character = read({"name": "Kel", **DH_SCORES, "wounds": 12, "weapons": rows})
    assert list(weapons_of(character)) == ["Drill", "Rivet gun"]
    assert holds(character.block.stats, {"fear": 2, "sturdy": True})
    assert [doubt.stat for doubt in character.doubts] == ["melee damage"]


def test_an_implant_gives_its_armour():
    plates = item("implant", "Bone plates", effects={"apHead": 1, "apBody": 3, "apArms": 2})
    stats = read(acolyte({}, plates)).block.stats
    wanted = {"armour-head": 1, "armour-body": 3, "armour-left-arm": 2, "armour-left-leg": None}
    assert holds(stats, wanted)
