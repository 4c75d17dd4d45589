"""The turn panel's ticks and typed choices, and whom it shows what."""

from bot.ui import buttons
from tests.gateway.test_long_menus import bring_long_lists
from tests.helpers import Seen

HANS = "/character create name:Hans system:wfrp1 stats:bs 40, i 50, a 1 weapon:Crossbow"
ORC = "/character create name:Orc system:wfrp1 stats:t 4, w 30, i 10 npc:true"
VOSS = "/character create name:Voss system:dh2 stats:bs 40, t 30, ag 50, wounds 12 weapon:Autogun"
THUG = "/character create name:Thug system:dh2 stats:t 37, ag 10, wounds 99 npc:true"


def test_the_range_menu_has_only_what_the_weapon_reaches(play):
    klaus = "/character create name:Klaus system:wfrp3 stats:s 3, ag 5 weapon:Crossbow"
    gor = "/character create name:Gor system:wfrp3 stats:t 3, ag 1, wounds 20 npc:true"
    panel = play(klaus, "/weapon set name:Crossbow stats:range medium", gor, "/combat start")
    assert panel.menus["Range"] == ["Close range", "Medium range"]
    assert "Distance…" not in panel.buttons


def test_nothing_is_picked_up_without_a_working_arm(play):
    play(HANS, "/effect add effect:dropped", "/effect add effect:useless arm location:left arm")
    assert "Pick up: Crossbow" in play("/turn").buttons
    play("/effect add effect:useless arm location:right arm")
    assert "Pick up: Crossbow" not in play("/turn").buttons


def test_the_fullest_plan_leaves_room_in_every_id(play):
    play(VOSS, THUG, "/combat start", "/press Called shot", "/press Called shot: right leg")
    for label in ("Unaware target", "Running", "Sandbags", "Unbraced", "Darkness"):
        play(f"/press {label}")
    play("/press Distance 99999", "/press Modifier -999")
    # A demo's prefix, two more digits each for the round and the turn, and four-digit ids.
    assert "@" in play.reply.menus[-1].id, "the ids have an epoch already"
    room_needed = len(buttons.DEMO) + 2 * 2 + 3 * 3
    assert max(len(part.id) for part in play.reply.with_ids()) + room_needed <= 100


async def test_a_players_odds_at_an_npc_are_what_the_panel_shows(server):
    await server.ok(server.ann, VOSS)
    await server.ok(server.gm, THUG, "/combat start range:40")
    seen = await server.ok(server.ann, "/odds attack target:Thug modifier:5")
    assert "65 or less on d100" in seen.text
    assert "37" not in seen.text
    assert "damage" not in seen.text
    assert (await server.say(server.ann, "/combat range range:10")).refused


async def test_treat_follows_sides(server):
    medic = "/character create name:Doc system:dh2 stats:int 40, t 30, ag 90, wounds 9, medicae"
    await server.ok(server.ann, VOSS)
    await server.ok(server.gm, THUG, medic, "/character edit name:Doc side:party")
    await server.ok(server.gm, "/damage target:Thug amount:9 soak:false")
    await server.ok(server.gm, "/damage target:Doc amount:2 soak:false")
    assert "Treat Doc" in (await server.ok(server.ann, "/turn")).buttons

    await server.ok(server.gm, "/damage target:Voss amount:5 soak:false")
    panel = await server.ok(server.gm, "/combat start")
    assert not (await server.click(server.gm, panel, "Treat Voss")).refused
    thugs_panel = await server.ok(server.gm, "/turn character:Thug")
    assert not any(label.startswith("Treat") for label in thugs_panel.buttons)


async def test_several_situations_are_ticked_at_once(server):
    await server.ok(server.ann, HANS)
    panel = await server.ok(server.gm, ORC, "/combat start")
    before = server.stored()
    panel = await server.pick(server.ann, panel, "Situation", "Small target", "Soft cover")
    assert "Small target · Soft cover → Orc" in panel.panel
    assert "20 or less" in panel.panel
    ticked = panel.menus["Situation"][:2]

    clash = await server.pick(server.ann, panel, "Situation", *ticked, "Hard cover")
    assert clash.refused
    assert "Soft cover and Hard cover cannot both apply" in clash.text
    assert "40 or less" in (await server.pick(server.ann, panel, "Situation")).panel
    assert server.stored() == before


async def test_a_tick_is_kept_while_another_page_is_shown(server):
    await bring_long_lists(server)
    await server.ok(server.ann, VOSS)
    panel = await server.ok(server.gm, THUG, "/combat start")
    first = panel.menus["Situation"][0]
    panel = await server.pick(server.ann, panel, "Situation", first, "More situations…")
    later = panel.menus["Situation"][0]
    panel = await server.pick(server.ann, panel, "Situation", later)
    assert f"{first} · {later} → Thug" in panel.panel


async def test_a_modifier_is_typed_in_a_form_and_rolled_against(server):
    await server.ok(server.ann, VOSS)
    panel = await server.ok(server.gm, THUG, "/combat start")
    form = await server.ann.click(panel.message, label="Modifier…")
    panel = Seen(await server.ann.submit_modal(form, {"value": "−20"}))
    assert "30 or less" in panel.panel
    assert "−20 modifier = 30" in (await server.click(server.ann, panel, "Attack Thug")).text
