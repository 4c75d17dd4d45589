"""Rewrites forum code and wiki markup as Markdown and HTML, leaving each line where it was."""

import re

# `[b]`, `[/td]` or `[color=red]`
_FORUM_TAG = re.compile(r"\[(/?)([a-zA-Z]{1,10}\d?|\*)((?:=| \w{1,20}=)[^\[\]\n]{0,300})?\](?!\()")
# `[img]portrait.png[/img]`
_FORUM_IMAGE = re.compile(r"(?i)\[img[^\[\]\n]{0,300}\][^\[\]\n]{0,2000}\[/img\]")
# A cell, in which a forum shows each line break as it was typed: `[td]Dodge`.
_FORUM_CELL = re.compile(r"(?is)\[td\b(?:(?!\[/?t[dr]\b).)*+")
_FORUM_TAGS_AS_HTML = {"table", "tr", "td", "th", "sup", "s", "strike", "li", "hr", "br"}
_FORUM_TAGS_AS_HTML |= {f"h{level}" for level in range(1, 7)}
_FORUM_STYLES = {
    *("b", "i", "u", "code", "quote", "spoiler", "size", "color", "colour", "font", "center"),
    *("centre", "left", "right", "justify", "indent", "url", "list", "ul", "ol", "pre", "tt"),
    *("sub", "sblock", "ooc", "highlight", "align", "hide", "tbody", "thead", "fieldset"),
}
# These may carry a title, which is often the character's name: `[spoiler=Ilse Varn]`.
_FORUM_BOXES = {"spoiler", "sblock", "fieldset"}
_FORUM_TAGS_NEVER_CLOSED = {"*", "hr", "br"}

# `[[Dodge Blow]]`, or `[[Skills#Dodge|Dodge Blow]]`
_WIKI_LINK = re.compile(r"\[\[(?:([^\[\]|\n]{0,300})\|)?([^\[\]\n]{0,300})\]\]")
_WIKI_FILE = re.compile(r"(?i)(?:file|image|category):")
# `'''bold'''`, or `''italic''`. After a digit, two marks are inches.
_WIKI_EMPHASIS = re.compile(r"'{3,5}|(?<!\d)''")
# `== Skills ==`
_WIKI_HEADING = re.compile(r"(?m)^(={2,6}) ?([^=\n]{1,200})={2,6} *$")
# A template's argument on a line of its own: `| WS = 35`.
_WIKI_ARGUMENT = re.compile(r" *\| *([^|=\n]{1,40})=(.*)")
# What stands before a cell's own bar: `colspan="2" style="..." |`.
_WIKI_CELL_ATTRIBUTES = re.compile(r" *([a-z]{2,12} ?=[^|]{0,500})\|")
_WIKI_CELL_BREAK = re.compile(r"\|\||!!")
# A footnote's mark: `[^1]`.
_FOOTNOTE = re.compile(r"\[\^(\w{1,10})\]:?")
# What a wiki puts after each heading: `[edit]`, or the end of `SkillsEdit`.
_EDIT_LINK = re.compile(
    r"(?i)\[ ?edit(?: \| edit source| source)? ?\](?!\()|(?-i:(?<=[a-z])Edit)(?=\n)"
)


def as_markdown(text: str) -> str:
    """Return the text with nothing in it but Markdown and HTML."""
    text = _from_forum_code(text)
    text = _WIKI_LINK.sub(_link_text, text)
    if "''" in text:
        text = _WIKI_EMPHASIS.sub("", text)
    text = _WIKI_HEADING.sub(lambda heading: f"{'#' * len(heading[1])} {heading[2]}", text)
    text = _FOOTNOTE.sub(r"^\1^", text)
    if "edit" in text.lower():
        text = _EDIT_LINK.sub("", text)
    if "{|" in text:
        text = "\n".join(_wiki_tables_as_html(text.split("\n")))
    if "{{" in text:
        text = "\n".join(_without_templates(text.split("\n")))
    return text


def _from_forum_code(text: str) -> str:
    text = _FORUM_IMAGE.sub("", text)
    # A tag that is never closed is someone's own brackets, as in `Sword [S]`.
    closed = {tag[2].lower() for tag in _FORUM_TAG.finditer(text) if tag[1]}
    in_use = closed | _FORUM_TAGS_NEVER_CLOSED
    if "td" in closed:
        in_use |= {"table", "tr"}  # A paste may stop before the table does.
        text = _FORUM_CELL.sub(lambda cell: cell[0].replace("\n", "[br]\n"), text)

    def rewritten(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        argument = tag[3] or ""
        if name not in in_use:
            return tag[0]
        if name == "*":
            return "" if tag[1] else "<li>"
        if name in _FORUM_TAGS_AS_HTML:
            attributes = argument if argument.startswith(" ") else ""
            return f"<{tag[1]}{name}{attributes}>"
        if name in _FORUM_BOXES and argument.startswith("="):
            return argument.strip("=\"' ") + "<br>"
        return "" if name in _FORUM_STYLES else tag[0]

    return _FORUM_TAG.sub(rewritten, text)


def _link_text(link: re.Match[str]) -> str:
    return "" if _WIKI_FILE.match(link[1] or link[2]) else link[2]


def _wiki_tables_as_html(lines: list[str]) -> list[str]:
    rewritten = []
    depth = 0
    for line in lines:
        start = line.lstrip(": ")
        if start.startswith("{|"):
            depth += 1
            rewritten.append("<table>")
        elif not depth:
            rewritten.append(line)
        elif start.startswith("|}"):
            depth -= 1
            rewritten.append("</table>" + start[2:])
        else:
            rewritten.append(_wiki_table_line(start))
    return rewritten


def _wiki_table_line(line: str) -> str:
    if line.startswith("|-"):
        return "<tr>"
    if line.startswith("|+"):
        return _wiki_cell("caption", line[2:])
    if line.startswith(("|", "!")):
        return "".join(_wiki_cell("td", cell) for cell in _WIKI_CELL_BREAK.split(line[1:]))
    return f"<br>{line}"


def _wiki_cell(tag: str, cell: str) -> str:
    if attributes := _WIKI_CELL_ATTRIBUTES.match(cell):
        return f"<{tag} {attributes[1]}>{cell[attributes.end() :]}"
    return f"<{tag}>{cell}"


def _without_templates(lines: list[str]) -> list[str]:
    """Write the arguments of a template that takes several lines, such as an infobox, as labels."""
    rewritten = []
    in_template = False
    for line in lines:
        opens = line.startswith("{{") and "}}" not in line and "=" not in line
        closes = in_template and line.count("}}") > line.count("{{")
        if closes:
            line = "".join(line.rsplit("}}", 1))
        argument = _WIKI_ARGUMENT.fullmatch(line) if in_template else None
        if opens:
            rewritten.append("")
        elif argument:
            rewritten.append(f"{argument[1].strip()}: {argument[2].strip()}")
        else:
            rewritten.append(line)
        in_template = opens or (in_template and not closes)
    return rewritten
