"""Dice with symbols on their faces."""

import re
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class SymbolDie:
    """Each face is a string of symbol letters. `names` and `words` spell and read those."""

    name: str
    faces: tuple[str, ...]
    names: Mapping[str, str]
    words: Mapping[str, str]

    @property
    def sides(self) -> int:
        return len(self.faces)

    def reads(self, face: int) -> str:
        return "+".join(self.names[symbol] for symbol in self.faces[face - 1]) or "blank"

    def legend(self) -> str:
        return ", ".join(dict.fromkeys(self.reads(face + 1) for face in range(self.sides)))

    def face_showing(self, typed: str) -> int | None:
        """The first face with these symbols, given as `XX`, `bane` or `success+boon`."""
        symbols = ""
        for part in re.split(r"[+/&]", typed):
            if part in self.words:
                symbols += self.words[part]
            elif part and all(letter in self.words for letter in part):
                symbols += "".join(self.words[letter] for letter in part)
            else:
                return None
        for face, shown in enumerate(self.faces, 1):
            if sorted(shown) == sorted(symbols):
                return face
        return None
