"""Turns one typed function into both a slash command and its handler."""

import inspect
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, cast, get_args

import discord
from discord import app_commands

from bot.channel.request import Handler
from bot.engine.context import Context

Command = app_commands.Command[Any, ..., None]
# What an option could be, given the other options typed so far.
Completer = Callable[[Context, Mapping[str, str]], Sequence[str]]

HANDLERS: dict[str, Handler] = {}


class Host(Protocol):
    """The bot, as far as a command needs it."""

    async def on_slash(
        self, interaction: discord.Interaction, name: str, options: dict[str, Any]
    ) -> None: ...

    async def suggest(
        self, interaction: discord.Interaction, completer: Completer, typed: str
    ) -> list[str]: ...


@dataclass(frozen=True)
class About:
    """An option's description, and what completes it."""

    text: str
    completer: Completer | None = None


_ROLLING = {
    "dice": Annotated[str | None, About("Faces of real dice, in order")],
    "private": Annotated[bool | None, About("Show only me")],
}


def _autocomplete(
    completer: Completer,
) -> Callable[..., Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        found = await cast(Host, interaction.client).suggest(interaction, completer, typed)
        return [app_commands.Choice(name=each, value=each) for each in found]

    return complete


def _option_name(parameter: str) -> str:
    return parameter.rstrip("_").replace("_", "-")


def command(
    name: str,
    about: str,
    group: app_commands.Group | None = None,
    *,
    rolls: bool = False,
    may_be_private: bool = False,
    reads: bool = False,
    private: bool = False,
    on_parent: bool = False,
) -> Callable[[Callable[..., Any]], Command]:
    """Each parameter annotated with an `About` becomes an option.

    With `rolls`, the command also takes `dice:` and `private:`. A `discord.User` option reaches
    the function as an id, and a `discord.Attachment` as the visit's upload.
    """

    def declare(function: Callable[..., Any]) -> Command:
        full_name = f"{group.qualified_name} {name}" if group else name
        keyword = inspect.Parameter.KEYWORD_ONLY
        extra = list(_ROLLING) if rolls else ["private"] if may_be_private else []
        declared = [
            *list(inspect.signature(function).parameters.values())[1:],
            *(
                inspect.Parameter(each, keyword, default=None, annotation=_ROLLING[each])
                for each in extra
            ),
        ]
        parameters, abouts = [], {}
        for parameter in declared:
            kind, *notes = get_args(parameter.annotation) or (None,)
            if notes and isinstance(notes[-1], About):
                # Discord sees a user or a file where the function sees what stands for one.
                kind = notes[0] if len(notes) > 1 else kind
                default = parameter.empty if parameter.default is parameter.empty else None
                parameters.append(
                    inspect.Parameter(parameter.name, keyword, default=default, annotation=kind)
                )
                abouts[parameter.name] = notes[-1]

        async def callback(_cog: object, interaction: discord.Interaction, **options: Any) -> None:
            named = {_option_name(key): value for key, value in options.items()}
            await cast(Host, interaction.client).on_slash(interaction, full_name, named)

        # discord.py reads the options from the signature, and "a method" from the dotted name.
        first = list(inspect.signature(callback).parameters.values())[:2]
        callback.__signature__ = inspect.Signature([*first, *parameters])  # type: ignore[attr-defined]
        callback.__qualname__ = f"Cog.{function.__name__}"
        completers = {key: each.completer for key, each in abouts.items() if each.completer}
        app_commands.describe(**{key: each.text for key, each in abouts.items()})(callback)
        app_commands.rename(**{key: _option_name(key) for key in abouts})(callback)
        app_commands.autocomplete(**{key: _autocomplete(each) for key, each in completers.items()})(
            callback
        )
        extras = {"completers": {_option_name(key): each for key, each in completers.items()}}
        made: Command = app_commands.Command(
            name=name, description=about, callback=callback, extras=extras
        )
        if group:
            group.add_command(made)
        invocation = inspect.iscoroutinefunction(function)
        HANDLERS[full_name] = Handler(function, invocation, reads, private, on_parent)
        return made

    return declare


def behind_a_button(name: str, *, private: bool = False) -> Callable[[Callable[..., Any]], None]:
    """A handler with no slash command of its own."""

    def declare(function: Callable[..., Any]) -> None:
        HANDLERS[name] = Handler(function, inspect.iscoroutinefunction(function), private=private)

    return declare
