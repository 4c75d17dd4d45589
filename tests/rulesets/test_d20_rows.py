"""Seven weapon classes by three columns, and the six break numbers."""

import pytest

from bot.dice import source

# The weapon's states, the wielder's lost hit points and the weapon's, with lowest | highest dice.
NATURAL_ONE = {
    "bow": ({"dropped"}, (0, 0), (0, 0)),
    "melee": (set(), (2, 12), (0, 0)),
    "firearm": ({"dropped"}, (0, 0), (1, 0)),
    "machine-gun": ({"jammed"}, (0, 0), (0, 0)),
    "rifle-grenade": (set(), (2, 12), (2, 12)),
    "signal-pistol": ({"dropped"}, (0, 0), (1, 0)),
    "grenade": (set(), (0, 0), (0, 0)),
}
MIDDLE = {
    "bow": set(),
    "melee": {"dropped"},
    "firearm": {"jammed"},
    "machine-gun": {"jammed"},
    "rifle-grenade": {"unloaded"},
    "signal-pistol": {"unloaded"},
    "grenade": set(),
}


@pytest.mark.parametrize("high", [False, True])
@pytest.mark.parametrize(("face", "column"), [(1, "1"), (2, "2-17"), (17, "2-17"), (18, "18+")])
@pytest.mark.parametrize("class_", MIDDLE)
def test_fumble(play, class_, face, column, high):
    play.dice(source.highest if high else source.lowest)
    assert play(f"/d20 fumble class:{class_} dice:{face}").read == [f"d20/fumble-{class_} {column}"]
    weapon = f"W, class {class_}, damage 2d6, hp 20"
    play(f'/character create name:A system:d20 stats:"concentration +0, hp 30" weapon:"{weapon}"')
    result = play(f"/d20 fumble dice:{face}")
    states, wounds, harm = NATURAL_ONE[class_]
    if face > 1:
        states, wounds, harm = MIDDLE[class_] if face < 18 else set(), (0, 0), (0, 0)
    assert result.read == [f"d20/fumble-{class_} {column}"]
    assert result.states("A") == states
    assert result.now("A")["hp"] == 30 - wounds[high]
    assert result.characters["A"]["weapons"]["W"]["damage_taken"] == harm[high]
    assert ("Roll for breakage" in result.buttons) == ("dropped" in states)


@pytest.mark.parametrize(
    ("option", "number"),
    [
        ("category:fragile", 16),
        ("category:medium", 18),
        ("category:medium-moving", 14),
        ("category:large", 16),
        ("category:large-moving", 12),
        ("weapon:Sword", 18),
        ("weapon:Bow", 14),
        ("weapon:Machine gun", 12),
    ],
)
def test_breakage(play, option, number):
    assert "survives" in play(f"/d20 drop {option} dice:{number - 1}").text
    assert "damaged" in play(f"/d20 drop {option} dice:{number}").text


def test_what_is_made_for_throwing_never_breaks(play):
    result = play("/d20 drop category:thrown")
    assert "cannot break" in result.text
    assert result.rolls == []
