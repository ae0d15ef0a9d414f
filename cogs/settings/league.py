"""/settings league."""

import asyncio
from typing import Literal, cast

import discord
from discord import app_commands

from bot.chat.commands import Channels, Chosen, suggest_zones
from bot.chat.house import House
from bot.chat.roles.checks import check_role, hidden_channels
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.content import times
from bot.errors import InputError, RefusedError
from bot.league.preferences import CHANGED, League, league_of, moved_to, save_league
from cogs.settings.champion_role import question
from cogs.settings.group import SETTINGS, SettingsCommands, league_lock, manager_reply, news_obstacle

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


class LeagueCommands(SettingsCommands):
    """Where the league's news goes, and when its days turn."""

    @SETTINGS.command(description="The league's channel, time zone, champion's role and daily Gauntlet post")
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
        house.api.client.dispatch(CHANGED, reply.guild_id)
        if role and role.id != league.role_id:
            await reply.send(question(role, hidden, league.role_id))
        else:
            await self._show(reply, "✅ Saved.")
