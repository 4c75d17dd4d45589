"""Putting things right: treatment, healing, repairs, and actions such as standing up."""

from bot.engine import attack, clock, effects, harm, resolver, scores
from bot.engine.frame import Frame, Stage
from bot.engine.play import Play, answer
from bot.engine.sheet import Effect, Sheet, Weapon
from bot.engine.steps import Test
from bot.engine.tables import Mend
from bot.engine.wording import Words, effect_end, effect_frame, effect_text
from bot.errors import Refusal
from bot.text import capital, fold, listed, quoted, slug, suggestion


def known_effects(play: Play, sheet: Sheet) -> list[Effect]:
    return sheet.seen_by(play.caller.user, gm=play.caller.gm).effects


def effects_called(play: Play, sheet: Sheet, typed: str) -> list[Effect]:
    """By number, condition, wording or origin. An origin takes in the whole injury."""
    known = {effect.id: effect for effect in known_effects(play, sheet)}
    number = typed.partition(" ")[0].lstrip("#")
    if number.isascii() and number.isdigit() and len(number) < 6 and int(number) in known:
        return [known[int(number)]]
    wanted = slug(typed)
    names = {
        effect.id: [
            slug(name) for name in (effect.condition, effect_text(play, sheet, effect)) if name
        ]
        for effect in known.values()
    }
    exact = [known[id_] for id_, each in names.items() if wanted in each]
    exact = exact or [effect for effect in known.values() if slug(effect.origin) == wanted]
    partly = [known[id_] for id_, each in names.items() if any(wanted in name for name in each)]
    if exact or len(partly) == 1:
        return exact or partly
    texts = [effect_text(play, sheet, effect) for effect in partly or known.values()]
    problem = "more than one effect like" if partly else "no effect called"
    raise Refusal(
        f"{sheet.name} has {problem} {quoted(typed)}.{suggestion(typed, texts)} "
        "/effect list numbers them."
    )


def treat(play: Play, sheet: Sheet, typed: str | None) -> None:
    if sheet.dead:
        raise Refusal(f"{sheet.name} is dead, and past treating. /undo or /effect end can help.")
    chosen = effects_called(play, sheet, typed) if typed else known_effects(play, sheet)
    treatable = [effect for effect in chosen if "treated" in effect.end.on]
    if typed and not treatable:
        raise Refusal(
            f"Treatment does not end that: it ends {effect_end(play, sheet, chosen[0])}. "
            "/effect end takes it off by hand."
        )
    play.headline(f"{sheet.name} is treated" if treatable else f"{sheet.name} needs no treatment")
    effects.take_off(play, sheet, treatable, "treated")
    for effect in treatable:
        clock.follow(play, sheet, effect, effect.treated)
    play.shown.append(sheet)


def heal(play: Play, sheet: Sheet, wounds: int | None, fatigue: int | None) -> None:
    """With neither number, all of both."""
    if sheet.dead:
        raise Refusal(f"{sheet.name} is dead, and past healing. /undo or /effect end can help.")
    if wounds is None and fatigue is None:
        wounds, fatigue = sheet.wounds_lost, sheet.fatigue
    game = play.game(sheet)
    harm.restore(sheet, wounds or 0, fatigue or 0)
    play.headline(f"{sheet.name} is healed")
    if wounds or not fatigue:
        now = scores.score(play, sheet, game.wounds)
        state = f"{sheet.wounds_lost} still lost" if now is None else f"now {now}"
        play.say(sheet, f"{capital(game.label(game.wounds))} restored", state)
    if fatigue:
        play.say(sheet, "Fatigue eased", f"now {sheet.fatigue}")
    game.recovered(play, sheet)
    play.shown.append(sheet)


class Mended(Stage, name="mended"):
    condition: str
    weapon: str | None = None

    def run(self, play: Play, frame: Frame) -> None:
        sheet = play.subject(frame)
        action = play.book.condition(sheet.system, self.condition).mend
        same = [
            e for e in sheet.effects if (e.condition, e.weapon) == (self.condition, self.weapon)
        ]
        ended = [effect for effect in same if action and action.ends(effect.end.on)]
        origins = {effect.origin for effect in ended}
        ended += [
            e
            for e in sheet.effects
            if action and e.condition in action.also and e.origin in origins
        ]
        effects.take_off(play, sheet, ended, "ended")
        if self.condition == "dropped":
            effects.take_off(play, sheet, effects.ending_on(sheet, "readied"), "ended")


def mendable(play: Play, sheet: Sheet) -> list[tuple[Effect, Mend]]:
    known = known_effects(play, sheet)
    return [
        (effect, rule.mend)
        for effect, rule in play.conditions(sheet)
        if rule.mend and effect in known and rule.mend.ends(effect.end.on)
    ]


def mend(play: Play, sheet: Sheet, what: str | None, weapon: str | None) -> None:
    """Take the action that ends a condition."""
    named = sheet.weapon_called(weapon).name if weapon else None
    options = [option for option in mendable(play, sheet) if named in (None, option[0].weapon)]
    wanted = slug(what or "")
    fitting = [(e, m) for e, m in options if e.condition == wanted or wanted in slug(m.label)]
    if not fitting or (not what and len({(e.condition, e.weapon) for e, _ in fitting}) > 1):
        could = listed(dict.fromkeys(fold(mend.label) for _, mend in options), "or")
        raise Refusal(
            f"Say what {sheet.name} does: {could}."
            if options
            else f"{sheet.name} has nothing that an action would mend. See /effect list."
        )
    effect, action = fitting[0]
    if not action.by_others:
        play.must_control(sheet)
        if not play.caller.gm and attack.hindrances(play, sheet, "act"):
            raise Refusal(f"{sheet.name} can take no action now. A game master may allow it.")
        sheet.acted_in = play.board.round
    play.headline(f"{sheet.name}: {fold(action.label)}", capital(effect.note or action.costs))
    frame = effect_frame(sheet, effect)
    resolver.run(play, frame, action.first)
    done = Mended(condition=effect.condition or "", weapon=effect.weapon)
    if action.test is None:
        return resolver.run(play, frame, [done])
    test = Test(do="test", stat=action.test, modifier=action.modifier)
    name = capital(Words(play, frame).test(test))
    verdict = play.game(sheet).test(play, sheet, test)
    if verdict is None:
        answers = answer("Pass", frame, [done]), answer("Fail", frame)
        return play.ask(sheet, f"{name}: did it pass?", answers=answers)
    play.say(sheet, f"{name} {'passed' if verdict.passed else 'failed'}", verdict.detail)
    return resolver.run(play, frame, [done] if verdict.passed else [])


def repair(play: Play, sheet: Sheet, typed: str | None, smith: Sheet, skill: str | None) -> None:
    faults = [effect for effect in effects.ending_on(sheet, "repaired") if effect.weapon]
    weapons = sheet.ready_first()
    weapons = [sheet.weapon_called(typed)] if typed else weapons
    broken = [w for w in weapons if w.harm or any(effect.weapon == w.name for effect in faults)]
    broken = [weapon for weapon in broken if not sheet.has("destroyed", weapon.name)]
    if not broken:
        raise Refusal(
            f"{sheet.name} has nothing there that a repair would mend. /mend reloads, clears or "
            "picks up a weapon, and /weapon add replaces a destroyed one."
        )
    weapon = broken[0]
    smith.acted_in = play.board.round
    frame = Frame(system=sheet.system, subject=sheet.id, weapon=weapon, origin="Repair")
    faults = [effect for effect in faults if effect.weapon == weapon.name]
    if not play.game(sheet).repair(play, frame, faults, smith, skill):
        repaired(play, sheet, weapon, faults)


def repaired(play: Play, sheet: Sheet, weapon: Weapon, faults: list[Effect]) -> None:
    weapon.harm = 0
    play.headline(f"{weapon.name} is repaired", sheet.name)
    effects.take_off(play, sheet, faults, "repaired")
