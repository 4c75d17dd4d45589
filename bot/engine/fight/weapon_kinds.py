"""Finding out what class of weapon something is, where its stats do not say.

Its name may tell. Otherwise its owner is asked, once.
"""

from bot.common.errors import Closed
from bot.common.text import capital
from bot.engine.fight import ranges
from bot.engine.fight.exchange import Attack
from bot.engine.resolving.context import Context, Stage, answer
from bot.engine.sheets.questions import Answer
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Sheet, Weapon


class Classed(Stage, name="classed"):
    """Writes the chosen class on the weapon, then makes any attack that waited for it."""

    class_: str
    attack: Attack | None = None

    def run(self, ctx: Context, scope: Scope) -> None:
        sheet = ctx.subject(scope)
        weapon = sheet.weapon(scope.weapon.name if scope.weapon else None)
        if weapon is None:
            raise Closed("That button is closed: its weapon is gone.")
        weapon.stats = ctx.game(sheet).completed(weapon.stats | {"class": self.class_})
        ctx.say(sheet, f"{weapon.name} is of the class {self.class_}")
        if self.attack:
            ranges.begin_attack(ctx, scope.but(weapon=weapon), self.attack, ctx.call)


def class_by_name(ctx: Context, scope: Scope) -> bool:
    """Class the weapon by its name if need be, and return whether its class is now known."""
    weapon = scope.weapon
    game = ctx.game(ctx.subject(scope))
    if weapon is None:
        return True
    if weapon.stand_in or game.is_classed(weapon):
        return True
    implied = game.implied(weapon.name)
    if not implied:
        return False
    weapon.stats = dict(implied) | weapon.stats
    ctx.aside(None, f"By its name, {weapon.name} is of the class {implied['class']}")
    return True


def offer_classes(ctx: Context, sheet: Sheet, weapon: Weapon) -> None:
    """Offer a button for each class, if the weapon has none. Nothing waits for the answer."""
    if not ctx.game(sheet).is_classed(weapon):
        scope = Scope(system=sheet.system, subject=sheet.id, weapon=weapon)
        ctx.offer(sheet, *_class_buttons(ctx, scope, None), prompt=prompt(weapon))


def ask(ctx: Context, scope: Scope, attack: Attack) -> None:
    """Ask for the class of the weapon, and let the attack wait for the answer."""
    sheet = ctx.subject(scope)
    weapon = scope.weapon
    assert weapon
    ctx.headline(f"{sheet.name} attacks with {weapon.name}")
    ctx.ask(sheet, prompt(weapon), answers=_class_buttons(ctx, scope, attack))


def prompt(weapon: Weapon) -> str:
    return f"What kind of weapon is {weapon.name}?"


def _class_buttons(ctx: Context, scope: Scope, attack: Attack | None) -> tuple[Answer, ...]:
    buttons = []
    for class_ in ctx.game(ctx.subject(scope)).stand_ins:
        label = capital(class_.replace("-", " "))
        buttons.append(answer(label, scope, [Classed(class_=class_, attack=attack)]))
    return tuple(buttons)
