"""Messages whose marks need care when they are imported, such as the bot's own sheets."""

import pytest

from bot.channel import shown_sheets
from tests.gateway.test_ways_in import right_click


@pytest.mark.parametrize(
    ("system", "stats", "weapon"),
    [
        ("dh2", "ws 40, t 30, wounds 12, flak vest, dodge +10, iron jaw, tall", "Mono sword"),
        ("wfrp1", "ws 40, s 3, t 3, w 7, mail shirt, helmet, dodge blow", "Flail"),
        ("wfrp3", "st 3, to 3, wounds 12, leather", "Hand weapon, gilt"),
        ("d20", "hp 12, defense 14, bab +1, str +2, leather jacket, dodge", "Glock 17"),
        (
            "dh2",
            "bs 40, t 30, wounds 12, fate 2, armour 2, defend auto",
            "Autogun, clips 1, hit -5",
        ),
        ("wfrp1", "bs 40, t 3, w 7, fate 2", "Old Meg, class gunpowder, s 3, load 2, hand left"),
        ("wfrp3", "st 3, to 3, wounds 12, fortune 3, discipline, stance c1", "Pistol"),
        ("d20", "hp 12, fort +1, spot +4, speed 30", "Knife"),
    ],
)
async def test_a_shown_sheet_comes_back_as_it_was_before_its_wounds(server, system, stats, weapon):
    create = f"/character create name:Kade_1 system:{system} stats:{stats} weapon:{weapon}"
    await server.ok(server.ann, create)
    await server.ok(server.gm, "/damage target:Kade_1 amount:8")
    shown = await server.ok(server.ann, "/character show")
    preview = await right_click(server, server.ann, shown.message)
    assert "Its figures are the same as those that it replaces." in preview.text
    assert "❓" not in preview.text


async def test_a_blank_sheet_leaves_nothing_in_the_channel(server):
    await server.ann.slash(server.channel, "character import", blank="text", system="dh2")
    assert not server.channel.history(viewer=server.bob)


async def test_empty_cells_are_no_spoiler(server):
    table = "|WS|BS|S|T|Ag|Per|\n|-|-|-|-|-|-|\n|41||43||35|26|\n||Wounds 9||"
    preview = await right_click(server, server.ann, await server.ann.send(server.channel, table))
    assert "WS 41 · Strength 43 · Agility 35 · Perception 26 · Wounds 9" in preview.text


def test_a_sheet_from_an_earlier_release_is_still_read():
    shown = (
        "WS 35 · S 3 · W 4 · head armour 1\n"
        "Wearing: Helm\n"
        "• WS 45 → 35 *(−10 to WS)*\n"
        "• **Bow:** ready *(class missile, kind bow, hand both, range 24/48/250, S 3)*"
    )
    sheet = shown_sheets.as_sheet("Hans", "WFRP 1e", shown)
    assert "WS: 45" in sheet
    assert "Bow: class missile, kind bow, hand both, range 24/48/250, S 3 (as written)" in sheet
