"""Finds the open questions that are so alike that one answer can settle them all."""

from collections.abc import Hashable

from bot.common.text import stem_of
from bot.engine.fight import open_blows
from bot.engine.fight.weapon_kinds import Classed
from bot.engine.resolving.context import Context
from bot.engine.sheets.questions import Answer, Question
from bot.engine.sheets.sheet import Sheet

# A missing number whose name begins so, such as `weapon.range`, is a stat of the scope's weapon.
OF_WEAPON = "weapon."
# The answer to this may be one roll's total, which holds for no other roll.
_WEAPON_DAMAGE = "weapon.damage"


# Missing numbers, which are asked for once.


def identity(ctx: Context, question: Question) -> Hashable:
    """Return what is equal for questions that ask for the same number, and for no others."""
    bearer = _bearer(ctx, question)
    if bearer is None or question.wanted is None:
        return question.key
    weapon = None if question.wanted.sheet else question.rest[0].frame.weapon
    weapon_name = weapon.name if weapon else None
    return question.wanted.name, _likeness(bearer), weapon_name, question.private_to


def for_same_number(ctx: Context, question: Question) -> list[Question]:
    """Return the other open questions that ask for the number which this one does."""
    if question.wanted is None:
        return []
    wanted = identity(ctx, question)
    return [other for other in _others(ctx, question) if identity(ctx, other) == wanted]


def sharing_number(ctx: Context, question: Question) -> list[Sheet]:
    """Return all whose sheets will get the missing number: its bearer, and the NPCs just like them."""
    bearer = _bearer(ctx, question)
    if bearer is None:
        return []
    stem = stem_of(bearer.name).casefold()
    if not (bearer.npc and stem):
        return [bearer]
    names = ctx.scene.sheets.names
    namesakes = [key for key, name in names.items() if stem_of(name).casefold() == stem]
    sheets = filter(None, map(ctx.sheet, namesakes))
    return [sheet for sheet in sheets if _likeness(sheet) == _likeness(bearer)]


def _bearer(ctx: Context, question: Question) -> Sheet | None:
    """Return the character on whose sheet, or weapon, the missing number will be written."""
    wanted = question.wanted
    if wanted is None or wanted.name == _WEAPON_DAMAGE:
        return None
    if wanted.name.startswith(OF_WEAPON):
        scope = question.rest[0].frame
        return ctx.sheet(scope.source or scope.subject)
    return ctx.sheet(wanted.sheet)


def _likeness(sheet: Sheet) -> Hashable:
    """Return what is equal for numbered NPCs of one name whose stats are all the same."""
    stem = stem_of(sheet.name).casefold()
    if sheet.npc and stem:
        return sheet.system, stem, frozenset(sheet.stats.items())
    return sheet.id


# Choices, which the presser may make for all at once.


def with_same_choice(ctx: Context, question: Question) -> list[Question]:
    """Return the questions in the same words that the same command asked about other NPCs."""
    if question.wanted or question.kind or not _is_about_npc(ctx, question):
        return []
    return [
        other
        for other in _others(ctx, question)
        if _wording(other) == _wording(question)
        and other.subject != question.subject
        and _is_about_npc(ctx, other)
    ]


def asks_kind_of_weapon(question: Question) -> bool:
    """Say whether it asks what kind a weapon is, which is the same whoever holds it."""
    return any(task.stage == Classed.stage_name for task in question.answers[0].tasks)


def undefended_blows(ctx: Context, question: Question) -> list[Question]:
    """Return the other blows that wait for this character, who has no defence left against them."""
    return [
        other
        for other in _others(ctx, question)
        if other.subject == question.subject and open_blows.has_no_defence_left(ctx, other)
    ]


def answered_alike(ctx: Context, question: Question) -> list[Question]:
    """Return the questions that this one's button for them all answers too."""
    if open_blows.has_no_defence_left(ctx, question):
        return undefended_blows(ctx, question)
    return with_same_choice(ctx, question)


def same_answer(ctx: Context, question: Question, chosen: Answer) -> Answer | None:
    """Return the question's answer that has the chosen one's label, if it can still be given."""
    closed = open_blows.closed_defences(ctx, question)
    for answer in question.answers:
        if answer.label == chosen.label and answer not in closed:
            return answer
    return None


def _others(ctx: Context, question: Question) -> list[Question]:
    """Return the other open questions that are just as public, or as private, as this one."""
    return [
        other
        for other in ctx.scene.questions
        if other.key != question.key and other.private_to == question.private_to
    ]


def _is_about_npc(ctx: Context, question: Question) -> bool:
    subject = ctx.sheet(question.subject)
    return subject is not None and subject.npc


def _wording(question: Question) -> Hashable:
    """Return the stamp of the command that asked it, with the words of it and of its answers."""
    stamp, _, _ = question.key.partition(".")
    return stamp, question.prompt, tuple(answer.label for answer in question.answers)
