"""A roll belongs to its roller. Dice that are not typed show their lowest face."""

import json

import pytest

ACOLYTE = "ws 40, bs 40, s 30, t 30, ag 30, wp 40, wounds 12, fate 2, dodge"
CULTIST = "ws 50, bs 50, s 30, t 30, ag 90, wounds 30, defend never"
KNIFE = "Knife, damage 1d10"


@pytest.fixture
async def party(server):
    """Ann plays Voss and Bob plays Kade. A knife's die is its damage: SB and TB are both 3."""
    await server.ok(server.gm, "/settings set setting:degrees-for-damage value:off")
    for member, name in ((server.ann, "Voss"), (server.bob, "Kade")):
        line = f"/character create name:{name} system:dh2 stats:{ACOLYTE} weapon:{KNIFE}"
        await server.ok(member, line)
    line = f"/character create name:Cultist system:dh2 stats:{CULTIST} weapon:{KNIFE} count:2"
    await server.ok(server.gm, line)
    return server


def sheet(server, name):
    return next(json.loads(data) for _, kind, _, own, data in server.stored() if own == name)


def lost(server, name):
    return sheet(server, name).get("wounds_lost", 0)


def spent(server, name):
    return sheet(server, name).get("pools", {}).get("fate", 0)


def faces(server, *coming):
    """Let chance give these faces next, and then the lowest."""
    waiting = list(coming)
    server.env.bot.channels.chance = lambda among, _: waiting.pop(0) if waiting else among[0]


async def test_each_of_a_party_rerolls_their_own_test(party):
    tests = await party.ok(party.gm, "/test stat:wp character:party dice:90 91")
    faces(party, 11)
    voss = await party.click(party.ann, tests, "Reroll (Fate): Voss")
    assert "Voss passes" in voss.text
    assert "Kade" not in voss.text
    assert (await party.click(party.ann, tests, "Reroll (Fate): Voss")).refused
    faces(party, 12)
    kade = await party.click(party.bob, tests, "Reroll (Fate): Kade")
    assert "2 tests: 2 passed" in kade.text
    assert "The first roll, 91, is taken back" in kade.text
    assert (spent(party, "Voss"), spent(party, "Kade")) == (1, 1)


async def test_both_sides_of_an_opposed_test_may_reroll_and_each_new_die_stands(party):
    tests = await party.ok(party.gm, "/test stat:wp character:Voss against:Kade dice:90 91")
    faces(party, 11)
    assert "Voss wins" in (await party.click(party.ann, tests, "Reroll (Fate): Voss")).text
    faces(party, 35)
    kade = await party.click(party.bob, tests, "Reroll (Fate): Kade")
    assert "11 against" in kade.text
    assert "Voss wins" in kade.text


async def volley(party, *dice):
    await party.ok(party.gm, "/combat start mobs:true")
    panel = await party.ok(party.gm, "/turn")
    faces(party, *dice)
    return await party.click(party.gm, panel, "All attack")


@pytest.mark.parametrize("typed", [False, True])
async def test_a_die_that_one_no_longer_needs_does_not_fall_to_the_next(party, typed):
    await party.ok(party.gm, "/character set name:Voss stats:defend auto")
    await party.ok(party.gm, "/character set name:Kade stats:defend auto")
    attack = await volley(party, 33, 90, 9, 33, 91, 2)
    assert (lost(party, "Voss"), lost(party, "Kade")) == (9, 2)
    kade = sheet(party, "Kade")
    if typed:
        again = await party.ok(party.ann, "/fate use:reroll dice:5")
    else:
        again = await party.click(party.ann, attack, "Reroll (Fate): Voss")
    assert "Voss dodges" in again.text
    assert "Taken back: 9 damage" in again.text
    assert "Kade" not in again.text
    assert lost(party, "Voss") == 0
    assert sheet(party, "Kade") == kade


async def test_a_dodge_can_be_rerolled_after_another_player_has_answered(party):
    attack = await volley(party, 33, 33)
    faces(party, 90, 9, 2)
    dodge = await party.click(party.ann, attack, "Dodge", attack.questions[0])
    await party.click(party.bob, attack, "Take it", attack.questions[1])
    assert "Voss dodges" in (await party.click(party.ann, dodge, "Reroll (Fate)")).text
    assert (lost(party, "Voss"), lost(party, "Kade")) == (0, 2)


async def two_hits_on_voss(party, first, second):
    await party.ok(party.gm, "/combat start mobs:true")
    panel = await party.ok(party.gm, "/combat mob character:Cultist target:Voss")
    attack = await party.click(party.gm, panel, "All attack")
    faces(party, 90, first, second)
    dodge = await party.click(party.ann, attack, "Dodge", attack.questions[0])
    await party.click(party.ann, attack, "Take it", attack.questions[1])
    return dodge


async def test_a_dodge_can_be_rerolled_after_a_second_hit_is_taken(party):
    dodge = await two_hits_on_voss(party, 7, 4)
    assert lost(party, "Voss") == 11
    await party.click(party.ann, dodge, "Reroll (Fate)")
    assert lost(party, "Voss") == 4


async def test_a_dodge_stands_once_its_wounds_have_made_the_next_hit_critical(party):
    dodge = await two_hits_on_voss(party, 9, 6)
    before = party.stored()
    assert "built on since" in (await party.click(party.ann, dodge, "Reroll (Fate)")).text
    assert party.stored() == before


async def test_a_miss_can_be_rerolled_after_a_friend_has_hurt_the_same_foe(party):
    miss = await party.ok(party.ann, "/attack target:Cultist 1 dice:90")
    await party.ok(party.bob, "/attack target:Cultist 1 dice:33 5")
    faces(party, 33, 4)
    assert "Voss hits Cultist 1 for 4" in (await party.click(party.ann, miss, "Reroll (Fate)")).text
    assert lost(party, "Cultist 1") == 9


async def test_a_miss_stands_once_its_target_has_acted(party):
    miss = await party.ok(party.ann, "/attack target:Cultist 1 dice:90")
    await party.ok(party.gm, "/attack character:Cultist 1 target:Kade dice:90")
    assert "Cultist 1 has acted" in (await party.click(party.ann, miss, "Reroll (Fate)")).text
    assert spent(party, "Voss") == 0


async def test_a_reroll_outlives_next_and_a_change_of_orders_but_not_the_rollers_own_turn(party):
    attack = await volley(party, 33, 90)
    faces(party, 90, 9)
    dodge = await party.click(party.ann, attack, "Dodge")
    await party.ok(party.gm, "/combat mob character:Cultist target:Kade", "/next")
    assert "Voss dodges" in (await party.click(party.ann, dodge, "Reroll (Fate)")).text
    assert sheet(party, "Cultist 1")["plan"]["target"] == sheet(party, "Kade")["id"]
    await party.ok(party.gm, "/undo", "/next")
    assert "Voss has had a turn" in (await party.click(party.ann, dodge, "Reroll (Fate)")).text


async def test_a_question_of_another_player_stays_open_on_its_old_buttons(party):
    await party.ok(party.gm, "/character set name:Voss stats:defend auto")
    attack = await volley(party, 33, 90, 9, 33)
    again = await party.click(party.ann, attack, "Reroll (Fate)")
    assert not again.mentions
    faces(party, 2)
    await party.click(party.bob, attack, "Take it")
    assert (lost(party, "Voss"), lost(party, "Kade")) == (0, 2)


async def test_a_point_spent_elsewhere_cannot_be_spent_again(party):
    await party.ok(party.ann, "/character set stats:fate 1")
    first = await party.ok(party.ann, "/test stat:wp dice:90")
    await party.ok(party.ann, "/test stat:t dice:90", "/fate use:reroll")
    assert "no Fate left" in (await party.click(party.ann, first, "Reroll (Fate)")).text


async def test_fate_does_not_fall_back_on_an_older_roll(party):
    await party.ok(party.ann, "/test stat:wp dice:90", "/test stat:t dice:90", "/fate use:reroll")
    assert "changed only once" in (await party.say(party.ann, "/fate use:reroll")).text


@pytest.mark.parametrize(
    "secret",
    ["/crit energy arm row:9 target:Voss dice:99", "/test stat:wp character:Voss dice:90"],
)
async def test_a_secret_roll_is_not_the_players_to_reroll(party, secret):
    await party.ok(party.gm, f"{secret} private:true")
    before = party.stored()
    assert "has no roll that can" in (await party.say(party.ann, "/fate use:reroll")).text
    assert party.stored() == before
    again = await party.ok(party.gm, "/fate use:reroll character:Voss")
    assert again.private


async def test_a_public_roll_is_rerolled_in_public(party):
    await party.ok(party.ann, "/test stat:wp dice:90")
    assert not (await party.ok(party.ann, "/fate use:reroll private:true")).private


async def test_a_reroll_does_not_take_the_face_that_was_typed_ahead_for_the_first_roll(party):
    blow = await party.ok(party.gm, "/attack character:Cultist 1 target:Voss dice:33 90 9")
    dodge = await party.click(party.ann, blow, "Dodge")
    assert lost(party, "Voss") == 9
    assert "Voss dodges" in (await party.click(party.ann, dodge, "Reroll (Fate)")).text


async def refused_reroll(party, roll):
    """Return why Ann's reroll is refused, having checked that nothing changed."""
    before = party.stored()
    again = await party.click(party.ann, roll, "Reroll (Fate)")
    assert again.refused
    assert party.stored() == before
    return again.text


@pytest.mark.parametrize("new_roll", [33, 90])
async def test_a_miss_stands_once_its_target_has_dodged_another_blow(party, new_roll):
    await party.ok(party.gm, "/character set name:Cultist 1 stats:defend dodge", "/combat start")
    miss = await party.ok(party.ann, "/attack target:Cultist 1 dice:90")
    await party.ok(party.bob, "/attack target:Cultist 1 dice:33 10")
    faces(party, new_roll)
    assert "Cultist 1 has used that round's reaction" in await refused_reroll(party, miss)


async def test_a_miss_can_be_rerolled_after_the_roller_has_dodged(party):
    miss = await party.ok(party.ann, "/attack target:Cultist 1 dice:90")
    blow = await party.ok(party.gm, "/attack character:Cultist 2 target:Voss dice:33")
    await party.click(party.ann, blow, "Dodge")
    assert "Voss hits" in (await party.click(party.ann, miss, "Reroll (Fate)")).text


async def miss_at_the_end_of_a_round(party):
    """Voss, who acts last, misses Kade."""
    await party.ok(party.gm, "/combat start", "/combat place character:Voss place:4")
    await party.ok(party.gm, "/next", "/next", "/next")
    faces(party, 90)
    return await party.ok(party.ann, "/attack target:Kade")


async def test_a_miss_stands_once_its_rounds_reaction_has_been_spent_late(party):
    miss = await miss_at_the_end_of_a_round(party)
    blow = await party.ok(party.gm, "/attack character:Cultist 1 target:Kade dice:33")
    await party.ok(party.gm, "/next")
    await party.click(party.bob, blow, "Dodge")
    assert "Kade has used that round's reaction" in await refused_reroll(party, miss)


async def test_a_blow_that_a_reroll_lands_after_its_round_leaves_the_new_rounds_reaction(party):
    miss = await miss_at_the_end_of_a_round(party)
    assert "Round 2" in (await party.ok(party.gm, "/next")).text
    hit = await party.click(party.ann, miss, "Reroll (Fate)")
    assert "Kade dodges" in (await party.click(party.bob, hit, "Dodge")).text
    blow = await party.ok(party.gm, "/attack character:Cultist 1 target:Kade dice:33")
    assert "Dodge" in blow.buttons


async def test_a_reaction_of_the_new_round_does_not_cost_a_rerolled_blow_its_own(party):
    miss = await miss_at_the_end_of_a_round(party)
    await party.ok(party.gm, "/next")
    blow = await party.ok(party.gm, "/attack character:Cultist 1 target:Kade dice:33")
    await party.click(party.bob, blow, "Dodge")
    hit = await party.click(party.ann, miss, "Reroll (Fate)")
    assert "Kade dodges" in (await party.click(party.bob, hit, "Dodge")).text


async def test_a_miss_stands_once_its_target_has_been_healed_and_hurt_by_as_much(party):
    await party.ok(party.gm, "/damage target:Cultist 1 amount:5 soak:false")
    miss = await party.ok(party.ann, "/attack target:Cultist 1 dice:90")
    await party.ok(party.gm, "/heal target:Cultist 1 wounds:5")
    await party.ok(party.gm, "/damage target:Cultist 1 amount:5 soak:false")
    assert "Cultist 1 has been healed" in await refused_reroll(party, miss)


async def test_rerolling_a_dodge_cannot_erase_damage_that_came_after_healing(party):
    blow = await party.ok(party.gm, "/attack character:Cultist 1 target:Voss dice:33 90 5")
    dodge = await party.click(party.ann, blow, "Dodge")
    await party.ok(party.gm, "/heal target:Voss wounds:5")
    await party.ok(party.gm, "/damage target:Voss amount:5 soak:false")
    assert "Voss has been healed" in await refused_reroll(party, dodge)


async def test_first_aid_stands_once_the_patient_has_been_wounded_again(party):
    await party.ok(party.ann, "/character set stats:int 40, medicae")
    await party.ok(party.gm, "/damage target:Kade amount:1 soak:false")
    aid = await party.ok(party.gm, "/treat target:Kade by:Voss dice:90")
    await party.ok(party.gm, "/damage target:Kade amount:4 soak:false")
    assert "Kade has been wounded again" in await refused_reroll(party, aid)


async def test_the_buttons_of_fate_give_away_nothing_private(party):
    await party.ok(party.gm, "/effect add target:Voss effect:stunned 1 round private:true")
    await party.ok(party.gm, "/test stat:wp character:Voss dice:90 private:true")
    assert (await party.ok(party.gm, "/fate character:Voss")).buttons == ["Bonus"]


@pytest.mark.parametrize(
    ("system", "stats", "buttons"),
    [("wfrp3", "ag 3, fortune 3", ["Bonus"]), ("d20", "dex 12, action points 3", [])],
)
async def test_fate_offers_no_change_before_there_is_a_roll(server, system, stats, buttons):
    await server.ok(server.ann, f"/character create name:Ada system:{system} stats:{stats}")
    assert (await server.ok(server.ann, "/fate")).buttons == buttons
