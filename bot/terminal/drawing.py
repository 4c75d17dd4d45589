"""Draws a reply for a terminal, in colour or as JSON."""

import json
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any

from bot.common.text import printable
from bot.ui import buttons
from bot.ui.reply import Button, Line, Menu, Reply

if TYPE_CHECKING:
    from rich.text import Text

# A reply's severity picks the style of its title, from no harm to death.
_TITLE_STYLES = ("bold", "bold yellow", "bold dark_orange", "bold red", "bold white on dark_red")
_LINE_STYLES = {
    "head": "bold",
    "colour": "italic",
    "quiet": "dim",
    "dice": "dim",
    "working": "dim",
    "code": "cyan",
}
_ANSWER_INDENT = "   "


def as_json(reply: Reply, saved: str | None) -> str:
    """Return the reply as one line of JSON. `saved` is the path of its file, if it had one."""
    fields: dict[str, Any] = {"ok": reply.ok, "text": reply.text()}
    if reply.ok:
        fields["rolls"] = [{"sides": roll.sides, "face": roll.face} for roll in reply.rolls]
        fields["rows"] = [{"table": table, "row": row} for table, row in reply.rows]
        fields["tests"] = reply.tests
        fields["hits"] = reply.hits
        fields["buttons"] = [button.label for button in reply.buttons]
        if questions := _questions_as_json(reply):
            fields["questions"] = questions
        if reply.menus:
            fields["menus"] = {menu.label: _choice_labels(menu) for menu in reply.menus}
        fields["round"] = reply.round
        fields["characters"] = reply.characters
    if saved:
        fields["file"] = saved
    return json.dumps(fields)


def _questions_as_json(reply: Reply) -> list[dict[str, Any]]:
    """Return the words of each question that is shown, with the numbers of its buttons."""
    by_number = dict(enumerate(reply.buttons, 1))
    return [
        {"text": line.text, "buttons": _numbers_of_answers(by_number, line.question)}
        for line in reply.lines
        if line.asks and line.question
    ]


def _choice_labels(menu: Menu) -> list[str]:
    return [choice.label for choice in menu.choices]


def draw(reply: Reply) -> None:
    """Print the reply in colour, with a number beside each button and menu choice."""
    # rich is imported only here, so that JSON output starts faster.
    from rich.console import Console
    from rich.text import Text

    # `Text` takes no markup, so a name such as [red] stays a name.
    page = Text()
    _add_title(page, reply)
    undrawn = dict(enumerate(reply.buttons, 1))
    for key, lines in groupby(reply.lines, lambda line: line.question):
        for line in lines:
            style = _LINE_STYLES.get(line.style, "") if reply.ok else "red"
            _add_line(page, line, style)
        if numbers := _numbers_of_answers(undrawn, key):
            page.append(_ANSWER_INDENT)
            _add_buttons(page, {number: undrawn.pop(number) for number in numbers})
    _add_buttons(page, undrawn)
    _add_menus(page, reply.menus, first_number=len(reply.buttons) + 1)
    Console(soft_wrap=True).print(page)


def _add_title(page: "Text", reply: Reply) -> None:
    if not reply.title:
        return
    page.append(printable(reply.title), _TITLE_STYLES[reply.severity])
    if reply.context:
        page.append(f"  {printable(reply.context)}", "dim")
    page.append("\n")


def _add_line(page: "Text", line: Line, style: str) -> None:
    # A line of arithmetic shows only its detail, so there is nothing to set the detail off from.
    has_detail_in_brackets = line.text and line.detail and line.style != "working"
    if has_detail_in_brackets:
        first_line, line_break, rest = printable(replace(line, detail="").plain()).partition("\n")
        page.append(f"{first_line} ", style)
        page.append(f"({printable(line.detail)})", f"{style} dim not bold")
        page.append(line_break + rest, style)
    else:
        page.append(printable(line.plain()), style)
    page.append("\n")


def _numbers_of_answers(by_number: dict[int, Button], key: str) -> list[int]:
    """Return the numbers of the buttons that answer the question with this key."""
    return [number for number, button in by_number.items() if buttons.question_key(button) == key]


def _add_buttons(page: "Text", by_number: dict[int, Button]) -> None:
    for number, button in by_number.items():
        page.append(f"[{number}]", "bold cyan")
        page.append(f" {printable(button.label)}")
        page.append("\n" if number == max(by_number) else "  ")


def _add_menus(page: "Text", menus: list[Menu], first_number: int) -> None:
    number = first_number
    for menu in menus:
        choices = []
        for choice in menu.choices:
            # A situation that is on has a tick in its label already.
            needs_tick = choice.chosen and not choice.label.startswith("✓")
            tick = " ✓" if needs_tick else ""
            choices.append(f"[{number}] {choice.label}{tick}")
            number += 1
        page.append(printable(f"{menu.label}: {'  '.join(choices)}"), "dim")
        page.append("\n")
