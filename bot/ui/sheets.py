"""Sheets, for people and for scripts."""

from typing import Any

from bot.engine import scores
from bot.engine.play import Play
from bot.engine.sheet import Effect, Sheet, Weapon
from bot.engine.wording import effect_end, effect_text
from bot.text import listed
from bot.ui.reply import Line, Reply


def seen(play: Play, sheet: Sheet) -> Sheet:
    """The sheet as this reply's readers may know it."""
    if play.alone:
        return sheet.seen_by(play.caller.user, gm=play.caller.gm)
    return sheet.seen_by(None)


def timing(play: Play, sheet: Sheet, effect: Effect) -> str:
    ends = "for good" if effect.end.permanent else f"ends {effect_end(play, sheet, effect)}"
    return f"from next round; {ends}" if effect.starts > play.board.round else ends


def effect_lines(play: Play, sheet: Sheet) -> list[Line]:
    return [
        Line(
            f"#{effect.id} {effect_text(play, sheet, effect)}",
            detail="; ".join(filter(None, [timing(play, sheet, effect), effect.origin])),
            only=effect.private_to,
        )
        for effect in sheet.effects
    ]


def weapon_line(play: Play, sheet: Sheet, weapon: Weapon) -> Line:
    profile = play.game(sheet).weapon.stats
    stats = [
        profile[key].label if value is True else f"{profile[key].label} {profile[key].shown(value)}"
        for key, value in weapon.stats.items()
    ]
    stats += [f"{weapon.harm} damage taken"] if weapon.harm else []
    states = ["ready"] * (weapon.name == sheet.ready) + _states(play, sheet, weapon)
    return Line(", ".join(states) or "carried", "item", weapon.name, ", ".join(stats), sheet.npc)


def _states(play: Play, sheet: Sheet, weapon: Weapon) -> list[str]:
    own = (e.condition for e in sheet.in_force(play.board.round) if e.weapon == weapon.name)
    names = dict.fromkeys(filter(None, own))
    return [name for name in names if play.book.condition(sheet.system, name).weapon]


def _score_lines(play: Play, sheet: Sheet) -> list[Line]:
    game = play.game(sheet)
    profile, changed = [], []
    for key, stat in game.character.stats.items():
        if key not in sheet.stats:
            continue
        base, now = sheet.stats[key], scores.current(play, sheet, key)
        now = base if now is None else now
        profile.append(f"{stat.label} {stat.shown(now)}")
        if now != base:
            why = [effect_text(play, sheet, effect) for effect in scores.causes(play, sheet, key)]
            why += [f"{sheet.wounds_lost} lost"] if key == game.wounds and sheet.wounds_lost else []
            rested = scores.score(play, sheet, key, "rested") or 0
            why += ["Fatigue"] if game.is_halved(sheet, key, rested) else []
            text = f"{stat.label} {stat.shown(base)} → {stat.shown(now)}"
            changed.append(Line(text, detail="; ".join(dict.fromkeys(why))))
    if sheet.fatigue:
        changed.append(Line(f"Fatigue {sheet.fatigue}"))
    if sheet.wounds_lost and game.wounds not in sheet.stats:
        changed.append(Line(f"{sheet.wounds_lost} {game.label(game.wounds)} lost"))
    lines = [
        Line(" · ".join(profile) or "No scores yet: /character set adds them.", "plain"),
        *changed,
    ]
    if sheet.npc:
        return [Line("", "plain", detail=line.plain(), secret=True) for line in lines]
    return lines


def sheet_reply(play: Play, sheet: Sheet, title: str | None = None) -> Reply:
    play.shown.append(sheet)
    sheet = seen(play, sheet)
    lines = _score_lines(play, sheet)
    if sheet.weapons:
        lines += [Line("Weapons", "head"), *(weapon_line(play, sheet, w) for w in sheet.weapons)]
    if sheet.effects:
        lines += [Line("Effects", "head"), *effect_lines(play, sheet)]
    context = play.game(sheet).title + (" · NPC" if sheet.npc else "")
    return Reply(title or sheet.name, lines, context)


def roster_reply(play: Play) -> Reply:
    sheets = list(play.scene.sheets)
    play.shown += sheets
    lines = []
    for sheet in sheets:
        marks = [play.game(sheet).title, "NPC" * sheet.npc, "dead" * seen(play, sheet).dead]
        marks.append("active" * (sheet.id in play.board.active.values()))
        lines.append(Line(listed(filter(None, marks), "·").replace(",", " ·"), lead=sheet.name))
    return Reply("Characters", lines or [Line("Nobody yet: try /character create.", "plain")])


def as_json(play: Play, sheet: Sheet) -> dict[str, Any]:
    conditions = [e.condition for e, rule in play.conditions(sheet) if not rule.weapon]
    return {
        "stats": {
            key: {"base": base, "now": scores.current(play, sheet, key)}
            for key, base in sheet.stats.items()
        },
        "wounds_lost": sheet.wounds_lost,
        "fatigue": sheet.fatigue,
        "conditions": list(dict.fromkeys(conditions)),
        "effects": [
            {
                "text": effect_text(play, sheet, effect),
                "ends": effect_end(play, sheet, effect),
                "origin": effect.origin,
                "coming": effect.starts > play.board.round,
            }
            for effect in sheet.effects
        ],
        "weapons": {
            weapon.name: {
                "states": _states(play, sheet, weapon),
                "poor": bool(weapon.stats.get("poor")),
                "damage_taken": weapon.harm,
            }
            for weapon in sheet.weapons
        },
    }
