"""The choices of a mob's menus. Each carries only what it changes, as every member has their own plan."""

from collections.abc import Iterator, Sequence

from bot.engine.fight import mob_tasks, planning
from bot.engine.fight.act_plans import ActPlan
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui import plans
from bot.ui.plan_choices import PlanChoices, PlanPart
from bot.ui.reply import MenuChoice

# An order's id ends with one of these, for whom it is given to.
TO_ALL = "all"
TO_ONE = "one"


class OrderChoices(PlanChoices):
    """Makes the choices that are open to one member, as orders for them alone or for their whole mob."""

    def __init__(
        self, ctx: Context, sheet: Sheet, plan: Plan, whom: str, in_force: Sequence[Plan] = ()
    ) -> None:
        verb = "deal" if whom == TO_ONE else "deal-all"
        base = ActPlan(act=plan.act, rating=plan.rating) if isinstance(plan, ActPlan) else Plan()
        super().__init__(ctx, sheet, plan, verb=verb, base=base, in_force=in_force)
        self.whom = whom

    def id_for(self, plan: Plan, part: PlanPart) -> str:
        if part in ("target", "weapon"):
            return super().id_for(plan, part)
        if isinstance(plan, ActPlan) and part == "act":
            plan = ActPlan(act=plan.act, rating=plan.rating)
        elif part == "action":
            plan = Plan(action=plan.action, location=plan.location, side=plan.side)
        elif part in ("range", "distance"):
            # Only those with this weapon throw it, if it is one to be thrown.
            plan = plan.but(weapon=self.plan.weapon)
        return plans.button_id(self.ctx, f"{part}-order", self.sheet, plan, self.whom)

    def aim(self) -> Iterator[MenuChoice]:
        """Yield Aim, which one fighter has a button for."""
        if planning.may_act(self.ctx, self.sheet, "aim", self.plan):
            yield self._act_choice("aim")

    def reload(self) -> Iterator[MenuChoice]:
        if planning.can_reload(self.ctx, self.sheet, self.plan.weapon):
            yield self._act_choice("reload")

    def _act_choice(self, key: str) -> MenuChoice:
        act = self.rules.acts[key]
        return MenuChoice(act.title, self.id_for(ActPlan(act=key), "act"), about=act.means)

    def mends(self) -> Iterator[MenuChoice]:
        """Yield each way to end one of the member's conditions, such as standing up."""
        for effect, mend in mob_tasks.remedies(self.ctx, self.sheet):
            condition = plans.digest(effect.condition)
            id_ = plans.button_id(self.ctx, "mend-order", self.sheet, Plan(), self.whom, condition)
            yield MenuChoice(mend.label, id_)
