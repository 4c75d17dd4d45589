from typing import ClassVar

from bot.rulesets.dh2.game import DarkHeresy


class Grim(DarkHeresy):
    system = "grim"
    title = "Grim Heresy"
    examples: ClassVar = {"/omen": "reads the Emperor's Tarot"}
