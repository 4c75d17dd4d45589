"""Any play at all can be undone exactly, ends its effects on time, and outlives a restart."""

import json
import random
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.dice import source
from tests.helpers import Terminal, stored

CAST = [
    'name:Hans system:wfrp1 stats:"ws 55, bs 30, s 4, t 3, w 7, i 30, fate 1, strike-to-injure, dodge" weapon:Sword',
    'name:Orc system:wfrp1 stats:"ws 40, s 4, w 9, i 30" npc:true',
    'name:Klaus system:wfrp3 stats:"ag 3, wp 2, t 3, wounds 9" weapon:"Pistol, unreliable 1, dr 6"',
    'name:Ada system:d20 stats:"attack +3, defense 12, hp 9" weapon:"Rifle, damage 2d8, hp 6"',
    'name:Voss system:dh2 stats:"ws 45, s 30, t 35, bs 45, wp 30, ag 30, wounds 9, fate 3"'
    ' weapon:"Gun, damage 1d10+3, rof S/3/10, clip 30, flame"',
    'name:Scum system:dh2 stats:"ws 35, wounds 6" npc:true',
]
NAMES = ["Hans", "Orc", "Klaus", "Ada", "Voss", "Scum"]
PAIRS = [("Hans", "Orc"), ("Orc", "Hans"), ("Voss", "Scum"), ("Scum", "Voss")]


def any_line(dice):
    """A seeded generator mixes commands more evenly than Hypothesis's own choices do."""
    pick, name = dice.choice, dice.choice(NAMES)
    return pick(
        [
            *["/attack character:{} target:{}".format(*pick(PAIRS))] * 3,
            *[f"/press {dice.randint(1, 3)} value:{dice.randint(1, 9)}"] * 4,
            *[pick(["/next", "/next", "/round"])] * 4,
            f"/attack character:{name}",
            f"/attack character:Voss target:Scum action:{pick(['semi-auto', 'full-auto', 'suppress'])}",
            f"/act character:{name} action:{pick(['aim', 'reload', 'cover', 'guard'])}",
            f"/fate character:Voss use:{pick(['reroll', 'reroll', 'degree', 'heal', 'bonus', 'refresh'])}",
            f"/fumble {pick(['melee', 'natural', 'missile', 'thrown', 'parry'])} character:Hans ws:5 bs:5",
            f"/table roll name:wfrp1/critical-{pick(['arm', 'leg', 'head', 'body'])} target:{pick(NAMES[:2])}",
            f"/minor-crit target:{pick(NAMES[:2])}",
            "/misfire character:Klaus",
            f"/d20 fumble character:Ada class:{pick(['firearm', 'grenade', 'unarmed', 'rifle-grenade'])}",
            f"/crit {pick(['energy', 'explosive', 'impact', 'rending'])} {pick(['arm', 'leg', 'head', 'body'])} "
            f"row:{dice.randint(1, 10)} {pick(['target:Voss', 'target:Scum', ''])} private:{pick(['yes', 'no', 'no'])}",
            f"/effect add target:{name} effect:{pick(['stunned 1d4 rounds', 'prone', 'bleeding 1', 'blinded 1 hour'])}",
            f"/{pick(['treat target', 'heal target', 'mend character', 'repair character'])}:{name}",
            f"/combat {pick(['start', 'start', 'end', f'join character:{name}', f'leave character:{name}'])}",
            pick(
                [
                    "/rest time:2 hours",
                    f"/character remove name:{name}",
                    "/settings set minor-crits:carroll",
                ]
            ),
            pick(
                [
                    "/combat status",
                    f"/character show name:{name}",
                    "/question list",
                    "/log show",
                    "/undo",
                ]
            ),
        ]
    )


class Campaign(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.play = Terminal(Path(self.folder.name) / "fumbler.db")
        self.earlier = []

    @initialize(seed=st.integers(0, 10**6))
    def cast(self, seed):
        self.play(*(f"/character create {each}" for each in CAST))
        self.play.dice(source.fair(seed))

    @rule(seed=st.integers(0, 10**9))
    def command(self, seed):
        dice = random.Random(seed + len(self.earlier))
        for _ in range(3):
            line, before = any_line(dice), stored(self.play.path)
            if line == "/undo" and not self.earlier:
                continue
            result = self.play.attempt(line)
            # A redrawn panel keeps the Undo of the message that it is on.
            has_undo = result.ok and "Undo" in result.buttons and not self.play.reply.edits
            if result.ok and result.text.startswith("Undone"):
                self._went_back(line)
            elif result.ok and (result.rolls or result.rows or has_undo):
                self.earlier.append(before)
            else:
                assert stored(self.play.path) == before, line

    def _went_back(self, line):
        if line == "/undo":
            assert stored(self.play.path) == self.earlier.pop()
        else:
            # A button may reach past rolls that changed nothing, which stay on the stack.
            now = stored(self.play.path)
            assert now in self.earlier or not self.earlier
            last = max((at for at, each in enumerate(self.earlier) if each == now), default=None)
            self.earlier = (
                [] if last is None else self.earlier[:last] + [now] * (len(self.earlier) - last - 1)
            )

    @rule()
    def restart(self):
        before = self.play("/combat status"), stored(self.play.path)
        self.play.restart()
        self.play.dice(source.fair(len(self.earlier)))
        assert (self.play("/combat status"), stored(self.play.path)) == before

    @invariant()
    def no_effect_outlives_its_end(self):
        records = [(kind, json.loads(data)) for _, kind, _, _, data in stored(self.play.path)]
        board = next((data for kind, data in records if kind == "board"), {})
        now, fight = board.get("round", 1), board.get("fight", {})
        finished = fight.get("order", [])[: max(fight.get("turn", 0), 0)]
        for sheet in (data for kind, data in records if kind == "sheet"):
            effects = sheet.get("effects", [])
            seated = any(seat["sheet"] == sheet["id"] for seat in fight.get("seats", []))
            alive = not any(each.get("condition") == "dead" for each in effects)
            for end in (each.get("end", {}) for each in effects):
                assert end.get("round", now) >= now
                assert end.get("minute", 10**9) > board.get("minute", 0)
                if (
                    alive
                    and seated
                    and sheet["id"] in finished
                    and end.get("moment") == "turn-start"
                ):
                    assert end["round"] > now

    def teardown(self):
        with self.folder, self.play:
            for before in reversed(self.earlier[-100:]):
                self.play("/undo")
                assert stored(self.play.path) == before


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(max_examples=settings().max_examples // 5, stateful_step_count=30)


def test_undo_reaches_a_hundred_steps_back(play):
    play("/character create name:A system:wfrp1 stats:w 999")
    first = stored(play.path)
    play(*["/damage target:A amount:1 soak:false"] * 100, *["/undo"] * 100)
    assert stored(play.path) == first
    assert "nothing left" in play.refused("/undo")


def test_any_number_of_picks_leaves_a_command_within_reach(play):
    play("/character create name:A system:d20", "/character create name:B system:d20")
    play("/character create name:Thug count:2 system:d20 stats:init +9", "/combat start mobs:true")
    play(*["/press A", "/press Spread"] * 60)
    assert "Undone: Thug mob's turn" in play("/undo").text
