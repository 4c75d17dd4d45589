"""How d20 Modern's books and players write a character."""

from bot.interface.stat_blocks import Block, BlockStyle, Builder
from bot.rulesets.d20.foundry import D20Foundry
from bot.rulesets.d20.roll20 import D20Roll20
from bot.rulesets.d20.stat_blocks import sorting
from bot.rulesets.d20.stat_blocks.attacks import D20Attacks
from bot.rulesets.d20.stat_blocks.features import D20Armour, D20Features
from bot.rulesets.d20.stat_blocks.scores import D20Scores

_BONUS = r"[+-]?\d{1,2}"
# `3d8+9`, `2d8+2 plus 3d6`
_HIT_DICE = r"\d\d?d\d\d?(?:(?: ?[+-] ?| plus )\d{1,3}(?:d\d\d?)?){0,6}"


class D20Builder(Builder):
    score_reader = D20Scores
    feature_reader = D20Features
    armour_reader = D20Armour
    weapon_reader = D20Attacks

    def prepared(self, block: Block) -> Block:
        return sorting.sorted_block(super().prepared(block))

    def finish_scores(self) -> None:
        assert isinstance(self.scores, D20Scores)
        self.scores.headers.finish()
        self.scores.totals.finish()
        self.scores.ask_if_two_creatures()


STYLE = BlockStyle(
    builder=D20Builder,
    signs=(
        r"\b(?:hp|hit points|bab|mas)\b"
        r"|\b(?:cha|charisma|wis|wisdom|fort|fortitude)[ :=]*[+-]?\d"  # Cha 12
        r"|\d (?:melee|ranged) \("  # +3 melee (1d6)
        r"|\b(?:magazine|clip) \d+ (?:box|cyl|int)"
    ),
    # Such a block is from another game, and only calls its wounds hit points.
    gives_way_on=r"\b(?:ws|wp|willpower)\b",
    core_scores=("hp", "defense", "bab", "mas", "str", "dex", "con", "int", "wis", "cha", "init"),
    full_score_names="strength|dexterity|constitution|intelligence|wisdom|charisma|initiative",
    line_spellings={
        # Base Attack/Grapple +1/+3
        r"\b(?:bab|(?:base )?(?:atk|attack))"
        r"/(?:grapple|grap|grp)(:? [+-]\d{1,2})/([+-]\d{1,2}|-)": r"BAB\1; Grap \2",
        r"\bbase (?:atk|attack)(?: bonus)?(?=:? ?[+-]?\d)": "BAB",
        r"\barmou?r class\b(?=:? ?\d|$)": "AC",
        r"\b(?:flat|ff)(?=:? \d\d\b)": "Flat-footed",
        r"^health(?: points)?(?=:? \d)": "HP",
        # Hit Dice: 3d8+9 (22 hp)
        r"^((?:hd|hit dice):? [^()]{1,40}) \((\d{1,4}) ?hp\)": r"\1; hp \2",
        # HD 3d8+9; 22, or HD 3d8+9 (22)
        rf"\b((?:hd|hit dice):? {_HIT_DICE})(?:[;,] | \()(\d{{1,4}})\)?(?=;|\.?$)": r"\1; hp \2",
        # 3d8+9 (22hp), with no label
        r"^(\d\d?d\d\d?(?: ?[+-] ?\d{1,3})?) \((\d{1,4}) ?hp\)": r"HD \1; hp \2",
        # Fort/Ref/Will +3/+2/+1, or Saves: +3/+2/+1
        r"\b(?:fort/ref/will|f/r/w|saves)"
        rf":? ({_BONUS}) ?/ ?({_BONUS}) ?/ ?({_BONUS})\b": r"Fort \1, Ref \2, Will \3",
        # Melee/Ranged +3/+4
        rf"\bmelee ?/ ?ranged:? ({_BONUS}) ?/ ?({_BONUS})\b": r"Melee \1; Ranged \2",
        # VP/WP 18/12
        r"\b(?:vp/wp|vitality/wounds):? (\d{1,3}) ?/ ?(\d{1,3})\b": r"Vitality \1; Wound points \2",
        # Melee club +2 (1d6)
        r"^(melee|ranged) (?=[^:()]{1,60}[+-]\d{1,2} ?\()": r"\1: ",
    },
    rating_labels=("CR",),
    # A threat range, or a bonus to hit: `19-20`, `+4 to hit`, `attack +4`.
    weapon_signs=r"\d\d-20|\d to hit\b|\b(?:attacks?|atk|to hit)(?: at| bonus)?:? ?[+-]\d",
    creature_signs=r"\b(?:hp|hd|hit dice)\b|\d (?:melee|ranged) \(",
    weapon_columns=("name", "damage", "critical", "type", "range", "rate", "magazine"),
    foundry=D20Foundry(),
    roll20=D20Roll20(),
)
