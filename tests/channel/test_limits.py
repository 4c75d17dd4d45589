"""The budget of one command, and the size of a sheet and a channel."""

import json
import sqlite3
from contextlib import closing

from bot.common import limits
from tests.importing.tables.test_in_play import bring


def each_round(*steps):
    ticking = {"do": "each-round", "name": "Tick", "steps": list(steps)}
    return {"die": "1d1", "rows": [{"low": 1, "high": 1, "steps": [ticking]}]}


TIRE = {"do": "fatigue", "amount": 1}


def multiply_effects(play, times):
    """As an earlier release, with no size for a sheet, could leave it."""
    with closing(sqlite3.connect(play.path)) as db, db:
        for key, data in db.execute(
            "SELECT key, data FROM records WHERE kind = 'sheet'"
        ).fetchall():
            sheet = json.loads(data)
            sheet["effects"] = [sheet["effects"][0] | {"id": n + 1} for n in range(times)]
            db.execute("UPDATE records SET data = ? WHERE key = ?", (json.dumps(sheet), key))


def test_a_sheet_has_a_size(play):
    bring(play, each_round(*[TIRE] * 400))
    play("/character create name:A system:wfrp1")
    # 400 steps of 28 bytes fit five times in 64 KB.
    play(*["/table roll name:Mine target:A"] * 5)
    assert "A's sheet can hold 64 KB" in play.refused("/table roll name:Mine target:A")
    assert "dead" in play("/effect add effect:dead").conditions("A")


def test_one_budget_covers_a_round_and_a_channel_past_the_limits_can_be_trimmed(play):
    bring(play, each_round(*[TIRE] * 400))
    play("/character create name:A system:wfrp1 count:2")
    play("/table roll name:Mine target:A 1", "/table roll name:Mine target:A 2")
    multiply_effects(play, 100)
    result = play("/round")
    # Two sheets and the hazards split 20,000 steps. Their one owner has 10,000 more.
    assert result.characters["A 1"]["fatigue"] == 6_666 + 10_000
    assert result.characters["A 2"]["fatigue"] == 6_666
    play("/effect end effect:1 target:A 1", "/effect end effect:all target:A 2")


def test_a_channel_has_a_size(play, monkeypatch):
    play("/character create name:A system:wfrp1 count:9")
    monkeypatch.setattr(limits, "CHANNEL_BYTES", 100)
    assert "A channel holds" in play.refused("/character create name:B system:wfrp1")
    assert "A channel holds" in play.refused("/effect add target:A 1 effect:prone")
    play("/character remove name:A 9", "/round")


def test_dice_in_text_count_against_the_budget(play):
    bring(play, "1 " + "[[1000d6]] " * 31 + "\n2 Nothing")
    assert "25,000 dice" in play.refused("/table roll name:Mine")


def test_a_full_share_of_questions_does_not_stop_the_clock(play):
    bring(play, each_round({"do": "test", "stat": "t", "failed": [TIRE]}))
    play("/character create name:A system:wfrp1", "/table roll name:Mine target:A")
    multiply_effects(play, 30)
    result = play("/round")
    assert result.round == 2
    assert "can leave 25 questions open" in result.text
    assert play("/question list").text.count("Did the Toughness test pass?") == 25


def test_house_tables_have_a_size_in_all(play, monkeypatch):
    bring(play, "1 a\n2 b")
    monkeypatch.setattr(limits, "HOUSE_BYTES", 20)
    play.restart()
    play('/table import name:More text:"1 a\n2 b"')  # The worker has the real limit.
    assert "MB in all" in play.refused("/press Save")
    assert play("/table roll name:Mine").read == ["Mine 1"]
    play("/table remove name:Mine")
