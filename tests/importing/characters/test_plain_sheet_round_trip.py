"""A stat block that is written as a sheet reads back as exactly that block."""

import csv
import io
import json
import os
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channel import foes
from bot.engine.sheets.sheet import StatBlock
from bot.games import built_in
from bot.games.registry import GAMES
from bot.importing.characters import plain_sheet, reader
from tests.importing.characters import sheet_blocks
from tests.rulesets.test_new_game import EXAMPLES
from tests.rulesets.test_plugin import ROOT

CATALOGUE = built_in.catalogue()


def saved_as(workbook, delimiter):
    """The workbook's cells, as a spreadsheet program saves or copies them."""
    rows = openpyxl.load_workbook(io.BytesIO(workbook)).active.iter_rows(values_only=True)
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def every_form_of(blocks):
    rows = plain_sheet.rows_of(CATALOGUE, blocks)
    workbook = plain_sheet.as_workbook(rows)
    text = plain_sheet.written(CATALOGUE, *blocks)
    cells = [saved_as(workbook, delimiter) for delimiter in ",;\t"]
    return [text.encode(), text.replace("\n", "\r\n").encode("utf-16"), workbook, *cells]


def as_json(block):
    """In JSON, unlike in Python, a flag is not equal to the number 1."""
    return json.dumps(json.loads(block.stored()), sort_keys=True, indent=1, ensure_ascii=False)


def assert_read_back(blocks):
    for data in every_form_of(blocks):
        characters = reader.read(CATALOGUE, data).characters
        assert [(one.doubts, one.unread) for one in characters] == [((), ())] * len(blocks)
        assert [as_json(one.block) for one in characters] == list(map(as_json, blocks))


@pytest.mark.parametrize("system", GAMES)
def test_every_built_in_foe_reads_back(system):
    assert_read_back([foe.block() for foe in foes.built_in_foes(system)])


@pytest.mark.parametrize("system", GAMES)
@given(data=st.data())
def test_any_stat_block_reads_back(system, data):
    assert_read_back([data.draw(sheet_blocks.blocks(GAMES[system], CATALOGUE))])


def test_an_untrained_skill_with_a_speciality_reads_back():
    stats = {"ballistic-skill": 0, "ballistic-skill:bows": True}
    assert_read_back([StatBlock(name="Ilse", system="wfrp3", stats=stats)])


def test_a_plugins_stat_blocks_read_back():
    command = [sys.executable, "-m", "pytest", "-q", __file__, "-k", "wyrm"]
    environment = os.environ | {"FUMBLER_PLUGINS": str(EXAMPLES)}
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert "2 passed" in done.stdout, done.stdout
