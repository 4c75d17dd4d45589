"""The buttons of a mob's turn panel. They are given `plan` and `made`, as in `turns.py`."""

from discord.ext import commands

from bot.cogs.declare import button
from bot.cogs.turns import in_place, unpack_own_plan
from bot.engine.fight import mobs, order, planning
from bot.engine.resolving import rights
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui import mob_panel, plans, repeats
from bot.ui.reply import Reply


def _must_command_mobs(ctx: Context) -> None:
    rights.must_be_gm(ctx, "give a mob its orders")


def _give_order(ctx: Context, members: list[Sheet], chosen: Plan) -> None:
    """Give members of a mob the weapon that was picked from a menu, or else the target."""
    for member in members:
        if chosen.weapon:
            member.plan = member.plan.but(weapon=chosen.weapon)
        else:
            mobs.give_target(ctx, member, chosen.target)


def _have_orders_changed(ctx: Context, shown_mark: str | None) -> bool:
    """Say whether the mob's orders differ from those a button was drawn with, if it names them."""
    return shown_mark is not None and shown_mark != plans.mark_of_orders(mobs.plans(ctx))


class MobTurns(commands.Cog, name="Mobs"):
    @button("turn swarm")
    def swarm(
        self, ctx: Context, plan: str, made: str | None = None, orders: str | None = None
    ) -> Reply | None:
        """Have the whole mob attack. `orders` is a mark of the orders that the panel showed."""
        _must_command_mobs(ctx)
        attacks_so_far = planning.attacks_made(ctx, *order.all_acting(ctx))
        is_repeat = repeats.is_repeat(made, attacks_so_far)
        if is_repeat or _have_orders_changed(ctx, orders):
            redrawn, has_move = mob_panel.of_mob(ctx)
            if has_move:
                return repeats.confirm_mob_orders(ctx, redrawn, repeat=is_repeat)
        mobs.take_turn(ctx)
        return None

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
        _give_order(ctx, [member], chosen)
        return in_place(*mob_panel.of_mob(ctx, member))

    @button("turn deal-all")
    def deal_all(self, ctx: Context, plan: str) -> Reply:
        """Give the whole mob a weapon or a target."""
        _must_command_mobs(ctx)
        _, chosen = plans.unpacked(ctx, plan)
        members = [member for member in mobs.members(ctx) if member.id != chosen.target]
        _give_order(ctx, members, chosen)
        return in_place(*mob_panel.of_mob(ctx))
