"""Reads the third edition's skills with their ranks and specialisations, and its defence cards."""

import re
from typing import ClassVar

from bot.interface import quoted
from bot.interface.stat_blocks import BlockPiece, FeatureReader, plain, split
from bot.rulesets.wfrp3 import specialisations
from bot.rulesets.wfrp3.skills import SKILLS

SPECIALISATIONS_LABEL = re.compile(r"(?i)speciali[sz]ations?|specs?")
_CARDS_LABEL = re.compile(r"(?i)actions?\b|cards?\b|active defen[cs]es")
_DEFENCE_CARD = re.compile(r"(?i)(?:improved )?(?:dodge|parry|block)")
# The ways of writing ranks after a skill's name, each with what gives their number.
_RANK_NUMBER = re.compile(
    r"(?<![\w-])(?:rank ?|trained ?x? ?|x ?|\+ ?)?(\d)(?: ranks?| trained)?\b"
)
_RANK_MARKS = re.compile(r"[■□▪●•*✓✔]{1,3}|(?<!\w)(?:[xy]{1,3}|i{2,3})(?!\w)")
_RANK_WORDS = {"twice": 2, "thrice": 3}
_IDLE_WORDS = re.compile(
    r"\b(?:trained|skill|once|twice|thrice|spec(?:iali[sz](?:ations?|ed in))?s?)\b"
)
_UNTRAINED = re.compile(r"\b(?:untrained|not trained|acquired)\b")
_HIGHEST_RANK = 3
_NAME_THEN_SKILL = re.compile(r"[a-z][a-z '-]{2,40} \((?P<skill>[a-z -]{3,30})\)")
# `causes Fear 2`
_CAUSES = re.compile(r"(?i)(?<!not )(?<!that )(?<!which )\bcauses? (fear|terror) \(?(\d)\b")
_HENCHMEN = re.compile(r"(?i)\bhenchm[ae]n\b")
_NEMESIS = re.compile(r"(?i)\bnemesis\b")
_LONGEST_SKILL = 200


class Wfrp3Features(FeatureReader):
    spellings: ClassVar = {
        r" ?\((?:st|str|to|ag|agi|int|wp|fel)\)": "",
        # A row of a table: the skill, its characteristic, its ranks and any specialisations.
        r"(?<=[a-z]) (?:st|str|to|ag|agi|int|wp|fel) ([0-3]) ([a-z][a-z ,'-]*)$": r" \1 (\2)",
        r"(?<=[a-z]) (?:st|str|to|ag|agi|int|wp|fel)(?= [0-3]$)": "",
        # A card's name in another language, with the English one after it.
        r"^[^\W\d]+(?: [^\W\d]+)? \(((?:improved )?(?:dodge|parry|block))\)(?: [^\W\d]+)?$": r"\1",
        r"^ballistics?(?: skill)?\b": "ballistic skill",
        r"^weapons? skills?\b": "weapon skill",
        r"^skullduggery": "skulduggery",
        r"^channeling": "channelling",
        r"^co-ordination": "coordination",
        r"^(?:group of )?(\d\d?) henchm[ae]n$|^henchm[ae]n ?[(x:] ?(?:group of )?(\d\d?)\)?$": (
            r"henchmen \1\2"
        ),
    }

    def take(self, written: str) -> bool:
        if len(written) > _LONGEST_SKILL:
            return False
        text = plain(self.respelled(written))
        name = self.profile.name_at(text, 0)
        if name and name[0].key in SKILLS:
            return self._take_skill(written, name[0].key, text[name[1] :])
        if SPECIALISATIONS_LABEL.fullmatch(self.ledger.piece.label):
            return self._take_specialisation(text)
        return super().take(written) or self._take_unlabelled_specialisation(text)

    def _take_unlabelled_specialisation(self, text: str) -> bool:
        """Take `urban (Stealth)` from a list of skills. Elsewhere a card's name may look the same."""
        piece = self.ledger.piece
        named = _NAME_THEN_SKILL.fullmatch(text)
        is_among_skills = piece.section == "scores" or "skill" in plain(piece.label)
        if not named or not is_among_skills:
            return False
        skill = self.profile.key_of(self.respelled(named["skill"]))
        return skill in SKILLS and self._take_specialisation(text)

    def read_feature(self, written: str) -> None:
        """Point out a weapon that stands among the talents, where it would be only a note."""
        name = written[:_LONGEST_SKILL].partition(" (")[0]
        is_listed = self.ledger.piece.section == "features"
        is_a_specialisation = SPECIALISATIONS_LABEL.fullmatch(self.ledger.piece.label)
        is_a_weapon = not is_a_specialisation and self.draft.outfitter.listed(name)
        if is_listed and is_a_weapon:
            self.ledger.leave(written, matters=True)
        else:
            super().read_feature(written)

    def _take_skill(self, written: str, skill: str, rest: str) -> bool:
        """Take a skill from what follows its name, such as `(hand weapons) trained x2`."""
        if _UNTRAINED.search(rest):
            return True
        ranks = _ranks_in(rest)
        rest = _IDLE_WORDS.sub("", _RANK_MARKS.sub("", _RANK_NUMBER.sub("", rest, count=1)))
        is_a_phrase = re.match(r" *[a-z]", rest) or re.search(r"\d", rest)
        if is_a_phrase or ranks > _HIGHEST_RANK:
            return False
        names = [
            name for part in re.split(r"[(),;:/&\[\]]| - ", rest) if (name := part.strip(" -.+"))
        ]
        typed = f"{skill} {ranks}"
        if names:
            typed += f" ({', '.join(names)})"
        if ranks and not self.draft.take("", typed):
            return False
        self.ledger.claim(skill, written)
        return True

    def _take_specialisation(self, text: str) -> bool:
        """Take `urban (Stealth)`, or a kind of weapon, which tells its own skill."""
        name, _, bracketed = text.partition(" (")
        skill = self.profile.key_of(self.respelled(bracketed.strip(")")))
        if skill not in SKILLS:
            skill = specialisations.skill_for(name) or self._skill_for_weapon(name)
        return bool(skill) and self.draft.take("", f"{skill} ({name})")

    def _skill_for_weapon(self, name: str) -> str | None:
        class_ = self.draft.outfitter.figures(name).get("class")
        return {"melee": "weapon-skill", "ranged": "ballistic-skill"}.get(str(class_))

    def read_prose(self, piece: BlockPiece) -> None:
        """Take the defence cards from a list of actions, and Fear from a sentence."""
        if piece.section == "other" and _CARDS_LABEL.search(piece.label):
            for card in split(piece.text):
                if _DEFENCE_CARD.fullmatch(card):
                    self.draft.take(card)
        for causes in _CAUSES.finditer(piece.text):
            self.draft.take(causes[0], f"{causes[1]} {causes[2]}")

    def read_standing(self, name: str) -> None:
        """Mark a henchman or a nemesis, by a group's size or a name such as `Goblin henchmen`."""
        if self.draft.number("henchmen"):
            self.draft.stats["henchman"] = True
            return
        for typed, pattern in (("henchman", _HENCHMEN), ("nemesis", _NEMESIS)):
            if pattern.search(name) and self.draft.take("", typed):
                self.draft.remarks.append(f"{quoted(name)} is taken for a {typed}, by its name")


def _ranks_in(text: str) -> int:
    if number := _RANK_NUMBER.search(text):
        return int(number[1])
    if marks := _RANK_MARKS.search(text):
        return len(marks[0])
    return next((ranks for word, ranks in _RANK_WORDS.items() if word in text), 1)
