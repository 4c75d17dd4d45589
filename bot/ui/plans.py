"""A plan as part of a button's id, so that choosing stores nothing and outlives a restart.

A packed plan is `SHEET.TARGET.WEAPON.ACTION.RANGE.PLACE`, with `.SITUATION` for each situation.
Characters are given by id, and names by a short digest. RANGE is a band's digest, or a distance
such as `~30`. PLACE is a letter for the part of the body, then the initial of its side, then any
modifier with its sign. A situation's digest is followed by its rating, if it has one. Whatever is
not chosen is left empty.

In a plan for an act, ACTION is `!`, the act's digest and its rating, and perhaps `!` and the action
of the attack that it goes back to. The situations are those of its test. Since nothing is given by
its place in a list, lists may grow and be put in any order.
"""

import base64
import re
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import ascii_uppercase
from typing import TypeVar, get_args

from bot.common.errors import Closed
from bot.common.text import listed
from bot.engine.fight import planning
from bot.engine.fight.act_plans import ActPlan
from bot.engine.resolving.context import Context
from bot.engine.sheets.body import Body
from bot.engine.sheets.sheet import Plan, Sheet
from bot.engine.tables.features import Feature
from bot.engine.tables.model import Side

Name = TypeVar("Name", bound=str)
_DIGEST_LENGTH = 4
_ACT_MARK = "!"
_CHOICE_IS_GONE = "That choice is no longer there. /turn gives a new panel."
_PLACE = re.compile(r"(?P<part>[A-Za-z]?)(?P<side>[a-z]?)(?P<modifier>[+-]\d+)?")


def button_id(ctx: Context, verb: str, sheet: Sheet, plan: Plan, *marks: int | str) -> str:
    """Return the id of a button that runs `turn VERB` with this plan, during this turn only.

    `marks` say how things stood when the button was drawn, to be checked when it is pressed.
    """
    return ":".join(["turn", verb, ctx.board.turn, packed(ctx, sheet, plan), *map(str, marks)])


def packed(ctx: Context, sheet: Sheet, plan: Plan) -> str:
    """Return a character's plan as text that is short enough for an id."""
    reach = digest(plan.range) if plan.distance is None else f"~{plan.distance}"
    place = _part_letter(ctx.game(sheet).body, plan.location)
    if plan.side:
        place += plan.side[0]
    if plan.modifier:
        place += f"{plan.modifier:+}"
    action = digest(plan.action)
    if isinstance(plan, ActPlan):
        action = _ACT_MARK + with_rating(plan.act, plan.rating)
        if plan.action:
            action += _ACT_MARK + digest(plan.action)
    fields = [
        str(sheet.id),
        str(plan.target or ""),
        digest(plan.weapon),
        action,
        reach,
        place,
    ]
    for key, rating in plan.situations.items():
        fields.append(with_rating(key, rating))
    return ".".join(fields)


def unpacked(ctx: Context, text: str) -> tuple[Sheet, Plan]:
    """Return the character and the plan that were packed, or refuse if any of it has since gone."""
    sheet_id, target_id, weapon, action, reach, place, *situations = text.split(".")
    sheet = ctx.sheet(sheet_id)
    is_target_gone = bool(target_id) and ctx.sheet(target_id) is None
    if sheet is None or is_target_gone:
        raise Closed("That button is closed: its character is gone. /turn gives a new panel.")
    rules = ctx.rules(sheet)
    weapon_names = (carried.name for carried in planning.weapons(ctx, sheet))
    is_distance = reach.startswith("~")
    place_fields = _PLACE.fullmatch(place)
    if place_fields is None:
        raise Closed(_CHOICE_IS_GONE)
    plan = Plan(
        target=int(target_id) if target_id else None,
        weapon=_name_with_digest(weapon, weapon_names),
        range=None if is_distance else _name_with_digest(reach, rules.ranges),
        distance=int(reach.removeprefix("~")) if is_distance else None,
        location=_part_with_letter(ctx.game(sheet).body, place_fields["part"]),
        side=_name_with_initial(place_fields["side"], get_args(Side)),
        modifier=int(place_fields["modifier"] or 0),
    )
    if action.startswith(_ACT_MARK):
        act_field, _, action = action.removeprefix(_ACT_MARK).partition(_ACT_MARK)
        act, rating = key_and_rating(act_field, rules.acts)
        plan = ActPlan(act=act, rating=rating, **dict(plan))
    plan = plan.but(action=_name_with_digest(action, rules.actions))
    known = known_situations(ctx, sheet, plan)
    return sheet, plan.but(situations=dict(key_and_rating(field, known) for field in situations))


def known_situations(ctx: Context, sheet: Sheet, plan: Plan) -> Mapping[str, Feature]:
    """Return all the situations that the game has for this kind of plan."""
    rules = ctx.rules(sheet)
    return rules.test_situations if isinstance(plan, ActPlan) else rules.situations


def with_rating(key: str, rating: int) -> str:
    return f"{digest(key)}{rating or ''}"


def key_and_rating(field: str, known: Iterable[str]) -> tuple[str, int]:
    key = _name_with_digest(field[:_DIGEST_LENGTH], known) or ""
    return key, int(field[_DIGEST_LENGTH:] or 0)


@lru_cache(maxsize=4_096)
def digest(name: str | None) -> str:
    """Return a few letters for a name, which is too long for an id and has no fixed place in a list."""
    if not name:
        return ""
    checksum = zlib.crc32(name.encode()).to_bytes(4)
    return base64.urlsafe_b64encode(checksum).decode()[:_DIGEST_LENGTH]


def _name_with_digest(letters: str, known: Iterable[Name]) -> Name | None:
    if not letters:
        return None
    names = [name for name in known if digest(name) == letters]
    if not names:
        raise Closed(_CHOICE_IS_GONE)
    if len(names) > 1:
        raise Closed(f"A button cannot tell {listed(names)} apart. Type the command instead.")
    return names[0]


def _name_with_initial(letter: str, known: Iterable[Name]) -> Name | None:
    return next((name for name in known if name[0] == letter), None)


def _part_letter(body: Body, part: str | None) -> str:
    """Return a capital letter for the part's place in the body, since two parts may share an initial."""
    return ascii_uppercase[body.parts.index(part)] if part in body.parts else ""


def _part_with_letter(body: Body, letter: str) -> str | None:
    """Read a part's letter. A button of an earlier release has its initial, in lower case."""
    if letter.isupper():
        return dict(zip(ascii_uppercase, body.parts, strict=False)).get(letter)
    return _name_with_initial(letter, body.parts)
