"""What is not an attack can be done from the turn panel, and only what can be done is offered."""

import pytest

from tests.gateway.test_by_buttons import choose, fresh, table
from tests.gateway.test_long_menus import THUG, VOSS, bring
from tests.shown import Shown


def lands(name, on):
    return {"on": "act", "to": on, "steps": [{"do": "condition", "name": name, "rounds": 3}]}


# These are no game's own rules, so that the panel alone is tested.
HOUSE = {
    "system": "dh2",
    "test_situations": {"slippery": {"title": "Slippery", "rules": [{"add": {"test": -7}}]}},
    "conditions": {
        "netted": {"title": "Netted", "forbids": ["attack"], "acts": ["wriggle", "sulk"]},
        "cheered": {"title": "Cheered"},
    },
    "acts": {
        "net": {"title": "Cast a net", "time": "half", "whom": "foe", "rules": [lands("netted", "target")]},
        "wriggle": {
            "title": "Wriggle",
            "time": "full",
            "check": {"stat": "s", "opposed": True},
            "rules": [{"when": "not attacker.netted", "refuse": "There is no net."}],
        },
        "sulk": {"title": "Sulk", "rules": [{"refuse": "Never."}]},
        "cheer": {
            "title": "Cheer",
            "whom": "ally",
            "rules": [{"when": "not target.present", "refuse": "Whom?"}, lands("cheered", "target")],
        },
        "brood": {"title": "Brood", "rated": True, "offered": [1, 3]},
    },
}  # fmt: skip


@pytest.fixture
def fight(play, tmp_path):
    bring(play, tmp_path, HOUSE)
    play(VOSS, f"{THUG} count:2", "/character create name:Kade system:dh2 stats:ag 5")
    play("/character set name:Thug 2 stats:s 20")
    return play("/combat start")


def test_picking_an_act_changes_nothing_and_its_button_does_it_to_the_target(play, fight):
    picked = play("/press Thug 2", "/press Cast a net")
    assert "Cast a net → Thug 2" in picked.text
    assert picked.buttons[0] == "Cast a net: Thug 2"
    assert not play.has("Thug 2")
    done = play("/press Cast a net: Thug 2")
    assert done.conditions("Thug 2") == {"netted"}
    assert done.buttons[0] == "Attack Thug 2"


def test_a_second_tap_asks_first(play, fight):
    play("/press Cast a net")
    panel = play.session.buttons
    play("/press 1")
    play.session.buttons = panel
    assert "Once more?" in play("/press 1").text


def test_an_act_that_would_be_refused_is_not_offered(play, fight):
    play("/press Cast a net")
    offered = set(all_actions(play))
    assert {"Cast a net", "Brood 1", "Brood 3", "Standard attack"} <= offered
    assert offered.isdisjoint({"Wriggle", "Sulk"})


def all_actions(play):
    labels = []
    for _ in range(4):
        [actions] = [menu for menu in play.reply.menus if menu.label == "Action"]
        labels += [choice.label for choice in actions.choices]
        if labels[-1] == "More actions…":
            play("/press More actions")
    return labels


def test_an_act_for_a_friend_has_only_friends_and_leaves_the_attack_on_a_foe(play, fight):
    picked = play("/press Cheer")
    assert picked.buttons[0] == "Cheer: Kade"
    assert "Target" not in picked.menus
    assert "Standard attack → Thug 1" in play("/press Standard attack").text
    done = play("/press Cheer", "/press 1")
    assert done.conditions("Kade") == {"cheered"}
    assert done.buttons[0] == "Attack Thug 1"


def test_one_who_is_held_is_offered_the_way_out_against_whoever_holds_them(play, fight):
    play("/act action:net character:Thug 2 target:Voss")
    panel = play("/round")
    assert panel.buttons[:2] == ["Wriggle: Thug 2", "Next"]
    assert "Wriggle → Thug 2" in panel.text
    done = play("/press 1")
    assert "Wriggle" in done.text
    assert done.buttons[0] == "Next"


def test_an_acts_test_takes_a_situation(play, fight):
    play("/act action:net character:Thug 2 target:Voss", "/round")
    assert (
        "Wriggle · Slippery → Thug"
        in play("/press Thug 2", "/press Wriggle", "/press Slippery").text
    )
    assert "30 −7 Slippery = 23" in play("/press 1").text


def test_one_of_a_mob_who_is_held_has_a_button_of_their_own(play, tmp_path):
    bring(play, tmp_path, HOUSE)
    play(VOSS, f"{THUG} count:2", "/combat start mobs:true", "/act action:net target:Thug 2")
    assert play("/next").buttons[:2] == ["All attack", "Thug 2 · Wriggle: Voss"]


async def test_an_act_in_discord(server):
    panel = (await table(server, "dh2")).message
    before = server.stored()
    await choose(server.ann, panel, "Action", "Full aim")
    panel = fresh(server, panel)
    assert Shown.of(panel).panel_title == "Next action"
    assert server.stored() == before
    assert (await server.click(server.bob, panel, "Full aim")).refused
    assert "Ada: full aim" in (await server.click(server.ann, panel, "Full aim")).text


async def test_one_of_a_mob_can_be_picked_out_to_act(server):
    await table(server, "dh2")
    panel = (await server.ok(server.gm, "/next", "/next")).message
    await choose(server.gm, panel, "Who", "Orders for Orc 2")
    await choose(server.gm, fresh(server, panel), "Action", "Full aim")
    done = await server.click(server.gm, fresh(server, panel), "Full aim")
    assert "Orc 2: full aim" in done.text
    assert done.buttons[0] == "All attack"


def test_a_reworded_button_answers_to_its_released_label(play):
    play("/character create name:Voss system:dh2 stats:t 30, wounds 9, fate 2")
    assert any(
        "Burn a Fate point" in label
        for label in play("/crit rending head row:10 target:Voss").buttons
    )
    assert "dead" not in play("/press Spend a Fate point").conditions("Voss")


def test_a_private_result_does_not_show_in_what_is_offered(play, fight):
    before = play("/turn").menus
    play("/effect add effect:stunned 2 rounds target:Voss private:true")
    assert play("/turn").menus == before


def test_a_drug_is_offered_only_to_someone_who_carries_it(play):
    play(VOSS, THUG, "/combat start")
    assert "Stimm" not in all_actions(play)
    play("/character set name:Voss stats:stimm", "/turn")
    assert "Stimm" in all_actions(play)
