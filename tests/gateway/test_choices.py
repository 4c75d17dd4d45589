"""A stored choice, such as a mob's orders, is no obstacle to Undo, and its panel stays true."""

from tests.gateway.test_by_buttons import choose, fresh, menu, plan, table
from tests.sheet_text import profile_in


async def mob_panel(server):
    await table(server, "dh2")
    return await server.ok(server.gm, "/next", "/next")


def chosen(message, label):
    return [each["label"] for each in menu(message, label)["options"] if each.get("default")]


async def test_the_panels_undo_passes_over_a_change_of_orders_and_keeps_it(server):
    panel = await mob_panel(server)
    assert plan(panel.message).endswith("\nOrc 1 → Ada\nOrc 2 → Bo")
    await choose(server.gm, panel.message, "Target", "Bo")
    undone = await server.click(server.gm, fresh(server, panel.message), "Undo")
    assert "Undone: Orc mob's turn" in undone.text
    again = await server.ok(server.gm, "/next")
    assert plan(again.message) == "**Orc 1 and 2:** Autopistol · Standard attack → Bo"
    attacked = await server.click(server.gm, again, "All attack")
    assert "Orc 1 and 2 hit Bo" in attacked.text


async def test_undo_takes_back_the_attack_and_not_a_pick_that_came_after_it(server):
    panel = await mob_panel(server)
    await server.ok(server.gm, "/attack character:Orc 1 target:Ada dice:90")
    await choose(server.gm, panel.message, "Target", "Bo")
    undone = await server.ok(server.gm, "/undo")
    assert "Undone: Orc 1 misses" in undone.text
    assert plan(undone.message) == "**Orc 1 and 2:** Autopistol · Standard attack → Bo"
    assert chosen(undone.message, "Target") == ["Bo"]


async def test_a_pick_can_be_put_back(server):
    panel = await mob_panel(server)
    before = server.stored()
    assert chosen(panel.message, "Target") == ["Spread over their foes"]
    await choose(server.gm, panel.message, "Target", "Ada")
    await choose(server.gm, fresh(server, panel.message), "Target", "Spread over their foes")
    assert server.stored() == before


async def test_typed_orders_redraw_the_panel_and_can_be_undone(server):
    await mob_panel(server)
    ordered = await server.ok(server.gm, "/combat mob character:Orc target:Ada")
    assert plan(ordered.message) == "**Orc 1 and 2:** Autopistol · Standard attack → Ada"
    assert chosen(ordered.message, "Target") == ["Ada"]
    undone = await server.ok(server.gm, "/undo")
    assert plan(undone.message).endswith("\nOrc 1 → Ada\nOrc 2 → Bo")


async def test_another_players_choice_of_character_neither_blocks_an_undo_nor_is_lost(server):
    await server.ok(server.bob, "/character create name:Old system:dh2 stats:ws 11")
    await server.ok(server.bob, "/character create name:New system:dh2 stats:ws 22")
    made = await server.ok(server.ann, "/character create name:Slip system:dh2")
    await server.ok(server.bob, "/character use name:Old")
    assert "Undone" in (await server.click(server.ann, made, "Undo")).text
    assert profile_in((await server.ok(server.bob, "/character show")).text)["WS"] == "11"
    assert "Slip" not in (await server.ok(server.bob, "/character list")).text


async def test_no_order_is_marked_while_one_who_is_stunned_has_another(server):
    await mob_panel(server)
    await server.ok(server.gm, "/combat mob character:Orc 1 target:Bo")
    panel = await server.ok(server.gm, "/effect add effect:stunned 1 round target:Orc 1", "/turn")
    assert chosen(panel.message, "Target") == []


async def test_a_pick_outlasts_several_undos(server):
    panel = await mob_panel(server)
    await server.ok(server.gm, "/attack character:Orc 1 target:Ada dice:90")
    await server.ok(server.gm, "/attack character:Orc 1 target:Ada dice:91")
    await choose(server.gm, panel.message, "Target", "Bo")
    undone = await server.ok(server.gm, "/undo", "/undo")
    assert plan(undone.message) == "**Orc 1 and 2:** Autopistol · Standard attack → Bo"


async def test_undoing_a_choice_does_not_bring_back_what_was_undone_before_it(server):
    await mob_panel(server)
    unhurt = server.stored()
    hurt = await server.ok(server.gm, "/damage target:Orc 1 amount:9")
    await server.ok(server.gm, "/combat mob character:Orc target:Bo")
    await server.click(server.gm, hurt, "Undo")
    await server.ok(server.gm, "/undo")
    assert server.stored() == unhurt
