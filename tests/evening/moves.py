"""What people might type. Every name comes from the registry and the game's own rules."""

from bot.channel.request import call_of
from bot.games import built_in
from bot.games.registry import GAMES
from tests.evening.table import ANN, BOB, GM

HEROES = {"Mara": ANN, "Tobin": BOB}
EFFECTS = (
    "stunned 1 round",
    "prone",
    "dropped",
    "bleeding 1",
    "on fire",
    "blinded 1d4 rounds",
    "attack -10 for 2 rounds",
    "unconscious 10 minutes",
)
SPECIALITIES = ("fear", "poison", "knife", "orcs")
SUPPLIES = ([], [], ["hit +1"], ["count 1"], ["count 3"], ["clips 0"], ["clips 1"])


def call(command, **options):
    return call_of(command, options)


def setting_up(system, random):
    """Yield the commands that make two heroes with points to spend, a mob and a lone foe."""
    game = GAMES[system]
    rules = built_in.catalogue().rules_of(system)
    *heroes, foe = game.demo
    for (name, player), like in zip(HEROES.items(), heroes, strict=True):
        yield GM, call("bestiary spawn", name=like, system=system)
        yield GM, call("character edit", name=like, rename=name, owner=player)
        stats = [f"{stat} 9" for stat in {game.points, game.cheats_death} if stat]
        stats.append(f"{game.wounds} +{random.choice([0, 10, 20])}")
        stats.append(random.choice(game.medicine.skills) + random.choice(["", " 1", " -"]))
        if "defend" in game.character.stats:
            stats.append(f"defend {random.choice(['ask', 'auto'])}")
        for each in [*stats, _talents(random, rules, 8), _armour(random, rules)]:
            yield player, call("character set", name=name, stats=each)
        for _ in range(2):
            yield player, _new_weapon(random, rules, name)
    yield GM, call("bestiary spawn", name=foe, system=system, count=random.randint(2, 6))
    yield GM, call("bestiary spawn", name=heroes[0], system=system)
    if random.random() < 0.5:
        # A game that has no groups on one sheet refuses this.
        yield GM, call("bestiary spawn", name=heroes[1], system=system, count=2, group=3)
    yield GM, call("character set", name=f"{foe} 1", stats=_talents(random, rules, 4))
    yield GM, _new_weapon(random, rules, "foes")
    if random.random() < 0.3:
        forgotten = random.choice(game.tested[:4])
        yield (
            GM,
            call(
                "character set", name=random.choice([*HEROES, f"{foe} 1"]), stats=f"{forgotten} -"
            ),
        )
    for setting in game.settings:
        yield GM, call("settings set", setting=setting.name, value=random.choice(setting.values))
    yield GM, call("settings set", setting="troops", value=random.choice(["fight", "drop"]))
    side = random.choice(["party", "party", "foes", "Red Hand"])
    yield GM, call("character edit", name=heroes[0], side=side)
    yield GM, _start_of_fight(random, rules)
    # A game that has no rule for surprise, or no such range, has refused that.
    yield GM, call("combat start", mobs=True)


def _any_range(random, rules):
    return random.choice([None, "10", "40", *rules.ranges])


def _start_of_fight(random, rules):
    return call(
        "combat start",
        mobs=random.random() < 0.7,
        surprised=random.choice([None, "party", "foes", "Mara"]),
        range=_any_range(random, rules),
    )


def _mob_orders(random, rules, mob, target):
    return call(
        "combat mob",
        character=mob,
        target=_sometimes(random, target, 0.5),
        action=_sometimes(
            random, _feature(random, random.choice([rules.actions, rules.acts])), 0.7
        ),
        range=_sometimes(random, _any_range(random, rules)),
        situation=_sometimes(random, _feature(random, rules.situations)),
    )


def _some(random, entries, count):
    return random.sample(sorted(entries), min(count, len(entries)))


def _typed(random, key, feature):
    """Return a feature as it would be typed, with a rating or a speciality if it takes one."""
    if feature.specialities:
        return f"{key} ({random.choice(sorted(feature.specialities))})"
    if feature.any_speciality:
        return f"{key} ({random.choice(SPECIALITIES)})"
    return f"{key} {random.randint(1, 4)}" if feature.rated else key


def _features(random, features, count):
    by_slot = {features[key].slot or key: key for key in _some(random, features, count)}
    return [_typed(random, key, features[key]) for key in by_slot.values()]


def _feature(random, features):
    return ", ".join(_features(random, features, 1)) or None


def _talents(random, rules, count):
    return ", ".join(_features(random, rules.talents, count))


def _armour(random, rules):
    return ", ".join(rules.armour[key].title for key in _some(random, rules.armour, 2))


def _new_weapon(random, rules, character):
    """Return the command that gives a weapon of the armoury, with qualities and few supplies."""
    [name] = [rules.weapons[key].title for key in _some(random, rules.weapons, 1)] or ["Stick"]
    stats = _features(random, rules.qualities, random.randint(0, 2))
    stats += random.choice(SUPPLIES)
    return call("weapon add", character=character, name=name, stats=", ".join(stats) or None)


def _sometimes(random, value, chance=0.3):
    return value if random.random() < chance else None


def any_command(system, scene, random):
    """Return who types what. It need not be allowed."""
    game = GAMES[system]
    catalogue = built_in.catalogue()
    rules = catalogue.rules_of(system)
    sheets = list(scene.sheets)
    sheet = random.choice(sheets)
    foes = [each for each in sheets if each.side != sheet.side] or sheets
    name, foe = sheet.name, random.choice(foes).name
    anyone = random.choice(sheets).name
    weapon = random.choice([None, *(each.name for each in sheet.weapons)])
    table = random.choice([key for key, each in catalogue.tables.items() if each.system == system])
    secretly = _sometimes(random, True, 0.15)
    typed = _sometimes(random, "3", 0.2)
    act = _feature(random, rules.acts)
    help_or_hindrance = _feature(random, rules.test_situations)
    distance = random.choice(["2", "10", "40", "90"])
    own = [
        call("attack", character=name, target=foe, dice=typed),
        *[call("attack", character=name, target=foe, range=distance)] * 2,
        call(
            "attack",
            character=name,
            target=random.choice([foe, foe, f"{foe}, {anyone}"]),
            weapon=weapon,
            action=_feature(random, rules.actions),
            situation=_sometimes(random, _feature(random, rules.situations)),
        ),
        call("act", character=name, target=foe, action=act),
        call(
            "act",
            character=name,
            target=random.choice([None, anyone, f"{foe}, {anyone}"]),
            action=act,
            weapon=weapon,
            situation=_sometimes(random, help_or_hindrance),
        ),
        call(
            "test",
            character=name,
            stat=random.choice(game.tested),
            situation=_sometimes(random, help_or_hindrance, 0.7),
            using=_sometimes(random, random.choice([None, *game.skill_bases])),
        ),
        call("test", character=name, stat=random.choice(game.tested[:6]), against=anyone),
        call("fate", character=name, use=random.choice([*game.uses, "burn"]), dice=typed),
        call("treat", target=anyone, by=name, modifier=random.choice([0, 0, 2, -2])),
        call("mend", character=name),
        call("weapon ready", character=name, name=weapon or "none"),
        call("character use", name=name),
        call(f"combat {random.choice(['join', 'join', 'leave'])}", character=name),
        call("next"),
        call("next", instead=name),
        call("act", character=name, action=random.choice(["delay", "ready", "overwatch"])),
        call("undo"),
    ]
    masters = [
        call("test", character="party", stat=random.choice(game.tested[:6]), private=secretly),
        call("attack", character=name, target=foe, private=secretly),
        call(
            "fear",
            character=random.choice([None, name]),
            rating=random.choice([None, 1, 2, 4]),
            terror=_sometimes(random, True),
            source=_sometimes(random, foe, 0.5),
            situation=_sometimes(random, help_or_hindrance),
            private=secretly,
        ),
        call("table roll", name=table, target=name, private=secretly),
        call("damage", target=name, amount="1d6"),
        call("heal", target=name, wounds=3),
        call("effect add", target=name, effect=random.choice(EFFECTS), private=secretly),
        _mob_orders(random, rules, game.demo[-1], anyone),
        call("attack", character=game.demo[-1], target=_sometimes(random, anyone, 0.5)),
        call("round"),
        call("undo"),
        random.choice(
            [
                call("bestiary spawn", name=game.demo[-1], system=system),
                call("character remove", name=foe if sheet.owner else name),
                call("character edit", name=name, rename=f"{name[:8]}a"),
                call("combat place", character=name, place=random.randint(0, 3)),
                call("character edit", name=name, side=random.choice(["party", "foes"])),
                call("combat range", range=_any_range(random, rules) or "none"),
                call("fate", use="refresh"),
                call("settings set", setting="dice", value=random.choice(["ask", "roll", "roll"])),
                call("combat end"),
            ]
        ),
    ]
    if scene.board.fight is None and random.random() < 0.6:
        rest = call("rest", time=random.choice(["10 minutes", "2 days"]), recover=True)
        return GM, random.choice([_start_of_fight(random, rules), rest])
    if random.random() < 0.4:
        return GM, random.choice(masters)
    return random.choice([sheet.owner or GM] * 9 + [ANN]), random.choice(own)


def ways_to_wrestle(system, wrestler, foe):
    """Return the commands for each bare-handed action, and each act that is done to a foe."""
    rules = built_in.catalogue().rules_of(system)
    sides = {"character": wrestler.name, "target": foe.name}
    commands = [
        call("attack", action=key, **sides)
        for key, action in rules.actions.items()
        if action.unarmed
    ]
    for key, act in rules.acts.items():
        if act.whom == "foe" or act.does == key or (act.check and act.check.opposed):
            commands.append(call("act", action=key, **sides))
    return commands


def any_look(scene, random):
    """Return who looks at what."""
    sheet = random.choice(list(scene.sheets))
    looks = [
        *[call("turn"), call("turn", character=sheet.name)] * 3,
        call("turn", character=sheet.name, private=True),
        call("character show", name=sheet.name),
        call("weapon list", character=sheet.name),
        call("fate", character=sheet.name),
        call("combat status"),
        call("effect list"),
        call("question list"),
        call("recap show"),
        call("recap scars", character=sheet.name),
        call("log show"),
        call("help"),
        call("help", about=random.choice(["acts", "talents", "sources"])),
    ]
    return random.choice([GM, sheet.owner or GM]), random.choice(looks)
