"""Each game's demo, played to its recap with a pick from a menu before every attack."""

import random

import pytest

from bot.dice import source
from bot.games.registry import GAMES
from tests.gateway.test_by_buttons import fresh, parts
from tests.helpers import text_of

ATTACKS = ("Attack ", "Again: ", "All attack")
MOST_PRESSES = 400


def labels(message):
    return [each["label"] for each in parts(message) if "label" in each]


@pytest.mark.parametrize("system", GAMES)
async def test_in_discord(server, system):
    picking = random.Random(1)
    server.env.bot.channels.chance = source.fair(1)
    message = (await server.ok(server.ann, f"/demo system:{system}")).message
    picks = 0
    for _ in range(MOST_PRESSES):
        menus = [each for each in parts(message) if "options" in each]
        if menus and labels(message)[0].startswith(ATTACKS):
            value = picking.choice(menus[0]["options"][:2])["value"]
            await server.bob.select(message, [value], custom_id=menus[0]["custom_id"])
            message = fresh(server, message)
            picks += 1
        pressed = await server.click(server.ann, message, labels(message)[0])
        assert not pressed.refused, pressed.text
        assert "no attack left" not in pressed.text
        message = pressed.message
        if "The fight is over" in pressed.text:
            break
    assert "killed" in text_of(message) or "brought down" in text_of(message)
    assert picks > 2


@pytest.mark.parametrize("system", GAMES)
def test_in_the_terminal(play, system):
    picking = random.Random(2)
    play.dice(source.fair(2))
    result = play(f"/demo system:{system}")
    picks = 0
    for _ in range(MOST_PRESSES):
        if play.reply.menus and result.buttons[0].startswith(ATTACKS):
            choice = picking.choice(play.reply.menus[0].choices[:2])
            play(f"/press {play.reply.pressable().index(choice) + 1}")
            picks += 1
        result = play("/press 1")
        assert "no attack left" not in result.text
        if "The fight is over" in result.text:
            break
    assert "killed" in result.text or "brought down" in result.text
    assert picks > 2
