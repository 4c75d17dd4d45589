import json
from dataclasses import replace

from tests.helpers import Seen

BRUTE = "Brute: WS 40, BS 20, S 45, T 30, Ag 20, Per 20, Wounds 14. Weapons: Maw (1d10+6 R)"


def move(play, channel):
    play.session.place = replace(play.session.place, channel=channel)


def test_an_imported_character_attacks_with_no_edit(play):
    assert play(f"/character import text:{BRUTE}").buttons == ["Save", "Cancel", "Edit"]
    play.refused("/character show name:Brute")
    play(
        "/press Save",
        "/character create name:Prey system:dh2 stats:t 30, wounds 20, defend never npc:true",
    )
    # The printed +6 includes Strength: 4 + 6, less Toughness bonus 3.
    assert play("/attack target:Prey dice:45 4").hits[0]["damage"] == 7


def test_importing_again_keeps_wounds_and_effects_and_can_be_undone(play):
    play(f"/character import text:{BRUTE}", "/press Save")
    play("/damage target:Brute amount:5 soak:false", "/effect add effect:prone")
    assert (
        "Saving updates Brute" in play(f"/character import text:{BRUTE.replace('14', '18')}").text
    )
    after = play("/press Save")
    assert (after.now("Brute")["wounds"], after.conditions("Brute")) == (13, {"prone"})
    play("/undo")
    assert play.sheet("Brute").now("Brute")["wounds"] == 9


def test_the_game_and_a_doubtful_number_are_asked_about(play):
    assert "Which game" in play("/character import text:Rat: WS 30, BS 20, Wounds 8/12").text
    play("/press Dark Heresy")
    play("/press Wounds 8")
    assert play("/press Save").now("Rat")["wounds"] == 8


def test_a_character_travels_with_lasting_injuries(play, tmp_path, monkeypatch):
    play(f"/character import text:{BRUTE}", "/press Save", "/rest time:9 days")
    play("/effect add effect:ws -10 for 3 days; stunned 2 rounds; bs -5 permanently")
    play("/damage target:Brute amount:5 soak:false", "/character export")
    (tmp_path / "brute.json").write_bytes(play.reply.file[1])
    move(play, "other")
    play("/character bring name:brute")
    move(play, "third")
    play(f"/character import file:{tmp_path / 'brute.json'}", "/press Save")
    for channel in ("other", "third"):
        move(play, channel)
        now = play.sheet("Brute").now("Brute")
        assert (now["wounds"], now["ws"], now["bs"], play.has("Brute")) == (9, 30, 15, set())
        play("/rest time:3 days")
        assert play.sheet("Brute").now("Brute")["ws"] == 40


def test_the_bestiary_serves_every_channel(play, tmp_path):
    play(f"/bestiary import text:{BRUTE}", "/press Save")
    move(play, "other")
    assert "Brute 1 to Brute 3" in play("/bestiary spawn name:brute count:3").text
    assert play("/bestiary spawn name:Cultist").now("Cultist")["per"] == 27
    play("/undo", "/bestiary save character:Brute 2 name:Alpha", "/bestiary export")
    assert [each["name"] for each in json.loads(play.reply.file[1])["characters"]] == [
        "Alpha",
        "Brute",
    ]
    play("/data export")
    (tmp_path / "channel.json").write_bytes(play.reply.file[1])
    play("/bestiary remove name:Alpha")
    play.refused("/bestiary show name:Alpha")
    play(f"/data import file:{tmp_path / 'channel.json'} replace:true")
    assert "Maw" in play("/bestiary show name:Alpha").text


def test_a_foe_of_several_games_needs_its_game(play):
    assert "Add system:" in play.refused("/bestiary spawn name:Orc")
    assert "own figures" in play("/bestiary show name:Orc system:wfrp3").text


def test_a_server_imports_its_own_weapons(play, tmp_path):
    (tmp_path / "guns.csv").write_text(
        'Kestrel 9 (9mm),2d6,19-20,Ballistic,40 ft.,"S,A",12 box,Small\n'
    )
    play(f"/armoury import file:{tmp_path / 'guns.csv'}", "/press Save")
    play(
        "/armoury import text:Rivet gun (Basic; 20m; S/2/-; 1d10+5 I; Pen 3; Clip 9)", "/press Save"
    )
    assert "Pen 3" in play("/armoury show name:rivet gun").text
    ada = play("/character create name:Ada system:d20 weapon:Kestrel 9").characters["Ada"]
    wanted = {
        "class": "firearm",
        "damage": "2d6",
        "threat": 19,
        "range": 40,
        "rof": "S/A",
        "clip": 12,
    }
    assert ada["weapons"]["Kestrel 9"]["stats"].items() >= wanted.items()


async def paste(server, member, command, **fields):
    opened = await member.slash(server.channel, command)
    return Seen(await member.submit_modal(opened, {"text": BRUTE, **fields}))


async def test_a_player_cannot_overwrite_or_read_what_is_not_theirs(server):
    preview = await paste(server, server.gm, "character import", npc="Yes")
    assert preview.private
    assert (await server.click(server.gm, preview, "Save")).private
    before = server.stored()
    assert (
        await server.click(server.ann, await paste(server, server.ann, "character import"), "Save")
    ).refused
    for line in (
        "/character export name:Brute",
        "/bestiary list",
        "/bestiary show name:Ogre",
        "/bestiary spawn name:Zealot",
        "/bestiary export",
    ):
        assert (await server.say(server.ann, line)).refused, line
    assert server.stored() == before


async def test_only_its_owner_brings_a_character(server):
    await server.click(server.ann, await paste(server, server.ann, "character import"), "Save")
    other = server.guild.create_text_channel("other")
    assert (await server.say(server.bob, "/character bring name:Brute", other)).refused
    assert (
        "Brute: ready" in (await server.say(server.ann, "/character bring name:Brute", other)).text
    )


def test_foes_join_a_fight_where_the_bot_asks_for_dice(play):
    play("/bestiary spawn name:Ganger", "/combat start", "/settings set dice:ask")
    joined = play("/bestiary spawn name:Ganger count:2")
    assert "Ganger 1 to Ganger 2: in the fight" in joined.text
    assert joined.sides == [10, 10]


def test_weapons_that_the_gear_only_names_are_offered(play):
    block = "Guard: WS 41, S 4, T 3, W 8, I 40. Trappings: halberd, mail shirt, lantern"
    assert "Among the gear: halberd" in play(f"/character import text:{block}").text
    assert not play("/press Save").characters["Guard"]["weapons"]
    play(f"/character import text:{block}")
    assert list(play("/press Save, armed").characters["Guard"]["weapons"]) == ["halberd"]


def test_an_effect_that_no_roll_could_use_is_refused_on_the_way_in(play, tmp_path):
    effect = {"modifier": {"do": "modifier", "stats": ["ag"], "op": "set", "amount": "1d6"}}
    sheet = {"id": 0, "name": "Rat", "system": "dh2", "effects": [effect]}
    (tmp_path / "c.json").write_text(json.dumps({"fumbler-characters": 1, "sheets": [sheet]}))
    assert "damaged (an effect on Rat has 1d6" in play.refused("/character import file:c.json")


async def test_a_claim_does_not_open_the_servers_bestiary(server):
    await server.click(server.gm, await paste(server, server.gm, "bestiary import"), "Save")
    den = server.guild.create_text_channel("den")
    await server.ok(server.bob, "/gm claim", "/bestiary spawn name:Ganger", channel=den)
    assert "Brute" not in (await server.ok(server.bob, "/bestiary list", channel=den)).text
    for line in ("/bestiary show name:Brute", "/bestiary spawn name:Brute", "/bestiary export"):
        assert (await server.say(server.bob, line, den)).refused, line
    [export] = (await server.ok(server.bob, "/data export", channel=den)).message.attachments
    assert b"Brute" not in await export.read()
    assert not await server.bob.autocomplete(den, "bestiary spawn", "name", "Brut")
    await server.gm.slash(den, "gm add", user=server.bob)
    await server.ok(server.bob, "/bestiary spawn name:Brute", channel=den)
    assert await server.bob.autocomplete(den, "bestiary spawn", "name", "Brut")


def test_a_demos_hero_is_nobodys_to_bring(play):
    play("/demo")
    assert "no character of yours" in play.refused("/character bring name:Mara")
