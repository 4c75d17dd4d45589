"""A mob's orders in words, with those who will do the same thing named together."""

from typing import NamedTuple

from bot.common.text import listed
from bot.engine.fight import (
    ability,
    act_plans,
    mob_moves,
    mob_names,
    mob_orders,
    mob_tasks,
    mobs,
    planning,
)
from bot.engine.fight.act_plans import ActPlan
from bot.engine.fight.mob_intents import Intent
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Sheet
from bot.ui import panel
from bot.ui.reply import Line

_MOST_LINES = 12


class _Wording(NamedTuple):
    """What a member will do, apart from whom they do it to."""

    deed: str
    # Why that is not what they were told, and what else a game master should know of it.
    remarks: tuple[str, ...]
    has_target: bool


def of_mob(ctx: Context, mob: list[Intent], first: Sheet | None = None) -> list[Line]:
    """Return the lines of the panel, beginning with those about the member who is `first`."""
    groups: dict[_Wording, list[Intent]] = {}
    for intent in sorted(mob, key=lambda intent: intent.sheet is not first):
        groups.setdefault(_wording(ctx, intent), []).append(intent)

    lines: list[Line] = []
    for index, (wording, group) in enumerate(groups.items()):
        if len(lines) >= _MOST_LINES:
            rest = sum(map(len, list(groups.values())[index:]))
            lines.append(Line(f"…and {rest} with other orders. Pick one under Who.", "panel"))
            break
        lines += _group_lines(ctx, wording, group)
    return lines


def _group_lines(ctx: Context, wording: _Wording, group: list[Intent]) -> list[Line]:
    attackers_by_target: dict[str, list[Sheet]] = {}
    for intent in group:
        target = ctx.sheet(_target_id(ctx, intent))
        if target and wording.has_target:
            attackers_by_target.setdefault(target.name, []).append(intent.sheet)

    lines = [Line(wording.deed, "panel", lead=mob_names.in_short(intent.sheet for intent in group))]
    lines += [Line(remark, "panel") for remark in wording.remarks]
    if len(attackers_by_target) == 1:
        [target_name] = attackers_by_target
        lines[0].text += f" → {target_name}"
        return lines

    for target_name, attackers in list(attackers_by_target.items())[:_MOST_LINES]:
        lines.append(Line(f"{mob_names.in_short(attackers)} → {target_name}", "panel"))
    if len(attackers_by_target) > _MOST_LINES:
        lines.append(Line(f"…and {len(attackers_by_target) - _MOST_LINES} more targets", "panel"))
    return lines


def _target_id(ctx: Context, intent: Intent) -> int | None:
    if isinstance(intent.task, ActPlan) and mobs.has_task_due(ctx, intent):
        return intent.task.target
    return intent.plan.target


def _wording(ctx: Context, intent: Intent) -> _Wording:
    sheet = intent.sheet
    orders = mob_orders.of(sheet)
    title = mob_tasks.title(ctx, sheet, orders)
    is_kept_up = mob_tasks.is_kept_up(ctx, sheet, orders)
    task = f"{title} each turn" if is_kept_up else title
    task = mob_tasks.in_words(ctx, sheet, orders, task)
    is_due = mobs.has_task_due(ctx, intent)
    if is_due and not mob_tasks.leaves_time_to_attack(ctx, intent.sheet, orders, intent.plan):
        act = ctx.rules(sheet).acts.get(orders.act or "")
        return _Wording(task, (), has_target=bool(act and act_plans.involves_target(act)))

    move = mob_moves.at_any_time(ctx, intent)
    deed = _attack_in_words(ctx, intent, move)
    target = ctx.sheet(intent.plan.target)
    if target and not ability.can_act(ctx, sheet):
        attack = f"{panel.plan_in_words(ctx, sheet, intent.plan)} → {target.name}"
        return _Wording(deed, (f"When they can: {task or attack}",), has_target=False)

    remarks = list(intent.departures) if move else []
    if move == "attack":
        remarks += planning.cautions(ctx, sheet, intent.plan)
    if intent.excuse:
        remarks.insert(0, intent.excuse)
    elif is_due:
        deed = f"{task}, then {deed}"
    elif title:
        remarks.append(f"From their next turn: {task}")
    if once := _for_one_attack(ctx, intent):
        remarks.append(f"For one attack only: {listed(once)}")
    return _Wording(deed, tuple(remarks), has_target=move is not None)


def _attack_in_words(ctx: Context, intent: Intent, move: mob_moves.Move | None) -> str:
    if move is None:
        return f"No attack ({mob_moves.why_no_attack(ctx, intent)})"
    attack = panel.plan_in_words(ctx, intent.sheet, intent.plan)
    if move == "reload":
        return f"Reload before {attack}"
    remedy = mob_tasks.remedy_for(ctx, intent.sheet, intent.plan) if move == "mend" else None
    return f"{remedy.mend.label} before {attack}" if remedy else attack


def _for_one_attack(ctx: Context, intent: Intent) -> list[str]:
    known = ctx.rules(intent.sheet).situations
    return [
        known[key].named(rating)
        for key, rating in intent.plan.situations.items()
        if key in known and known[key].once
    ]
