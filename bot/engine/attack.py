"""What every game's attack shares: whether it can be made, and the defender's answer."""

from collections.abc import Mapping
from typing import Literal

from bot.engine import effects, resolver, scores
from bot.engine.frame import Frame, Stage
from bot.engine.game import Strike
from bot.engine.play import Play, answer
from bot.engine.questions import Answer, Call
from bot.engine.sheet import Effect, Sheet, Weapon
from bot.engine.steps import Test
from bot.engine.tables import Act
from bot.engine.wording import effect_end, effect_text


def hindrances(play: Play, sheet: Sheet, act: Act, weapon: Weapon | None = None) -> list[Effect]:
    """The effects that stop this character from doing that, with this weapon."""
    game = play.game(sheet)
    acts = {"act", act} | (
        {"shoot"} if act == "attack" and weapon and game.shoots(weapon) else set()
    )
    found, arms = [], []
    for effect, rule in play.conditions(sheet):
        if effect.weapon not in (None, weapon and weapon.name):
            continue
        if acts.intersection(rule.forbids):
            found.append(effect)
        elif rule.limb == "arm" and effect.side:
            arms.append(effect)
    if weapon and game.needs_hands(weapon):
        if not weapon.stand_in:
            found += [effect for effect in arms if effect.side in weapon.sides]
        elif len({effect.side for effect in arms}) == 2:
            found += arms
    return found


def is_helpless(play: Play, sheet: Sheet | None) -> bool:
    return sheet is not None and any(rule.helpless for _, rule in play.conditions(sheet))


def offer_mends(play: Play, sheet: Sheet, among: list[Effect] | None = None) -> None:
    """A button for each thing that an action would put right."""
    unable = bool(hindrances(play, sheet, "act"))
    offered = set()
    for effect, rule in play.conditions(sheet):
        if effect.private_to not in (None, play.private_to) or (among and effect not in among):
            continue
        options = {"character": sheet.name} | ({"weapon": effect.weapon} if effect.weapon else {})
        if rule.mend and rule.mend.ends(effect.end.on):
            label, anyone = rule.mend.label, rule.mend.by_others
            call = Call(command="mend", options=options | {"what": effect.condition or ""})
        elif among and effect.weapon and "repaired" in effect.end.on:
            label, anyone, call = "Repair", False, Call(command="repair", options=options)
        else:
            continue
        label = f"{label}: {effect.weapon}" if effect.weapon else label
        if label not in offered and (anyone or not unable):
            offered.add(label)
            play.offer(sheet, Answer(label=label, call=call), anyone=anyone)


def begin(play: Play, frame: Frame, strike: Strike, *, override: Call | None) -> None:
    """Attack if able. `override` is the game master's way round a hindrance; None ignores them."""
    attacker, weapon = play.subject(frame), frame.weapon
    stopped = hindrances(play, attacker, "attack", weapon)
    lost = [effect for effect in stopped if "attack" in effect.end.on]
    if stopped and override:
        only_lost = len(lost) == len(stopped)
        outcome = "loses this attack" if only_lost else "cannot attack"
        play.headline(f"{attacker.name} {outcome}", outcome="cannot attack")
        if only_lost:
            effects.take_off(play, attacker, lost[:1], "spent")
        else:
            _explain(play, attacker, stopped)
        play.offer(attacker, Answer(label="Attack anyway (GM)", call=override, gm_only=True))
        return
    attacker.acted_in = play.board.round
    for effect, rule in play.conditions(attacker):
        if rule.on_use and weapon and effect.weapon == weapon.name:
            resolver.run(play, frame.but(origin=rule.title), rule.on_use)
            # An override covers what stood in the way before, not a break that this use caused.
            if any(e not in stopped for e in hindrances(play, attacker, "attack", weapon)):
                play.headline(f"{weapon.name} gives way", outcome="cannot attack")
                return
    resolver.run(play, frame, [strike])


def _explain(play: Play, attacker: Sheet, stopped: list[Effect]) -> None:
    for effect in stopped:
        if effect.private_to not in (None, play.private_to):
            play.say(attacker, "Held back by a private result: ask the game master")
            continue
        text = effect_text(play, attacker, effect)
        ends = "" if effect.end.permanent else f"; ends {effect_end(play, attacker, effect)}"
        if effect.side:
            ends += ". /weapon set changes the weapon's hand"
        elif effect.weapon and "mended" not in effect.end.on:
            ends += ". /weapon ready takes up another"
        play.say(attacker, text + ends, severity=1)
    offer_mends(play, attacker, stopped)


def use_up(play: Play, attacker: Sheet, *, shot: bool) -> None:
    """End what waited for this attack. A lost attack that was overridden is still owed."""
    waited = effects.ending_on(attacker, "attack")
    waited += effects.ending_on(attacker, "shot") if shot else []
    effects.take_off(play, attacker, [e for e in waited if e.condition != "no-attack"], "spent")


def can_react(play: Play, sheet: Sheet, act: Act, weapon: Weapon | None = None) -> bool:
    """For a defence that is allowed once a round."""
    return sheet.reacted_in != play.board.round and not hindrances(play, sheet, act, weapon)


def evade(play: Play, frame: Frame, how: Literal["dodge", "parry"], hit: Stage) -> None:
    """The round's one reaction: a test that, if passed, avoids the hit altogether."""
    defender = play.sheet(frame.opponent)
    if defender is None:
        return None
    game = play.game(defender)
    if not can_react(play, defender, how):
        play.say(defender, f"No longer able to {how}")
        return play.then(frame, hit)
    scores.need(play, defender, game.rests_on(how))
    verdict = game.test(play, defender, Test(do="test", stat=how))
    assert verdict
    defender.reacted_in = play.board.round
    play.say(defender, f"The {how} {'succeeds' if verdict.passed else 'fails'}", verdict.detail)
    if verdict.passed:
        verb = "dodges" if how == "dodge" else "parries"
        return play.headline(f"{defender.name} {verb}", outcome="avoided")
    return play.then(frame, hit)


def defend(
    play: Play, frame: Frame, target: Sheet, defences: Mapping[str, Stage], sensible: list[str]
) -> None:
    """Ask for one of `defences`, or take it as the sheet says. `sensible` is best first."""
    style = target.stats.get("defend", "auto" if target.npc else "ask")
    if len(defences) > 1 and style == "ask" and not play.unattended:
        answers = tuple(answer(label, frame, [stage]) for label, stage in defences.items())
        play.ask(
            target,
            f"The blow is coming from {play.subject(frame).name}.",
            wait=True,
            answers=answers,
        )
        return
    chosen = next((label for label in sensible if style in ("ask", "auto", label.lower())), "")
    play.then(frame, defences.get(chosen) or defences["Take it"])
