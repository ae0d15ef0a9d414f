"""Opening a table: here, in a new thread, or not at all, with the reason."""

import asyncio
from contextlib import suppress

import discord

from bot.chat.house import Click, House
from bot.chat.transport import permissions
from bot.chat.transport.api import NETWORK_ERRORS, CallError
from bot.chat.transport.reply import Reply
from bot.content.text import check_size, encoding_note
from bot.errors import RefusedError
from bot.render.boards import heading
from bot.render.cards import BLUE, Button, Card
from bot.render.registry import LOOKS
from bot.render.text import escape, listed
from bot.sessions import lobby
from bot.sessions.opening import Opening
from bot.sessions.preferences import Preferences, server_of
from bot.sessions.tables import BusyError, Table

BUSY = "This channel already has a game: {link}\nIts host can end it with `/game stop`."


def link(house: House, table: Table) -> str:
    state = house.delivery.state_of(table)
    message = f"/{state.message}" if state and state.message else ""
    return f"https://discord.com/channels/{table.guild_id}/{table.channel_id}{message}"


async def download(attachment: discord.Attachment, most: int, what: str) -> bytes:
    check_size(attachment.size, most, what)
    try:
        return await attachment.read()
    except NETWORK_ERRORS:
        raise RefusedError(f"I could not download your {what} from Discord. Please try again.") from None


async def read_upload(reply: Reply, attachment: discord.Attachment, most: int, what: str) -> bytes:
    """Download a text file. If its encoding has to be guessed, the member is told so."""
    data = await download(attachment, most, what)
    if note := await asyncio.to_thread(encoding_note, data):
        await reply.send(note)
    return data


async def preferences_of(house: House, reply: Reply) -> Preferences:
    return (await server_of(house.database, reply.guild_id)).preferences


def listed_channels(house: House, guild_id: int, preferences: Preferences) -> list[int]:
    """List the channels that a server keeps its games to, less any that have been deleted."""
    guild = house.api.client.get_guild(guild_id)
    return [one for one in preferences.channels if guild is None or guild.unavailable or guild.get_channel(one)]


def _has_threads(reply: Reply) -> bool:
    return reply.channel_type in (discord.ChannelType.text, discord.ChannelType.news)


async def open_table(house: House, reply: Reply, opening: Opening, *, thread: bool = False) -> None:
    preferences = await preferences_of(house, reply)
    if not preferences.allows(reply.channel_id, reply.parent_id):
        if not (channels := listed_channels(house, reply.guild_id, preferences)):
            raise RefusedError(
                "The channels that this server kept for games are deleted. "
                "Ask a moderator to name another with /settings channels add."
            )
        where = listed((f"<#{one}>" for one in channels), "or")
        await reply.send(f"This server keeps its games to {where}. Start yours there.")
        return
    thread = thread and _has_threads(reply)
    lacking = permissions.missing(reply.allowed, thread=thread or reply.in_thread)
    if thread and not (reply.allowed.create_public_threads or reply.allowed.administrator):
        lacking.append("Create Public Threads")
    if lacking:
        raise RefusedError(permissions.advice(lacking))
    options = await house.options(opening.mode, reply.guild_id, opening.options)
    opening = opening._replace(options=options, entry=await house.entry(opening.mode, reply) or opening.entry)
    channel_id = await _new_thread(house, reply, opening) if thread else reply.channel_id
    try:
        table = await house.tables.open(opening, reply.guild_id, channel_id, reply.person)
    except BusyError as busy:
        if opening.invited and lobby.is_invited(await house.tables.committed(busy.table), reply.person):
            # Several players press Rematch at once, and all of them mean the same table.
            async with house.change(busy.table, reply) as session:
                lobby.join(session, reply.person, opening.entry)
        else:
            house.delivery.redraw(busy.table)  # Perhaps they started anew because its board is gone.
            terms = busy.table.session and busy.table.session.terms
            why = (terms.busy if terms else BUSY).format(link=link(house, busy.table))
            await offer_thread(house, reply, opening, why)
        return
    if channel_id != reply.channel_id:
        name = escape(reply.person.name)
        await reply.send(f"**{name}** opened a table in <#{channel_id}>. Come and play!", public=True)
        with suppress(CallError):
            await house.api.add_to_thread(channel_id, reply.person.id)
    else:
        reply.acknowledge_with("Your table is open.")
        house.delivery.clicked(table, reply)


async def _new_thread(house: House, reply: Reply, opening: Opening) -> int:
    """Give a new thread, or the channel itself if Discord has no thread to give and the channel is free."""
    house.tables.check_quotas(reply.guild_id, reply.person)
    try:
        news = reply.channel_type is discord.ChannelType.news
        return await house.api.create_thread(reply.channel_id, heading(LOOKS[opening.mode]), news=news)
    except CallError:
        if reply.channel_id in house.tables.by_channel or permissions.missing(reply.allowed, thread=False):
            raise RefusedError("Discord would not give me a thread here. Try another channel, or try later.") from None
        return reply.channel_id


async def offer_thread(house: House, reply: Reply, opening: Opening, why: str) -> None:
    """Explain that there is no room, with a button for the same game in a thread where threads are possible."""
    if not _has_threads(reply):
        await reply.send(f"{why}\nWait for it to end, or start yours in another channel.")
        return
    key = house.keep(opening)
    await reply.send(Card(content=why, rows=[[Button(f"thread:{key}", "Open another table in a thread", BLUE, "🧵")]]))


async def take_offer(house: House, click: Click) -> None:
    opening = house.kept.pop(click.value, None)
    if not isinstance(opening, Opening):
        raise RefusedError("That offer was used or has lapsed. Start the game again with the thread option.")
    await open_table(house, click.reply, opening, thread=True)
