"""Shortens the story of a mob's turn, so that twenty attacks are not twenty paragraphs.

What several did alike is told once, misses share a line, and hits are gathered by their victim. The
events are only put in another order and summed up. All the arithmetic stays, in the order rolled.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import groupby

from bot.engine.fight import mob_names
from bot.engine.sheets import events as ev
from bot.engine.sheets.sheet import Sheet

_AboutSomeone = ev.Said | ev.Landed | ev.Ended


@dataclass
class _Attack:
    """One roll to hit, with everything that is told of it."""

    headline: ev.Headline
    attacker: Sheet
    # The headline is among these.
    events: list[ev.Event]

    @property
    def is_plain_miss(self) -> bool:
        return self.headline.text == f"{self.attacker.name} misses" and len(self.events) == 1

    @property
    def victim(self) -> Sheet | None:
        return self.headline.target if self.headline.outcome == "hit" else None

    @property
    def wounds_a_bystander(self) -> bool:
        wounded = [event.who for event in self.events if isinstance(event, ev.Wounded)]
        return any(sheet is not self.victim for sheet in wounded)


def regrouped(events: list[ev.Event]) -> list[ev.Event]:
    """Return the events as a reply should tell them, which is unchanged unless a crowd has acted."""
    if not any(isinstance(event, ev.CrowdActs) for event in events):
        return events

    preparations: list[ev.Event] = []
    attacks: list[_Attack] = []
    told = [event for event in events if not _is_told_last(event)]
    for _, of_one_part in groupby(told, _whole_part):
        part_events = list(of_one_part)
        headline = next(filter(None, map(_as_attack, part_events)), None)
        if headline is None or headline.attacker is None:
            preparations += part_events
            continue
        # An aim that is used up, say, is the same news for them all.
        preparations += filter(_is_spent, part_events)
        rest = [event for event in part_events if not _is_spent(event)]
        attacks.append(_Attack(headline, headline.attacker, rest))

    misses = [attack for attack in attacks if attack.is_plain_miss]
    others = [attack for attack in attacks if not attack.is_plain_miss]
    story = _told_once(preparations, _likeness)
    if misses:
        story.append(_shared_miss(misses))
    story += _by_victim(others)
    return story + _told_once(
        [event for event in events if _is_told_last(event)], _likeness_of_sums
    )


def _as_attack(event: ev.Event) -> ev.Headline | None:
    return event if isinstance(event, ev.Headline) and event.attacker else None


def _is_told_last(event: ev.Event) -> bool:
    """Say whether an event is small print, a question or a new turn, which all follow the story."""
    if isinstance(event, ev.Said):
        return not event.text
    return isinstance(event, ev.Worked | ev.Tested | ev.Asked | ev.RoundBegan | ev.TurnBegan)


def _is_spent(event: ev.Event) -> bool:
    return isinstance(event, ev.Ended) and event.how == "spent"


def _whole_part(event: ev.Event) -> str:
    """Return the name of the event's part of the command, whomever else that part has reached."""
    name, _, _ = event.part.partition(" ")
    return name


# What several have done alike.


def _told_once(events: list[ev.Event], likeness: Callable[[ev.Event], Hashable]) -> list[ev.Event]:
    """Return the events, with one for each set that differ only in whom they are about."""
    alike: dict[Hashable, list[ev.Event]] = {}
    for event in events:
        alike.setdefault(likeness(event), []).append(event)
    return [_about_them_all(same) for same in alike.values()]


def _likeness(event: ev.Event) -> Hashable:
    """Return something that two events share only if they would be told in the same words."""
    words: object
    match event:
        case ev.Said(who=Sheet()):
            words = event.text, event.detail, event.secret
        case ev.Landed(who=Sheet()):
            weapon = event.scope.weapon.name if event.scope.weapon else None
            words = event.step, weapon, event.detail, event.secret
        case ev.Ended():
            words = event.how, event.effect.model_dump(exclude={"id", "opponent"})
        case _:
            return id(event)
    return event.private_to, repr(words)


def _likeness_of_sums(event: ev.Event) -> Hashable:
    """Return something that only small print about nobody can share, such as a note on the range."""
    if isinstance(event, ev.Worked) and event.whose is None:
        return event.private_to, event.what, repr(event.sum)
    return id(event)


def _about_them_all(same: list[ev.Event]) -> ev.Event:
    first = same[0]
    if len(same) == 1 or not isinstance(first, _AboutSomeone) or first.who is None:
        return first
    sheets = [event.who for event in same if isinstance(event, _AboutSomeone) and event.who]
    # A line takes its name from its sheet, so a copy under all their names stands for them.
    spokesman = first.who.model_copy(update={"name": mob_names.in_short(sheets)})
    return replace(first, who=spokesman)


# Misses and hits.


def _shared_miss(misses: list[_Attack]) -> ev.Event:
    text = _they(misses, "misses", "miss")
    if len(misses) > len(_attackers(misses)):
        text += f" {len(misses)} times"
    return replace(misses[0].headline, text=text)


def _by_victim(attacks: list[_Attack]) -> list[ev.Event]:
    """Return the hits on each victim in turn, and then the attacks that went some other way."""
    if any(attack.wounds_a_bystander for attack in attacks):
        # In any other order, someone's wounds might seem to go up and down.
        return [event for attack in attacks for event in attack.events]

    hits_by_victim: dict[str, list[_Attack]] = {}
    mishaps = []
    for attack in attacks:
        if attack.victim:
            hits_by_victim.setdefault(attack.victim.name, []).append(attack)
        else:
            mishaps.append(attack)

    story = []
    for victim_name, hits in hits_by_victim.items():
        story += _hits_on(victim_name, hits)
    return story + _mishaps_in_short(mishaps)


def _mishaps_in_short(mishaps: list[_Attack]) -> list[ev.Event]:
    """Return the mishaps. Those that only spoil a weapon, as a jam does, are told together."""
    spoiled: list[ev.Event] = []
    others = []
    for mishap in mishaps:
        headline, *results = mishap.events
        possessive = f"{mishap.attacker.name}'s "
        is_of_weapon = headline is mishap.headline and mishap.headline.text.startswith(possessive)
        if is_of_weapon and all(isinstance(result, ev.Landed) for result in results):
            text = mishap.headline.text.removeprefix(possessive)
            spoiled += [ev.Said(mishap.attacker, text, private_to=headline.private_to), *results]
        else:
            others += mishap.events
    return _told_once(spoiled, _likeness) + others


def _hits_on(victim_name: str, hits: list[_Attack]) -> list[ev.Event]:
    """Return one line for all the ordinary hits on someone, and then what each hit did."""
    ordinary = [
        hit for hit in hits if hit.headline.text == f"{hit.attacker.name} hits {victim_name}"
    ]
    story: list[ev.Event] = []
    if ordinary:
        text = f"{_they(ordinary, 'hits', 'hit')} {victim_name}"
        if len(ordinary) > len(_attackers(ordinary)):
            text += f" {len(ordinary)} times"
        story.append(replace(ordinary[0].headline, text=text))

    summed_up = {id(hit.headline) for hit in ordinary}
    for hit in hits:
        story += [event for event in hit.events if id(event) not in summed_up]
    return story


def _attackers(attacks: list[_Attack]) -> list[Sheet]:
    return list({attack.attacker.id: attack.attacker for attack in attacks}.values())


def _they(attacks: list[_Attack], singular: str, plural: str) -> str:
    """Return the attackers' names, followed by the verb that agrees with them."""
    attackers = _attackers(attacks)
    verb = plural if len(attackers) > 1 else singular
    return f"{mob_names.in_short(attackers)} {verb}"
