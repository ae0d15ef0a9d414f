"""Every follow that this process runs: stores them, and tells each what its source has shown."""

import asyncio
from collections.abc import Callable

from msgspec import msgpack
from msgspec.structs import replace

from bot.chat.delivery.events import BoardShown, TableRetired
from bot.chat.delivery.state import DeliveryState, read_state, store_soon
from bot.chat.events import ChannelGone, PermissionsChanged
from bot.chat.house import House, Service
from bot.errors import RefusedError
from bot.render.cards import Card
from bot.sessions.events import NamesErased
from bot.sessions.live.tables import Table
from cogs.follow import cards as mirrors
from cogs.follow import store as sql
from cogs.follow.mirror import Mirror, Progress, Showing
from cogs.follow.mirror_loop import MirrorLoop
from cogs.follow.store import Follow

MOST_FOLLOWERS = 5


class Follows(Service):
    """The loop of each follow, by source, by target and by server."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self.api, self.tables, self.scheduler = house.api, house.tables, house.scheduler
        self._by_source: dict[int, list[MirrorLoop]] = {}
        self._by_target: dict[int, list[MirrorLoop]] = {}
        self._by_guild: dict[int, list[MirrorLoop]] = {}
        # The table that each live session shows. It has names in it, so it is not stored.
        self._boards: dict[int, Card | None] = {}
        self._lock = asyncio.Lock()
        house.events.subscribe(BoardShown, lambda shown: self.board_shown(shown.table, shown.state, shown.board))
        house.events.subscribe(TableRetired, lambda event: self.table_retired(event.table))
        house.events.subscribe(PermissionsChanged, lambda event: self.permissions_changed(event.guild_id))
        house.events.subscribe(ChannelGone, lambda event: self.channel_gone(event.guild_id, event.channel_id))
        house.events.subscribe(NamesErased, lambda _: self.retell())

    async def start(self) -> None:
        """Take up the stored follows. Each rests until the gateway has described its server."""
        for follow, saved in await sql.load(self.tables.database):
            if self.tables.settings.serves(follow.guild_id):
                self._admit(follow, read_state(saved, Progress)).message.restarted()

    def _indexes(self, follow: Follow) -> list[tuple[dict[int, list[MirrorLoop]], int]]:
        keys = follow.source_id, follow.target_id, follow.guild_id
        return list(zip((self._by_source, self._by_target, self._by_guild), keys, strict=True))

    def _admit(self, follow: Follow, progress: Progress) -> MirrorLoop:
        loop = MirrorLoop(Mirror(follow, progress, self.api, self.tables, self._boards), self.scheduler, self)
        for index, key in self._indexes(follow):
            index.setdefault(key, []).append(loop)
        return loop

    def find(self, source_id: int, target_id: int) -> MirrorLoop | None:
        loops = self._by_source.get(source_id, ())
        return next((loop for loop in loops if loop.mirror.follow.target_id == target_id), None)

    def check_room(self, follow: Follow) -> None:
        full = len(self._by_source.get(follow.source_id, ())) >= MOST_FOLLOWERS
        if full and not self.find(follow.source_id, follow.target_id):
            raise RefusedError(
                f"That channel has {MOST_FOLLOWERS} followers, which is the limit. Use /game unfollow in one first."
            )

    async def add(self, follow: Follow, since: int, live: Callable[[], tuple[int, DeliveryState] | None]) -> MirrorLoop:
        """Store a follow, or its new authority. A new one begins at the current chapter of the `live` session."""
        async with self._lock:
            self.check_room(follow)
            progress = Progress(since, DeliveryState(latest=since))
            await self.tables.database.write(sql.put(follow, msgpack.encode(progress)))
            if loop := self.find(follow.source_id, follow.target_id):
                loop.mirror.authorised(follow)
                return loop
            loop = self._admit(follow, progress)
            if playing := live():
                session_id, state = playing
                loop.message.next_chapter(state.start)
                seen = state.shown if state.message else state.start
                if seen > (0, 0):
                    loop.mirror.source_showed(Showing(session_id, seen, state.message or 0, over=False))
            self.save(loop)
            return loop

    async def remove(self, loop: MirrorLoop) -> None:
        async with self._lock:
            if not loop.stopped:
                await self.tables.database.write(sql.drop(loop.mirror.follow))
                loop.end()

    def board_shown(self, table: Table, state: DeliveryState, board: Card | None) -> None:
        """Hear of a live game's board, or with None of a game's last message."""
        self._boards[table.id] = board and board.table
        for loop in self._by_source.get(table.channel_id, ()):
            self._tell(loop, Showing(table.id, state.shown, state.message or 0, over=board is None))

    def table_retired(self, table: Table) -> None:
        """Hear that no more of a session will be shown, whether or not its last message arrived."""
        self._boards.pop(table.id, None)
        for loop in self._by_source.get(table.channel_id, ()):
            for owed in loop.mirror.progress.owed:
                if owed.session_id == table.id and not owed.over:
                    self._tell(loop, replace(owed, over=True))

    def _tell(self, loop: MirrorLoop, showing: Showing) -> None:
        loop.mirror.source_showed(showing)
        self.save(loop)
        loop.wake_when_due()

    def permissions_changed(self, guild_id: int) -> None:
        """Hear that a server's channels or permissions changed, or that it is in reach again."""
        for loop in list(self._by_guild.get(guild_id, ())):
            loop.permissions_changed()

    def retell(self) -> None:
        """Have every mirror read its game again."""
        self._boards.clear()
        for loops in self._by_source.values():
            for loop in loops:
                loop.mirror.retell()

    def channel_gone(self, guild_id: int, channel_id: int | None) -> None:
        """End the follows of a channel, with its threads, or of a whole server."""
        for loop in list(self._by_guild.get(guild_id, ())):
            follow = loop.mirror.follow
            if channel_id in (None, follow.target_id, follow.target_home):
                loop.end()
            elif channel_id in (follow.source_id, follow.source_home):
                loop.end(mirrors.orphaned())

    def busy_mirrors_beside(self, loop: MirrorLoop) -> int:
        """Count the other mirrors that are showing a game in this one's channel."""
        others = self._by_target.get(loop.mirror.follow.target_id, ())
        return sum(other is not loop and bool(other.mirror.progress.owed) for other in others)

    def save(self, loop: MirrorLoop) -> None:
        if not loop.stopped:
            follow, progress = loop.mirror.follow, msgpack.encode(loop.mirror.progress)
            store_soon(self.tables.database, self.scheduler, follow.key, sql.put_progress(follow, progress))

    def forget(self, loop: MirrorLoop) -> None:
        follow = loop.mirror.follow
        for index, key in self._indexes(follow):
            index[key].remove(loop)
            if not index[key]:
                del index[key]
        store_soon(self.tables.database, self.scheduler, follow.key, sql.drop(follow))
