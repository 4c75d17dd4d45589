"""Erasing what nobody will come back for."""

from collections.abc import Callable, Collection

from bot.store import records
from bot.store.database import Database

DAY = 86_400
REMOVAL_DAYS = 30
TERMINAL = "terminal"

# A removed server's players may go on through a user install; then only idleness counts.
_DUE = """
WITH played AS (
    SELECT server, id, coalesce(
        (SELECT at FROM journal WHERE channel = channels.id ORDER BY seq DESC LIMIT 1), 0) AS at, touched
    FROM channels WHERE server != ?1
), last AS (SELECT server, max(max(at, touched)) AS at FROM played GROUP BY server)
SELECT last.server FROM last LEFT JOIN servers ON servers.id = last.server
WHERE (servers.removed_at <= ?2 AND last.at <= servers.removed_at)
   OR ((servers.id IS NULL OR last.at > servers.removed_at) AND last.at <= ?3)
UNION SELECT id FROM servers
WHERE removed_at <= ?2 AND NOT EXISTS (SELECT 1 FROM channels WHERE server = servers.id)
"""


async def joined(database: Database, servers: Collection[str]) -> None:
    async with database.transaction() as sql:
        await sql.many(
            "INSERT INTO servers (id) VALUES (?)"
            " ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at NOT NULL",
            [(server,) for server in servers],
        )


async def removed(database: Database, servers: Collection[str], now: float) -> None:
    async with database.transaction() as sql:
        await sql.many(
            "INSERT INTO servers VALUES (?1, ?2)"
            " ON CONFLICT DO UPDATE SET removed_at = coalesce(removed_at, ?2)",
            [(server, int(now)) for server in servers],
        )


async def reconcile(
    database: Database, present: Collection[str], is_ours: Callable[[str], bool], now: float
) -> None:
    """Catch up on joins and removals that happened while the bot was away."""
    await joined(database, present)
    known = await database.scan("SELECT id FROM servers WHERE removed_at IS NULL")
    await removed(database, [id_ for (id_,) in known if id_ not in present and is_ours(id_)], now)


async def purge(database: Database, now: float, idle_days: int) -> int:
    """Erase the servers that are due, and return how many. With 0 idle days, none idles out."""
    idle_before = now - idle_days * DAY if idle_days else -1
    due = await database.scan(_DUE, TERMINAL, now - REMOVAL_DAYS * DAY, idle_before)
    for (server,) in due:
        async with database.transaction() as sql:
            if await sql.run("SELECT 1 FROM servers WHERE id = ? AND removed_at IS NULL", server):
                continue  # Invited back since the scan.
            for (channel,) in await sql.run("SELECT id FROM channels WHERE server = ?", server):
                await records.erase_channel(sql, channel)
            await sql.run("DELETE FROM house_tables WHERE server = ?", server)
            await sql.run("DELETE FROM servers WHERE id = ?", server)
    async with database.transaction() as sql:
        await sql.run("DELETE FROM drafts WHERE at < ?", now - DAY)
    return len(due)
