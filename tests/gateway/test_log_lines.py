"""The log and Undo say what was pressed, in a player's words."""

from bot.channel import log_lines


async def test_a_press_is_logged_by_its_label_and_an_npcs_score_stays_hidden(server):
    await server.ok(server.ann, "/character create name:Hans system:wfrp1 stats:ws 45, s 3, i 40")
    orcs = "/character create name:Orc system:wfrp1 stats:w 7, i 20, defend never count:2"
    panel = await server.ok(server.gm, orcs, "/combat start")
    attacked = await server.click(server.ann, panel, "Attack Orc 1")
    undone = await server.click(server.ann, attacked, "Undo")
    assert "Ann: pressed Attack Orc 1" in undone.text

    asked = await server.click(server.ann, undone, "Attack Orc 1")
    toughness = next(label for label in asked.buttons if label.startswith("4"))
    await server.click(server.gm, asked, toughness)
    for_bob = (await server.ok(server.bob, "/log show")).text
    assert "Ann: pressed Attack Orc 1 ·" in for_bob
    assert "Greta: answered with a number ·" in for_bob
    assert "/turn" not in for_bob
    assert "answered with a number: 4" in (await server.ok(server.gm, "/log show")).text


def test_a_press_that_an_earlier_release_logged_is_reworded():
    assert log_lines.as_read_today("/turn attack plan:1.7._jKA made:0") == "pressed Attack"
    assert log_lines.as_read_today("/attack target:Orc") == "/attack target:Orc"


async def test_every_button_that_runs_the_rules_has_its_words(server):
    bot = server.env.bot
    typed = {command.qualified_name for command in bot.tree.walk_commands()}
    handlers = bot.channels.handlers()
    pressed = {name for name in handlers.keys() - typed if not handlers[name].reads}
    assert {name for name in pressed if not handlers[name].waits} == log_lines.BUTTONS.keys()
