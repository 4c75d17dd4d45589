"""Squares a Dark Heresy block's traits with the figures that are printed beside them."""

import re
from collections.abc import Mapping

from bot.interface import listed, slug, split_speciality
from bot.interface.stat_blocks import UNPLACED_BONUSES, CharacterDraft, DoubtChoice

# The characteristics that can have an Unnatural trait.
UNNATURAL_NAMES = {
    "ws": "weapon skill",
    "bs": "ballistic skill",
    "s": "strength",
    "t": "toughness",
    "ag": "agility",
    "int": "intelligence",
    "per": "perception",
    "wp": "willpower",
}
_POINTS = re.compile(r"\d+")
_MOST_UNNATURAL = 15
_PSY_RATING = re.compile(r"(?i)\bpsy rating:? (\d)\b")
_WEAPON_TRAINING = re.compile(r"(?i)(?:weapons?|pistol|astartes|legion) training")
# Whose bonuses they are likely to be, by how many there are.
_USUALLY_UNNATURAL: dict[int, list[tuple[str, ...]]] = {
    1: [("s",), ("t",)],
    2: [("s", "t")],
    3: [("s", "t", "ag")],
}


def unnatural_key(characteristic: str) -> str:
    return f"unnatural-{slug(UNNATURAL_NAMES[characteristic])}"


def bonus(draft: CharacterDraft, characteristic: str) -> int:
    """Return a characteristic's bonus, with any Unnatural trait that has been read."""
    return draft.number(characteristic) // 10 + draft.number(unnatural_key(characteristic))


def settle_bonuses(draft: CharacterDraft, printed: Mapping[str, str]) -> None:
    """Work out the traits that give these printed bonuses, such as the `8` of `S 45 (8)`."""
    if "daemonic" in printed:
        # With no figure, it doubles the Toughness bonus, as in the first edition.
        whole = int(printed["daemonic"] or 2 * bonus(draft, "t"))
        added = min(max(whole - bonus(draft, "t"), 1), _MOST_UNNATURAL)
        draft.stats.setdefault("daemonic", added)
        if not printed["daemonic"]:
            draft.remarks.append(
                f"Daemonic has no figure, so it adds {added} to the Toughness bonus"
            )
    for characteristic in UNNATURAL_NAMES:
        if characteristic in printed and draft.number(characteristic):
            _settle_unnatural(draft, characteristic, printed[characteristic])


def _settle_unnatural(draft: CharacterDraft, characteristic: str, written: str) -> None:
    """Give the block the Unnatural trait that a bonus implies. Ask if it lists another."""
    name = UNNATURAL_NAMES[characteristic]
    key = unnatural_key(characteristic)
    tens = draft.number(characteristic) // 10
    whole = tens * int(written[1:]) if written.startswith("x") else int(written)
    from_trait = draft.number(key)
    daemonic = draft.number("daemonic") if characteristic == "t" else 0
    # Some sheets print the whole bonus, and others only what the trait adds.
    if whole in (from_trait, tens, tens + from_trait, tens + from_trait + daemonic):
        return
    extra = whole - tens - daemonic
    if not 0 < extra <= _MOST_UNNATURAL:
        draft.remarks.append(f"The {name} bonus is {tens + from_trait + daemonic}, not {whole}")
        return
    draft.stats[key] = extra
    if not from_trait:
        draft.remarks.append(f"The {name} bonus of {whole} is taken for an Unnatural trait")
        return
    others = tens + daemonic
    choices = [
        DoubtChoice(label=f"Bonus {others + n}", stats=f"{key} {n}") for n in (extra, from_trait)
    ]
    question = f"What is the {name} bonus? The block has {whole}, and its traits give {others + from_trait}."
    draft.ask(f"{name} bonus", written, question, choices, assumed=choices[0].label)


def ask_about_stray_bonuses(draft: CharacterDraft) -> None:
    """Ask about bonuses that stood near the scores, unless the block has traits that explain them."""
    texts = [piece.text for piece in draft.block.pieces if piece.label == UNPLACED_BONUSES]
    if not texts or any(unnatural_key(key) in draft.stats for key in UNNATURAL_NAMES):
        return
    written = ", ".join(texts)
    printed = [int(number) for number in re.findall(r"\b\d\d?\b", written)]
    choices = []
    for keys in _USUALLY_UNNATURAL.get(len(printed), ()):
        extras = {key: whole - bonus(draft, key) for key, whole in zip(keys, printed, strict=True)}
        if all(0 < extra <= _MOST_UNNATURAL for extra in extras.values()):
            label = listed(UNNATURAL_NAMES[key].title() for key in keys)
            stats = ", ".join(f"{unnatural_key(key)} {extra}" for key, extra in extras.items())
            choices.append(DoubtChoice(label=label, stats=stats))
    question = f"Whose bonuses are {written}? They look like Unnatural characteristics."
    draft.ask("unnatural", written, question, [*choices, DoubtChoice(label="Leave them out")])


def find_psy_rating(draft: CharacterDraft) -> None:
    """Take the rating from a heading such as `Psychic Powers (Psy Rating 5)`."""
    for piece in draft.block.pieces:
        if rating := _PSY_RATING.search(piece.label):
            draft.stats.setdefault("psy-rating", int(rating[1]))


def drop_partial_training(draft: CharacterDraft) -> None:
    """Leave out Weapon Training unless all of it was read, since every other weapon takes -20."""
    keys = [key for key in draft.stats if key.startswith("weapon-training")]
    groups = {split_speciality(key)[1] for key in keys}
    unread = (entry.text for entry in draft.ledger.unread() if entry.section != "other")
    has_more = any(_WEAPON_TRAINING.search(text) for text in unread)
    if keys and (has_more or groups <= {"heavy", "exotic"}):
        for key in keys:
            del draft.stats[key]
        draft.remarks.append(
            "Weapon Training is only partly known, so every weapon counts as trained"
        )


def count_natural_armour_once(draft: CharacterDraft) -> None:
    """Keep a trait's armour from being added again where the printed armour includes it."""
    worn = [key for key in draft.game.body.armour_keys() if key in draft.stats]
    natural = max(draft.number("natural-armour"), draft.number("machine"))
    if draft.block.armour_from_items or not natural or not worn:
        return
    if min(map(draft.number, worn)) < natural:
        return
    draft.remarks.append(f"The printed armour includes {natural} from its trait")
    covers_head = "armour" in worn or "armour-head" in worn
    if draft.number("machine") or not covers_head:
        for key in worn:
            draft.stats[key] = draft.number(key) - natural
        if doubt := draft.doubts.get("armour"):
            choices = tuple(_without_points(choice, natural) for choice in doubt.choices)
            draft.doubts["armour"] = doubt.model_copy(update={"choices": choices})
    else:
        del draft.stats["natural-armour"]


def _without_points(choice: DoubtChoice, natural: int) -> DoubtChoice:
    """Take a trait's armour out of an answer about the armour, if that is enough to include it."""
    if any(int(points) < natural for points in _POINTS.findall(choice.stats)):
        return choice
    stats = _POINTS.sub(lambda points: str(int(points[0]) - natural), choice.stats)
    return DoubtChoice(label=choice.label, stats=stats)
