"""The commands and buttons for playing without typing: the turn panel and the recap.

A panel's button is given `plan`, which packs a character and their choices into text. Some are also
given `made`, the count of such moves when the button was drawn, by which a double tap is noticed.
"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.declare import button, handled
from bot.cogs.options import AnyCharacter, Character, Private
from bot.common.errors import Refusal
from bot.engine.fight import (
    ability,
    act_plans,
    acts,
    mobs,
    order,
    plan_advice,
    plan_attacks,
    planning,
    roster,
    seats,
)
from bot.engine.fight.act_plans import ActPlan
from bot.engine.resolving import rights
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui import (
    act_buttons,
    asking,
    mob_alike,
    next_move,
    panel,
    plans,
    repeats,
    status,
    ticking,
    turn_panel,
    typed_choices,
)
from bot.ui import recap as recaps
from bot.ui.narrate import narrate
from bot.ui.reply import Reply


def unpack_own_plan(ctx: Context, packed: str) -> tuple[Sheet, Plan]:
    """Return a button's character and plan, if the caller controls them and they are alive."""
    sheet, plan = plans.unpacked(ctx, packed)
    rights.must_control(ctx, sheet)
    return roster.must_be_alive(ctx, sheet), plan


def in_place(reply: Reply, first_button_leads: bool) -> Reply:
    """Make a panel take the place of the one that was pressed."""
    reply.edits = True
    if first_button_leads and reply.buttons:
        reply.buttons[0].style = "main"
    return reply


def _whose_panel(ctx: Context, character: str | None) -> Sheet:
    """Return the character named, or else the caller's whose turn it is, or else their usual one."""
    acting = None if character else order.acting(ctx)
    if acting and rights.controls(ctx, acting):
        return acting
    group = roster.controlled(ctx, character)
    return next((sheet for sheet in group if sheet in order.all_acting(ctx)), group[0])


def whole_panel(ctx: Context, sheet: Sheet) -> Reply:
    """Show how a character stands, with buttons for all that they can do."""
    acting = order.all_acting(ctx)
    is_mobs_turn = len(acting) > 1 and sheet in acting
    if not is_mobs_turn:
        ability.offer_mends(ctx, sheet)
    reply = narrate(ctx)
    reply.title = sheet.name
    if is_mobs_turn:
        reply.lines = mob_alike.briefings(ctx, mobs.members(ctx))
    else:
        reply.lines = status.briefing(ctx, sheet)
    if sheet in acting:
        reply.title = seats.name_of_turn(ctx)
        next_move.add(ctx, reply, whole=True)
    else:
        _add_moves_out_of_turn(ctx, reply, sheet)
    reply.guided = True
    return reply


def _add_moves_out_of_turn(ctx: Context, reply: Reply, sheet: Sheet) -> None:
    moves = in_place(*turn_panel.of_turn(ctx, sheet))
    reply.lines += moves.lines
    reply.menus = moves.menus
    reply.panel_title = moves.panel_title
    # A character with no menus cannot attack yet, so the buttons that mend them come first.
    if moves.menus:
        reply.buttons = moves.buttons + reply.buttons
    else:
        reply.buttons = reply.buttons + moves.buttons
    asking.add_open_questions(ctx, reply)


def _redrawn_panel(ctx: Context, sheet: Sheet, plan: Plan, page: str = "") -> Reply:
    target = ctx.sheet(plan.target)
    if target and ctx.is_dead(target):
        is_for_ally = act_plans.is_for_ally(ctx, sheet, plan)
        plan = planning.retargeted(
            plan, None if is_for_ally else plan_advice.intended(ctx, sheet).target
        )
    if not isinstance(plan, ActPlan):
        plan = plan_advice.with_open_action(ctx, sheet, plan)
    return in_place(*panel.of_one(ctx, sheet, plan, page))


def _act_on_plan(ctx: Context, sheet: Sheet, plan: Plan, act: str, target: Sheet | None) -> None:
    """Do something other than attack, with the plan's weapon, and keep the plan for next time."""
    weapon = plan.weapon if sheet.weapon(plan.weapon) else None
    title = acts.act(ctx, sheet, act, target, weapon)
    plan_attacks.remember(ctx, sheet, plan)
    ctx.headline(f"{sheet.name}: {title}")


class Turns(commands.Cog, name="By buttons"):
    recap = app_commands.Group(name="recap", description="What the campaign remembers")

    @app_commands.command(name="turn", description="Buttons for what a character can do now")
    @handled(reads=True)
    def turn(self, ctx: Context, character: Character = None, private: Private = None) -> Reply:
        sheet = roster.must_be_alive(ctx, _whose_panel(ctx, character))
        return whole_panel(ctx, sheet)

    @button("turn show", reads=True)
    def show_panel(self, ctx: Context, plan: str) -> Reply:
        sheet, _ = unpack_own_plan(ctx, plan)
        return whole_panel(ctx, sheet)

    @button("turn choose", reads=True)
    def choose(self, ctx: Context, plan: str) -> Reply:
        """Redraw one character's panel after a choice from one of its menus."""
        return _redrawn_panel(ctx, *unpack_own_plan(ctx, plan))

    @button("turn more", reads=True)
    def more(self, ctx: Context, plan: str, page: str) -> Reply:
        """Redraw one character's panel, with another page of one of its menus."""
        return _redrawn_panel(ctx, *unpack_own_plan(ctx, plan), page)

    @button("turn tick", reads=True)
    def tick(self, ctx: Context, plan: str, value: str = "") -> Reply:
        """Redraw one character's panel, with the situations that were ticked in its menu."""
        sheet, chosen = unpack_own_plan(ctx, plan)
        ticked = ticking.read(ctx, sheet, chosen, value)
        return _redrawn_panel(ctx, sheet, ticked.plan, ticked.page)

    @button("turn modifier", reads=True)
    def modifier(self, ctx: Context, plan: str, value: str = "") -> Reply:
        sheet, chosen = unpack_own_plan(ctx, plan)
        return _redrawn_panel(ctx, sheet, typed_choices.with_modifier(ctx, sheet, chosen, value))

    @button("turn distance", reads=True)
    def distance(self, ctx: Context, plan: str, value: str = "") -> Reply:
        sheet, chosen = unpack_own_plan(ctx, plan)
        return _redrawn_panel(ctx, sheet, typed_choices.with_distance(ctx, sheet, chosen, value))

    @button("turn attack")
    def attack(
        self, ctx: Context, plan: str, override: bool = False, made: str | None = None
    ) -> Reply | None:
        if override:
            rights.must_be_gm(ctx, "override what stops an attack")
        sheet, chosen = unpack_own_plan(ctx, plan)
        target = ctx.sheet(chosen.target)
        if target:
            roster.must_be_alive(ctx, target)

        attacks_so_far = planning.attacks_made(ctx, sheet)
        may_be_double_tap = repeats.is_repeat(made, attacks_so_far)
        if target and may_be_double_tap and not planning.obstacle(ctx, sheet, chosen):
            again = plans.button_id(ctx, "attack", sheet, chosen, attacks_so_far)
            return repeats.once_more(
                ctx, f"{sheet.name} has attacked", f"Attack {target.name} again", again
            )

        anyway = None if override else ctx.call.but(options={"plan": plan, "override": True})
        plan_attacks.carry_out(ctx, sheet, chosen, anyway)
        return None

    @button("turn aim")
    def aim(self, ctx: Context, plan: str, made: str | None = None) -> Reply | None:
        sheet, chosen = unpack_own_plan(ctx, plan)
        aims_so_far = sheet.tally("aims", ctx.board.round)
        if repeats.is_repeat(made, aims_so_far):
            again = plans.button_id(ctx, "aim", sheet, chosen, aims_so_far)
            return repeats.once_more(ctx, f"{sheet.name} has aimed", "Aim again", again)
        _act_on_plan(ctx, sheet, chosen, "aim", ctx.sheet(chosen.target))
        sheet.count("aims", ctx.board.round)
        return None

    @button("turn act")
    def act(self, ctx: Context, plan: str, made: str) -> Reply | None:
        sheet, chosen = unpack_own_plan(ctx, plan)
        assert isinstance(chosen, ActPlan)
        target = ctx.sheet(chosen.target)
        if target and act_plans.involves_target(ctx.rules(sheet).acts[chosen.act]):
            roster.must_be_alive(ctx, target)

        may_be_double_tap = repeats.is_repeat(made, act_plans.acts_taken(ctx, sheet))
        if may_be_double_tap and not act_plans.obstacle(ctx, sheet, chosen):
            again = act_buttons.button(ctx, sheet, chosen)
            return repeats.once_more(ctx, f"{sheet.name} has acted", again.label, again.id)
        act_plans.carry_out(ctx, sheet, chosen)
        return None

    @button("turn reload")
    def reload(self, ctx: Context, plan: str) -> None:
        sheet, chosen = unpack_own_plan(ctx, plan)
        _act_on_plan(ctx, sheet, chosen, "reload", target=None)

    @recap.command(name="show", description="Who fell in the last fight, and who has yet to heal")
    @handled(reads=True)
    def show(self, ctx: Context, private: Private = None) -> Reply:
        if ctx.board.tale is None:
            raise Refusal("There has been no fight here yet. /combat start begins one.")
        title = "The fight so far" if ctx.board.fight else "The last fight"
        return Reply(title, recaps.lines(ctx, ctx.board.tale), buttons=recaps.treatments(ctx))

    @recap.command(name="scars", description="Lasting injuries, with who dealt them and when")
    @handled(reads=True)
    def scars(self, ctx: Context, character: AnyCharacter = None, private: Private = None) -> Reply:
        return recaps.scars(ctx, roster.anyone(ctx, character))
