"""The floor: a bare discord.py command that commits one row and sends a fixed embed."""

import aiosqlite
import discord
from discord.ext import commands


class Floor(commands.AutoShardedBot):
    def __init__(self, database):
        super().__init__(
            commands.when_mentioned, intents=discord.Intents(guilds=True), shard_count=1
        )
        self.path = database

    async def setup_hook(self):
        # Autocommit: with `commit()`, overlapping commands would share one commit.
        self.db = await aiosqlite.connect(self.path, isolation_level=None)
        await self.db.execute("PRAGMA journal_mode = WAL")
        await self.db.execute("PRAGMA synchronous = FULL")
        await self.db.execute("CREATE TABLE rolls (channel INTEGER, text TEXT)")

        @self.tree.command()
        async def floor(interaction: discord.Interaction):
            await self.db.execute(
                "INSERT INTO rolls VALUES (?, 'a roll')", (interaction.channel_id,)
            )
            embed = discord.Embed(title="A result", description="One fixed line.")
            await interaction.response.send_message(embed=embed)

    async def close(self):
        await self.db.close()
