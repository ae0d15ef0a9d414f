"""The /settings group, and what its subcommands share: the check for a manager, and the card of every setting."""

import asyncio
from collections.abc import Callable, Sequence
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.chat.commands import HouseCog, reply_to
from bot.chat.house import House
from bot.chat.roles.checks import role_troubles
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.chat.venue import DELETED, HIDDEN
from bot.errors import RefusedError
from bot.league.preferences import League, league_of
from bot.render.cards import Card
from bot.render.moderation import bars_fields
from bot.render.settings import channel_troubles, league_field, settings_card
from bot.services.cups import zone_is_known
from bot.sessions.preferences import Preferences, prefer, server_of
from bot.store import bars, cups

SETTINGS = app_commands.Group(
    name="settings",
    description="How games run in this server",
    default_permissions=discord.Permissions(manage_guild=True),
)


_league_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def league_lock(guild_id: int) -> asyncio.Lock:
    """Return the lock to hold from reading a server's league settings to saving them."""
    return _league_locks.setdefault(guild_id, asyncio.Lock())


def manager_reply(interaction: discord.Interaction) -> Reply:
    return as_manager(reply_to(interaction))


def as_manager(reply: Reply) -> Reply:
    """Check Manage Server, since a server's admins can open any command to anyone."""
    if not (reply.permissions.manage_guild or reply.permissions.administrator):
        raise RefusedError("Settings need the Manage Server permission. Ask someone who has it.")
    return reply


async def _cup_troubles(house: House, cup: cups.Schedule) -> list[str]:
    troubles, venues = [], house.venues
    if why := await venues.obstacle(cup.guild_id, cup.channel_id, threads=cup.game is not None):
        troubles.append(f"No cup can be held in <#{cup.channel_id}>. {why} `/settings cup set` can move it.")
    if cup.role_id and venues.role_is_gone(cup.guild_id, cup.role_id):
        troubles.append("The cup's role has been deleted, so sign-up opens without a ping.")
    elif cup.role_id and venues.role_is_muted(cup.guild_id, cup.channel_id, cup.role_id):
        troubles.append("The cup's role can no longer be mentioned, so its members are not pinged.")
    if not zone_is_known(cup):
        troubles.append("The cup's time zone no longer exists, so the cup ignores summer time until it is set again.")
    return troubles


async def news_obstacle(house: House, guild_id: int, channel_id: int) -> str | None:
    """Say why the league cannot post in a channel. Its history is how a restart learns what has been posted."""
    if why := await house.venues.obstacle(guild_id, channel_id):
        return why
    channel = permissions.cached(house.api.client, guild_id, channel_id)
    if channel and not channel.permissions_for(channel.guild.me).read_message_history:
        return permissions.advice(["Read Message History"], "that channel")
    return None


def _daily_troubles(channel: discord.abc.GuildChannel | discord.Thread, game_channels: Sequence[int]) -> list[str]:
    troubles, allowed = [], channel.permissions_for(channel.guild.me)
    if game_channels and channel.id not in game_channels:
        troubles.append(
            f"The daily post cannot start runs, since games are kept out of {channel.mention}. "
            "`/settings channels add` lets them in."
        )
    if permissions.why_no_threads(channel.type, allowed):
        troubles.append(
            "The daily post's runs are threads. "
            f"Allow me Create Public Threads and Send Messages in Threads in {channel.mention}."
        )
    return troubles


async def _league_troubles(house: House, league: League, game_channels: Sequence[int]) -> list[str]:
    troubles, guild_id = [], league.guild_id
    if channel_id := league.channel_id:
        channel = permissions.cached(house.api.client, guild_id, channel_id)
        if why := await news_obstacle(house, guild_id, channel_id):
            troubles.append(f"The league's posts cannot go to <#{channel_id}>. {why} `/settings league` can move them.")
        elif channel and not channel.permissions_for(channel.guild.me).attach_files:
            troubles.append(f"I lack Attach Files in <#{channel_id}>, so a season's podium will have no picture.")
        if league.daily and channel:
            troubles += _daily_troubles(channel, game_channels)
    if league.calendar.rules is None:
        troubles.append("The league's time zone no longer exists, so its days turn in UTC until it is set again.")
    return troubles + role_troubles(house.api, guild_id, league.role_id)


async def overview(house: House, guild_id: int, news: str) -> Card:
    server, schedule = await server_of(house.database, guild_id), await cups.load(house.database, guild_id)
    listed = {one: house.venues.unusable(guild_id, one) for one in server.preferences.channels}
    usable = [one for one, why in listed.items() if why is None]
    hidden = [one for one, why in listed.items() if why == HIDDEN]
    troubles = channel_troubles([*listed.values()].count(DELETED), hidden, none_left=not usable)
    signing_up = None
    if schedule:
        troubles += await _cup_troubles(house, schedule)
        signing_up = await house.cups.signing_up(guild_id)
    own_cards = await house.tables.own_cards(guild_id)
    league = await league_of(house.database, guild_id)
    troubles += await _league_troubles(house, league, usable)
    more = [league_field(league, house.scheduler.now())]
    more += bars_fields(await bars.of_server(house.database, guild_id))
    return settings_card(server, own_cards, usable, schedule, signing_up, more, house.tables.settings, troubles, news)


class SettingsCommands(HouseCog):
    """The base of each file's subcommands, which `SettingsCog` gathers."""

    settings = SETTINGS

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._changing = asyncio.Lock()

    async def _show(self, reply: Reply, news: str = "") -> None:
        card = await overview(self.house, reply.guild_id, news)
        await reply.send(await self.house.sight.masked(reply, card))

    async def _change(self, interaction: discord.Interaction, change: Callable[[Preferences], Preferences]) -> None:
        reply, database = manager_reply(interaction), self.house.database
        async with self._changing:
            await prefer(database, reply.guild_id, change((await server_of(database, reply.guild_id)).preferences))
        await self._show(reply, "✅ Saved.")
