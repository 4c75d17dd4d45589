"""Decides which profiles are one character's, so that one never becomes several, or several one."""

from dataclasses import dataclass, field

from bot.importing.characters.blocks import labels, names, score_lines
from bot.importing.characters.blocks.block import LabelledLine
from bot.importing.characters.blocks.profiles import PageProfile

# A line that says which state of a character a profile is stands within so many lines of it.
_STAGE_WITHIN = 6
# The stages that a profile's title may give, from early to late. Level 3 is `_UNTITLED + 3`.
_SCHEME = -1
_STARTING = 0
_UNTITLED = 1
_CURRENT = 1_000
_EARLIER = "an earlier profile"


@dataclass
class Character:
    # The profiles that are read. A second may have further scores, but no other values.
    profiles: list[PageProfile]
    # The indexes of its first and last lines of scores, in any profile.
    first: int
    last: int
    stage: int
    # The profiles that are left out, each with the reason.
    set_aside: list[tuple[PageProfile, str]] = field(default_factory=list)

    @property
    def values(self) -> dict[str, str]:
        return {key: value for profile in self.profiles for key, value in profile.values.items()}

    def is_repeated_by(self, profile: PageProfile) -> bool:
        """Say whether the profile gives mostly the same scores again, and not further ones."""
        known = self.values
        repeated = len(known.keys() & profile.values.keys())
        return repeated * 2 >= min(len(profile.values), len(known))

    def is_summary_of(self, profile: PageProfile) -> bool:
        """Say whether its scores are on one line, and the profile lists the same ones in full."""
        known = self.values
        shared = known.keys() & profile.values.keys()
        is_listed = len(profile.lines) >= len(shared) >= score_lines.SURELY_A_PROFILE
        agrees = all(known[key] == profile.values[key] for key in shared)
        return self.first == self.last and is_listed and agrees

    def advance_to(self, profile: PageProfile, stage: int) -> None:
        """Put a later profile in the place of those that give the same scores."""
        kept = []
        for old in self.profiles:
            if old.values.keys() & profile.values.keys():
                self.set_aside.append((old, _EARLIER))
            else:
                kept.append(old)
        self.profiles = [*kept, profile]
        self.stage = stage


def _stage_of(above: list[LabelledLine], first_line: str) -> int:
    """Return the stage in the `Starting`, `Level 3` or `Current` that titles a profile."""
    titles = [line.text for line in above[-_STAGE_WITHIN:] if line.kind != "aside"]
    for title in [labels.own_label(first_line), *reversed(titles)]:
        stage = names.STAGE.fullmatch(title.removeprefix("Name: "))
        if not stage:
            if names.in_plain_line(title):
                break
        elif stage["scheme"]:
            return _SCHEME
        elif stage["early"]:
            return _STARTING
        elif stage["late"]:
            return _CURRENT
        else:
            return _UNTITLED + int(stage["level"] or stage["ordinal"])
    return _UNTITLED


def _has_title(above: list[LabelledLine], within: int = 2) -> bool:
    """Say whether any of these headings, or a plain line near their end, could be a name."""
    with_text = [line for line in above if line.text]
    if any(line.kind == "heading" and names.in_title(line.text) for line in with_text):
        return True
    nearest = with_text[-within:]
    return any(line.kind == "plain" and names.in_plain_line(line.text) for line in nearest)


def _joins(
    character: Character, profile: PageProfile, above: list[LabelledLine], first_line: str
) -> bool:
    """Give the profile to the character before it if it is theirs, and say whether it was."""
    repeats = character.is_repeated_by(profile)
    if profile.is_advance_scheme and repeats:
        character.set_aside.append((profile, "the advance scheme"))
        return True
    has_field = any(names.in_field(text) for text in [first_line, *(line.text for line in above)])
    has_lead = bool(names.in_lead(first_line)) and (repeats or names.rated(first_line))
    if has_field or has_lead:
        return False
    is_unsigned = not all(earlier.has_only_changes for earlier in character.profiles)
    if repeats and is_unsigned and profile.has_only_changes and not _has_title(above):
        character.set_aside.append((profile, "changes to the scores"))
        return True
    is_spelled_out = character.is_summary_of(profile) and not _has_title(above, within=1)
    if is_spelled_out or not repeats:
        character.profiles.append(profile)
        return True
    stage = _stage_of(above, first_line)
    if stage == _SCHEME:
        character.set_aside.append((profile, "the advance scheme"))
        return True
    is_awaited = character.stage == _STARTING and stage == _CURRENT
    is_self_titled = bool(names.STAGE.fullmatch(labels.own_label(first_line)))
    if _has_title(above) and not (is_awaited or is_self_titled):
        return False
    if stage == character.stage:
        # A sheet may print its scores twice.
        is_copy = profile.values.items() <= character.values.items()
        if is_copy:
            character.set_aside.append((profile, ""))
        return is_copy
    # A few figures for each level are a history, and do not replace the sheet above them.
    is_partial = len(profile.values) < len(character.values)
    is_history = character.stage == _UNTITLED and stage != _CURRENT and is_partial
    if stage < character.stage or is_history:
        character.set_aside.append((profile, _EARLIER))
    else:
        character.advance_to(profile, stage)
    return True


def grouped(lines: list[LabelledLine], profiles: list[PageProfile]) -> list[Character]:
    """Return the characters that a page's profiles belong to."""
    characters: list[Character] = []
    for profile in profiles:
        floor = characters[-1].last + 1 if characters else 0
        above = lines[floor : profile.first]
        first_line = lines[profile.first].text
        if characters and _joins(characters[-1], profile, above, first_line):
            characters[-1].last = profile.last
        else:
            stage = _stage_of(above, first_line)
            characters.append(Character([profile], profile.first, profile.last, stage))
    return characters
