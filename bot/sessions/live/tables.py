"""Every open table of this process: one game a channel, one change at a time, stored before it is shown."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from bot.errors import InputError, RefusedError
from bot.events import Events
from bot.games.game import Mode
from bot.language import later
from bot.sessions.events import Committing, GameEnded, Loading
from bot.sessions.live import rows
from bot.sessions.live.hooks import CommitHook, HookRunner
from bot.sessions.live.quotas import Quotas
from bot.sessions.live.table_lock import TableLock
from bot.sessions.notes import Ending
from bot.sessions.opening import Opening, open_lobby
from bot.sessions.policy import policy_of
from bot.sessions.preferences import load_preferences
from bot.sessions.session import Person, Session, Unsaved
from bot.sessions.waiting import Wait
from bot.settings import Settings
from bot.store import sessions as sql
from bot.store.database import Database
from bot.store.engines.base import Statement

log = logging.getLogger(__name__)


class OverError(RefusedError):
    """The session has ended."""

    def __init__(self) -> None:
        super().__init__(later("That game is over. Start another with /play."))


class BusyError(RefusedError):
    """The channel already has a game."""

    def __init__(self, table: "Table") -> None:
        super().__init__(later("This channel already has a game."))
        self.table = table


@dataclass(slots=True, eq=False)
class Table:
    """A session's ids and lock. The session itself is read when first needed, and again after any failure.

    `greeted` has the number of each member whom this process has greeted here, with the rules at the time.
    `opener` is the id of the member for whom this process opened it, which an erasure does not take off their share.
    `by_post` is the session's, and is known while the session is unread.
    """

    id: int
    guild_id: int
    channel_id: int
    session: Session | None = None
    lock: TableLock = field(default_factory=TableLock)
    greeted: set[tuple[int, Mode]] = field(default_factory=set)
    opener: int = 0
    by_post: bool = False

    def __str__(self) -> str:
        return f"guild {self.guild_id} channel {self.channel_id} session {self.id}"

    def counts_against(self, user_id: int) -> bool:
        """Return whether a member hosts it or opened it. Otherwise one could open any number for a second account."""
        if (session := self.session) is None or policy_of(session).drawn:
            return False
        return user_id == self.opener or session.member_of(user_id) in (0, session.attendance.host)


class TableChanged(NamedTuple):
    """The event that is published after each commit of a table's session."""

    table: Table


class Tables:
    """Opens, finds, changes and stores sessions.

    `commit_hooks` add statements to the commit that starts a game and to the one that ends it, under a savepoint.
    They may add notes to the session's log too, which are stored only if those statements are.
    One that fails at a game's end is run again later, on the stored session.
    `places_kept` counts the tables that a feature has yet to open in a server, which its quota leaves room for,
    less those open ones that the feature counts under a limit of its own.
    """

    def __init__(
        self,
        database: Database,
        settings: Settings,
        now: Callable[[], float],
        events: Events,
        commit_hooks: Mapping[str, CommitHook],
    ) -> None:
        self.database = database
        self.settings = settings
        self.now = now
        self.events = events
        self.quotas = Quotas()
        self.hooks = HookRunner(database, events, commit_hooks)
        self.places_kept: Callable[[int], int] = lambda _: 0
        self.by_id: dict[int, Table] = {}
        self.by_channel: dict[int, Table] = {}
        self.by_guild: dict[int, set[Table]] = {}

    def announce(self, table: Table) -> None:
        self.events.publish(TableChanged(table))
        if table.session and not self.is_live(table):
            self.events.publish(GameEnded(table.session))

    def wait_of(self, session: Session) -> Wait:
        return policy_of(session).wait(self.settings.beat_seconds)

    def admit(self, table: Table, *, live: bool) -> None:
        self.by_id[table.id] = table
        if live:
            self.by_channel[table.channel_id] = table
            self.by_guild.setdefault(table.guild_id, set()).add(table)

    def _free(self, table: Table) -> None:
        if self.is_live(table):
            del self.by_channel[table.channel_id]
            self.by_guild[table.guild_id].discard(table)
            if not self.by_guild[table.guild_id]:
                del self.by_guild[table.guild_id]

    def forget(self, table: Table) -> None:
        self._free(table)
        self.by_id.pop(table.id, None)

    def is_live(self, table: Table) -> bool:
        return self.by_channel.get(table.channel_id) is table

    def find(self, session_id: int) -> Table:
        table = self.by_id.get(session_id)
        if table is None or not self.is_live(table):
            raise OverError
        return table

    def here(self, channel_id: int) -> Table:
        if channel_id not in self.by_channel:
            raise RefusedError("No game is being played in this channel. Start one with /play.")
        return self.by_channel[channel_id]

    def of_speed(self, guild_id: int, *, by_post: bool) -> list[Table]:
        """List a server's tables by post, or its others, oldest first. Each kind has its own quotas."""
        return sorted(
            (one for one in self.by_guild.get(guild_id, ()) if one.by_post == by_post), key=lambda one: one.id
        )

    async def require_room(self, guild_id: int, host: Person, mode: Mode, *, by_post: bool) -> None:
        """Refuse a member a new table that would pass a quota."""
        await self._load_tables_of(guild_id, host)
        self._check_quotas(guild_id, host, mode, by_post=by_post)

    async def _load_tables_of(self, guild_id: int, host: Person) -> None:
        unread = {table.id: table for table in self.by_guild.get(guild_id, ()) if table.session is None}
        for glance in await sql.glances(self.database, list(unread), host.id):
            if glance.knows_member:
                with suppress(OverError):
                    await self.committed(unread[glance.id])

    def _check_quotas(self, guild_id: int, host: Person, mode: Mode, *, by_post: bool) -> None:
        live = self.of_speed(guild_id, by_post=by_post)
        hosted = {one.channel_id: one.session.mode for one in live if one.session and one.counts_against(host.id)}
        if by_post:
            self.quotas.check_by_post(host.id, [*hosted], len(live), self.now())
        else:
            self.quotas.check(host.id, mode, hosted, len(live) + self.places_kept(guild_id), self.now())

    async def open(
        self, opening: Opening, guild_id: int, channel_id: int, host: Person, also: Sequence[Statement] = ()
    ) -> Table:
        preferences = await load_preferences(self.database, guild_id)
        if host.is_member:
            await self._load_tables_of(guild_id, host)
        while busy := self.by_channel.get(channel_id):
            async with busy.lock:  # It may be a table whose opening is about to fail.
                if self.is_live(busy):
                    raise BusyError(busy)
        if host.is_member:
            self._check_quotas(guild_id, host, opening.mode, by_post=opening.by_post)
            self.quotas.starts.count(host.id, self.now())
        turn_seconds = preferences.turn_seconds or self.settings.turn_seconds
        session = open_lobby(opening, guild_id, channel_id, host, self.now(), turn_seconds)
        session.preferences = preferences.table
        session.unsaved.also = [*also]
        table = Table(session.id, guild_id, channel_id, session, opener=host.id, by_post=session.by_post)
        self.admit(table, live=True)
        async with table.lock:
            try:
                await self.events.ask(Loading(session))
                await self._commit(table, session)
            except BaseException:
                self.forget(table)
                # A commit that seemed to fail may have arrived, and would hold the channel until a restart.
                for statement in sql.set_aside(table.id, int(self.now() * 1000)):
                    self.database.later(statement, statement)
                raise
        log.info("%s: opened %s (%s)", table, session.mode.game, session.mode.rules)
        self.announce(table)
        return table

    async def committed(self, table: Table) -> Session:
        """Return the session as it is stored. That holds until the caller's next await."""
        await table.lock.until_free()
        if table.session is not None:
            return table.session
        async with table.lock:
            return table.session or await self._load(table)

    async def recall(self, session_id: int) -> Session:
        """Return any session to read, however long ago it ended."""
        if table := self.by_id.get(session_id):
            return await self.committed(table)
        stored = await sql.load(self.database, session_id)
        if stored is None:
            raise RefusedError("That game is no longer kept. Start another with /play.")
        session = await asyncio.to_thread(rows.restore, stored)
        await self.events.ask(Loading(session))
        return session

    async def last_played(self, channel_id: int) -> Session | None:
        session_id = await sql.last_played(self.database, channel_id)
        return None if session_id is None else await self.recall(session_id)

    @asynccontextmanager
    async def change(self, table: Table) -> AsyncIterator[Session]:
        """Lock the live session for a change, then commit it. If anything fails, the change is dropped."""
        async with table.lock:
            session = table.session or await self._load(table)
            if not session.live:
                raise OverError
            try:
                yield session
                await self._commit(table, session)
            except BaseException as error:
                if not isinstance(error, RefusedError | InputError) or session.unsaved != Unsaved():
                    table.session = None
                raise
        self.announce(table)

    async def end(self, table: Table, why: Ending) -> None:
        with suppress(OverError):
            async with self.change(table) as session:
                session.end(why)

    async def set_aside(self, table: Table) -> None:
        """Free the channel of a session that cannot be read or ended, and keep its rows."""
        await self.database.write(*sql.set_aside(table.id, int(self.now() * 1000)))
        self.forget(table)

    async def _commit(self, table: Table, session: Session) -> None:
        await self.events.ask(Committing(session))
        session.revision += 1
        if not session.live:
            session.ended_at = int(self.now() * 1000)
        if session.unsaved.starts_or_ends:
            await self.hooks.commit(session, self._statements)
        else:
            await self.database.write(*self._statements(session))
        session.unsaved = Unsaved()
        table.by_post = session.by_post
        if not session.live:
            self._free(table)
            log.info("%s: %s", table, session.status)

    def _statements(self, session: Session) -> list[Statement]:
        return rows.statements(session, self.wait_of(session).seconds)

    async def _load(self, table: Table) -> Session:
        stored = await sql.load(self.database, table.id)
        if stored is None or table.id not in self.by_id:
            self.forget(table)
            raise OverError
        try:
            session = rows.restore(stored)
        except (msgspec.MsgspecError, InputError, LookupError, TypeError):
            log.exception("%s: cannot be read, so its channel is freed and its rows are kept", table)
            await self.set_aside(table)
            raise OverError from None
        await self.events.ask(Loading(session))
        table.session = session
        table.by_post = session.by_post
        if not session.live:  # A commit that seemed to fail had arrived.
            self._free(table)
        return session
