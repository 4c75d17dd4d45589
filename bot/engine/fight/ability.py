"""What every game's attack shares: whether it can be made, and the defender's answer."""

from collections.abc import Mapping
from typing import Literal

from bot.engine.fight.ruleset import Strike
from bot.engine.resolving import effects, resolver, scores
from bot.engine.resolving.context import Context, Stage, answer
from bot.engine.resolving.wording import effect_end, effect_text
from bot.engine.sheets.questions import Answer, Call, call_on
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Effect, Sheet, Weapon
from bot.engine.tables.documents import Act
from bot.engine.tables.steps import Test


def hindrances(ctx: Context, sheet: Sheet, act: Act, weapon: Weapon | None = None) -> list[Effect]:
    """The effects that stop this character from doing that, with this weapon."""
    game = ctx.game(sheet)
    acts = {"act", act} | (
        {"shoot"} if act == "attack" and weapon and game.shoots(weapon) else set()
    )
    found, arms = [], []
    for effect, rule in ctx.conditions(sheet):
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


def is_helpless(ctx: Context, sheet: Sheet | None) -> bool:
    return sheet is not None and any(rule.helpless for _, rule in ctx.conditions(sheet))


def offer_mends(ctx: Context, sheet: Sheet, among: list[Effect] | None = None) -> None:
    """A button for each thing that an action would put right."""
    unable = bool(hindrances(ctx, sheet.seen_by(ctx.private_to), "act"))
    offered = set()
    for effect, rule in ctx.conditions(sheet):
        if effect.private_to not in (None, ctx.private_to) or (among and effect not in among):
            continue
        if rule.mend and rule.mend.ends(effect.end.on):
            label, anyone = rule.mend.label, rule.mend.by_others
            call = call_on("mend", character=sheet, weapon=effect.weapon, what=effect.condition)
        elif among and effect.weapon and "repaired" in effect.end.on:
            label, anyone, call = (
                "Repair",
                False,
                call_on("repair", character=sheet, weapon=effect.weapon),
            )
        else:
            continue
        label = f"{label}: {effect.weapon}" if effect.weapon else label
        if label not in offered and (anyone or not unable):
            offered.add(label)
            ctx.offer(sheet, Answer(label=label, call=call), anyone=anyone)


def begin(ctx: Context, scope: Scope, strike: Strike, *, override: Call | None) -> None:
    """Attack if able. `override` is the game master's way round a hindrance; None ignores them."""
    attacker, weapon = ctx.subject(scope), scope.weapon
    ctx.reached.update([scope.opponent] if scope.opponent else [])
    stopped = hindrances(ctx, attacker, "attack", weapon)
    lost = [effect for effect in stopped if "attack" in effect.end.on]
    if stopped and override:
        only_lost = len(lost) == len(stopped)
        outcome = "loses this attack" if only_lost else "cannot attack"
        ctx.headline(f"{attacker.name} {outcome}", outcome="cannot attack")
        if only_lost:
            effects.take_off(ctx, attacker, lost[:1], "spent")
        else:
            _explain(ctx, attacker, stopped)
        ctx.offer(attacker, Answer(label="Attack anyway (GM)", call=override, gm_only=True))
        return
    attacker.acted_in = ctx.board.round
    for effect, rule in ctx.conditions(attacker):
        if rule.on_use and weapon and effect.weapon == weapon.name:
            resolver.run(ctx, scope.but(origin=rule.title), rule.on_use)
            # An override covers what stood in the way before, not a break that this use caused.
            if any(e not in stopped for e in hindrances(ctx, attacker, "attack", weapon)):
                ctx.headline(f"{weapon.name} gives way", outcome="cannot attack")
                return
    resolver.run(ctx, scope, [strike])


def _explain(ctx: Context, attacker: Sheet, stopped: list[Effect]) -> None:
    for effect in stopped:
        if effect.private_to not in (None, ctx.private_to):
            ctx.say(attacker, "Held back by a private result: ask the game master")
            continue
        text = effect_text(ctx, attacker, effect)
        ends = "" if effect.end.permanent else f"; ends {effect_end(ctx, attacker, effect)}"
        if effect.side:
            ends += ". /weapon set changes the weapon's hand"
        elif effect.weapon and "mended" not in effect.end.on:
            ends += ". /weapon ready takes up another"
        ctx.say(attacker, text + ends, severity=1)
    offer_mends(ctx, attacker, stopped)


def use_up(ctx: Context, attacker: Sheet, *, shot: bool) -> None:
    """End what waited for this attack. A lost attack that was overridden is still owed."""
    waited = effects.ending_on(attacker, "attack")
    waited += effects.ending_on(attacker, "shot") if shot else []
    effects.take_off(ctx, attacker, [e for e in waited if e.condition != "no-attack"], "spent")


def can_react(ctx: Context, sheet: Sheet, act: Act, weapon: Weapon | None = None) -> bool:
    """For a defence that is allowed once a round."""
    return sheet.reacted_in != ctx.board.round and not hindrances(ctx, sheet, act, weapon)


def evade(ctx: Context, scope: Scope, how: Literal["dodge", "parry"], hit: Stage) -> None:
    """The round's one reaction: a test that, if passed, avoids the hit altogether."""
    defender = ctx.sheet(scope.opponent)
    if defender is None:
        return None
    game = ctx.game(defender)
    if not can_react(ctx, defender, how):
        ctx.say(defender, f"No longer able to {how}")
        return ctx.then(scope, hit)
    scores.need(ctx, defender, game.rests_on(how))
    verdict = game.test(ctx, defender, Test(do="test", stat=how))
    assert verdict
    defender.reacted_in = ctx.board.round
    ctx.say(defender, f"The {how} {'succeeds' if verdict.passed else 'fails'}", verdict.detail)
    if verdict.passed:
        verb = "dodges" if how == "dodge" else "parries"
        return ctx.headline(f"{defender.name} {verb}", outcome="avoided")
    return ctx.then(scope, hit)


def defend(
    ctx: Context, scope: Scope, target: Sheet, defences: Mapping[str, Stage], sensible: list[str]
) -> None:
    """Ask for one of `defences`, or take it as the sheet says. `sensible` is best first."""
    style = target.stats.get("defend", "auto" if target.npc else "ask")
    if len(defences) > 1 and style == "ask" and not ctx.unattended:
        answers = tuple(answer(label, scope, [stage]) for label, stage in defences.items())
        ctx.ask(
            target,
            f"The blow is coming from {ctx.subject(scope).name}.",
            wait=True,
            answers=answers,
        )
        return
    chosen = next((label for label in sensible if style in ("ask", "auto", label.lower())), "")
    ctx.then(scope, defences.get(chosen) or defences["Take it"])
