"""Reads a message as its reader does, whether it is an embed or a layout of components."""

import re
from typing import NamedTuple

ROW, TEXT, CONTAINER = 1, 10, 17
SMALL, TITLE = "-# ", "### "


class Asked(NamedTuple):
    """One question of a message, and the buttons that stand beside it."""

    text: str
    # Each button's id, by its label.
    ids: dict[str, str]

    @property
    def buttons(self):
        return list(self.ids)

    @property
    def mentions(self):
        return mentions_in(self.text)


def mentions_in(text):
    return list(dict.fromkeys(re.findall(r"<@\d+>", text)))


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def unescaped(small_print):
    return re.sub(r"\\(\W|_)", r"\1", small_print.removeprefix(SMALL))


class Shown:
    """It is made from a message's JSON. `body` and `title` are Markdown, and small print is not."""

    def __init__(self, data):
        self.content = data.get("content") or ""
        self.components = data.get("components") or []
        self.context = self.title = self.body = self.small_print = ""
        self.panel_heading = self.panel = ""
        self.questions = []
        if data.get("embeds"):
            self._read_embed(data["embeds"][0])
        elif self.components and self.components[0]["type"] == CONTAINER:
            self._read_layout()

    @classmethod
    def of(cls, message):
        rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
        embeds = [embed.to_dict() for embed in message.embeds]
        return cls({"content": message.content, "embeds": embeds, "components": rows})

    def _read_embed(self, embed):
        self.context = embed.get("author", {}).get("name", "")
        self.title = embed.get("title", "")
        self.body = embed.get("description", "")
        self.small_print = embed.get("footer", {}).get("text", "")

    def _read_layout(self):
        outcome, *rest = self.components[0]["components"]
        lines = outcome["content"].split("\n")
        if lines[0].startswith(SMALL):
            self.context = unescaped(lines.pop(0))
        if lines and lines[0].startswith(TITLE):
            self.title = lines.pop(0).removeprefix(TITLE)
        self.small_print = "\n".join(unescaped(line) for line in lines if line.startswith(SMALL))
        for part in rest:
            if part["type"] == TEXT:
                self.questions.append(Asked(part["content"], {}))
            elif part["type"] == ROW:
                ids = {button["label"]: button["custom_id"] for button in part["components"]}
                self.questions[-1].ids.update(ids)
        told = [line for line in lines if not line.startswith(SMALL)]
        self.body = "\n".join(told + [question.text for question in self.questions])
        for part in walk(self.components[1:]):
            if part["type"] == TEXT:
                self.panel_heading, _, self.panel = part["content"].partition("\n")

    @property
    def text(self):
        """All of its text but the panel's."""
        parts = [self.content, self.context, self.title, self.body, self.small_print]
        return "\n".join(filter(None, parts))

    @property
    def panel_title(self):
        return unescaped(self.panel_heading).partition(" · <@")[0]

    @property
    def mentions(self):
        return mentions_in(f"{self.text} {self.panel_heading}")

    @property
    def controls(self):
        """Its buttons and menus, from the top."""
        return [part for part in walk(self.components) if "custom_id" in part]

    @property
    def buttons(self):
        return [part["label"] for part in self.controls if "label" in part]

    @property
    def selects(self):
        return {part["placeholder"]: part for part in self.controls if "options" in part}

    @property
    def menus(self):
        """The labels of each menu's choices."""
        return {
            label: [option["label"] for option in select["options"]]
            for label, select in self.selects.items()
        }

    def chosen(self, menu):
        options = self.selects[menu]["options"]
        return [option["label"] for option in options if option.get("default")]
