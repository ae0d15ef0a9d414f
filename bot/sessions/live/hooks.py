"""Runs the plugins' commit hooks. One that fails as a game ends is stored as pending, and retried."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from weakref import WeakValueDictionary

from bot.errors import StoreError
from bot.events import Events
from bot.sessions.events import Loading
from bot.sessions.live import rows
from bot.sessions.session import Session
from bot.store import pending
from bot.store import sessions as sql
from bot.store.database import Database
from bot.store.engines.base import Statement
from bot.timing.backoff import Backoff
from bot.timing.scheduler import Scheduler

CommitHook = Callable[[Database, Session], Awaitable[list[Statement]]]
HOOK_SECONDS = 4
RETRIES = Backoff(5, 300)
log = logging.getLogger(__name__)


class HookRunner:
    """Hooks read before they write, so a server's games run them one at a time.

    `hooks` are by id. A pending hook is stored under its id, so an id must never change.
    """

    def __init__(self, database: Database, events: Events, hooks: Mapping[str, CommitHook]) -> None:
        self.database = database
        self._events = events
        self.hooks = dict(hooks)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._scheduler: Scheduler | None = None
        self._failed_retries = 0

    async def resume(self, scheduler: Scheduler) -> None:
        """Start retrying, beginning with whatever an earlier run left pending."""
        self._scheduler = scheduler
        if await pending.load(self.database):
            scheduler.spawn(self._settle_all())

    async def commit(self, session: Session, statements: Callable[[Session], list[Statement]]) -> None:
        """Store a game's start or end. The hooks' statements and notes share a savepoint, so both hold or neither."""
        async with self._lock(session.guild_id):
            events = [*session.unsaved.events]
            logged = len(session.log)
            extras: list[Statement] = []
            postponed: list[Statement] = []
            settled = True
            for name in self.hooks:
                made = await self._run(name, session)
                hook = pending.PendingHook(session.id, name, session.guild_id)
                settled &= made is not None
                extras += made or []
                if made != [] and not session.live:
                    postponed.append(pending.add(hook))
                    extras += pending.clear(hook) if made else []
            if len(session.log) > logged:
                extras += [sql.drop_step(session.id, session.revision), rows.step(session)]
            session.unsaved.events = events
            held = False
            try:
                held = await self.database.write(*statements(session), *postponed, extras=extras)
            finally:  # A write that seems to fail may have arrived, pending hooks and all.
                if postponed and not (held and settled):
                    self._retry_later()
            if not held:
                del session.log[logged:]
                log.error("session %s: the game is stored, but its standings could not be yet", session.id)

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())

    async def _run(self, name: str, session: Session) -> list[Statement] | None:
        """Return a hook's statements. If it fails, take back its notes and return None."""
        logged, unsaved = len(session.log), len(session.unsaved.events)
        try:
            async with asyncio.timeout(HOOK_SECONDS):
                return await self.hooks[name](self.database, session)
        except (StoreError, TimeoutError) as error:
            log.warning("session %s: %s could not read the database: %r", session.id, name, error)
        except Exception:
            log.exception("session %s: the commit hook %s failed, and the game is stored without it", session.id, name)
        del session.log[logged:], session.unsaved.events[unsaved:]
        return None

    def _retry_later(self) -> None:
        if self._scheduler and self not in self._scheduler:
            self._scheduler.after(self, RETRIES.after(1 + self._failed_retries), self._settle_all)

    async def _settle_all(self) -> None:
        settled = False
        try:
            # The hook of a plugin that is not loaded waits for a run in which it is.
            results = [await self._settle(hook) for hook in await pending.load(self.database) if hook.id in self.hooks]
            settled = all(results)
        except StoreError as error:
            log.warning("Pending standings are put off: %s", error)
        if settled:
            self._failed_retries = 0
        else:
            self._failed_retries += 1
            self._retry_later()

    async def _settle(self, hook: pending.PendingHook) -> bool:
        """Run a hook on the game as it is stored now, and so without anyone erased since. Its notes are not kept."""
        async with self._lock(hook.guild_id):
            if (stored := await sql.load(self.database, hook.session_id)) is None:
                return True
            try:
                session = await asyncio.to_thread(rows.restore, stored)
            except Exception:
                log.exception("session %s: cannot be read, so its standings stay pending", hook.session_id)
                return False
            await self._events.ask(Loading(session))
            made = await self._run(hook.id, session)
            return made is not None and await self.database.write(extras=[*pending.clear(hook), *made])
