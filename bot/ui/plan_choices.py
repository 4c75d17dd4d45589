"""The choices of the turn panel's menus. Each is the whole plan, with one thing changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.engine.fight import ability, act_plans, planning, supplies
from bot.engine.fight.act_plans import ActPlan
from bot.engine.fight.exchange import Exchange
from bot.engine.resolving import harm
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet, Weapon
from bot.engine.tables.features import Feature
from bot.engine.tables.model import Side
from bot.ui import status
from bot.ui.plans import button_id
from bot.ui.reply import MenuChoice


class PlanChoices:
    """Makes the choices of each menu. They are yielded, so that those past its page cost nothing."""

    def __init__(
        self,
        ctx: Context,
        sheet: Sheet,
        plan: Plan,
        *,
        verb: str,
        base: Plan,
        in_force: Sequence[Plan],
    ) -> None:
        self.ctx = ctx
        self.sheet = sheet
        self.rules = ctx.rules(sheet)
        # The plan that is chosen now.
        self.plan = plan
        # Picking a choice runs `turn VERB`, with the base plan and that choice's changes.
        self.verb = verb
        self.base = base
        # A choice that comes to one of these is marked as chosen.
        self.in_force = in_force

    def choice(self, label: str, about: str, **changes: object) -> MenuChoice:
        changed = self.base.but(**changes)
        id_ = button_id(self.ctx, self.verb, self.sheet, changed)
        return MenuChoice(label, id_, about=about, chosen=changed in self.in_force)

    def target(self, target: Sheet) -> MenuChoice:
        public = target.seen_by(None)
        states = [status.health(self.ctx, public), *status.conditions(self.ctx, public)]
        if target.side == self.sheet.side:
            states.append("your side")
        return self.choice(target.name, ", ".join(states), target=target.id)

    def weapons(self) -> Iterator[MenuChoice]:
        """Yield each weapon that can be used, or could be once it is reloaded."""
        ctx = self.ctx
        public = self.sheet.seen_by(None)
        for weapon in planning.weapons(ctx, self.sheet):
            hindrances = ability.hindrances(ctx, public, "attack", weapon)
            is_usable = all(map(ability.is_lost_attack, hindrances))
            if not is_usable and not planning.can_reload(ctx, self.sheet, weapon.name):
                continue
            about = "" if public.npc else _what_is_left(ctx, public, weapon)
            if weapon.name == self.plan.weapon:
                yield self.choice(weapon.name, about, weapon=weapon.name)
            else:
                # The plan's range was chosen for another weapon.
                yield self.choice(weapon.name, about, weapon=weapon.name, range=None, distance=None)

    def actions(self) -> Iterator[MenuChoice]:
        """Yield each open action. Once chosen, one that picks a location comes once for each."""
        attack = act_plans.as_attack(self.ctx, self.sheet, self.plan)
        planned_action = None if isinstance(self.plan, ActPlan) else attack.action or "standard"
        for plan in planning.actions(self.ctx, self.sheet, attack):
            action = self.rules.actions[plan.action or "standard"]
            is_chosen = plan.action == planned_action
            planned_place = (plan.location, plan.side)
            places: Iterable[tuple[str | None, Side | None]] = [planned_place]
            if is_chosen and action.located:
                places = dict.fromkeys(self.ctx.game(self.sheet).body.names.values())
            for part, side in places:
                label = action.title
                if action.located:
                    label += f": {harm.place(part, side)}"
                id_ = self._id_to_choose(plan.but(location=part, side=side))
                chosen = is_chosen and (part, side) == planned_place
                yield MenuChoice(label, id_, about=action.means, chosen=chosen)

    def acts(self) -> Iterator[MenuChoice]:
        """Yield each act that can be done. Picking one only brings its button."""
        for plan in act_plans.open_acts(self.ctx, self.sheet, self.plan):
            act = self.rules.acts[plan.act]
            id_ = self._id_to_choose(plan)
            yield MenuChoice(act.named(plan.rating), id_, about=act.means, chosen=plan == self.plan)

    def _id_to_choose(self, plan: Plan) -> str:
        return button_id(self.ctx, "choose", self.sheet, plan)

    def _test_situations(self, plan: ActPlan) -> Iterator[MenuChoice]:
        """Yield the situations of an act's test, if it has one."""
        if not self.rules.acts[plan.act].check:
            return
        known = self.rules.test_situations
        yield from self._ticked_situations(known)
        for key, situation in known.items():
            for rating, with_it in self._ways_to_add(key, situation):
                if not act_plans.obstacle(self.ctx, self.sheet, plan.but(situations=with_it)):
                    yield self.choice(situation.named(rating), situation.means, situations=with_it)

    def situations(self) -> Iterator[MenuChoice]:
        """Yield the ranges and situations. One that applies has a tick, and picking it takes it off."""
        if isinstance(self.plan, ActPlan):
            yield from self._test_situations(self.plan)
            return
        exchange = planning.exchange(self.ctx, self.sheet, self.plan)
        if exchange.attack.distance is not None:
            label = f"✓ Range {self.plan.distance} {exchange.game.unit}"
            yield self.choice(label, "", distance=None)
        yield from self._ticked_situations(self.rules.situations)
        if exchange.shooting:
            yield from self._range_bands()
        yield from self._named_situations(exchange)

    def _range_bands(self) -> Iterator[MenuChoice]:
        for key, band in self.rules.ranges.items():
            if key == self.plan.range:
                yield self.choice(f"✓ {band.title}", band.means, range=None, distance=None)
            else:
                yield self.choice(band.title, band.means, range=key, distance=None)

    def _ticked_situations(self, known: Mapping[str, Feature]) -> Iterator[MenuChoice]:
        ticked = self.plan.situations
        for key, rating in ticked.items():
            if situation := known.get(key):
                label = f"✓ {situation.named(rating)}"
                yield self.choice(label, situation.means, situations=_without(ticked, key))

    def _named_situations(self, exchange: Exchange) -> Iterator[MenuChoice]:
        # A situation that an act or a condition gives is not on offer.
        given = {*self.rules.acts, *(rule.counts_as for rule in self.rules.conditions.values())}
        for key, situation in self.rules.situations.items():
            if key in given:
                continue
            for rating, with_it in self._ways_to_add(key, situation):
                if _could_apply(exchange, key, rating):
                    yield self.choice(situation.named(rating), situation.means, situations=with_it)

    def _ways_to_add(self, key: str, situation: Feature) -> Iterator[tuple[int, dict[str, int]]]:
        """Yield each rating that is on offer, and the plan's situations with that one added."""
        # A menu cannot ask for a number.
        if situation.rated and not situation.offered:
            return
        ticked = self.plan.situations
        for rating in situation.offered or [0]:
            with_it = _without(ticked, key) | {key: rating}
            if rating != ticked.get(key) and planning.fits_a_button(with_it):
                yield rating, with_it


def _what_is_left(ctx: Context, sheet: Sheet, weapon: Weapon) -> str:
    parts = supplies.in_words(ctx.game(sheet), weapon)
    if weapon.ammo is not None:
        parts.insert(0, f"{weapon.ammo} loaded")
    return ", ".join(parts)


def _without(situations: dict[str, int], key: str) -> dict[str, int]:
    return {other: rating for other, rating in situations.items() if other != key}


def _could_apply(exchange: Exchange, key: str, rating: int) -> bool:
    """Say whether a situation could bear on this attack, and would not make it illegal."""
    attack = exchange.attack
    trial = exchange.but(attack.but(situations=attack.situations | {key: rating}))
    features = [held for held in trial.held if held.key == key]
    if features and not any(map(trial.could_hold, features)):
        return False
    return not trial.refusal()
