"""Playing through the terminal and through simcord, in few words."""

import asyncio
import json
import sqlite3
from contextlib import closing

import discord

from bot.dice import source
from bot.store.database import Database
from bot.terminal import drawing, lines
from bot.terminal.session import Session
from tests.shown import Shown


def stored(path):
    """Every record in the database, for comparing states."""
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT * FROM records ORDER BY channel, kind, key").fetchall()


class Result(dict):
    """A reply's JSON."""

    __getattr__ = dict.__getitem__

    def now(self, name):
        return {key: stat["now"] for key, stat in self.characters[name]["stats"].items()}

    def conditions(self, name):
        return set(self.characters[name]["conditions"])

    def states(self, name):
        return {s for weapon in self.characters[name]["weapons"].values() for s in weapon["states"]}

    @property
    def read(self):
        return [f"{row['table']} {row['row']}" for row in self.rows]

    @property
    def sides(self):
        return [roll["sides"] for roll in self.rolls]


class Terminal:
    def __init__(self, path, chance=source.lowest, channel="table"):
        self.path, self._chance, self._channel = path, chance, channel
        self._loop = asyncio.new_event_loop()
        self._open()

    def _open(self):
        self.database = Database(self.path)
        self.wait(self.database.open())
        self.session = Session(self.database, self._channel, self._chance)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait(self.database.close())
        self.session.channels.close()
        self._loop.run_until_complete(self._loop.shutdown_default_executor())
        self._loop.close()

    def wait(self, awaitable):
        return self._loop.run_until_complete(awaitable)

    def restart(self):
        self.wait(self.database.close())
        self.session.channels.close()
        self._open()

    def dice(self, chance):
        self.session.channels.chance = chance

    def attempt(self, line):
        self.reply = self.wait(self.session.run(line))
        assert "went wrong in the bot" not in self.reply.text(), line
        return Result(json.loads(drawing.as_json(self.reply, None)))

    def __call__(self, *typed):
        for line in typed:
            result = self.attempt(line)
            assert result.ok, f"{line}: {result.text}"
        return result

    def refused(self, line):
        """The refusal's text, having checked that nothing changed."""
        before, result = stored(self.path), self.attempt(line)
        assert not result.ok, result.text
        assert stored(self.path) == before
        return result.text

    def sheet(self, name):
        return self(f"/character show name:{name}")

    def has(self, name):
        return self.sheet(name).conditions(name)


def text_of(message):
    return Shown.of(message).text


class Seen:
    """What an interaction put in front of its user. It has all that `Shown` has."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        sent = (result.response, *result.followups)
        self.messages = [m for m in sent if m and (m.embeds or m.flags.components_v2)]
        self.message = self.messages[0] if self.messages else None
        self.text = text_of(self.message) if self.message else ""
        assert "went wrong in the bot" not in self.text

    def __getattr__(self, name):
        return getattr(Shown.of(self.message), name)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def refused(self):
        return self.private and not self.title


class Server:
    def __init__(self, env, make_bot):
        self.env, self._make_bot = env, make_bot
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        manages = discord.Permissions(manage_channels=True, manage_messages=True)
        role = self.guild.create_role("Game master", permissions=manages)
        self.gm = self.guild.add_member(env.create_user("Greta"), roles=[role])
        self.ann = self.guild.add_member(env.create_user("Ann"))
        self.bob = self.guild.add_member(env.create_user("Bob"))
        env.bot.channels.chance = source.lowest

    async def restart(self):
        await self.env.bot.database.close()
        await self.env.restart_bot(self._make_bot())
        self.env.bot.channels.chance = source.lowest

    async def say(self, member, line, channel=None, **more):
        """Type a line as a slash command."""
        command, rest = lines.command_in(line)
        options = lines.options_of(command, rest) if rest.strip() else {}
        return Seen(
            await member.slash(channel or self.channel, command.qualified_name, **options, **more)
        )

    async def ok(self, member, *typed, **more):
        for line in typed:
            seen = await self.say(member, line, **more)
            assert not seen.refused, f"{line}: {seen.text}"
        return seen

    async def click(self, member, seen, label, question=None):
        """Press the first button with this label, or the one beside a question in `seen.questions`."""
        message = getattr(seen, "message", seen)
        if question:
            return Seen(await member.click(message, custom_id=question.ids[label]))
        controls = Shown.of(message).controls
        ids = [part["custom_id"] for part in controls if part.get("label") == label]
        assert ids, f"{label} is not among {Shown.of(message).buttons}"
        return Seen(await member.click(message, custom_id=ids[0]))

    async def pick(self, member, seen, menu, *labels):
        """Pick one choice from a menu, or any number from a menu that takes several."""
        message = getattr(seen, "message", seen)
        select = Shown.of(message).selects[menu]
        values = {option["label"]: option["value"] for option in select["options"]}
        picked = [values[label] for label in labels]
        return Seen(await member.select(message, picked, custom_id=select["custom_id"]))

    def stored(self):
        return stored(self.env.bot.database.path)

    def statuses(self, channel=None):
        history = (channel or self.channel).history(viewer=self.ann)
        return [m for m in history if m.embeds and m.embeds[0].author.name == "Status"]
