"""Where the data of acts and mends meets the code: what they do, and what they may ask."""

from bot.interface import Context, Exchange, Mend, Refusal, Sheet, Value
from bot.rulesets.dh2 import free_attacks, in_melee, movement, unarmed

# The names that `about` answers.
ASKED_ABOUT = ("half-move", "stature", "fighting", "armed", "weaponless")
_DONE_TO_SOMEONE = ("bruise", "channel")
# The talents that make a mend quicker: the condition that it ends, its time, and that in words.
_QUICKER_MENDS = {
    "jammed": ("technical-knock", "half", "a half action, with Technical Knock, and the clip"),
    "prone": ("leap-up", "free", "a free action, with Leap Up"),
}


def check(exchange: Exchange) -> None:
    """Refuse an act that has nobody to land on, or whose target nothing can touch."""
    act = exchange.rules.acts[exchange.attack.action]
    target = exchange.target
    if target is None and act.does in _DONE_TO_SOMEONE:
        raise Refusal(f"{act.title} is against someone. Name them with target:.")
    if target and exchange.value("touches") and exchange.value("untouched"):
        raise Refusal(
            f"{exchange.attacker.name} cannot touch {target.name}{exchange.why('untouched')}. "
            "Pick another action or target."
        )


def do(exchange: Exchange, what: str | None) -> None:
    """Carry out an act's `does`."""
    if what in ("move", "leave"):
        movement.tell_distance(exchange)
    if what == "leave":
        free_attacks.on_leaving(exchange)
    elif exchange.attack.action == "run":
        free_attacks.on_running(exchange)
    elif exchange.attack.action == "move":
        in_melee.mention_if_still_engaged(exchange)
    if what == "bruise" and exchange.value("bruises"):
        unarmed.bruise(exchange)


def about(ctx: Context, sheet: Sheet, name: str) -> Value | None:
    """Answer what the rules of acts and traits ask about a character, as in `target.armed`."""
    match name:
        case "half-move":
            return movement.half_move(ctx, sheet) or 0
        case "stature":
            return movement.size_of(sheet)
        case "fighting":
            return ctx.board.fight is not None
        case "weaponless":
            return all(weapon.stand_in for weapon in sheet.weapons)
        case "armed":
            # A sheet that lists no weapon is assumed to hold one.
            in_hand = sheet.held_in(None)
            return ctx.game(sheet).needs_hands(in_hand) if in_hand else not sheet.weapons
    return None


def mend_for(sheet: Sheet, condition: str, mend: Mend) -> Mend:
    """Return the action that ends a condition, made quicker if the character has the talent."""
    if condition not in _QUICKER_MENDS:
        return mend
    talent, time, costs = _QUICKER_MENDS[condition]
    return mend.but(time=time, costs=costs) if sheet.stats.get(talent) else mend
