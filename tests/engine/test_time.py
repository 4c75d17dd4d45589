"""Effects end on time, whatever happens to the order."""

import pytest


def party(play, initiatives):
    for name, initiative in initiatives.items():
        play(f"/character create name:{name} system:wfrp1 stats:ws 40, i {initiative}, w 9")


def whose(result):
    return result.text.partition("'s turn")[0].rpartition(". ")[2]


def turns(play, count):
    return "".join(whose(play("/next")) for _ in range(count))


def turns_lost(play, name, count=14):
    """How many of their coming turns they start stunned."""
    results = [play("/next") for _ in range(count)]
    return sum(whose(each) == name and "stunned" in each.conditions(name) for each in results)


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("turns_in", [0, 1, 2])
@pytest.mark.parametrize("bearer", "ABC")
@pytest.mark.parametrize("initiatives", [(50, 40, 30), (40, 40, 40)], ids=["ranked", "tied"])
def test_n_rounds_cost_exactly_n_turns(play, initiatives, bearer, turns_in, rounds):
    party(play, dict(zip("ABC", initiatives, strict=True)))
    play(
        "/combat start",
        *["/next"] * turns_in,
        f"/effect add target:{bearer} effect:stunned {rounds} rounds",
    )
    assert turns_lost(play, bearer) == rounds


def test_the_only_combatant(play):
    party(play, {"A": 30})
    play("/combat start", "/effect add effect:stunned 2 rounds")
    assert turns_lost(play, "A") == 2


def test_it_ends_as_the_bearers_turn_does(play):
    party(play, {"A": 50, "B": 40, "C": 30})
    play("/combat start", "/effect add target:B effect:stunned 1 round", "/next")
    assert "B: Wore off: Stunned" in play("/next").text


@pytest.mark.parametrize(
    "change",
    [
        ["/character create name:D system:wfrp1 stats:i 99", "/combat join character:D"],
        ["/combat leave character:A"],
        ["/combat leave character:C"],
        ["/sudden-death value:6 target:A"],
        ["/character remove name:A"],
        ["/character remove name:B"],
        ["/combat place character:V place:1"],
        ["/effect add target:V effect:i +60"],
        ["/combat leave character:V", "/combat join character:V"],
    ],
)
def test_a_change_of_order_moves_no_effect(play, change):
    party(play, {"A": 50, "B": 45, "C": 40, "V": 30})
    play("/combat start", "/effect add target:V effect:stunned 2 rounds", "/next", *change)
    assert turns_lost(play, "V") == 2


@pytest.mark.parametrize(("rounds_before", "left"), [(0, 3), (1, 3), (2, 2), (3, 1), (4, 0)])
def test_an_effect_from_before_the_fight_keeps_what_it_had_left(play, rounds_before, left):
    party(play, {"A": 50, "V": 30})
    play("/effect add target:V effect:stunned 3 rounds", *["/round"] * rounds_before)
    assert play("/combat start").round == 1
    assert turns_lost(play, "V") == left


def test_going_back_a_turn_brings_back_what_expired(play):
    party(play, {"A": 50, "B": 40})
    play("/combat start", "/effect add target:B effect:stunned 1 round", "/next", "/next")
    assert play("/undo").conditions("B") == {"stunned"}


def test_ties_are_stable_and_the_dead_are_skipped(play):
    party(play, {"A": 30, "B": 40, "C": 30, "D": 30})
    assert whose(play("/combat start")) + turns(play, 7) == "BACDBACD"
    play("/sudden-death value:6 target:C")
    assert turns(play, 4) == "BADB"


@pytest.mark.parametrize(
    ("fumble", "order"),
    [
        ("thrown roll:88 character:A", "BCAD"),
        ("melee roll:99 character:A opponent:C", "BCAD"),
        ("melee roll:99 character:A", "BCDA"),
        ("melee roll:99 character:C opponent:A", "ABCD"),
        ("missile roll:77 character:D", "DABC"),
    ],
)
def test_a_fumble_moves_someone_for_the_next_round_alone(play, fumble, order):
    party(play, {"A": 50, "B": 40, "C": 30, "D": 20})
    play("/combat start", f"/fumble {fumble}")
    assert turns(play, 11) == "BCD" + order + "ABCD"


def test_nobody_acts_twice_by_leaving_and_joining(play):
    party(play, {"A": 50, "B": 40})
    play("/combat start", "/next", "/combat leave character:A", "/combat join character:A")
    assert play("/next").round == 2


def test_a_place_set_by_hand_holds(play):
    party(play, {"A": 50, "B": 40, "C": 30})
    play("/combat start", "/combat place character:C place:2")
    assert turns(play, 5) == "CBACB"


def test_rolled_initiative_follows_the_current_score(play):
    play(
        "/character create name:A system:dh2 stats:ag 45",
        "/character create name:B system:dh2 stats:ag 25",
    )
    assert whose(play("/combat start dice:4 5")) == "A"
    play("/effect add target:A effect:ag halved")
    assert turns(play, 3) == "BBA"


def test_until_the_next_turn_ends_as_it_starts(play):
    play(
        "/character create name:A system:d20 stats:dex +1, defense 12",
        "/character create name:B system:d20",
    )
    play("/combat start", "/d20 fumble class:unarmed character:A")
    play("/next")
    assert play.sheet("A").now("A")["defense"] == 10
    assert play("/next").now("A")["defense"] == 12


def test_blood_loss_comes_once_a_turn_even_when_the_round_is_skipped(play):
    play("/character create name:A system:dh2", "/character create name:B system:dh2")
    play("/effect add target:B effect:blood loss", "/combat start")
    assert play("/round").characters["B"]["fatigue"] == 1
    assert play("/next").characters["B"]["fatigue"] == 2


def test_ending_a_fight_keeps_what_is_not_counted_in_rounds(play):
    party(play, {"A": 50})
    play(
        "/combat start", "/effect add effect:stunned 9 rounds; fleeing; blinded 2 hours; bleeding 1"
    )
    play("/table roll name:wfrp1/critical-head row:12 target:A dice:1")
    ended = play("/combat end")
    assert ended.conditions("A") == {"blinded", "bleeding", "helpless"}
    assert "Still in danger: Bleeding" in ended.text
    assert "Still in danger: Dying" in ended.text
    assert "dead" in play("/round", "/round").conditions("A")


def test_penalties_add_up_and_a_condition_is_held_once_to_the_later_end(play):
    party(play, {"A": 50})
    play(
        "/effect add effect:ws -10; ws -10; ws halved; ws halved; stunned 3 rounds; stunned 1 round"
    )
    assert play.sheet("A").now("A")["ws"] == 10
    assert (
        sum(each["text"] == "Stunned" for each in play.sheet("A").characters["A"]["effects"]) == 1
    )
    play("/round", "/round", "/round")
    assert play.has("A") == {"stunned"}


def test_an_open_question_does_not_block_the_turn_and_closes_with_its_character(play):
    party(play, {"A": 50, "B": 40})
    play("/combat start", "/attack character:A target:B", "/next")
    assert "The blow is coming" in play("/combat status").text
    play("/character remove name:A")
    assert "closed" in play.refused("/press Take it")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("90 min", "1 hour 30 minutes"),
        ("1.5h", "1 hour 30 minutes"),
        ("A Week", "1 week"),
        ("1 day, 2 hrs", "1 day 2 hours"),
    ],
)
def test_rest_reads_times_as_typed(play, typed, said):
    assert f"Rested for {said}" in play(f"/rest time:{typed}").text


@pytest.mark.parametrize("typed", ["8", "soon", "-1 hours", "9999 weeks", "3 moons"])
def test_rest_refuses_what_it_cannot_be_sure_of(play, typed):
    assert "number and a unit" in play.refused(f"/rest time:{typed}")
