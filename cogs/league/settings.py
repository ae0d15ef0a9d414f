"""/settings league."""

import asyncio
from collections.abc import Sequence
from typing import Literal, cast

import discord
from discord import app_commands

from bot.chat.commands import Channels, Chosen, suggest_zones
from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.chat.opening import listed_channels
from bot.chat.settings import SettingsCog, manager_reply, settings_group
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.content import times
from bot.errors import InputError, RefusedError
from bot.render.cards import Field
from bot.render.text import countdown, escape
from cogs.league.calendar import month_name
from cogs.league.events import LeagueChanged
from cogs.league.preferences import League, league_lock, league_of, moved_to, save_league
from cogs.seasons.role.checks import check_role, hidden_channels, role_troubles
from cogs.seasons.role.choosing import question

NewsChannel = app_commands.Transform[Chosen, Channels(*permissions.THREADED)]
Part = Literal["channel", "zone", "role", "everything"]


async def _check_channel(house: House, reply: Reply, channel: Chosen) -> None:
    """Refuse a channel where the bot could not post, or the manager could not."""
    house.venues.require_bot_user(reply.guild_id)
    theirs = channel.permissions
    if not (theirs.administrator or (theirs.view_channel and theirs.send_messages)):
        raise RefusedError("You cannot post in that channel yourself. Choose one where you can.")
    if why := await news_obstacle(house, reply.guild_id, channel.id):
        raise RefusedError(why)


def _cleared(league: League, part: Part | None) -> League:
    if part in ("channel", "everything"):
        league = league._replace(channel_id=None, daily=False)
    if part in ("role", "everything"):
        league = league._replace(role_id=None)
    return league


class LeagueCommands(SettingsCog):
    """Where the league's news goes, and when its days turn."""

    settings = settings_group()

    @settings.command(description="The league's channel, time zone, champion's role and daily Gauntlet post")
    @app_commands.describe(
        channel="Where I post each season's results",
        zone="Where days and months turn at midnight, such as Europe/Paris (default: UTC)",
        role="A role for the champion of the last season",
        daily="Whether I post the Gauntlet there each day",
        clear="A setting to take back",
    )
    @app_commands.autocomplete(zone=suggest_zones)
    async def league(
        self,
        interaction: discord.Interaction,
        channel: NewsChannel | None = None,
        zone: str | None = None,
        role: discord.Role | None = None,
        daily: bool | None = None,
        clear: Part | None = None,
    ) -> None:
        reply, house = manager_reply(interaction), self.house
        if {"channel": channel, "zone": zone, "role": role}.get(clear or "") is not None:
            raise InputError(f"Either set the {clear} or clear it, not both.")
        if all(option is None for option in (channel, zone, role, daily, clear)):
            await self._show(reply)
            return
        if channel:
            await _check_channel(house, reply, channel)
        if role:
            house.venues.require_bot_user(reply.guild_id)
            check_role(role, cast("discord.Member", interaction.user), interaction.application_id)
        if zone is not None:
            zone = await asyncio.to_thread(times.zone_of, zone)
        elif clear in ("zone", "everything"):
            zone = "UTC"
        hidden = hidden_channels(role.guild) if role else 0
        async with league_lock(reply.guild_id):
            before, now = await league_of(house.database, reply.guild_id), house.scheduler.now()
            league = _cleared(await moved_to(house.database, before, zone, now) if zone else before, clear)
            if channel:
                since = league.news_since if before.channel_id else league.calendar.month(now)
                league = league._replace(channel_id=channel.id, news_since=since)
            if role and not hidden:
                league = league._replace(role_id=role.id)
            if daily is not None:
                league = league._replace(daily=daily)
            if league.daily and not league.channel_id:
                raise InputError("The daily post needs somewhere to go. Give a channel too.")
            await save_league(house.database, league, now)
        house.events.publish(LeagueChanged(reply.guild_id))
        if role and role.id != league.role_id:
            await reply.send(question(role, hidden, league.role_id))
        else:
            await self._show(reply, "✅ Saved.")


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


def league_field(league: League, now: float) -> Field:
    calendar = league.calendar
    lines = [
        f"Its news goes to <#{league.channel_id}>."
        if league.channel_id
        else "I post nothing until you choose a channel with `/settings league`.",
        f"Days turn at midnight ({escape(calendar.zone)}).",
        f"The season of {month_name(calendar.month(now))} ends {countdown(calendar.month_ends(now))}.",
        f"The champion gets <@&{league.role_id}>." if league.role_id else "The champion gets no role.",
        "The Gauntlet is posted each day." if league.daily else "The daily Gauntlet is not posted.",
    ]
    return Field("📣 League", "\n".join(lines))


async def list_settings(house: House, event: ListingSettings) -> None:
    league = await league_of(house.database, event.guild_id)
    event.troubles += await _league_troubles(
        house, league, listed_channels(house, event.guild_id, event.server.preferences)
    )
    event.fields.append(league_field(league, house.scheduler.now()))
