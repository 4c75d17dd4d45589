"""The log of a fight, as it is shown on Discord."""

from tests.gateway.test_by_buttons import table


async def test_each_entry_keeps_its_own_sums_and_loses_its_panel(server):
    await table(server, "dh2", foes=3)
    await server.ok(server.gm, "/next", "/next", "/attack character:Orc 1 dice:87", "/next")
    log = await server.ok(server.gm, "/log show")
    assert not log.panel
    assert "87 against" in log.body
    assert "87 against" not in log.small_print
