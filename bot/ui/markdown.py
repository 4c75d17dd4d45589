"""Draws lines as Markdown, so that nothing in their text can format, mention or link."""

import re

from bot.common.text import capital, printable
from bot.ui.reply import Line

# Characters that format wherever they are, as in `*bold*`.
_INLINE_MARK = r"[\\*_~|`\[\]<]"
# Those that do so at the start of a line, as in `# Heading`, `> quote` and `- item`.
_LINE_MARK = r"^\s*[#>-]"
_MARK = re.compile(f"{_INLINE_MARK}|{_LINE_MARK}", re.MULTILINE)
# The gap after the `@` of `@everyone`, and the one after the colon of `https://`.
_IN_MENTION = r"(?<=@)(?=\S)"
_IN_LINK = r"(?<=:)(?=//)"
_IN_MENTION_OR_LINK = re.compile(f"{_IN_MENTION}|{_IN_LINK}")
# The `1.` that would start a numbered list.
_LIST_NUMBER = re.compile(r"^(\s*[0-9]+)\.(?=\s)", re.MULTILINE)
# The first colon of `:smile:`.
_EMOJI_COLON = re.compile(r":(?=[\w+\\-]+:)")

_ZERO_WIDTH_SPACE = "\u200b"
# It looks like a backtick, but cannot close a block of code.
_MOCK_BACKTICK = "ˋ"
# Discord drops the spaces that start a line, so each level of a branch gets a wide one that stays.
_INDENT = re.compile(r"(?<=\n)(?:  )+")
_SPACES_PER_LEVEL = 2
_WIDE_SPACE = "\u2003"


def inert(text: str) -> str:
    """Return text that neither mentions nor links, for places that show no Markdown."""
    text = printable(text)
    if "@" in text or "//" in text:
        return _IN_MENTION_OR_LINK.sub(_ZERO_WIDTH_SPACE, text)
    return text


def escape(text: str) -> str:
    """Return text that Markdown will show just as it is written."""
    text = _MARK.sub(_with_backslash, inert(text))
    # Most text has neither character, and the status message has hundreds of pieces to escape.
    if "." in text:
        text = _LIST_NUMBER.sub(r"\1\\.", text)
    if ":" in text:
        text = _EMOJI_COLON.sub(r"\\:", text)
    return text


def _with_backslash(match: re.Match[str]) -> str:
    indent = match[0][:-1]
    mark = match[0][-1]
    return f"{indent}\\{mark}"


def small_print(text: str) -> str:
    """Return text as Markdown's small print, which needs its mark on every line."""
    return "\n".join(f"-# {row.strip()}" for row in escape(text).split("\n") if row.strip())


def line(source: Line) -> str:
    """Return one line of a reply as Markdown."""
    if source.style == "code":
        return f"```\n{_as_code(source.text or source.detail)}\n```"
    if source.style == "command":
        return f"`{_as_code(source.text)}`\n{escape(capital(source.detail))}"
    if source.style in ("working", "dice"):
        return small_print(source.plain())

    text = escape(source.text)
    if source.style == "head":
        text = f"**{text}**"
    elif text and source.style in ("colour", "quiet"):
        text = f"*{text}*"
    if source.lead:
        text = f"**{escape(source.lead)}:** {text}"
    if source.detail:
        text = _with_detail(text, source)
    if "\n " in text:
        text = _INDENT.sub(_lasting_indent, text)
    if source.style == "head":
        return f"\n{text}"
    return f"• {text}" if source.style == "item" else text


def _as_code(text: str) -> str:
    return inert(text).replace("`", _MOCK_BACKTICK)


def _with_detail(text: str, source: Line) -> str:
    """Add the line's detail to its text, before any branches on the lines beneath."""
    detail = escape(source.detail)
    if not text:
        return detail if source.style == "plain" else f"*{detail}*"
    first, line_break, branches = text.partition("\n")
    return f"{first} *({detail})*{line_break}{branches}"


def _lasting_indent(spaces: re.Match[str]) -> str:
    levels = len(spaces[0]) // _SPACES_PER_LEVEL
    return _ZERO_WIDTH_SPACE + _WIDE_SPACE * levels
