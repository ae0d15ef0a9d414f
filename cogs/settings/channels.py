"""Where games may start: adding a channel to the list, and that section of the set-up panel."""

from functools import partial

import discord
from msgspec.structs import replace

from bot.chat import setup
from bot.chat.commands import HALLS
from bot.chat.house import Click, House
from bot.chat.opening import preferences_of
from bot.chat.settings import change_preferences
from bot.chat.transport import permissions
from bot.chat.venue import DELETED
from bot.errors import RefusedError
from bot.language import tr
from bot.render.cards import Button
from bot.render.text import listed
from bot.sessions.preferences import Preferences, load_preferences

KEY = "channels"
ALLOW = "games-channel"
ANYWHERE = "games-anywhere"
KINDS = (*HALLS, discord.ChannelType.forum)
MOST_CHANNELS = 25
MOST_TROUBLES = 2
"""As many as fit in a field beside a full list of channels."""


def with_channel(house: House, guild_id: int, channel_id: int, chosen: Preferences) -> Preferences:
    """Add a channel to the list, and drop any that have been deleted."""
    others = [one for one in chosen.channels if one != channel_id and house.venues.unusable(guild_id, one) != DELETED]
    if len(others) >= MOST_CHANNELS:
        raise RefusedError("At most {most} channels can be listed. Remove one first.", most=MOST_CHANNELS)
    return replace(chosen, channels=(*others, channel_id))


def _lacking(house: House, guild_id: int, channel_id: int) -> list[str]:
    """Name the permissions that games need in a channel, for boards, pictures and threads, and that the bot lacks."""
    if (channel := permissions.cached(house.api.client, guild_id, channel_id)) is None:
        return []
    allowed = channel.permissions_for(channel.guild.me)
    if not allowed.view_channel:
        return [tr("View Channel")]
    needs = {tr("Attach Files"): allowed.attach_files, tr("Read Message History"): allowed.read_message_history}
    if channel.type in permissions.THREADED:
        needs[tr("Create Public Threads")] = allowed.create_public_threads
        needs[tr("Send Messages in Threads")] = allowed.send_messages_in_threads
    for_boards = permissions.cached_missing(house.api.client, guild_id, channel_id)
    return for_boards + [name for name, held in needs.items() if not held]


async def add_section(house: House, event: setup.SettingUp) -> None:
    reply = event.reply
    stored = (await load_preferences(house.database, reply.guild_id)).channels
    usable = " ".join(f"<#{one}>" for one in (await preferences_of(house, reply)).channels)
    text = tr("Games start only in {channels}.", channels=usable) if usable else tr("Games may start in any channel.")
    troubles = [
        tr("I need {permissions} in <#{channel}>.", permissions=listed(lacking), channel=one)
        for one in stored or [reply.channel_id]
        if (lacking := _lacking(house, reply.guild_id, one))
    ]
    menu = setup.channel_menu(ALLOW, tr("Allow another channel") if usable else tr("Keep games to one channel"), KINDS)
    clear = [Button(ANYWHERE, tr("Allow any channel"))] if stored else []
    event.sections.append(
        setup.Section(KEY, tr("🎲 Games' channel"), text, [menu, clear], troubles[:MOST_TROUBLES], order=10)
    )


async def _allow(house: House, click: Click) -> None:
    guild_id = click.reply.guild_id
    await change_preferences(house, guild_id, partial(with_channel, house, guild_id, setup.chosen_channel(click).id))


async def _allow_any(house: House, click: Click) -> None:
    await change_preferences(house, click.reply.guild_id, lambda chosen: replace(chosen, channels=()))


VERBS = {ALLOW: setup.setter(KEY, _allow), ANYWHERE: setup.setter(KEY, _allow_any)}
