"""A held action's button is its player's, and leaves the interrupted turn's buttons good."""

import pytest

STATS = "hp 30, defense 30, bab +1, dex 10"
CLUB = 'weapon:"Club, damage 1d6"'


@pytest.fixture
async def fight(server):
    """Ann's Ada acts first, then Bob's Ben, then the game master's Thug."""
    await server.ok(server.ann, f'/character create name:Ada system:d20 stats:"{STATS}" {CLUB}')
    await server.ok(server.bob, f'/character create name:Ben system:d20 stats:"{STATS}" {CLUB}')
    thug = f'/character create name:Thug system:d20 stats:"{STATS}" npc:true {CLUB}'
    await server.ok(server.gm, thug, "/combat start dice:20 10 5")


async def test_a_player_steps_in_and_the_interrupted_panel_works_after_a_restart(server, fight):
    bens_turn = await server.ok(server.ann, "/act action:delay")
    assert "Ben's turn" in bens_turn.text
    assert (await server.click(server.bob, bens_turn, "Ada acts now")).refused

    adas_turn = await server.click(server.ann, bens_turn, "Ada acts now")
    too_soon = await server.click(server.bob, bens_turn, "Next")
    assert too_soon.refused
    assert "Ada is taking a held action" in too_soon.text

    await server.restart()
    assert "Ben's turn" in (await server.click(server.ann, adas_turn, "Next")).text
    # A second tap must neither end Ben's turn nor give Ada another.
    assert (await server.click(server.ann, adas_turn, "Next")).refused
    assert (await server.click(server.ann, bens_turn, "Ada acts now")).refused
    assert "Thug's turn" in (await server.click(server.bob, bens_turn, "Next")).text


async def test_an_action_that_is_readied_in_private_shows_to_nobody_else(server, fight):
    await server.ok(server.gm, "/next", "/next", "/act action:ready character:Thug private:true")
    adas_turn = await server.ok(server.gm, "/next")
    assert "Thug acts now" not in adas_turn.buttons
    assert "Ready to act" not in (await server.ok(server.ann, "/combat status")).text
    own_view = await server.ok(server.gm, "/turn private:true")
    assert "Thug acts now" in own_view.buttons
