"""Every follow of this process: kept in the store, and told what its source has shown."""

import asyncio
from collections.abc import Callable

from msgspec import msgpack
from msgspec.structs import replace

from bot.chat.delivery.board_message import DeliveryState
from bot.chat.mirrors.mirror import Mirror, Progress, Showing, read_progress
from bot.chat.mirrors.relay import Relay
from bot.chat.transport.api import Api
from bot.errors import RefusedError
from bot.render import mirrors
from bot.sessions.clocks import Clocks
from bot.sessions.tables import Table
from bot.store import follows as sql
from bot.store.follows import Follow

MOST_FOLLOWERS = 5


class Follows:
    """The relays, by source channel and by server. `flush_soon` sees that lazy writes reach the disk."""

    def __init__(self, api: Api, clocks: Clocks, flush_soon: Callable[[], None]) -> None:
        self.api, self.tables, self.scheduler, self.flush_soon = api, clocks.tables, clocks.scheduler, flush_soon
        self._by_source: dict[int, list[Relay]] = {}
        self._by_target: dict[int, list[Relay]] = {}
        self._by_guild: dict[int, list[Relay]] = {}
        self._lock = asyncio.Lock()

    async def load(self) -> None:
        """Take up the stored follows. Each rests until the gateway has described its server."""
        for follow, saved in await sql.load(self.tables.database):
            if self.tables.settings.serves(follow.guild_id):
                self._admit(follow, read_progress(saved)).mirror.pen.unsure = True

    def _indexes(self, follow: Follow) -> list[tuple[dict[int, list[Relay]], int]]:
        return [
            (self._by_source, follow.source_id),
            (self._by_target, follow.target_id),
            (self._by_guild, follow.guild_id),
        ]

    def _admit(self, follow: Follow, progress: Progress) -> Relay:
        relay = Relay(Mirror(follow, progress, self.api, self.tables), self.scheduler, self)
        for index, key in self._indexes(follow):
            index.setdefault(key, []).append(relay)
        return relay

    def find(self, source_id: int, target_id: int) -> Relay | None:
        relays = self._by_source.get(source_id, ())
        return next((relay for relay in relays if relay.mirror.follow.target_id == target_id), None)

    def check_room(self, follow: Follow) -> None:
        full = len(self._by_source.get(follow.source_id, ())) >= MOST_FOLLOWERS
        if full and not self.find(follow.source_id, follow.target_id):
            raise RefusedError(
                f"That channel has {MOST_FOLLOWERS} followers, which is the limit. Use /game unfollow in one first."
            )

    async def add(self, follow: Follow, since: int, live: Callable[[], tuple[int, DeliveryState] | None]) -> Relay:
        """Store a follow, or its new authority. A new one begins at the current chapter of the `live` session."""
        async with self._lock:
            self.check_room(follow)
            progress = Progress(since, DeliveryState(latest=since))
            await self.tables.database.write(sql.put(follow, msgpack.encode(progress)))
            if relay := self.find(follow.source_id, follow.target_id):
                relay.mirror.follow = follow
                return relay
            relay = self._admit(follow, progress)
            if playing := live():
                session_id, place = playing
                progress.place.start = place.start
                seen = place.shown if place.message else place.start
                if seen > (0, 0):
                    relay.mirror.hear(Showing(session_id, seen, place.message or 0, over=False))
            self.save(relay)
            return relay

    async def remove(self, relay: Relay) -> None:
        async with self._lock:
            if not relay.ended:
                await self.tables.database.write(sql.drop(relay.mirror.follow))
                relay.stop()

    def shown(self, table: Table, place: DeliveryState, *, over: bool) -> None:
        """Hear that a game's board has been written."""
        for relay in self._by_source.get(table.channel_id, ()):
            self._tell(relay, Showing(table.id, place.shown, place.message or 0, over))

    def retired(self, table: Table) -> None:
        """Hear that no more of a session will be shown, whether or not its last message arrived."""
        for relay in self._by_source.get(table.channel_id, ()):
            for owed in relay.mirror.progress.owed:
                if owed.session_id == table.id and not owed.over:
                    self._tell(relay, replace(owed, over=True))

    def _tell(self, relay: Relay, showing: Showing) -> None:
        relay.mirror.hear(showing)
        self.save(relay)
        relay.wake()

    def review(self, guild_id: int) -> None:
        """Hear that a server's channels or permissions changed, or that it is in reach again."""
        for relay in list(self._by_guild.get(guild_id, ())):
            relay.review()

    def retell(self) -> None:
        """Have every mirror read its game again."""
        for relays in self._by_source.values():
            for relay in relays:
                relay.mirror.retell()

    def gone(self, guild_id: int, channel_id: int | None) -> None:
        """End the follows of a channel, with its threads, or of a whole server."""
        for relay in list(self._by_guild.get(guild_id, ())):
            follow = relay.mirror.follow
            if channel_id in (None, follow.target_id, follow.target_home):
                relay.stop()
            elif channel_id in (follow.source_id, follow.source_home):
                relay.stop(mirrors.orphaned())

    def sharing(self, relay: Relay) -> int:
        """Count the mirrors that are telling a game in this one's channel, itself included."""
        others = self._by_target.get(relay.mirror.follow.target_id, ())
        return 1 + sum(other is not relay and bool(other.mirror.progress.owed) for other in others)

    def save(self, relay: Relay) -> None:
        if not relay.ended:
            follow = relay.mirror.follow
            self.tables.database.later(follow.key, sql.put_progress(follow, msgpack.encode(relay.mirror.progress)))
            self.flush_soon()

    def end(self, relay: Relay) -> None:
        follow, relay.ended = relay.mirror.follow, True
        self.scheduler.cancel(relay)
        for index, key in self._indexes(follow):
            index[key].remove(relay)
            if not index[key]:
                del index[key]
        self.tables.database.later(follow.key, sql.drop(follow))
        self.flush_soon()
