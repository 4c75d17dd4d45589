"""Words that branch, which are shown as indented lines or run together as one clause."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.common.text import capital

_INDENT = "  "
# Short results share a line up to this many characters, which is two rows on a phone.
_LONGEST_SHARED_LINE = 60


@dataclass(frozen=True)
class Outline:
    """What one step does, and the ways that it can go from there."""

    text: str
    branches: tuple["OutlineBranch", ...] = ()
    # It is a sentence of a table's own, which does not read as an item in a list.
    is_prose: bool = False

    def lines(self) -> list[str]:
        """Return its own line, and then those of its branches, indented."""
        lines = [self.text]
        for branch in self.branches:
            lines += _indented(branch.lines())
        return lines

    def indented(self) -> str:
        """Return its lines as one text."""
        return "\n".join(self.lines())

    def clause(self) -> str:
        """Return it on one line, for the middle of a sentence."""
        text = self.text.rstrip(".:")
        if not self.branches:
            return text
        return f"{text} ({'; '.join(branch.clause() for branch in self.branches)})"

    def with_branches(self, *branches: "OutlineBranch") -> "Outline":
        return replace(self, branches=self.branches + branches)


@dataclass(frozen=True)
class OutlineBranch:
    """What happens in one case."""

    # It names the case, as `✓` or `If saved:` does. A branch that always follows has none.
    mark: str
    results: Sequence[Outline]

    def lines(self) -> list[str]:
        if fit_one_line(self.results):
            return [self._marked(capital(as_clause(self.results)))]
        is_heading = self.mark.endswith(":") and len(self.results) > 1
        if is_heading:
            return [self.mark, *_indented(OutlineBranch("", self.results).lines())]
        lines = []
        for result in self.results:
            first, *rest = result.lines()
            lines += [self._marked(capital(first)), *rest]
        return lines

    def clause(self) -> str:
        return self._marked(as_clause(self.results))

    def _marked(self, text: str) -> str:
        return f"{self.mark} {text}" if self.mark else text


def as_clause(results: Sequence[Outline]) -> str:
    """Return several results on one line."""
    return ", ".join(result.clause() for result in results) or "no effect"


def fit_one_line(results: Sequence[Outline]) -> bool:
    """Say whether these results read well together on one line."""
    if any(result.branches for result in results):
        return False
    if len(results) > 1 and any(result.is_prose for result in results):
        return False
    return len(as_clause(results)) <= _LONGEST_SHARED_LINE


def leading_to(lead: str, results: Sequence[Outline]) -> Outline:
    """Return a lead such as `Anyone near`, with its results after it if they fit, or else beneath."""
    if fit_one_line(results) and len(lead) <= _LONGEST_SHARED_LINE:
        return Outline(f"{lead}: {as_clause(results)}", is_prose=True)
    first = results[0] if results else Outline("no effect")
    starts_on_same_line = len(results) == 1 and len(lead + first.text) <= _LONGEST_SHARED_LINE
    if starts_on_same_line:
        return replace(first, text=f"{lead}: {first.text}")
    return Outline(f"{lead}:", (OutlineBranch("", results),))


def _indented(lines: list[str]) -> list[str]:
    return [_INDENT + line for line in lines]
