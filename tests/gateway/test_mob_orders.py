"""A mob's orders, as they are given on Discord."""

import pytest

from tests.gateway.test_by_buttons import table
from tests.helpers import Seen


async def mob_panel(server):
    await table(server, "dh2", foes=3)
    return await server.ok(server.gm, "/next", "/next")


async def typed(server, panel, label, text):
    asked = await server.click(server.gm, panel, label)
    return Seen(await server.gm.submit_modal(asked.result, {"value": text}))


async def test_every_part_of_an_order_is_given_from_the_panel(server):
    panel = await mob_panel(server)
    assert (await server.pick(server.ann, panel, "Action", "Full auto")).refused
    panel = await server.pick(server.gm, panel, "Action", "Full auto")
    panel = await server.pick(server.gm, panel, "Situation", "Darkness", "Running target")
    panel = await typed(server, panel, "Distance…", "10")
    panel = await typed(server, panel, "Modifier…", "5")
    assert "Full auto · 10 m · Darkness · Running target · Modifier +5" in panel.panel
    assert panel.chosen("Action") == ["Full auto"]

    await server.restart()
    await server.click(server.gm, panel, "All attack")
    # BS 40, full auto -10, short range +10, darkness -30, a running target -20, and 5.
    assert "= −5" in (await server.ok(server.gm, "/log show")).text


@pytest.mark.parametrize(
    "order", ["action:full-auto", "action:aim", "range:long", "situation:darkness", "modifier:5"]
)
async def test_an_old_panel_shows_any_new_order_before_it_rolls(server, order):
    old = await mob_panel(server)
    await server.ok(server.gm, f"/combat mob character:Orc 2 {order}")
    assert "Their orders have changed" in (await server.click(server.gm, old, "All attack")).text


async def test_typed_orders_are_suggested_for_the_whole_group(server):
    await mob_panel(server)
    await server.ok(server.gm, "/weapon add character:Orc 3 name:Shotgun")

    async def suggested(option, text):
        choices = await server.gm.autocomplete(
            server.channel, "combat mob", option, text, character="Orc"
        )
        return [choice["value"] for choice in choices]

    assert await suggested("weapon", "") == ["Autopistol", "Shotgun"]
    assert (await suggested("action", "full"))[:2] == ["full-auto", "full-aim"]
    assert await suggested("range", "lo") == ["long"]
