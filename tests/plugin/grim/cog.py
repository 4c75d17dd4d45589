from discord import app_commands
from discord.ext import commands

from bot.cogs.declare import handled
from bot.engine.resolving import resolver
from bot.engine.resolving.context import Context
from bot.engine.sheets.scope import Scope


class Grim(commands.Cog):
    @app_commands.command(description="Read an omen")
    @handled()
    def omen(self, ctx: Context) -> None:
        scope, table = Scope(system="grim"), resolver.table_named(ctx, "grim/omen")
        resolver.read(ctx, scope, table, resolver.roll_on(ctx, scope, table))
