"""Dark Heresy's standard attack."""

from collections.abc import Hashable

from bot.dice.source import percentile
from bot.engine import amounts, attack, harm, scores
from bot.engine.frame import Frame, Stage
from bot.engine.game import Strike
from bot.engine.model import Side
from bot.engine.play import Play, Unknown
from bot.engine.questions import Answer, Call
from bot.engine.sheet import Sheet, Weapon
from bot.engine.steps import Damage, Part, WeaponState
from bot.rulesets import locations
from bot.rulesets.dh2 import criticals

SYSTEM = "dh2"


def target_number(play: Play, label: str, value: int, terms: list[scores.Term]) -> tuple[int, str]:
    """A score with its modifiers held within the cap, and the working."""
    cap, added = play.book.figure(SYSTEM, "modifier-cap"), scores.total(terms)
    number = value + max(-cap, min(cap, added))
    held = f" (modifiers held to {cap})" if abs(added) > cap else ""
    return number, scores.sum_up(f"{label} {value}", terms, number) + held


def passes(face: int, number: int) -> bool:
    return face == 1 or (face <= number and face != 100)


def roll_to_hit(play: Play, frame: Frame, strike: Strike, attacker: Sheet, weapon: Weapon) -> None:
    game, target = play.game(attacker), play.sheet(frame.opponent)
    shooting = game.shoots(weapon)
    context = f"{attacker.name} · {weapon.name}"
    hits = f"{attacker.name} hits {target.name}" if target else f"{attacker.name} hits"
    if strike.hits or (not shooting and attack.is_helpless(play, target)):
        attack.use_up(play, attacker, shot=shooting)
        play.headline(hits, context, "hit")
        if strike.hits:
            # Only a gun goes off by itself.
            frame = frame.but(weapon=game.stand_in("ranged")) if weapon.stand_in else frame
            location, side = game.locate_at_random(play)
            return play.then(frame, Hit(location=location, side=side))
        play.say(target, "Helpless: hit without a roll, and damage is rolled twice")
        return play.then(
            frame, Hit(location=strike.location or "body", side=strike.side, twice=True)
        )
    stat = "bs" if shooting else "ws"
    terms = [scores.Term("standard attack", play.book.figure(SYSTEM, "standard-attack"))]
    terms += scores.shifts(play, attacker, stat, "attack", "arm", weapon=weapon)
    terms += [
        *scores.against(play, target, shooting=shooting),
        scores.Term("modifier", strike.modifier),
    ]
    number, working = target_number(
        play, game.label(stat), scores.need(play, attacker, stat, weapon), terms
    )
    blind = shooting and any(e.condition == "blinded" for e, _ in play.conditions(attacker))
    jams_on = play.book.figure(SYSTEM, "jam") if shooting else 101

    def outcome(face: int) -> Hashable:
        if face >= jams_on:
            return "jam"
        return (
            locations.of_attack(play, SYSTEM, face)
            if passes(face, number) and not blind
            else "miss"
        )

    face = play.dice.roll(100, "to hit", outcome)
    attack.use_up(play, attacker, shot=shooting)
    detail = f"{percentile(face)} against {working}"
    if outcome(face) == "jam":
        play.headline(f"{attacker.name}'s {weapon.name} jams", context, "jam")
        play.say(attacker, f"A shot of {jams_on} or more jams", detail)
        return play.then(frame.but(origin="Jam"), WeaponState(do="weapon", state="jammed"))
    if outcome(face) == "miss":
        play.headline(f"{attacker.name} misses", context, "miss")
        return play.say(attacker, "Blinded, so the shot fails" if blind else "A miss", detail)
    location, side = locations.of_attack(play, SYSTEM, face)
    play.headline(hits, context, "hit")
    play.say(attacker, f"A hit to the {harm.place(location, side)}", detail)
    hit = Hit(location=location, side=side)
    return _defend(play, frame, target, hit, shooting) if target else play.then(frame, hit)


def parrying_weapon(play: Play, sheet: Sheet) -> Weapon | None:
    game = play.game(sheet)
    held = sheet.held() if sheet.weapons else [game.stand_in()]
    usable = (
        w for w in held if not game.shoots(w) and not attack.hindrances(play, sheet, "parry", w)
    )
    return next(usable, None)


def dodge_terms(play: Play, sheet: Sheet) -> list[scores.Term]:
    """`dodge` on a sheet is yes, no, or the bonus of a higher rank."""
    rank = sheet.stats.get("dodge", False)
    training = scores.Term("untrained", play.book.figure(SYSTEM, "untrained"))
    if rank is not False:
        training = scores.Term("Dodge", 0 if rank is True else int(rank))
    return [training, *scores.shifts(play, sheet, "dodging", "mobility")]


def _defend(play: Play, frame: Frame, target: Sheet, hit: "Hit", shooting: bool) -> None:
    defences: dict[str, Stage] = {}
    chances = {}
    if not shooting and parrying_weapon(play, target) and attack.can_react(play, target, "parry"):
        defences["Parry"] = React(parry=True, hit=hit)
        if (skill := scores.score(play, target, "ws", "sheet")) is not None:
            chances["Parry"] = skill
    if attack.can_react(play, target, "dodge"):
        defences["Dodge"] = React(parry=False, hit=hit)
        if (agility := scores.score(play, target, "ag", "sheet")) is not None:
            chances["Dodge"] = agility + scores.total(dodge_terms(play, target))
    sensible = sorted(chances, key=lambda label: -chances[label])
    attack.defend(play, frame, target, defences | {"Take it": hit}, sensible)


class Hit(Stage, name="dh2.hit"):
    location: Part
    side: Side | None = None
    twice: bool = False

    def run(self, play: Play, frame: Frame) -> None:
        attacker, weapon = play.subject(frame), frame.weapon
        assert weapon
        alone = frame.opponent is None
        try:
            dice = amounts.weapon_damage(play, frame)
        except Unknown:
            if alone:
                return play.say(attacker, "The weapon has no damage on the sheet to roll")
            raise
        melee = not play.game(attacker).shoots(weapon)
        strength = (scores.score if alone else scores.need)(play, attacker, "s") if melee else 0
        tearing = bool(weapon.stats.get("tearing"))
        rolls = [criticals.roll_damage(play, dice, tearing=tearing) for _ in range(1 + self.twice)]
        bonus = [scores.Term("Strength bonus", (strength or 0) // 10)]
        amount = sum(total for total, _ in rolls) + scores.total(bonus)
        working = scores.working("+".join(str(total) for total, _ in rolls), bonus)
        type_, ten = str(weapon.stats.get("type", "impact")), any(ten for _, ten in rolls)
        if not alone:
            damage = Damage(
                do="damage",
                amount=amount,
                soak="all",
                location=self.location,
                side=self.side,
                type=type_,
                pen=weapon.number("pen") or 0,
            )
            return play.then(frame, criticals.Wound(damage=damage, working=working, ten=ten))
        plus = " plus Strength bonus," if strength is None else ""
        play.say(attacker, f"{amount} {type_} damage{plus} before soak", working)
        if ten:
            play.say(attacker, "A natural 10: a critical roll, if any damage gets past soak")
            options = {"side": self.side} if self.side else {}
            call = Call(command=f"crit {type_} {self.location}", options=options)
            play.offer(attacker, Answer(label="Roll the critical", call=call))
        return None


class React(Stage, name="dh2.react"):
    parry: bool
    hit: Hit

    def run(self, play: Play, frame: Frame) -> None:
        attack.evade(play, frame, "parry" if self.parry else "dodge", self.hit)
