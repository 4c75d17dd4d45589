"""Gives the small print of the rules that bear on an attack."""

import zlib

from bot.engine.fight.exchange import Exchange


def tell(exchange: Exchange) -> None:
    """Give each note. A standing one is left out while its attacker keeps on with that weapon."""
    ctx = exchange.ctx
    remarks = exchange.remarks()
    if not remarks:
        return
    standing = {held.rule.note for held in exchange.held if held.rule.standing_note}
    # A private attack must not keep a note from everyone else.
    can_remember = ctx.board.fight and not ctx.private_to and not ctx.unattended
    for remark in remarks:
        is_known = can_remember and remark in standing and _renew(exchange, remark)
        if not is_known:
            ctx.aside(None, remark)


def _renew(exchange: Exchange, note: str) -> bool:
    """Mark the note as applying this round, and say whether it did already, or in the last."""
    sheet = exchange.attacker
    this_round = exchange.ctx.board.round
    # A note is too long to be a tally's name.
    digest = zlib.crc32(f"{exchange.weapon.name} {note}".encode())
    name = f"note-{digest:x}"
    if sheet.tally(name, this_round):
        return True
    applied_last_round = sheet.tally(name, this_round - 1)
    sheet.count(name, this_round)
    return bool(applied_last_round)
