"""The third edition's weapons and armour, against the figures of their lists."""

import pytest

GUN = {"pierce": 1, "reload": True, "unreliable": 2}
REPEATER = {"pierce": 1, "unreliable": 1}
TWO_HANDS = {"hand": "both"}
# Each weapon's damage rating, critical rating, range and qualities.
WEAPONS = {
    "Unarmed": (3, 4, None, {}),
    "Dagger": (4, 3, None, {"fast": True}),
    "Hand weapon": (5, 3, None, {}),
    "Great weapon": (7, 2, None, TWO_HANDS),
    "Flail": (7, 3, None, {"slow": True, "vicious": True, **TWO_HANDS}),
    "Morning star": (6, 3, None, {"slow": True}),
    "Halberd": (6, 2, None, TWO_HANDS),
    "Spear": (5, 2, None, {"fast": True}),
    "Rapier": (5, 3, None, {"fast": True}),
    "Quarterstaff": (4, 4, None, {"defensive": True}),
    "Shortbow": (5, 3, "medium", TWO_HANDS),
    "Longbow": (5, 3, "long", {"pierce": 1, **TWO_HANDS}),
    "Crossbow": (6, 3, "long", {"reload": True, **TWO_HANDS}),
    "Crossbow pistol": (4, 3, "close", {"reload": True}),
    "Sling": (4, 3, "long", {}),
    "Throwing axe": (5, 3, "close", {}),
    "Pistol": (6, 2, "close", GUN),
    "Handgun": (6, 2, "medium", GUN | TWO_HANDS),
    "Hochland long rifle": (6, 2, "long", GUN | TWO_HANDS),
    "Blunderbuss": (5, 2, "close", {"blast": True, "reload": True, "unreliable": 2, **TWO_HANDS}),
    "Repeater pistol": (6, 2, "close", REPEATER),
    "Repeater handgun": (6, 2, "medium", REPEATER),
}
# Each piece's defence and soak.
ARMOUR = {
    "cloth": (0, 1),
    "robes": (1, 0),
    "leather": (0, 2),
    "brigandine": (1, 1),
    "mail shirt": (1, 2),
    "chainmail": (0, 3),
    "scale": (0, 4),
    "breastplate and chain": (1, 4),
    "full plate": (1, 5),
    "buckler": (1, 0),
    "round shield": (1, 1),
    "tower shield": (2, 1),
}


@pytest.mark.parametrize("name", WEAPONS)
def test_a_weapon_needs_only_its_name(play, name):
    damage, critical, range_, qualities = WEAPONS[name]
    result = play(f"/character create name:Klaus system:wfrp3 stats:s 3 weapon:{name}")
    stats = dict(result.characters["Klaus"]["weapons"][name]["stats"])
    stats.pop("blackpowder", None)
    assert stats.pop("class") == ("ranged" if range_ else "melee")
    assert stats.pop("range", None) == range_
    assert stats == {"dr": damage, "cr": critical, **qualities}


@pytest.mark.parametrize("name", ARMOUR)
def test_armour_needs_only_its_name(play, name):
    defence, soak = ARMOUR[name]
    result = play(f"/character create name:Klaus system:wfrp3 stats:{name}")
    assert f"soak {soak}, defence {defence}" in result.text
