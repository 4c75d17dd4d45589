"""Recharge tokens, and the delay symbol that can add to them.

A card that has been used takes some tokens, and cannot be used again until they are gone.
One comes off each card at the end of its owner's turn.
"""

from bot.interface import Context, Scope, Sheet, Stage, answer, counted, limits, order

# A card's tokens are stored among the sheet's pools, under its key with this in front.
_POOL_PREFIX = "recharge:"
_MOST_CARDS_OFFERED = 3


def tokens_by_card(sheet: Sheet) -> dict[str, int]:
    return {
        name.removeprefix(_POOL_PREFIX): count
        for name, count in sheet.pools.items()
        if name.startswith(_POOL_PREFIX)
    }


def tokens_on(sheet: Sheet, card: str) -> int:
    return sheet.pool(_pool_name(card))


def why_not_ready(sheet: Sheet, card: str) -> str | None:
    """Return the reason that this card cannot be used yet, if there is one."""
    tokens = tokens_on(sheet, card)
    return f"That card is recharging: {counted(tokens, 'token')} to go" if tokens else None


def add_tokens(sheet: Sheet, card: str, count: int) -> None:
    """Put tokens on a card, or take them off for a negative count."""
    sheet.set_pool(_pool_name(card), max(0, tokens_on(sheet, card) + count))


def _pool_name(card: str) -> str:
    return f"{_POOL_PREFIX}{card}"[: limits.NAME]


def shed_one(ctx: Context, sheet: Sheet) -> bool:
    """Take a token off the card that is nearest to ready. Return False if none is recharging."""
    tokens = tokens_by_card(sheet)
    if not tokens:
        return False
    card = min(tokens, key=lambda card: tokens[card])
    add_tokens(sheet, card, -1)
    ctx.say(sheet, f"A recharge token comes off {card}", f"{tokens_on(sheet, card)} left")
    return True


def shed_one_from_each(sheet: Sheet) -> None:
    for card in tokens_by_card(sheet):
        add_tokens(sheet, card, -1)


def clear(sheet: Sheet) -> None:
    for card, count in tokens_by_card(sheet).items():
        add_tokens(sheet, card, -count)


def offer_delay(ctx: Context, sheet: Sheet, card_used: str | None) -> None:
    """Let the game master spend a delay: on more tokens for a card, or on the order of turns."""
    if ctx.unattended:
        return
    cards = [card for card in tokens_by_card(sheet) if card != card_used]
    if card_used:
        cards.insert(0, card_used)

    scope = Scope(system=sheet.system, subject=sheet.id)
    choices = [
        answer(f"Delay: recharge {card}", scope, [Delay(card=card)])
        for card in cards[:_MOST_CARDS_OFFERED]
    ]
    if ctx.board.fight:
        choices.append(answer("Delay: later in the order", scope, [Delay()]))
    if choices:
        ctx.offer(sheet, *(choice.but(gm_only=True) for choice in choices), made=ctx.board.when)


class Delay(Stage, name="wfrp3.delay"):
    # The card that takes more tokens. With none, the place that they acted in moves down the initiative track.
    card: str | None = None

    def run(self, ctx: Context, scope: Scope) -> None:
        sheet = ctx.subject(scope)
        ctx.headline(f"{sheet.name} is delayed")
        if self.card:
            add_tokens(sheet, self.card, ctx.figure(sheet, "delay-tokens"))
            ctx.say(sheet, f"{tokens_on(sheet, self.card)} recharge tokens on {self.card}")
            return
        order.move_down(ctx, sheet)
