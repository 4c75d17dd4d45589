"""Sends the commands to Discord only when they differ from what it has."""

from collections.abc import Iterable, Mapping
from typing import Any

from discord.ext import commands

_COMPARED = ("name", "type", "description", "required", "autocomplete", "value")


def _shape(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Discord adds ids and leaves out defaults, so compare only what we set."""
    shape = {key: entry[key] for key in _COMPARED if entry.get(key)}
    for key in ("options", "choices"):
        shape[key] = [_shape(inner) for inner in entry.get(key) or ()]
    for key in ("contexts", "integration_types"):
        shape[key] = sorted(entry.get(key) or ())
    return shape


def _shapes(entries: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {entry["name"]: _shape(entry) for entry in entries}


async def sync_if_changed(bot: commands.AutoShardedBot) -> bool:
    assert bot.application_id
    theirs = await bot.http.get_global_commands(bot.application_id)
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    if _shapes(theirs) == _shapes(ours):
        return False
    await bot.tree.sync()
    return True
