"""Opening a table: here, in a new thread, or not at all, with the reason."""

import asyncio
import itertools
import math
from collections.abc import Sequence
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.chat import overflow
from bot.chat.events import Admitting
from bot.chat.house import Click, House
from bot.chat.transport import permissions
from bot.chat.transport.api import NETWORK_ERRORS, CallError
from bot.chat.transport.reply import Reply
from bot.content.text import check_size, encoding_note
from bot.errors import RefusedError
from bot.games.registry import RULESETS
from bot.language import later, speaking, tr, trn
from bot.render.boards import heading
from bot.render.cards import BLUE, Button, Card
from bot.render.text import countdown, escape, listed
from bot.sessions import lobby
from bot.sessions.live.quotas import HostingError
from bot.sessions.live.tables import BusyError, Table
from bot.sessions.opening import Opening
from bot.sessions.policy import Policy, policy_of
from bot.sessions.preferences import Preferences, load_preferences
from bot.store.engines.base import Statement

MOST_LISTED = 15
"""Tables that others pass on can take a host far past their share, and a message has only so much room."""
UNSEEN_CHANNELS = later("This server keeps its games to channels that you cannot see. Ask a moderator.")
NO_THREAD = later("Discord would not give me a thread here. Try another channel, or try later.")
BY_POST_NEEDS_THREAD = later(
    "A game by post lives in a thread, and I cannot make one here. Start it inside a thread or a forum post, "
    "or in a text channel where I may Create Public Threads and Send Messages in Threads. A faster game needs none."
)


def link(house: House, table: Table) -> str:
    state = house.delivery.state_of(table)
    message = f"/{state.message}" if state and state.message else ""
    return f"https://discord.com/channels/{table.guild_id}/{table.channel_id}{message}"


async def download(attachment: discord.Attachment, most: int, what: str) -> bytes:
    check_size(attachment.size, most, what)
    try:
        return await attachment.read()
    except NETWORK_ERRORS:
        raise RefusedError("I could not download your file from Discord. Please try again.") from None


async def read_upload(house: House, reply: Reply, attachment: discord.Attachment, most: int, what: str) -> bytes:
    """Download a text file. If its encoding has to be guessed, the member is told so."""
    house.limits.check("upload", reply)
    data = await download(attachment, most, what)
    if note := await asyncio.to_thread(encoding_note, data):
        await reply.send(note)
    return data


async def preferences_of(house: House, reply: Reply) -> Preferences:
    """Return a server's settings as they apply: without listed channels that are deleted, or hidden from the bot."""
    chosen = await load_preferences(house.database, reply.guild_id)
    return replace(chosen, channels=tuple(listed_channels(house, reply.guild_id, chosen)))


def listed_channels(house: House, guild_id: int, preferences: Preferences) -> list[int]:
    return [one for one in preferences.channels if not house.venues.unusable(guild_id, one)]


def _may_make_threads(reply: Reply) -> bool:
    allowed = reply.allowed
    may_create = allowed.create_public_threads or allowed.administrator
    return may_create and not permissions.missing(allowed, thread=True)


def can_open_thread(reply: Reply) -> bool:
    """Return whether the bot could make a thread here, and play in it."""
    return reply.channel_type in permissions.THREADED and _may_make_threads(reply)


def _thread_parent(house: House, reply: Reply, opening: Opening) -> int | None:
    """Return the channel that a table's new thread would be in. A full lobby by post overflows beside its own."""
    if reply.channel_type in permissions.THREADED:
        return reply.channel_id
    if opening.by_post and opening.overflow_of and reply.channel_type is discord.ChannelType.public_thread:
        parent = house.api.client.get_channel(reply.parent_id or 0)
        return parent.id if isinstance(parent, discord.TextChannel) else None
    return None


async def _refuse_host(house: House, reply: Reply, error: HostingError) -> None:
    """Show a member who may open no more tables those that they host."""
    seen = await house.visibility.seen(reply, error.channel_ids, inside=True)
    tables = [
        f"- https://discord.com/channels/{reply.guild_id}/{one}"
        if one in seen
        else "- " + tr("A channel that you cannot see")
        for one in error.channel_ids
    ]
    await reply.send("\n".join([str(error), *tables[:MOST_LISTED]]))


async def open_table(
    house: House, reply: Reply, opening: Opening, *, thread: bool = False, also: Sequence[Statement] = ()
) -> Table | None:
    """Open a table for a member and return it, or tell them why not. `also` is committed with the table."""
    opening = (await house.events.ask(Admitting(reply, opening))).opening or opening
    preferences = await preferences_of(house, reply)
    if not preferences.allows(reply.channel_id, reply.parent_id):
        seen = await house.visibility.seen(reply, preferences.channels)
        where = listed((f"<#{one}>" for one in preferences.channels if one in seen), "or")
        await reply.send(
            tr("This server keeps its games to {channels}. Start yours there.", channels=where)
            if seen
            else tr(UNSEEN_CHANNELS)
        )
        return None
    if opening.by_post and not (reply.in_thread or can_open_thread(reply)):
        raise RefusedError(BY_POST_NEEDS_THREAD)
    parent_id = _thread_parent(house, reply, opening) if thread or opening.by_post else None
    await house.venues.require_playable(reply, new_thread=parent_id is not None)
    organiser = house.organiser(opening.mode)
    options = await organiser.options(reply.guild_id, opening.options)
    organiser.check(reply, options, 1)
    brought = await organiser.entry(reply, options) or opening.entry
    entry = brought._replace(name=brought.name or opening.entry.name)
    public = house.languages.around(reply)
    opening = opening._replace(
        options=options, entry=entry, turn_seconds=organiser.turn_seconds(options), language=public
    )
    try:
        channel_id = await _new_thread(house, reply, opening, parent_id) if parent_id else reply.channel_id
        table = await house.tables.open(opening, reply.guild_id, channel_id, reply.person, also)
    except HostingError as error:
        await _refuse_host(house, reply, error)
        return None
    except BusyError as busy:
        if opening.invited and lobby.is_invited(await house.tables.committed(busy.table), reply.person):
            # Several players press Rematch at once, and all of them mean the same table.
            async with house.change(busy.table, reply) as session:
                lobby.join(session, reply.person, opening.entry)
            house.greet(busy.table, reply)
        else:
            house.delivery.redraw(busy.table)  # Perhaps they started anew because its board is gone.
            why = policy_of(busy.table.session).when_busy if busy.table.session else Policy.when_busy
            await offer_thread(house, reply, opening, tr(why, link=link(house, busy.table)))
        return None
    if channel_id == reply.channel_id:
        reply.acknowledge_with(tr("Your table is open."))
        house.delivery.hand_over(table, reply)
    elif opening.solo:
        await let_in(house, reply, table)
        await reply.send(tr("Your game has begun in {thread}.", thread=f"<#{channel_id}>"))
    else:
        name = escape(reply.person.name)
        with speaking(public):
            call = tr("**{name}** opened a table in {thread}. Come and play!", name=name, thread=f"<#{channel_id}>")
        await reply.send(call, public=True)
        await let_in(house, reply, table)
    house.greet(table, reply)
    return table


async def let_in(house: House, reply: Reply, table: Table) -> None:
    """Add a member to the thread of a table that is not where they are."""
    if table.channel_id != reply.channel_id:
        with suppress(CallError):
            await house.api.add_to_thread(table.channel_id, reply.person.id)


def _thread_name(house: House, reply: Reply, plain: str, parent_id: int) -> str:
    """Name a thread for its game, with a number if the channel has an open one of that name.

    It names no member, since erasing their data could not reach it.
    """
    guild = house.api.client.get_guild(reply.guild_id)
    taken = {one.name for one in guild.threads if one.parent_id == parent_id} if guild else set()
    numbered = (f"{plain} ({nth})" for nth in itertools.count(2))
    return next(name for name in itertools.chain([plain], numbered) if name not in taken)


async def _new_thread(house: House, reply: Reply, opening: Opening, parent_id: int) -> int:
    """Return a new thread, or the channel itself if Discord has no thread to give and the channel is free.

    A solo game never takes the channel, where it would bury the post that everyone starts theirs from.
    Nor does a game by post, which would hold it for weeks.
    """
    await house.tables.require_room(reply.guild_id, reply.person, opening.mode, by_post=opening.by_post)
    with speaking(opening.language):
        plain = heading(opening.mode)
    empty = house.venues.take_empty_thread(reply.guild_id, parent_id, plain)
    if empty and empty not in house.tables.by_channel:
        return empty
    name, news = _thread_name(house, reply, plain, parent_id), reply.channel_type is discord.ChannelType.news
    try:
        return await house.api.create_thread(parent_id, name, news=news)
    except CallError as error:
        taken = reply.channel_id in house.tables.by_channel
        if opening.solo or opening.by_post or taken or permissions.missing(reply.allowed, thread=False):
            wait = trn(
                "Discord is limiting how fast I make threads here. Try again in {count} minute.",
                "Discord is limiting how fast I make threads here. Try again in {count} minutes.",
                math.ceil(error.retry_after / 60),
            )
            raise RefusedError(wait if error.retry_after else NO_THREAD) from None
        return reply.channel_id


async def offer_thread(house: House, reply: Reply, opening: Opening, why: str) -> None:
    """Explain that there is no room, with a button for the same game in a thread where threads are possible."""
    if not (_thread_parent(house, reply, opening) and _may_make_threads(reply) and RULESETS[opening.mode].listed):
        await reply.send(f"{why}\n" + tr("Wait for it to end, or start yours in another channel."))
        return
    offer = await house.offers.make(opening, reply.guild_id, reply.person.id)
    label = tr("Join the next table, in a thread") if opening.overflow_of else tr("Open another table in a thread")
    button = Button(f"thread:{offer.id}", label, BLUE, "🧵")
    lapses = tr("This offer lapses {when}.", when=countdown(offer.lapses_at))
    await reply.send(Card(content=f"{why}\n-# {lapses}", rows=[[button]]))


async def take_offer(house: House, click: Click) -> None:
    async with house.offers.take(click.value, click.reply.person.id) as (opening, use_up):
        if opening.overflow_of:
            await _overflow(house, click.reply, opening, use_up)
        else:
            await open_table(house, click.reply, opening, thread=True, also=use_up)


async def _overflow(house: House, reply: Reply, opening: Opening, also: Sequence[Statement]) -> None:
    """Seat a member at a full lobby's further table, which the first of them opens."""
    await house.events.ask(Admitting(reply))
    async with overflow.lock_of(opening.overflow_of):
        table = await overflow.seat(house, reply, opening.overflow_of, also)
        if table is None:
            await open_table(house, reply, opening, thread=True, also=also)
            return
    await reply.send(tr("You have a seat at the next table: {link}", link=link(house, table)))
    await let_in(house, reply, table)
    house.greet(table, reply)
