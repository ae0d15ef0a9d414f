"""Whether a member can see a channel other than the one that they are writing in."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord
from discord.abc import GuildChannel
from msgspec.structs import replace

from bot.chat.transport.api import NETWORK_ERRORS
from bot.chat.transport.audience import needed_to_read, open_to_all
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.language import later, tr
from bot.render.cards import Card

MOST_THREADS = 4096
UNANSWERED = later("Discord did not tell me who can see that thread. Please try again in a moment.")
HIDDEN = later("a private channel")
_MENTION = re.compile(r"<#(\d+)>")
User = discord.User | discord.Member | None


class Place(NamedTuple):
    """The channel whose permissions govern a place: itself, or a thread's parent. `private` marks a private thread."""

    home: GuildChannel
    private: bool = False

    def admits(self, user: User) -> bool:
        """Return whether a member can see it. A private thread takes a manager, since its members are not known."""
        if not isinstance(user, discord.Member):
            return False
        held = self.home.permissions_for(user)
        return all(getattr(held, one) for one in needed_to_read(self.home)) and (
            held.manage_threads or not self.private
        )


class ChannelVisibility:
    """Finds places in the cache, and asks Discord once about each archived thread: its parent and kind never change."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._threads: dict[int, tuple[int, bool] | None] = {}

    async def sees(self, user: User, here: int, guild_id: int, channel_id: int) -> bool:
        """Return whether a member who is in channel `here` can see a channel of that server."""
        if channel_id == here:
            return True
        place = await self.place(guild_id, channel_id)
        return place is not None and place.admits(user)

    async def seen(self, reply: Reply, channel_ids: Iterable[int], *, inside: bool = False) -> set[int]:
        """Return those of the channels that a member is known to see.

        With `inside` they play there, and so belong to any that is a private thread.
        """
        user, seen = reply.member(), set()
        for channel_id in set(channel_ids):
            with suppress(RefusedError):
                if channel_id == reply.channel_id or (
                    (place := await self.place(reply.guild_id, channel_id))
                    and (Place(place.home) if inside else place).admits(user)
                ):
                    seen.add(channel_id)
        return seen

    async def is_public(self, guild_id: int, channel_id: int) -> bool:
        """Return whether every member of a server can see a channel or a thread."""
        place = await self.place(guild_id, channel_id)
        return place is not None and not place.private and open_to_all(place.home)

    async def masked(self, reply: Reply, card: Card) -> Card:
        """Replace each mention in a card of a channel that a member cannot see."""
        texts = [card.content, card.text, *(field.value for field in card.fields)]
        seen = await self.seen(reply, map(int, _MENTION.findall("\n".join(texts))))
        mask = partial(_MENTION.sub, lambda found: found[0] if int(found[1]) in seen else tr(HIDDEN))
        fields = [replace(field, value=mask(field.value)) for field in card.fields]
        return replace(card, content=mask(card.content), text=mask(card.text), fields=fields)

    def must_ask(self, guild_id: int, channel_id: int) -> bool:
        """Return whether finding a place takes a call to Discord."""
        guild = self._client.get_guild(guild_id)
        return guild is not None and not guild.get_channel_or_thread(channel_id) and channel_id not in self._threads

    async def place(self, guild_id: int, channel_id: int) -> Place | None:
        """Find a channel or a thread, unless it is deleted or closed to the bot."""
        if self.must_ask(guild_id, channel_id):
            await self._ask(channel_id)
        if (guild := self._client.get_guild(guild_id)) is None:
            return None
        thread = guild.get_thread(channel_id)
        known = (thread.parent_id, thread.is_private()) if thread else self._threads.get(channel_id)
        home_id, private = known or (channel_id, False)
        home = guild.get_channel(home_id)
        return Place(home, private) if home else None

    async def _ask(self, channel_id: int) -> None:
        try:
            found: object = await self._client.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            found = None
        except NETWORK_ERRORS:
            raise RefusedError(UNANSWERED) from None
        self._threads[channel_id] = (found.parent_id, found.is_private()) if isinstance(found, discord.Thread) else None
        if len(self._threads) > MOST_THREADS:
            del self._threads[next(iter(self._threads))]
