"""Every follow that this process runs: stores them, and tells each what its source has shown."""

import asyncio
from collections import defaultdict

from msgspec import msgpack
from msgspec.structs import replace

from bot.chat.delivery.events import BoardShown, Relaying, TableRetired
from bot.chat.delivery.state import DeliveryState, read_state
from bot.chat.events import ChannelGone, PermissionsChanged
from bot.chat.house import House, Service
from bot.errors import RefusedError
from bot.render.cards import Card
from bot.sessions.events import NamesErased
from cogs.follow import cards, store
from cogs.follow.mirror import Mirror, Progress, Showing
from cogs.follow.mirror_loop import MirrorLoop
from cogs.follow.store import Follow

MOST_FOLLOWERS = 5


class Follows(Service):
    """Holds the loop of each follow, by server."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._loops: defaultdict[int, list[MirrorLoop]] = defaultdict(list)
        self._boards: dict[int, Card | None] = {}
        """The state of play that each followed session shows. It has names in it, so it is not stored."""
        self._early: list[BoardShown | TableRetired] | None = []
        """What was shown before the follows had been read, or None once they have."""
        self._lock = asyncio.Lock()
        house.events.subscribe(BoardShown, self._source_changed)
        house.events.subscribe(TableRetired, self._source_changed)
        house.events.subscribe(Relaying, self._relaying)
        house.events.subscribe(PermissionsChanged, self._permissions_changed)
        house.events.subscribe(ChannelGone, self._channel_gone)
        house.events.subscribe(NamesErased, self._names_erased)

    async def start(self) -> None:
        """Take up the stored follows. Each rests until the gateway has described its server."""
        for follow, saved in await store.load(self.house.database):
            if self.house.tables.settings.serves(follow.guild_id):
                self._admit(follow, read_state(saved, Progress)).message.may_have_sent = True
        early, self._early = self._early, None
        for event in early or ():
            self._source_changed(event)

    def _admit(self, follow: Follow, progress: Progress) -> MirrorLoop:
        mirror = Mirror(self.house, follow, progress, self._boards)
        return MirrorLoop(mirror, self.house.scheduler, self._loops[follow.guild_id])

    def _followers(self, guild_id: int, source_id: int) -> list[MirrorLoop]:
        return [loop for loop in self._loops.get(guild_id, ()) if loop.mirror.follow.source_id == source_id]

    def loop_of(self, guild_id: int, source_id: int, target_id: int) -> MirrorLoop | None:
        loops = self._followers(guild_id, source_id)
        return next((loop for loop in loops if loop.mirror.follow.target_id == target_id), None)

    def check_room(self, follow: Follow) -> None:
        if len(self._followers(follow.guild_id, follow.source_id)) >= MOST_FOLLOWERS and not self.loop_of(*follow.key):
            raise RefusedError(
                "That channel has {most} followers, which is the limit. Use /game unfollow in one first.",
                most=MOST_FOLLOWERS,
            )

    async def add(self, follow: Follow, since: int) -> MirrorLoop:
        """Store a follow, or its new authority. A new one begins at the current chapter of the source's live game."""
        async with self._lock:
            self.check_room(follow)
            progress = Progress(since, DeliveryState(latest=since))
            await self.house.database.write(store.put(follow, msgpack.encode(progress)))
            if loop := self.loop_of(*follow.key):
                loop.mirror.follow = follow
                return loop
            loop = self._admit(follow, progress)
            if playing := self.house.delivery.showing_in(follow.source_id):
                table, state = playing
                self.house.delivery.reshow(table)  # Its state of play is kept only from now on.
                loop.message.next_chapter(state.start)
                seen = state.shown if state.message else state.start
                if seen > (0, 0):
                    loop.mirror.source_showed(Showing(table.id, seen, state.message or 0, over=False))
            loop.save()
            return loop

    async def remove(self, loop: MirrorLoop) -> None:
        async with self._lock:
            if not loop.stopped:
                await self.house.database.write(store.drop(loop.mirror.follow))
                loop.end()

    def _source_changed(self, event: BoardShown | TableRetired) -> None:
        table = event.table
        followers = self._followers(table.guild_id, table.channel_id)
        if followers and isinstance(event, BoardShown):
            self._boards[table.id] = event.board and event.board.table
        else:
            self._boards.pop(table.id, None)
        if self._early is not None:
            self._early.append(event)
        for loop in followers:
            pending = next((one for one in loop.mirror.progress.pending if one.session_id == table.id), None)
            if isinstance(event, BoardShown):
                loop.mirror.source_showed(Showing(table.id, event.shown, event.message_id, over=event.board is None))
            elif pending and not pending.over:  # Its last message never arrived.
                loop.mirror.source_showed(replace(pending, over=True))
            loop.save()
            loop.wake_when_due()

    def _relaying(self, event: Relaying) -> None:
        event.relayed |= self.loop_of(event.guild_id, event.source_id, event.target_id) is not None

    def _permissions_changed(self, event: PermissionsChanged) -> None:
        for loop in list(self._loops.get(event.guild_id, ())):
            loop.permissions_changed()

    def _names_erased(self, _: NamesErased) -> None:
        self._boards.clear()
        for loops in self._loops.values():
            for loop in loops:
                loop.mirror.retell()

    def _channel_gone(self, event: ChannelGone) -> None:
        """End the follows of a channel, with its threads, or of a whole server."""
        for loop in list(self._loops.get(event.guild_id, ())):
            follow = loop.mirror.follow
            if event.channel_id in (None, follow.target_id, follow.target_home):
                loop.end()
            elif event.channel_id in (follow.source_id, follow.source_home):
                with loop.speaking():
                    loop.end(cards.orphaned())
