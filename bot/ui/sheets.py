"""Sheets, for people and for scripts."""

from typing import Any

from bot.common.text import listed
from bot.engine.fight import idle_notes
from bot.engine.resolving import rights, scores
from bot.engine.resolving.context import Context
from bot.engine.resolving.effect_wording import effect_end, effect_in_full, effect_text
from bot.engine.sheets.profile import Profile, Stat
from bot.engine.sheets.sheet import Effect, Sheet, Weapon, split_speciality
from bot.engine.tables.model import Value
from bot.ui.looking import looks
from bot.ui.reply import Button, Line, Reply

# The lines of a sheet, in their order, each by the words that begin it.
_SCORES = "Scores"
_OTHER = "Other: "
_SKILLS = "Skills: "
_ABILITIES = "Abilities and kit: "
_ARMOUR = "Wearing: "
_GROUPS = (_SCORES, _OTHER, _SKILLS, _ABILITIES, _ARMOUR)


def as_readers_see(ctx: Context, sheet: Sheet) -> Sheet:
    """Return the sheet as this reply's readers may know it."""
    if ctx.alone:
        return sheet.seen_by(ctx.caller.user, gm=ctx.caller.gm)
    return sheet.seen_by(None)


@looks
def sheet_reply(ctx: Context, sheet: Sheet, title: str | None = None) -> Reply:
    """Return a character's scores, weapons and effects."""
    ctx.shown.append(sheet)
    visible = as_readers_see(ctx, sheet)
    lines = score_lines(ctx, visible)
    if visible.weapons:
        lines.append(Line("Weapons", "head"))
        lines += [weapon_line(ctx, visible, weapon) for weapon in visible.weapons]
    if visible.effects:
        lines.append(Line("Effects", "head"))
        lines += effect_lines(ctx, visible)
    context = ctx.game(visible).title
    if visible.npc:
        context += " · NPC"
    return Reply(title or visible.name, lines, context)


def roster_reply(ctx: Context) -> Reply:
    """Return a list of the channel's characters."""
    sheets = list(ctx.scene.sheets)
    ctx.shown += sheets
    lines = [_roster_line(ctx, sheet) for sheet in sheets]
    return Reply("Characters", lines or [Line("Nobody yet: try /character create.", "plain")])


def _roster_line(ctx: Context, sheet: Sheet) -> Line:
    facts = [ctx.game(sheet).title]
    if sheet.npc:
        facts.append("NPC")
    if as_readers_see(ctx, sheet).dead:
        facts.append("dead")
    if sheet.id in ctx.board.active.values():
        facts.append("active")
    return Line(" · ".join(facts), lead=sheet.name)


def score_lines(ctx: Context, sheet: Sheet) -> list[Line]:
    """Return the scores as they stand, and then what has changed. An NPC's are all secret."""
    game = ctx.game(sheet)
    profile = ctx.vocabulary(sheet.system).character
    places = {key: place for place, key in enumerate(profile.stats)}
    groups: dict[str, dict[str, Value]] = {heading: {} for heading in _GROUPS}
    changes = []
    for key in sorted(
        sheet.stats, key=lambda key: places.get(split_speciality(key)[0], len(places))
    ):
        stat = profile.stat(key)
        base = sheet.stats[key]
        current = scores.current(ctx, sheet, key)
        if current is None:
            current = base
        groups[_group_of(ctx, sheet, key, stat)][key] = current
        if stat and current != base:
            changes.append(_change_line(ctx, sheet, stat, current))

    numbers = [profile.spelled(key, value) for key, value in groups.pop(_SCORES).items()]
    lines = [Line(" · ".join(numbers) or "No scores yet: /character set adds them.", "plain")]
    for heading, stats in groups.items():
        if stats:
            lines.append(Line(heading + ", ".join(_spelled(profile, stats)), "plain"))
    lines += _note_lines(ctx, sheet)
    lines += changes
    lines += [Line(count) for count in counts(ctx, sheet, on_sheet=True)]
    if sheet.wounds_lost and game.wounds not in sheet.stats:
        lines.append(Line(f"{sheet.wounds_lost} {game.label(game.wounds)} lost"))
    if sheet.npc:
        return [Line("", "plain", detail=line.plain(), secret=True) for line in lines]
    return lines


def _group_of(ctx: Context, sheet: Sheet, key: str, stat: Stat | None) -> str:
    """Return the line of the sheet on which a stat belongs."""
    rules = ctx.rules(sheet)
    base, speciality = split_speciality(key)
    if stat and stat.kind == "number":
        return _SCORES
    if base in rules.armour:
        return _ARMOUR
    if base in rules.talents:
        return _ABILITIES
    return _SKILLS if stat and (speciality or stat.kind == "rank") else _OTHER


def _spelled(profile: Profile, stats: dict[str, Value]) -> list[str]:
    """Spell out stats, with like specialities in one bracket: `Weapon Training (las, chain)`."""
    alike: dict[tuple[str, str, bool], list[str]] = {}
    for key, value in stats.items():
        base, speciality = split_speciality(key)
        is_known = bool(speciality and profile.stat(key))
        alike.setdefault((base if is_known else key, str(value), is_known), []).append(key)
    parts = []
    for first, *others in alike.values():
        text = profile.spelled(first, stats[first])
        if others:
            more = ", ".join(split_speciality(key)[1].replace("-", " ") for key in others)
            before, _, after = text.rpartition(")")
            text = f"{before}, {more}){after}"
        parts.append(text)
    return parts


def _note_lines(ctx: Context, sheet: Sheet) -> list[Line]:
    with_rules = idle_notes.of_character(ctx, sheet)
    without = [note for note in sheet.notes if note not in with_rules]
    lines = []
    if without:
        lines.append(Line(f"Notes, with no rule: {'; '.join(without)}", "plain"))
    if with_rules:
        heading = "Notes that have a rule now, and do not count yet"
        lines.append(Line(f"{heading}: {'; '.join(with_rules)}", "plain"))
    return lines


def notes_button(ctx: Context, sheet: Sheet) -> list[Button]:
    """Return the button that makes a sheet's old notes count, if the caller has a use for it."""
    if not rights.controls(ctx, sheet) or not idle_notes.on(ctx, sheet):
        return []
    return [Button("Make the notes count", f"notes:{sheet.id}")]


def _change_line(ctx: Context, sheet: Sheet, stat: Stat, current: Value) -> Line:
    """Say how a score differs from what is written on the sheet, and why."""
    game = ctx.game(sheet)
    reasons = [effect_text(ctx, sheet, effect) for effect in scores.causes(ctx, sheet, stat.key)]
    if stat.key == game.wounds and sheet.wounds_lost:
        reasons.append(f"{sheet.wounds_lost} lost")
    rested = scores.score(ctx, sheet, stat.key, "rested") or 0
    if game.is_halved(sheet, stat.key, rested):
        reasons.append("Fatigue")
    text = f"{stat.label} {stat.shown(sheet.stats[stat.key])} → {stat.shown(current)}"
    return Line(text, detail="; ".join(dict.fromkeys(reasons)))


def counts(ctx: Context, sheet: Sheet, *, on_sheet: bool = False) -> list[str]:
    """Return what has built up or been spent, besides wounds.

    With `on_sheet`, leave out whatever the sheet shows already among its scores.
    """
    game = ctx.game(sheet)
    parts = []
    if critical_damage := game.critical_damage(ctx, sheet):
        parts.append(f"Critical damage {critical_damage}")
    if sheet.fatigue:
        parts.append(f"Fatigue {sheet.fatigue}")
    for pool in game.pools:
        if on_sheet and pool.key in sheet.stats:
            continue
        level = scores.level(ctx, sheet, pool.key)
        if pool.spends:
            if full := sheet.stats.get(pool.key):
                parts.append(f"{pool.label} {level}/{full}")
        elif level:
            parts.append(f"{pool.label} {level}")
    return parts + game.tokens(ctx, sheet)


def weapon_line(ctx: Context, sheet: Sheet, weapon: Weapon) -> Line:
    """Return a weapon's state, with its stats as the detail. Those of an NPC's are secret."""
    profile = ctx.vocabulary(sheet.system).weapon
    stats = []
    for key, value in weapon.stats.items():
        text = profile.spelled(key, value)
        if figures := weapon.included.get(key):
            text += f" (in its {listed(map(profile.label, figures))})"
        stats.append(text)
    with_rules = idle_notes.of_weapon(ctx, sheet, weapon)
    for note in weapon.notes:
        remark = "has a rule now, and does not count yet" if note in with_rules else "no rule"
        stats.append(f"{note} ({remark})")
    if weapon.ammo is not None:
        stats.append(f"{weapon.ammo} loaded")
    if weapon.harm:
        stats.append(f"{weapon.harm} damage taken")
    states = _weapon_states(ctx, sheet, weapon)
    if weapon.name == sheet.ready:
        states.insert(0, "ready")
    text = ", ".join(states) or "carried"
    return Line(text, lead=weapon.name, detail=", ".join(stats), secret=sheet.npc)


def _weapon_states(ctx: Context, sheet: Sheet, weapon: Weapon) -> list[str]:
    """Name the conditions that the weapon itself is in, such as `dropped`."""
    names = dict.fromkeys(
        effect.condition
        for effect in sheet.in_force(ctx.board.round)
        if effect.condition and effect.weapon == weapon.name
    )
    return [name for name in names if ctx.catalogue.condition(sheet.system, name).weapon]


def effect_lines(ctx: Context, sheet: Sheet) -> list[Line]:
    """Return each effect with its number, when it ends and where it came from."""
    lines = []
    for effect in sheet.effects:
        text = f"#{effect.id} {effect_in_full(ctx, sheet, effect)}"
        detail = timing(ctx, sheet, effect)
        if effect.origin:
            detail += f"; {effect.origin}"
        lines.append(Line(text, detail=detail, only=effect.private_to))
    return lines


def timing(ctx: Context, sheet: Sheet, effect: Effect) -> str:
    """Say when an effect ends, and when it starts if it has not yet."""
    ends = "for good" if effect.end.permanent else f"ends {effect_end(ctx, sheet, effect)}"
    return f"from next round; {ends}" if effect.starts > ctx.board.round else ends


@looks
def as_json(ctx: Context, sheet: Sheet) -> dict[str, Any]:
    """Return the sheet for scripts. Nothing is hidden, so pass only what the reader may see."""
    game = ctx.game(sheet)
    base_stats = game.derived(sheet) | sheet.stats
    conditions = [effect.condition for effect, rule in ctx.conditions(sheet) if not rule.weapon]
    pools = {pool.key: scores.level(ctx, sheet, pool.key) for pool in game.pools}
    for key, level in sheet.pools.items():
        if not game.pool(key):
            pools[key] = level
    return {
        "stats": {
            key: {"base": base, "now": scores.current(ctx, sheet, key)}
            for key, base in base_stats.items()
        },
        "side": sheet.side,
        "wounds_lost": sheet.wounds_lost,
        "fatigue": sheet.fatigue,
        "critical_damage": game.critical_damage(ctx, sheet),
        "pools": pools,
        "notes": list(sheet.notes),
        "conditions": list(dict.fromkeys(conditions)),
        "effects": [_effect_as_json(ctx, sheet, effect) for effect in sheet.effects],
        "weapons": {weapon.name: _weapon_as_json(ctx, sheet, weapon) for weapon in sheet.weapons},
    }


def _effect_as_json(ctx: Context, sheet: Sheet, effect: Effect) -> dict[str, Any]:
    return {
        "text": effect_text(ctx, sheet, effect),
        "ends": effect_end(ctx, sheet, effect),
        "origin": effect.origin,
        "coming": effect.starts > ctx.board.round,
    }


def _weapon_as_json(ctx: Context, sheet: Sheet, weapon: Weapon) -> dict[str, Any]:
    return {
        "states": _weapon_states(ctx, sheet, weapon),
        "poor": bool(weapon.stats.get("poor")),
        "damage_taken": weapon.harm,
        "ammo": weapon.ammo,
        "stats": weapon.stats,
        "notes": list(weapon.notes),
    }
