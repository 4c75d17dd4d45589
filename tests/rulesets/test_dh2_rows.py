"""All 160 rows, as the Critical Effects tables give them.

With the lowest dice every test passes and every die is 1. With the highest every test fails, a d5
is 5 and a d10 is 10. `rows.py` explains the summaries; `low | high` is both, one alone is either.
"""

import pytest

from bot.dice import source
from tests.rulesets import rows

# Bonuses of 20 keep Fatigue from halving anything or knocking anyone out.
SHEET = "ws 200, bs 200, s 200, t 200, ag 200, int 200, per 200, wp 200, fel 200, m 5, wounds 12"
SHEET += ", armour 0, helmet no, ammo no, grenades no"
PRONE, BLIND = "prone ws=190", "blinded{0} ws=170{0}"

ROWS = {
    "energy arm": [
        "",
        "f=1 useless-arm:1 | f=1 useless-arm:5",
        "f=1 half-action:1 | f=5 half-action:1",
        f"stunned:1 {PRONE} useless-arm:1 | stunned:1 {PRONE} useless-arm:10",
        "stunned:1 useless-arm",
        "f=1 ws=199 bs=199 | f=5 ws=195 bs=195 lost-hand!",
        "f=1 stunned:1 useless-arm | f=5 stunned:1 useless-arm",
        "f=1 lost-arm! | f=10 stunned:5 lost-arm!",
        "f=1 stunned:1 lost-arm! | dead",
        "dead",
    ],
    "energy body": [
        "half-action:1",
        f" | {PRONE}",
        "f=2 t=199 | f=2 t=195",
        "f=1 half-action:1 | f=10 half-action:1",
        f"{PRONE} | {PRONE} on-fire stunned:1",
        f"f=1 {PRONE} stunned:1 | f=5 {PRONE} stunned:10 on-fire",
        "stunned:2 t=199! | stunned:20 t=190!",
        "stunned:2 s=100 t=100 ag=100 fel=198! | stunned:20 s=100 t=100 ag=100 fel=190!",
        "dead",
        "dead",
    ],
    "energy head": [
        " ".join(f"{stat}=190:1" for stat in ("ws", "bs", "s", "ag", "int", "per", "wp", "fel")),
        BLIND.format(":1"),
        "deafened@1h | deafened@5h",
        f"f=2 {BLIND.format(':1')} | f=2 {BLIND.format(':5')}",
        f"{BLIND.format(':1')} stunned:1 fel=199! | {BLIND.format(':10')} stunned:1 fel=199!",
        f"f=1 {BLIND.format('@1h')} fel=199! per=199! | f=5 {BLIND.format('@10h')} fel=195! per=195!",
        # A Fellowship of 1 or 10 has a bonus below this Fatigue, so counts half until rested.
        f"f=1 {BLIND.format('!')} fel=1! | f=10 {BLIND.format('!')} fel=5 fel=10!",
        "dead",
        "dead",
        "dead",
    ],
    "energy leg": [
        "no-run:2",
        " | f=1",
        f"f=1 {PRONE} m=3:1 | f=1 {PRONE} m=3:10",
        "m=3 no-run",
        f"f=1 {PRONE} m=3:2 | f=1 {PRONE} m=3:20",
        "f=2 m=3 | f=2 lost-foot! m=3!",
        "f=1 lost-leg m=3 | f=5 stunned:1 lost-leg m=3",
        "f=1 blood-loss lost-leg! m=3! | f=10 blood-loss stunned:1 lost-leg! m=3!",
        "lost-leg! m=3! | dead",
        "dead",
    ],
    "explosive arm": [
        "f=1",
        "[dropped] | [dropped] stunned:1",
        "ws=199 bs=199 [destroyed] | ws=190 bs=190 [destroyed]",
        "stunned:1 useless-arm | stunned:1 blood-loss useless-arm",
        "ws=199! bs=199! | lost-hand!",
        "blood-loss f=1 useless-arm | blood-loss f=5 useless-arm",
        "f=1 stunned:1 blood-loss lost-arm! | dead",
        "dead",
        "dead",
        "dead",
    ],
    "explosive body": [
        PRONE,
        f"f=1 {PRONE} | f=5 {PRONE}",
        f"stunned:1 {PRONE}",
        " | blood-loss stunned:1",
        f"f=1 {PRONE} | f=5 {PRONE} blood-loss t=199!",
        "stunned:1 blood-loss",
        f"stunned:1 {PRONE} blood-loss | stunned:10 {PRONE} blood-loss unconscious",
        "dead",
        "dead",
        "dead",
    ],
    "explosive head": [
        "half-action:1",
        f"{BLIND.format(':1')} deafened:1",
        "f=2 | f=2 per=190 fel=190",
        f"int=199 {PRONE} | int=189 {PRONE} stunned:2 int=199!",
        "stunned:1 deafened! fel=199! | stunned:10 deafened! fel=195!",
        *["dead"] * 5,
    ],
    "explosive leg": [
        f" | {PRONE}",
        f"{PRONE} no-run:1 | {PRONE} no-run:5",
        "ag=198 | ag=180",
        f"{PRONE} m=3:1 | {PRONE} m=3:10",
        "ag=199! | f=5 ag=195!",
        "f=1 useless-leg m=3 | f=10 useless-leg lost-foot! m=3!",
        "f=1 stunned:1 blood-loss lost-leg! m=3! | dead",
        *["dead"] * 3,
    ],
    "impact arm": [
        "[dropped]",
        "f=1",
        "stunned:1 [dropped] [unusable] | stunned:1 [dropped]",
        "[dropped] | [dropped] ws=190 bs=190",
        "useless-arm",
        "f=1 | f=1 ws=198! bs=198!",
        "blood-loss useless-arm",
        "f=1 stunned:1 blood-loss lost-arm! | dead",
        "dead",
        "dead",
    ],
    "impact body": [
        "half-action:1",
        f"f=1 {PRONE}",
        f"stunned:1 {PRONE}",
        f"t=199 | t=190 {PRONE}",
        "stunned:2 | stunned:2 f=5",
        f"f=1 {PRONE} stunned:2 | f=5 {PRONE} stunned:2",
        "t=199! | t=195!",
        "blood-loss t=199! | blood-loss t=190!",
        "dead",
        "dead",
    ],
    "impact head": [
        " | f=1",
        "per=190:1 int=190:1 | per=190:5 int=190:5",
        f"{BLIND.format(':1')} | {BLIND.format(':1')} stunned:1",
        f" | stunned:1 {PRONE}",
        "f=1 stunned:1 int=199!",
        f"stunned:1 | stunned:5 {PRONE}",
        "stunned:1 m=3@1h | stunned:10 m=3@10h",
        *["dead"] * 3,
    ],
    "impact leg": [
        "f=1",
        f"m=3:1 | m=3:1 stunned:1 {PRONE}",
        f"{PRONE} ag=199 | {PRONE} ag=190",
        f"{PRONE} ag=198 | {PRONE} ag=180",
        f"stunned:1 {PRONE} m=1",
        "f=2 m=3 | f=2 m=3! lost-foot!",
        f"stunned:2 {PRONE} useless-leg m=3",
        "blood-loss lost-leg! m=3! ag=199! | dead",
        "dead",
        "dead",
    ],
    "rending arm": [
        "[dropped]",
        "f=1 [dropped]",
        "[dropped] | [dropped] blood-loss",
        f"f=2 {PRONE} useless-arm:1 | f=2 {PRONE} useless-arm:10",
        "blood-loss [dropped] useless-arm",
        "stunned:1 | stunned:1 lost-hand!",
        "blood-loss s=199 useless-arm | blood-loss s=190 useless-arm",
        "stunned:1 blood-loss lost-arm! | dead",
        "dead",
        "dead",
    ],
    "rending body": [
        "f=1",
        "f=1 | f=1 stunned:1",
        "stunned:1 | stunned:1 blood-loss",
        "stunned:1 blood-loss",
        "blood-loss t=199 | blood-loss t=190",
        f"{PRONE} blood-loss t=199 | {PRONE} blood-loss t=190",
        "blood-loss t=199! | blood-loss t=195!",
        "stunned:1 blood-loss t=199! | dead",
        "dead",
        "dead",
    ],
    "rending head": [
        "f=1",
        "ws=190:1 bs=190:1 | ws=190:10 bs=190:10 blood-loss",
        "stunned:1 blood-loss",
        "per=199 | per=190 lost-eye! bs=190!",
        "deafened stunned:1 | deafened fel=199! stunned:5",
        "f=1 blood-loss lost-eye! bs=190! | f=5 blood-loss deafened",
        f"stunned:1 blood-loss {BLIND.format('!')} fel=199! | stunned:1 blood-loss {BLIND.format('!')} fel=190!",
        *["dead"] * 3,
    ],
    "rending leg": [
        "f=1",
        f" | {PRONE} blood-loss",
        "blood-loss ag=199 | blood-loss ag=195",
        f"{PRONE} ag=199 m=3 | {PRONE} ag=190 m=3",
        "blood-loss | blood-loss ag=199!",
        "blood-loss m=3 | blood-loss lost-foot! m=3!",
        f"stunned:1 {PRONE} blood-loss useless-leg m=3",
        "stunned:1 blood-loss lost-leg! m=3! | dead",
        "dead",
        "dead",
    ],
}
# Row 10 says "as above" in all but these.
STANDS_ALONE = {"energy arm", "energy leg"}


def victim(play, stats="", weapon="Sword, melee, powered no"):
    play(f'/character create name:V system:dh2 stats:"{SHEET}" weapon:"{weapon}"')
    if stats:
        play(f"/character set stats:{stats}")


@pytest.mark.parametrize("high", [False, True], ids=["low", "high"])
@pytest.mark.parametrize("row", range(1, 11))
@pytest.mark.parametrize("table", ROWS)
def test_row(play, table, row, high):
    play.dice(source.highest if high else source.lowest)
    victim(play)
    result = play(f"/crit {table} target:V row:{row}")
    name = f"dh2/{table.replace(' ', '-')}"
    above = [f"{name} 9"] if row == 10 and table not in STANDS_ALONE else []
    assert result.read == [f"{name} {row}", *above]
    rows.check(
        play,
        "V",
        ROWS[table][row - 1].split("|")[-1 if high else 0],
        ticks=["blood-loss", "on-fire"],
    )
    alone = play(f"/crit {table} row:{row}")
    assert alone.read == result.read
    assert not alone.characters
    assert "❓" not in alone.text


@pytest.mark.parametrize(
    ("line", "dice", "passes_on", "condition"),
    [
        ("explosive arm row:5", "", 50, "lost-hand"),
        ("rending head row:4", "1", 60, "lost-eye"),
        ("rending arm row:3", "", 40, "blood-loss"),
        ("rending leg row:2", "", 30, "prone"),
        ("energy body row:5", "", 30, "on-fire"),
        ("energy body row:6", "1 1", 30, "on-fire"),
        ("impact body row:4", "1", 30, "prone"),
        ("impact head row:6", "1 1", 30, "prone"),
    ],
)
def test_a_test_takes_its_own_score_and_modifier(play, line, dice, passes_on, condition):
    victim(play, "t 40, ag 30")
    assert condition not in play(f"/crit {line} target:V dice:{dice} {passes_on}").conditions("V")
    play("/undo")
    assert condition in play(f"/crit {line} target:V dice:{dice} {passes_on + 1}").conditions("V")


def test_a_difficult_test_is_at_minus_ten(play):
    victim(play, "t 40")
    assert play("/crit explosive leg row:5 target:V dice:30").characters["V"]["fatigue"] == 0
    assert play("/crit explosive leg row:5 target:V dice:31").characters["V"]["fatigue"] == 1


@pytest.mark.parametrize(("face", "row"), list(zip(range(1, 11), "1122334455", strict=True)))
def test_the_d5_is_a_d10_halved(play, face, row):
    result = play(f"/crit impact arm dice:{face}")
    assert result.read == [f"dh2/impact-arm {row}"]
    assert result.rolls[0] == {"sides": 10, "face": face}


def test_one_roll_serves_two_scores_and_two_dice_are_two_rolls(play):
    victim(play)
    now = play("/crit energy arm row:6 target:V dice:1 8 1").now("V")
    assert (now["ws"], now["bs"]) == (196, 196)
    now = play("/undo", "/crit explosive arm row:3 target:V dice:1 3 7").now("V")
    assert (now["ws"], now["bs"]) == (197, 193)


def test_a_held_grenade_jumps_to_row_nine(play):
    victim(play, weapon="Frag grenade")
    result = play("/crit explosive arm row:3 target:V")
    assert result.read == ["dh2/explosive-arm 3", "dh2/explosive-arm 9"]
    assert "dead" in result.conditions("V")


@pytest.mark.parametrize(
    ("face", "lost"), [(3, "lost-eye"), (4, "fel=194"), (7, "fel=194"), (8, "deafened")]
)
def test_which_feature_is_lost(play, face, lost):
    victim(play)
    found = rows.facts(play(f"/crit rending head row:6 target:V dice:1 {face} 6"), "V")
    assert found & {"lost-eye", "fel=194", "deafened"} == {lost}


@pytest.mark.parametrize(
    ("line", "stats", "summary"),
    [
        ("rending head row:1", "helmet yes", ""),
        ("rending head row:3", "helmet yes", "stunned:1 blood-loss helmet=False"),
        ("rending head row:5", "helmet yes", "stunned:1 helmet=False"),
        ("rending body row:1", "armour-body 1", ""),
        ("energy head row:7", "fel 10", f"f=1 {BLIND.format('!')}"),
    ],
)
def test_facts_on_the_sheet(play, line, stats, summary):
    victim(play, stats)
    play(f"/crit {line} target:V")
    rows.check(play, "V", summary, ticks=["blood-loss"])


SOAKED = "wounds=27"  # 1d10+5 shows 6, against a Toughness bonus of 3.
SLIPS, GORE = "prone ws=30", "ws=30 bs=30"


@pytest.mark.parametrize(
    ("line", "stats", "within", "dice", "caught"),
    [
        ("energy body row:10", "ammo yes", "5 metres", "1", SOAKED),
        ("energy head row:10", "", "20 metres", "31", "on-fire"),
        ("explosive arm row:10", "ammo yes", "10 metres", "1", SOAKED),
        ("explosive body row:9", "ammo yes", "10 metres", "1", SOAKED),
        ("explosive body row:10", "", "10 metres", "31", GORE),
        ("explosive head row:7", "ammo yes", "5 metres", "1", SOAKED),
        ("explosive head row:10", "", "2 metres", "51", "fleeing"),
        ("explosive head row:10", "", "2 metres", "50", ""),
        ("explosive leg row:9", "", "2 metres", "4", SOAKED),
        ("impact arm row:10", "", "2 metres", "10", ""),
        ("impact body row:10", "", "10 metres", "31", SLIPS),
        ("impact head row:9", "", "4 metres", "31", GORE),
        ("rending head row:10", "", "5 metres", "31", GORE),
        ("rending head row:10", "", "5 metres", "30", ""),
    ],
)
def test_bystanders(play, line, stats, within, dice, caught):
    play('/character create name:B system:dh2 stats:"ws 40, bs 40, t 35, ag 30, wp 50, wounds 30"')
    victim(play, stats)
    play.dice(source.highest)
    assert within in play(f"/crit {line} target:V").text
    assert rows.facts(play(f"/press Catches B dice:{dice}"), "B") == set(caught.split())
    assert "used already" in play.refused("/press Catches B")


@pytest.mark.parametrize(
    "line",
    ["explosive head row:8", "rending body row:5", "rending body row:10", "rending leg row:10"],
)
def test_slippery_ground_stays_for_the_fight(play, line):
    play('/character create name:B system:dh2 stats:"ag 30"')
    victim(play)
    play(f"/crit {line} target:V", "/round", "/press Someone crosses it")
    assert play("/press Catches B dice:31").conditions("B") == {"prone"}
    play("/combat end")
    assert "Nothing" in play("/hazard list").text


def test_ammunition_cooks_off_on_six_and_grenades_a_round_later(play):
    play('/character create name:B system:dh2 stats:"t 30, wounds 20"')
    victim(play, "ammo yes, grenades yes")
    assert "Catches B" not in play("/crit energy body row:10 target:V dice:5").buttons
    assert "Catches B" in play("/undo", "/crit energy body row:10 target:V dice:6").buttons
    assert "goes off" not in play("/round").text
    assert "goes off" in play("/round").text
    assert "blast's damage?" in play("/press Catches B").text
    assert play("/press Another number 2d10 dice:4 5").now("B")["wounds"] == 14


def test_a_powered_weapon_explodes(play):
    play('/character create name:B system:dh2 stats:"t 30, wounds 20"')
    victim(play, weapon="Chainsword")
    assert "Catches B" not in play("/crit explosive arm row:9 target:V side:left").buttons
    play("/undo", "/crit explosive arm row:9 target:V")
    assert play("/press Catches B dice:2").now("B")["wounds"] == 16


def test_the_dead_hand_fires_on_96(play):
    play('/character create name:B system:dh2 stats:"t 30, wounds 20"')
    victim(play, weapon="Autopistol, damage 1d10+2")
    assert "Catches B" not in play("/crit rending arm row:10 target:V dice:95").buttons
    play("/undo", "/crit rending arm row:10 target:V dice:96")
    assert play("/press Catches B dice:50 5").now("B")["wounds"] == 16


def test_the_spasming_arm_is_at_minus_thirty(play):
    victim(play, "ws 40")
    play("/crit energy arm row:1 target:V dice:1")
    assert "misses" in play("/attack dice:21").text
    assert "hits" in play("/attack dice:20").text
    assert "hits" in play("/weapon set stats:hand left", "/attack dice:50").text
    assert (
        "hits" in play("/weapon set stats:hand right", "/round", "/round", "/attack dice:50").text
    )
