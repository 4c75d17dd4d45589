"""The buttons of a mob's turn panel. They are given `plan` and `made`, as in `turns.py`."""

from discord.ext import commands

from bot.cogs.declare import button
from bot.cogs.turns import in_place, unpack_own_plan
from bot.common.errors import Closed, Refusal
from bot.engine.fight import mob_commanding, mob_orders, mobs, order
from bot.engine.fight.act_plans import ActPlan
from bot.engine.resolving import rights
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Range, Sheet
from bot.ui import mob_panel, plans, repeats, ticking, typed_choices
from bot.ui.mob_choices import TO_ONE
from bot.ui.reply import Reply


def _must_command_mobs(ctx: Context) -> None:
    rights.must_be_gm(ctx, "give a mob its orders")


def _deal(ctx: Context, members: list[Sheet], chosen: Plan) -> None:
    """Give members of a mob the weapon that was picked from a menu, or else the target."""
    for member in members:
        if chosen.weapon:
            mob_commanding.pick_weapon(ctx, member, chosen.weapon)
        else:
            mob_orders.give_target(ctx, member, chosen.target)


def _give_order(ctx: Context, members: list[Sheet], part: str, chosen: Plan) -> None:
    """Give members of a mob that part of a plan which was picked or typed."""
    if part in ("range", "distance"):
        range_ = Range(band=chosen.range, distance=chosen.distance)
        mob_commanding.set_range(ctx, members, range_, thrown=chosen.weapon)
        return
    for member in members:
        if isinstance(chosen, ActPlan):
            _order_act(member, part, chosen)
        elif part == "action":
            mob_commanding.pick_action(ctx, member, chosen)
        elif part == "modifier":
            mob_orders.change(member, modifier=chosen.modifier or None)
        else:
            mob_orders.change(member, situations=chosen.situations)


def _order_act(member: Sheet, part: str, chosen: ActPlan) -> None:
    """Tell a member to do an act, or make its test easier or harder."""
    orders = mob_orders.of(member)
    if (orders.act, orders.rating) != (chosen.act, chosen.rating):
        mob_orders.give_act(member, chosen.act, chosen.rating)
    if part == "modifier":
        mob_orders.change(member, act_modifier=chosen.modifier)
    elif part != "act":
        mob_orders.change(member, act_situations=chosen.situations)


def _condition_with_digest(ctx: Context, sheet: Sheet, digest: str) -> str:
    for condition in ctx.rules(sheet).conditions:
        if plans.digest(condition) == digest:
            return condition
    raise Closed("That choice is no longer there. /turn gives a new panel.")


def _have_orders_changed(ctx: Context, shown_mark: str | None) -> bool:
    """Say whether the mob's orders differ from those a button was drawn with, if it names them."""
    return shown_mark is not None and shown_mark != mob_panel.mark_of_orders(ctx, mobs.intents(ctx))


class MobTurns(commands.Cog, name="Mobs"):
    @button("turn swarm")
    def swarm(
        self, ctx: Context, plan: str, made: str | None = None, orders: str | None = None
    ) -> Reply | None:
        """Have the whole mob follow its orders. `orders` is a mark of those that the panel showed."""
        _must_command_mobs(ctx)
        is_repeat = repeats.is_repeat(made, mob_panel.moves_made(ctx, order.all_acting(ctx)))
        if is_repeat or _have_orders_changed(ctx, orders):
            redrawn, has_move = mob_panel.of_mob(ctx)
            if has_move:
                return repeats.confirm_mob_orders(ctx, redrawn, repeat=is_repeat)
        mobs.take_turn(ctx)
        return None

    @button("turn obey")
    def obey(self, ctx: Context, plan: str) -> None:
        """Have one member do the act in their orders, while the others wait."""
        member, _ = unpack_own_plan(ctx, plan)
        mobs.do_task_alone(ctx, member)

    @button("turn remedy")
    def remedy(self, ctx: Context, what: str) -> None:
        """Have all who need it take one mend now. `what` is a digest of the mend's label."""
        _must_command_mobs(ctx)
        for label, needs in mobs.remedies_by_label(ctx).items():
            if plans.digest(label) == what:
                mobs.take_remedies(ctx, needs)
                return
        raise Refusal("None of them needs that now, or has the time. /turn gives a new panel.")

    @button("turn order")
    def give_order(
        self, ctx: Context, plan: str, part: str, whom: str, what: str = "", value: str = ""
    ) -> Reply:
        """Change one part of the orders. `value` is what was typed or ticked, and `what` names a mend."""
        _must_command_mobs(ctx)
        sheet, chosen = plans.unpacked(ctx, plan)
        picked = sheet if whom == TO_ONE else None
        members = [picked] if picked else mobs.members(ctx)
        if not members:
            raise Refusal("None of the mob is left to take orders. Next ends their turn.")
        page = ""
        if part == "tick":
            chosen, page = ticking.read(ctx, sheet, chosen, value)
        elif part == "modifier":
            chosen = typed_choices.with_modifier(ctx, sheet, chosen, value)
        elif part == "distance":
            chosen = typed_choices.with_distance(ctx, sheet, chosen, value)

        if part == "mend":
            mob_commanding.order_mend(ctx, members, _condition_with_digest(ctx, sheet, what))
        else:
            _give_order(ctx, members, part, chosen)
        return in_place(*mob_panel.of_mob(ctx, picked, page))

    @button("turn mob", reads=True)
    def mob(self, ctx: Context, plan: str) -> Reply:
        """Show the panel of the mob whose turn it is."""
        _must_command_mobs(ctx)
        return in_place(*mob_panel.of_mob(ctx))

    @button("turn pick", reads=True)
    def pick(self, ctx: Context, plan: str) -> Reply:
        """Pick out one member of the mob, to be given an order of their own."""
        member, _ = unpack_own_plan(ctx, plan)
        return in_place(*mob_panel.of_mob(ctx, member))

    @button("turn more-all", reads=True)
    def more_for_all(self, ctx: Context, plan: str, page: str) -> Reply:
        """Redraw the mob's panel, with another page of one of its menus."""
        _must_command_mobs(ctx)
        return in_place(*mob_panel.of_mob(ctx, None, page))

    @button("turn more-one", reads=True)
    def more_for_one(self, ctx: Context, plan: str, page: str) -> Reply:
        """Do the same, while one member of the mob is picked out."""
        member, _ = unpack_own_plan(ctx, plan)
        return in_place(*mob_panel.of_mob(ctx, member, page))

    @button("turn deal")
    def deal(self, ctx: Context, plan: str) -> Reply:
        """Give one member of the mob a weapon or a target."""
        member, chosen = unpack_own_plan(ctx, plan)
        _deal(ctx, [member], chosen)
        return in_place(*mob_panel.of_mob(ctx, member))

    @button("turn deal-all")
    def deal_all(self, ctx: Context, plan: str) -> Reply:
        """Give the whole mob a weapon or a target."""
        _must_command_mobs(ctx)
        _, chosen = plans.unpacked(ctx, plan)
        members = [member for member in mobs.members(ctx) if member.id != chosen.target]
        _deal(ctx, members, chosen)
        return in_place(*mob_panel.of_mob(ctx))
