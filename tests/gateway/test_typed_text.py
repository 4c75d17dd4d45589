"""What a user types as a speciality or a weapon's name is never drawn as Markdown."""

import re


async def test_a_speciality_and_a_weapons_name_stay_text(server):
    lines = [
        "/character create name:V system:dh2 stats:ws 40, s 30, hatred (__orks__ <@12> ~~x~~), "
        "weapon training (__pike__), common lore (`war`)",
        "/weapon add name:__Big__ <@12> ~~x~~ sword",
        "/attack dice:10",
        "/weapon add name:__Odd__ <@12> (~~x~~)",
        "/weapon list",
        "/turn",
    ]
    for line in lines:
        seen = await server.say(server.ann, line)
        text = f"{seen.body}\n{seen.panel}"
        assert not re.search(r"__|~~|(?<!\\)<@12>|(?<!\\)`war", text), text
