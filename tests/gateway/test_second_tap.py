"""An older panel, pressed after things have moved on."""

from tests.gateway.test_by_buttons import choose, fresh, plan, table


async def test_all_attack_on_an_old_panel_shows_the_new_orders_first(server):
    await table(server, "dh2")
    await server.ok(server.gm, "/next")
    old = await server.ok(server.gm, "/next")
    await server.ok(server.gm, "/combat mob character:Orc target:Bo")
    before = server.stored()
    asked = await server.click(server.gm, old, "All attack")
    assert "Their orders have changed" in asked.text
    assert asked.panel == "**Orc 1 and 2:** Autopistol · Standard attack → Bo"
    assert server.stored() == before
    attacked = await server.click(server.gm, asked, "All attack")
    assert "Orc 1 and 2 hit Bo" in attacked.text
    assert "Ada" not in attacked.text


async def test_a_second_tap_asks_only_whoever_tapped(server):
    panel = await table(server, "d20")
    await server.click(server.ann, panel, "Attack Orc 1")
    await server.ok(server.gm, "/effect end target:Ada effect:all")
    before = server.stored()
    asked = await server.click(server.ann, panel, "Attack Orc 1")
    assert asked.private
    assert asked.buttons == ["Attack Orc 1 again"]
    assert server.stored() == before


async def test_a_second_tap_on_treat_takes_no_second_try_at_a_failed_check(server):
    await server.ok(server.ann, "/character create name:Ada system:d20 stats:treat injury +2")
    await server.ok(server.bob, "/character create name:Cole system:d20 stats:hp 5")
    await server.ok(server.gm, "/damage target:Cole amount:7")
    panel = await server.ok(server.ann, "/turn")
    assert "failed" in (await server.click(server.ann, panel, "Treat Cole")).text
    assert (await server.click(server.ann, panel, "Treat Cole")).buttons == ["Treat Cole again"]


async def test_a_pick_on_an_old_panel_turns_from_a_target_who_has_died(server):
    panel = await table(server, "dh2")
    await server.ok(server.gm, "/effect add effect:dead target:Orc 1")
    await choose(server.ann, panel.message, "Range", "Short range")
    assert "→ Orc 2" in plan(fresh(server, panel.message))
