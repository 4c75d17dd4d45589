"""Drives a bot with raw interaction payloads, for what simcord does not model.

That is overlapping commands, user installs, separate processes and timing. Payloads go to the
client's connection state, and replies are caught at the webhook adapter.
"""

import asyncio
import itertools
import json
import time

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from tests.shown import Shown

APPLICATION = "900000000000000001"
BOT_USER = {"id": APPLICATION, "username": "Fumbler", "discriminator": "0", "avatar": None}
EVERYTHING = str(discord.Permissions.all().value)
GUILD = 800_000_000_000_000_000


class Wire(AsyncWebhookAdapter):
    def __init__(self, bot):
        super().__init__()
        self.bot = bot
        self.ids = itertools.count(time.time_ns())
        self.waiting = {}
        self.deferred = set()
        self.down = False

    async def start(self):
        state = self.bot._connection
        await self.bot._async_setup_hook()
        state.user = discord.ClientUser(state=state, data=BOT_USER)
        state.application_id = int(APPLICATION)
        self.bot.http.request = self._rest
        async_context.set(self)
        await self.bot.setup_hook()
        return self

    def _message(self, channel=1):
        return {
            "id": str(next(self.ids)), "channel_id": str(channel), "author": BOT_USER,
            "content": "", "timestamp": "2026-01-01T00:00:00+00:00", "edited_timestamp": None,
            "tts": False, "mention_everyone": False, "mentions": [], "mention_roles": [],
            "attachments": [], "embeds": [], "pinned": False, "type": 0,
        }  # fmt: skip

    async def _rest(self, route, **sent):
        json.dumps(sent.get("json"))
        return [] if route.path.endswith("/commands") else self._message()

    async def request(self, route, session, *, payload=None, multipart=None, **_):
        body = json.loads(multipart[0]["value"]) if multipart else payload or {}
        json.dumps(payload)  # The real adapter pays for this too.
        waiting = self.waiting.get(route.webhook_token)
        if self.down:
            if waiting:
                self.waiting.pop(route.webhook_token).set_result(None)
            raise ConnectionResetError
        first = route.path.endswith("/callback")
        if first and body["type"] in (5, 6):
            self.deferred.add(route.webhook_token)
        elif waiting and (first or body.get("embeds") or body.get("components")):
            reply = Answer(body["data"] if first else body, time.perf_counter())
            self.waiting.pop(route.webhook_token).set_result(reply)
        return {"interaction": {"id": "1", "type": 2}} if first else self._message()

    def add_guild(self, guild=GUILD, channels=(), roles=0):
        self.bot._connection._add_guild_from_data(
            {
                "id": str(guild),
                "name": "A server",
                "member_count": 50,
                "channels": [
                    {"id": str(id_), "type": 0, "name": "table", "position": 0} for id_ in channels
                ],
                "roles": [{"id": str(guild + n), "name": "Role"} for n in range(roles + 1)],
            }
        )

    def payload(self, kind, data, *, channel=1, user=1, manager=True, guild=GUILD, **more):
        id_ = str(next(self.ids))
        person = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        member = {"user": person, "roles": [], "flags": 0, "joined_at": None}
        payload = {
            "id": id_, "application_id": APPLICATION, "type": kind, "token": f"token{id_}",
            "version": 1, "data": data, "guild_id": str(guild), "channel_id": str(channel),
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": member | {"permissions": EVERYTHING if manager else "0"},
            "app_permissions": EVERYTHING, "attachment_size_limit": 10_485_760, "context": 0,
        }  # fmt: skip
        if guild is None:  # A direct message.
            del payload["guild_id"], payload["member"]
            payload |= {"user": person, "context": 1, "channel": {"id": str(channel), "type": 1}}
        return payload | more

    def command(self, name, options=None, **where):
        kinds = {str: 3, int: 4, bool: 5}
        inner = [
            {"name": k, "type": kinds[type(v)], "value": v} for k, v in (options or {}).items()
        ]
        root, *path = name.split()
        for depth, part in enumerate(reversed(path)):
            inner = [{"name": part, "type": depth + 1, "options": inner}]
        return self.payload(2, {"id": "1", "name": root, "type": 1, "options": inner}, **where)

    def call(self, name, options=None, *, channel=1, server=GUILD, file=None):
        """A manager's command as the channel service takes it, for what has no payload here."""
        from bot.channel.request import Request, Upload, call_of
        from bot.store.records import Place

        async def read():
            return file[1]

        upload = Upload(file[0], len(file[1]), read) if file else None
        place, stamp = Place(str(channel), str(server)), str(next(self.ids))
        request = Request(
            place, "1", "GM", stamp, True, over_server=True, upload=upload, upload_limit=10 << 20
        )
        return request, call_of(name, options or {})

    def has_command(self, name):
        return any(each.qualified_name == name for each in self.bot.tree.walk_commands())

    def press(self, custom_id, **where):
        data = {"custom_id": custom_id, "component_type": 2}
        return self.payload(3, data, message=self._message(), **where)

    def deliver(self, payload):
        """Returns a future for the reply."""
        future = self.waiting.setdefault(
            payload["token"], asyncio.get_running_loop().create_future()
        )
        self.bot._connection.parse_interaction_create(payload)
        return future

    async def slash(self, name, options=None, **where):
        return await self.deliver(self.command(name, options, **where))

    async def settle(self):
        """Wait for what follows a reply, such as the status message's edit."""
        while tasks := [t for t in asyncio.all_tasks() if t.get_name() == "CommandTree-invoker"]:
            await asyncio.wait(tasks)


class Answer:
    def __init__(self, data, at):
        self.data, self.at = data, at

    @property
    def shown(self):
        return Shown(self.data)

    @property
    def text(self):
        return f"{self.shown.title}\n{self.shown.body}"

    @property
    def buttons(self):
        return {part["label"]: part["custom_id"] for part in self.shown.controls if "label" in part}
