"""The blocks of a message that has a question or a turn panel, and the room that they take.

From the top, they are the outcome, each question with its buttons, the panel, and the last buttons.
Discord calls this kind of message Components V2.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.gateway import selects
from bot.gateway.components import rows_for
from bot.gateway.fitting import FittedText, fitted
from bot.gateway.measuring import clipped, length
from bot.ui import buttons, markdown
from bot.ui.reply import Button, Menu, Reply

MOST_COMPONENTS = 40
MOST_CHARACTERS = 4_000
_HEADING_LIMIT = 256
_PANEL_LIMIT = 1_000
_PANEL_CUT_NOTICE = "*…and more than fits here.*"
# A menu counts for itself and for its row.
_COMPONENTS_PER_MENU = 2
# The outcome counts for its box and for its text.
_COMPONENTS_OF_OUTCOME = 2


class QuestionBlock(NamedTuple):
    text: str
    buttons: list[Button]


@dataclass
class Layout:
    """All of its text is Markdown."""

    colour: int
    outcome: str = ""
    questions: list[QuestionBlock] = field(default_factory=list)
    panel_text: str = ""
    menus: list[Menu] = field(default_factory=list)
    # The buttons that stand by no question, in the reply's order.
    buttons: list[Button] = field(default_factory=list)

    @property
    def has_panel(self) -> bool:
        return bool(self.panel_text or self.menus)

    def split_buttons(self) -> tuple[list[Button], list[Button]]:
        """Return the buttons in the panel, which run as far as its last move, and those below it."""
        end = 0
        for position, button in enumerate(self.buttons, start=1):
            if self.has_panel and (buttons.is_move(button) or buttons.is_of_panel(button)):
                end = position
        return self.buttons[:end], self.buttons[end:]

    def spare_components(self) -> int:
        """Return how many more components Discord would take. Below zero, it takes none of it."""
        used = _COMPONENTS_OF_OUTCOME + _COMPONENTS_PER_MENU * len(self.menus)
        for question in self.questions:
            used += 1 + _components_for(question.buttons)
        if self.has_panel:
            used += 1
        if self.panel_text:
            used += 1
        used += sum(map(_components_for, self.split_buttons()))
        return MOST_COMPONENTS - used

    def spare_characters(self) -> int:
        texts = [self.outcome, self.panel_text, *(question.text for question in self.questions)]
        return MOST_CHARACTERS - sum(map(length, texts))

    def set_menus(self, menus: list[Menu], keep_free: int = 0) -> None:
        """Give the menus what room there is, merging some if need be."""
        self.menus = menus
        lacking = keep_free - self.spare_components()
        if lacking > 0:
            surplus = (lacking + 1) // _COMPONENTS_PER_MENU
            self.menus = selects.squeezed(menus, max(len(menus) - surplus, selects.FEWEST_MENUS))


def _components_for(row_buttons: list[Button]) -> int:
    return len(row_buttons) + rows_for(row_buttons)


def heading(title: str, context: str) -> list[str]:
    """Return the first lines of an outcome. The title is Markdown already, and the context is not."""
    lines = []
    if context:
        lines.append(clipped(markdown.small_print(context), _HEADING_LIMIT))
    if title:
        lines.append(f"### {clipped(title, _HEADING_LIMIT)}")
    return lines


def panel_text(reply: Reply, mentions: list[str]) -> FittedText:
    """Return the text of the reply's panel, if it has one, with these mentions beside its title."""
    lines = [line for line in reply.lines if line.style == "panel"]
    if not lines:
        return FittedText("", was_cut=False)
    title = " · ".join([markdown.small_print(reply.panel_title), *filter(None, mentions)])
    body = fitted(lines, _PANEL_LIMIT - length(title) - 1, _PANEL_CUT_NOTICE)
    return FittedText(f"{title}\n{body.text}", body.was_cut)
