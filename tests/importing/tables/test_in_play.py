"""House tables at the table."""

import json
from pathlib import Path

from bot.common import limits
from bot.dice import source
from bot.engine.tables.house import Stored
from bot.store import house


def bring(play, text, options="name:Mine"):
    Path("t.txt").write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
    preview = play(f"/table import file:t.txt {options}")
    play("/press Save")
    return preview


def test_from_a_spreadsheet_to_a_tracked_effect(play):
    Path("slips.csv").write_text(
        "d6,Result,Effects\n1-3,You lose 1d4 teeth,stunned 1d4 rounds; ws -10 until treated\n4-6,Stunned by beauty,\n"
    )
    assert "Stunned for 1d4 rounds" in play("/table import file:slips.csv").text
    assert "no table called" in play.refused("/table roll name:slips")
    play("/press Save", "/character create name:Hans system:wfrp1 stats:ws 45")
    assert "saved already" in play.refused("/press Save")
    assert play("/table roll name:Slips target:Hans dice:4").conditions("Hans") == set()
    result = play("/table roll name:slips target:Hans dice:2 3 2")
    assert "You lose 3 teeth" in result.text
    assert (result.conditions("Hans"), result.now("Hans")) == ({"stunned"}, {"ws": 35})


def test_a_replaced_row_serves_every_command_and_button(play):
    bring(
        play, "Roll,Text,Effects\n77,Mine,blinded 1 round", "name:Mine replaces:wfrp1/fumble-parry"
    )
    play(
        "/character create name:A system:wfrp1 stats:ws 30, s 3, t 3",
        "/character create name:B system:wfrp1 stats:ws 30, s 3",
    )
    assert "Guard smashed" in play("/fumble parry roll:88 character:B").text
    play("/undo", "/attack target:A dice:10")
    assert play("/press Parry dice:77").conditions("A") == {"blinded", "no-attack"}
    assert "77 Mine" in play("/odds fumble class:parry").text
    assert "77: Mine" in play("/table show name:wfrp1/fumble-parry").text
    play("/table remove name:mine")
    assert "Guard smashed" in play("/fumble parry roll:77").text


def test_as_above_reads_the_house_row(play):
    bring(play, "9 Only a scratch", "name:Mine replaces:dh2/rending-head")
    assert "Only a scratch" in play("/crit rending head row:10").text
    assert "Duelling scar" in play("/crit rending head").text


def test_a_replacement_with_its_own_die_is_rolled_on_it(play):
    bring(play, "1-19 Oops\n20 Disaster", "name:Mine replaces:wfrp1/fumble-melee")
    play.dice(source.highest)
    assert play("/fumble melee").rolls == [{"sides": 20, "face": 20}]
    play("/character create name:A system:wfrp1 stats:ws 30")
    assert "Oops" in play("/attack dice:55 3").text


def test_a_condition_a_figure_and_a_chart(play):
    stunned = {"title": "Dazed", "modifiers": [{"do": "modifier", "stats": ["ws"], "amount": -20}]}
    bring(
        play,
        {"system": "dh2", "conditions": {"stunned": stunned}, "figures": {"standard-attack": 0}},
    )
    bring(play, "1-100 left leg", "name:Shins replaces:dh2/hit-location")
    play("/character create name:A system:dh2 stats:ws 50")
    assert play("/crit impact body row:5 target:A").now("A")["ws"] == 30
    assert "left leg" in play("/attack dice:30").text
    assert "misses" in play("/attack dice:31").text


def test_a_table_that_refers_to_itself_stops(play):
    bring(play, "Roll,Text,Effects\n1,Again,roll again\n2,Twice,roll again; roll again; roll again")
    assert len(play("/table roll name:Mine").rows) == 1 + limits.NESTING
    play.dice(source.highest)
    assert "500 steps" in play.refused("/table roll name:Mine")


def test_fetching_a_table_does_not_roll_the_dice_again(play):
    bring(play, "1 Inner\n2 Other", "name:Inner")
    bring(play, "Roll,Text,Effects\n1,Go on,roll on Inner\n2,Stop,")
    faces = iter([1, 2, 1, 1])
    play.dice(lambda *_: next(faces))
    assert play("/table roll name:Mine").read == ["Mine 1", "Inner 2"]


def test_no_table_can_store_what_cannot_be_read_back(play):
    grown = {"do": "note", "text": "[[9999*9999*9999*999]]" * 90}
    huge = {"do": "modifier", "stats": ["ws"], "amount": "9999999+100d10"}
    foreign = {"do": "weapon", "becomes": {"poor": True}}
    steps = [foreign, {"do": "test", "stat": "t", "failed": [{"do": "fatigue", "amount": 1}]}, huge]
    bring(play, {"die": "1d1", "rows": [{"low": 1, "high": 1, "steps": [grown, *steps]}]})
    play("/character create name:A system:dh2 stats:ws 1 weapon:Axe")
    play.dice(source.highest)
    play("/table roll name:Mine", "/press Apply to A", "/press Fail")
    assert "(ready)" in play.sheet("A").text


def test_a_server_holds_two_hundred(play):
    def fill(sql):
        for number in range(limits.TABLES):
            house.save(sql, "terminal", "", Stored(f"t{number}", None, str(number), 2, "{}"))

    play.wait(play.database.write(fill))
    assert "200 tables" in play.refused('/table import name:More text:"1 a\n2 b"')


def test_cancel_saves_nothing_and_pages_turn(play):
    play('/table import name:Mine text:"1 a\n2 b"', "/press Cancel")
    assert "None yet" in play("/table list").text
    play("/table show name:wfrp1/critical-arm")
    assert "Hand off" in play("/press Next page").text


def test_effects_in_one_cell_share_an_end_and_the_preview_names_those_with_none(play):
    rows = ["1,Bump,stunned and prone for 1 round", *(f"{n},Nothing," for n in range(2, 12))]
    preview = bring(play, "\n".join(["d12,Result,Effects", *rows, "12,Dazzle,blinded"]))
    assert "Read “stunned” as ending with “prone for 1 round”" in preview.text
    assert "No end is given in row 12 (Blinded)." in preview.text
    play("/character create name:Hans system:wfrp1")
    assert play("/table roll name:Mine target:Hans").conditions("Hans") == {"stunned", "prone"}
    assert play("/round", "/round").conditions("Hans") == set()


def test_changing_one_row_of_the_shock_table_keeps_those_above_100(play):
    row = {"low": 1, "high": 20, "text": "A gulp.", "effects": "1 fatigue"}
    bring(play, {"system": "dh2", "replaces": "dh2/shock", "die": "1d100", "rows": [row]})
    play('/character create name:Voss system:dh2 stats:"wp 30, t 30, wounds 10"')
    # Two degrees of failure add 10, so 95 reads the row for 101 to 120: out cold.
    result = play("/fear rating:1 situation:in combat dice:41 95")
    assert result.read == ["dh2/shock 105"]
    assert "unconscious" in result.conditions("Voss")
