"""The things that `/odds` can be asked. Each runs in the worker process."""

from collections.abc import Sequence
from fractions import Fraction

from bot.dice.source import percentile
from bot.engine import answers, attack, resolver, scores
from bot.engine.book import Book
from bot.engine.frame import Frame, Stage
from bot.engine.game import Strike
from bot.engine.play import Play
from bot.engine.scene import Record
from bot.engine.sheet import Sheet
from bot.engine.tables import DOUBLES
from bot.errors import Refusal
from bot.odds.report import Report
from bot.odds.trials import Trials, note_unsettled
from bot.rulesets.d20 import fumbles as d20_fumbles
from bot.rulesets.wfrp1 import fumbles, minor
from bot.rulesets.wfrp3 import misfires, pool
from bot.text import counted, listed

VARIANTS = ("gupta", "editor", "carroll")


def of_table(
    book: Book, records: Sequence[Record], name: str, frame: Frame, row: int | None
) -> Report:
    def act(play: Play) -> None:
        table, sheet = resolver.table_named(play, name), play.sheet(frame.subject)
        aimed = answers.aimed(play, frame, sheet) if sheet else frame
        number = resolver.roll_on(play, aimed, table) if row is None else row
        resolver.read(play, aimed, table, number, chosen=True)
        if sheet is None:
            play.queue.clear()  # Only the rows are wanted.

    trials = Trials(book, records)
    hint = () if frame.subject else ("Add target: to see what it comes to for a character.",)
    return trials.report(resolver.table_named(trials.play(), name).heading, act, *hint)


def of_stage(
    book: Book, records: Sequence[Record], title: str, frame: Frame, stage: Stage
) -> Report:
    return Trials(book, records).report(title, lambda play: play.then(frame, stage))


def of_attack(book: Book, records: Sequence[Record], frame: Frame, modifier: int) -> Report:
    def act(play: Play) -> None:
        attack.begin(play, frame, Strike(modifier=modifier), override=None)

    note = "The defender does what an NPC would, and a minor critical is always taken."
    return Trials(book, records).report("One attack", act, *([note] if frame.opponent else []))


def of_wfrp1_fumble(
    book: Book,
    records: Sequence[Record],
    frame: Frame,
    class_: str,
    given: dict[str, int | None],
    modifier: int,
) -> Report:
    trials = Trials(book, records)
    known = fumbles.target_number(trials.play(), frame, class_, given, modifier)
    if known is None:
        raise Refusal(
            "The chance of a fumble depends on the score. Add ws: or bs:, or a character."
        )
    target, working = known

    def act(play: Play) -> None:
        face = play.dice.roll(100, "to hit", lambda n: fumbles.is_fumble(n, target) and n)
        fumbled = fumbles.is_fumble(face, target) and class_ != "gunpowder"
        play.headline("", outcome="fumble" if fumbled else "no fumble")
        if fumbled:
            fumbles.read(play, frame, class_, face)

    faces = listed((percentile(n) for n in DOUBLES if fumbles.is_fumble(n, target)), "or")
    return trials.report(f"A {class_} fumble", act, f"{working} fumbles on {faces or 'nothing'}.")


def of_d20_fumble(
    book: Book, records: Sequence[Record], frame: Frame, class_: str, bonus: int | None
) -> Report:
    def act(play: Play) -> None:
        natural = play.dice.roll(20, "attack", lambda face: face == 1) == 1
        play.headline("", outcome="fumble" if natural else "no fumble")
        if natural:
            play.then(frame, d20_fumbles.Fumble(weapon_class=class_, bonus=bonus))

    return Trials(book, records).report(f"A {class_} fumble", act)


def of_misfire(
    book: Book, records: Sequence[Record], frame: Frame, poor: bool | None, challenge: int
) -> Report:
    trials = Trials(book, records)
    sheet = trials.play().sheet(frame.subject)
    rating = misfires.rating(frame, sheet)
    if rating is None:
        raise Refusal("The chance of a misfire depends on the rating. Add unreliable:2, say.")
    is_poor = misfires.is_poor(frame) if poor is None else poor
    challenge += scores.total(scores.shifts(trials.play(), sheet, "challenge")) if sheet else 0
    frame, die = frame.knowing(misfires.RATING, rating), pool.DICE["challenge"]

    def is_star(face: int) -> bool:
        return "*" in die.faces[face - 1]

    def act(play: Play) -> None:
        stars = sum(
            is_star(play.dice.roll(die.sides, "challenge", is_star)) for _ in range(challenge)
        )
        failed = misfires.fails(stars, rating, poor=is_poor)
        play.headline("", outcome="misfire" if failed else "no misfire")
        if failed:
            misfires.resolve(play, frame)

    needed = counted(misfires.stars_to_fail(rating, poor=is_poor), "chaos star")
    note = (
        f"Unreliable {rating}{', poor' * is_poor}: it takes {needed}. Challenge dice: {challenge}."
    )
    return trials.report("A misfire", act, note)


def of_minor_criticals(book: Book, records: Sequence[Record], frame: Frame) -> Report:
    trials = Trials(book, records)
    report = Report("A minor critical, in each variant", notes=["Once the second roll has hit."])
    report.one_scale = True
    if frame.opponent is None:
        report.notes.append("Against T 3, W 7 and no armour; add target: for someone else.")
    if frame.subject is None and "s" not in frame.values:
        report.notes.append("With S 3; add s: for another.")
        frame = frame.knowing("s", 3)
    found: dict[str, dict[tuple[int, str], Fraction]] = {}
    for variant in VARIANTS:

        def act(play: Play, variant: str = variant) -> None:
            play.board.settings[minor.VARIANT.name] = variant
            victim = play.sheet(frame.opponent) or _ordinary_foe(play)
            play.then(frame.but(opponent=victim.id), minor.Minor())

        chances, samples = trials.odds(act)
        report.samples = max(report.samples, samples)
        found[variant] = {
            (key[1] if chart != "Outcome" else 99, label): chance
            for (chart, key, label), chance in chances.items()
            if not chart.startswith("Rows")
        }
    labels = sorted({label for each in found.values() for label in each})
    for label in labels:
        bars = [(variant, found[variant].get(label, Fraction())) for variant in VARIANTS]
        report.charts[label[1].capitalize()] = bars
    note_unsettled(report, [label for _, label in labels])
    return report


def _ordinary_foe(play: Play) -> Sheet:
    foe = Sheet(id=-1, name="Foe", system="wfrp1", stats={"t": 3, "w": 7, "i": 30, "dex": 30})
    play.scene.sheets.put(foe.id, foe.name, foe)
    return foe
