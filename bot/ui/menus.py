"""The turn panel's menus. Each choice is the whole plan, with one thing changed."""

from collections.abc import Iterable
from itertools import islice

from bot.engine.fight import ability, planning
from bot.engine.fight.exchange import Exchange
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui import plans, status
from bot.ui.reply import Choice, Menu

_MOST = 25
_FRIEND = "your side"


def button_id(ctx: Context, verb: str, sheet: Sheet, plan: Plan) -> str:
    return f"turn:{verb}:{ctx.board.turn}:{plans.packed(sheet, plan)}"


def _bears(x: Exchange, key: str, rating: int) -> bool:
    tried = x.but(x.attack.but(situations=x.attack.situations | {key: rating}))
    own = [held for held in tried.held if held.key == key]
    return (not own or any(map(tried.could_hold, own))) and not tried.refusal()


class _Menus:
    def __init__(self, ctx: Context, sheet: Sheet, plan: Plan, verb: str = "choose") -> None:
        self.ctx, self.sheet, self.plan, self.verb = ctx, sheet, plan, verb
        self.rules = ctx.rules(sheet)

    def _choice(self, label: str, about: str, **changes: object) -> Choice:
        plan = self.plan.but(**changes)
        id_ = button_id(self.ctx, self.verb, self.sheet, plan)
        return Choice(label, id_, about=about, chosen=plan == self.plan)

    def targets(self) -> Iterable[Choice]:
        ctx, sheet = self.ctx, self.sheet
        found, chosen = (
            list(islice(planning.targets(ctx, sheet), _MOST)),
            ctx.sheet(self.plan.target),
        )
        if chosen and all(each is not chosen for each in found):
            found.insert(0, chosen)
        for other in found:
            seen = other.seen_by(None)
            states = [status.health(ctx, seen), *status.conditions(ctx, seen)]
            about = ", ".join(states + [_FRIEND] * (other.npc == sheet.npc))
            yield self._choice(other.name, about, target=other.id)

    def weapons(self) -> Iterable[Choice]:
        ctx, seen = self.ctx, self.sheet.seen_by(None)
        for weapon in planning.weapons(ctx, self.sheet):
            usable = not ability.hindrances(ctx, seen, "attack", weapon)
            if usable or planning.can_reload(ctx, self.sheet, weapon.name):
                counted = weapon.ammo is not None and not seen.npc
                yield self._choice(
                    weapon.name, f"{weapon.ammo} loaded" * counted, weapon=weapon.name
                )

    def actions(self) -> Iterable[Choice]:
        for key in planning.actions(self.ctx, self.sheet, self.plan):
            action = self.rules.actions[key]
            choice = self._choice(action.title, action.means, action=key)
            choice.chosen = key == (self.plan.action or "standard")
            yield choice

    def situations(self) -> Iterable[Choice]:
        """Picking one again takes it off."""
        plan, x = self.plan, planning.exchange(self.ctx, self.sheet, self.plan)
        for key, band in self.rules.ranges.items() if x.shooting else ():
            on = plan.range == key
            yield self._choice("✓ " * on + band.title, band.means, range=None if on else key)
        for key, each in self.rules.situations.items():
            # One that takes any number, or that an act gives, is not on offer.
            usual = each.offered or ([each.rating or 0] if each.rating or not each.rated else [])
            ratings = [] if key in self.rules.acts else [n for n in usual if _bears(x, key, n)]
            rest = {other: n for other, n in plan.situations.items() if other != key}
            if key in plan.situations:
                yield self._choice(
                    f"✓ {each.named(plan.situations[key])}", each.means, situations=rest
                )
            for n in (n for n in ratings if n != plan.situations.get(key)):
                yield self._choice(each.named(n), each.means, situations=rest | {key: n})


def _menus(made: dict[str, Iterable[Choice]]) -> list[Menu]:
    menus = (Menu(label, list(islice(choices, _MOST))) for label, choices in made.items())
    return [menu for menu in menus if any(not choice.chosen for choice in menu.choices)]


def of_one(ctx: Context, sheet: Sheet, plan: Plan) -> list[Menu]:
    own = _Menus(ctx, sheet, plan)
    parts = own.targets(), own.weapons(), own.actions(), own.situations()
    return _menus(dict(zip(("Target", "Weapon", "Action", "Situation"), parts, strict=True)))


def of_mob(ctx: Context, mob: list[tuple[Sheet, Plan]], picked: Sheet | None) -> list[Menu]:
    """A choice is dealt to the one who is picked, or else to them all."""
    sheet, plan = next((each for each in mob if each[0] is picked), mob[0])
    who = [Choice("Orders for them all", button_id(ctx, "mob", sheet, Plan()), chosen=not picked)]
    who += [
        Choice(f"Orders for {s.name}", button_id(ctx, "pick", s, Plan()), chosen=s is picked)
        for s, _ in mob
    ]
    own = _Menus(ctx, sheet, plan, "deal" if picked else "deal-all")
    # Each choice carries only what it changes.
    foes = (each for each in own.targets() if not each.about.endswith(_FRIEND))
    targets, weapons = list(islice(foes, _MOST)), list(own.weapons())
    for choice in (*targets, *weapons):
        _, meant = plans.unpacked(ctx, choice.id.rpartition(":")[2])
        only = Plan(weapon=meant.weapon) if choice in weapons else Plan(target=meant.target)
        choice.id, choice.chosen = button_id(ctx, own.verb, sheet, only), False
    return _menus({"Who": who, "Target": targets, "Weapon": weapons if weapons[1:] else []})
