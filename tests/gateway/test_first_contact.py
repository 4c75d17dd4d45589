"""Starting up against Discord, and what a host is told when that fails."""

import discord
import pytest

from bot.errors import Refusal
from bot.gateway import application, syncing


@pytest.fixture
def portal(monkeypatch):
    """What the developer portal adds to the application, which simcord leaves out."""
    settings, plain = {}, discord.http.HTTPClient.application_info

    async def with_settings(http):
        return await plain(http) | settings

    monkeypatch.setattr(discord.http.HTTPClient, "application_info", with_settings)
    return settings


@pytest.mark.parametrize(
    ("ticked", "contexts", "words"),
    [([0], [0, 1], ["Invite"]), ([1], [0, 1, 2], ["Add"]), ([0, 1], [0, 1, 2], ["Invite", "Add"])],
)
async def test_commands_and_links_follow_the_install_types(
    portal, server, capsys, ticked, contexts, words
):
    portal["integration_types_config"] = {str(each): {} for each in ticked}
    capsys.readouterr()
    await server.restart()
    bot = server.env.bot
    synced = await bot.http.get_global_commands(bot.application_id)
    assert {tuple(each["integration_types"]) for each in synced} == {tuple(ticked)}
    assert {tuple(each["contexts"]) for each in synced} == {tuple(contexts)}
    printed = capsys.readouterr().out.splitlines()[1:]
    assert [line.split()[0] for line in printed] == words
    assert [int(line[-1]) for line in printed] == ticked


async def test_a_refused_sync_gives_discords_reason(server):
    server.env.bot.tree.remove_command("roll")
    server.env.inject_error(
        "PUT", "/applications/*", status=400, code=50035, message="Invalid Form Body"
    )
    with pytest.raises(
        Refusal, match=r"the commands \(400, code 50035\).*Invalid Form Body.*doctor"
    ):
        await syncing.sync_if_changed(server.env.bot)


@pytest.mark.parametrize(
    ("code", "words"),
    [(4004, "Reset Token"), (4010, "Check FUMBLER_SHARDS"), (4011, "Raise FUMBLER_SHARD_COUNT")],
)
def test_a_close_code_says_what_to_do(code, words):
    assert words in application.explain(discord.ConnectionClosed(None, shard_id=0, code=code))
