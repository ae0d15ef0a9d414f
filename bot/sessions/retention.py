"""Drops the data of servers that the bot has left, and logs past the operator's limit."""

import asyncio
import logging
from collections.abc import Iterable

from bot.errors import StoreError
from bot.events import Events
from bot.sessions.events import GameEnded
from bot.settings import DAY, Settings
from bot.store import retention as sql
from bot.store.database import Database
from bot.store.engines.base import Statement
from bot.store.engines.shards import Shards, shard_of
from bot.timing.scheduler import Scheduler

GRACE_DAYS = 30
BATCH_GAP_SECONDS = 0.2
ROUND_GAP_SECONDS = 300
log = logging.getLogger(__name__)


class Retention:
    """Deletes old data a small batch at a time, on shards whose servers Discord has listed.

    It has an alarm only while something is due or will be.
    """

    def __init__(self, database: Database, settings: Settings, scheduler: Scheduler, events: Events) -> None:
        self.database, self.settings, self.scheduler = database, settings, scheduler
        self._shard_count = 1
        self._present: dict[int, set[int]] = {}
        self._unchecked: set[int] = set()
        self._pending: dict[int, Statement] = {}
        self._lock = asyncio.Lock()
        events.subscribe(GameEnded, self._game_ended)

    def servers_listed(self, shard_id: int, shard_count: int, guild_ids: Iterable[int]) -> None:
        """Hear all the servers of a shard, unavailable ones included."""
        self._shard_count, self._present[shard_id] = shard_count, set(guild_ids)
        self._unchecked.add(shard_id)
        self.scheduler.spawn(self._work())

    def joined(self, guild_id: int) -> None:
        if (present := self._servers_on_shard_of(guild_id)) is not None and guild_id not in present:
            present.add(guild_id)
            self._record_soon(guild_id, sql.put_guild(guild_id, None))

    def left(self, guild_id: int) -> None:
        if (present := self._servers_on_shard_of(guild_id)) is not None:
            present.discard(guild_id)
            self._record_soon(guild_id, sql.put_guild(guild_id, int(self.scheduler.now())))

    def used_in(self, guild_id: int) -> None:
        """Hear of a command. Those work in a server that the bot is not in, and what they store must go too."""
        present = self._servers_on_shard_of(guild_id)
        if present is not None and guild_id not in present and guild_id not in self._pending:
            self._record_soon(guild_id, sql.add_guild(guild_id, int(self.scheduler.now())))

    def _game_ended(self, _: GameEnded) -> None:
        if (days := self.settings.keep_logs_days) and (self, "logs") not in self.scheduler:
            self.scheduler.after((self, "logs"), days * DAY, self._work)

    def _servers_on_shard_of(self, guild_id: int) -> set[int] | None:
        """Return the bot's servers on the same shard as this one, if they are known."""
        return self._present.get(shard_of(guild_id, self._shard_count))

    def _record_soon(self, guild_id: int, statement: Statement) -> None:
        self._pending[guild_id] = statement
        self.scheduler.spawn(self._work())

    async def _work(self) -> None:
        async with self._lock:
            try:
                await self._record()
                if self._present:
                    await self._clear(Shards(self._shard_count, list(self._present)))
            except StoreError as error:
                log.warning("Retention is put off: %s", error)
                self.scheduler.after(self, ROUND_GAP_SECONDS, self._work)

    async def _record(self) -> None:
        """Bring the stored list of servers up to date."""
        while self._unchecked:
            shard_id = min(self._unchecked)
            known = await sql.guilds(self.database, Shards(self._shard_count, [shard_id]))
            present, now = self._present[shard_id], int(self.scheduler.now())
            stayed = {guild_id for guild_id, left_at in known.items() if left_at is None}
            self._pending |= {one: sql.put_guild(one, None if one in present else now) for one in present ^ stayed}
            self._unchecked.discard(shard_id)
        if news := dict(self._pending):
            await self.database.write(*news.values())
            self._pending = {guild_id: one for guild_id, one in self._pending.items() if news.get(guild_id) is not one}

    async def _clear(self, shards: Shards) -> None:
        """Delete one batch, or set the alarm for the next that will be due."""
        self.scheduler.cancel(self)
        if batch := await self._departed(shards) or await self._old_logs(shards):
            await self.database.write(*batch)
            self.scheduler.after(self, BATCH_GAP_SECONDS, self._work)

    async def _departed(self, shards: Shards) -> list[Statement]:
        if (first := await sql.first_left(self.database, shards)) is None:
            return []
        guild_id, due = first[0], first[1] + GRACE_DAYS * DAY
        if due > self.scheduler.now():
            self.scheduler.at(self, due, self._work)
            return []
        batch = await sql.next_of_guild(self.database, guild_id)
        # The bot may have been invited back since the list was last stored.
        return [sql.put_guild(guild_id, None)] if guild_id in (self._servers_on_shard_of(guild_id) or ()) else batch

    async def _old_logs(self, shards: Shards) -> list[Statement]:
        if not (days := self.settings.keep_logs_days):
            return []
        now = self.scheduler.now()
        batch = await sql.next_of_logs(self.database, shards, int((now - days * DAY) * 1000))
        if not batch and (first := await sql.first_ended(self.database, shards)) is not None:
            self.scheduler.at((self, "logs"), max(first / 1000 + days * DAY, now + ROUND_GAP_SECONDS), self._work)
        return batch
