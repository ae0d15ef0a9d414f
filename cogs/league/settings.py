"""/settings league, and the events through which seasons and the daily run take part in it."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, Literal, cast

import discord
from discord import app_commands

from bot.chat.commands import Channels, Chosen, suggest_zones
from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.chat.settings import SettingsCog, manager_reply, settings_group
from bot.chat.setup import require_may_post
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.content.zones import zone_of
from bot.errors import InputError, RefusedError
from bot.language import tr
from bot.render.cards import Card, Field
from bot.render.text import escape
from bot.store.engines.base import Statement
from cogs.league.calendar import Calendar
from cogs.league.events import LeagueChanged
from cogs.league.preferences import League, league_lock, league_of, save_league

NewsChannel = app_commands.Transform[Chosen, Channels(*permissions.THREADED)]


@dataclass(slots=True)
class ChangingLeague:
    """Asked before settings are saved. Each feature pops its own from `options`, and applies it to `league`.

    A `question` is shown in place of the confirmation.
    """

    league: League
    manager: discord.Member
    options: dict[str, Any]
    question: Card | None = None


@dataclass(slots=True)
class ChangingZone:
    """Asked before a league moves to a zone in which it is `month`. `statements` run unless it keeps its date."""

    league: League
    month: str
    keep_date: bool
    statements: list[Statement] = field(default_factory=list)


@dataclass(slots=True)
class DescribingLeague:
    """Collects further lines and troubles for the league's part of /settings show."""

    league: League
    troubles: list[str]
    lines: list[str] = field(default_factory=list)


async def check_channel(house: House, reply: Reply, channel_id: int, theirs: discord.Permissions) -> None:
    """Refuse a channel where the bot could not post, or the manager could not with `theirs`."""
    house.venues.require_bot_user(reply.guild_id)
    require_may_post(theirs)
    if why := await news_obstacle(house, reply.guild_id, channel_id):
        raise RefusedError(why)


async def _moved_to(house: House, league: League, zone: str, now: float) -> tuple[League, list[Statement]]:
    """Change a league's zone. The date may go back, unless posts have told the server of the new day or season."""
    if zone == league.calendar.zone:
        return league, []
    move = await house.events.ask(ChangingZone(league, Calendar(zone).month(now), keep_date=league.daily))
    if move.keep_date:
        return league._replace(calendar=Calendar(zone, int(now), league.calendar.day(now))), []
    return league._replace(calendar=Calendar(zone), news_since=min(league.news_since, move.month)), move.statements


async def change_league(
    house: House,
    guild_id: int,
    manager: discord.Member,
    options: dict[str, Any],
    *,
    channel_id: int | None = None,
    zone: str | None = None,
    clear: str | None = None,
) -> Card | None:
    """Save the settings that are given, with other features' `options`. Return any question that one of them asks."""
    if zone is not None:
        zone = await asyncio.to_thread(zone_of, zone)
    elif clear in ("zone", "everything"):
        zone = "UTC"
    async with league_lock(guild_id):
        before = await league_of(house.database, guild_id)
        now = house.scheduler.now()
        league, statements = await _moved_to(house, before, zone or before.calendar.zone, now)
        if clear in ("channel", "everything"):
            league = league._replace(channel_id=None, daily=False)
        if clear in ("role", "everything"):
            league = league._replace(role_id=None)
        if channel_id:
            since = league.news_since if before.channel_id else league.calendar.month(now)
            league = league._replace(channel_id=channel_id, news_since=since)
        change = await house.events.ask(ChangingLeague(league, manager, options))
        if change.options:
            raise RefusedError(
                "This bot is run without the feature that the {option} option sets.", option=min(change.options)
            )
        await save_league(house.database, change.league, *statements)
    house.events.publish(LeagueChanged(guild_id))
    return change.question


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
        clear: Literal["channel", "zone", "role", "everything"] | None = None,
    ) -> None:
        reply, house = manager_reply(interaction), self.house
        if {"channel": channel, "zone": zone, "role": role}.get(clear or "") is not None:
            raise InputError("Either set the {option} or clear it, not both.", option=clear)
        if all(option is None for option in (channel, zone, role, daily, clear)):
            await self._show(reply)
            return
        if channel:
            await check_channel(house, reply, channel.id, channel.permissions)
        options = {name: value for name, value in {"role": role, "daily": daily}.items() if value is not None}
        manager = cast("discord.Member", interaction.user)
        channel_id = channel.id if channel else None
        question = await change_league(
            house, reply.guild_id, manager, options, channel_id=channel_id, zone=zone, clear=clear
        )
        if question:
            await reply.send(question)
        else:
            await self._show(reply, tr("✅ Saved."))


async def news_obstacle(house: House, guild_id: int, channel_id: int) -> str | None:
    """Say why the league cannot post in a channel. Its history is how a restart learns what has been posted."""
    if why := await house.venues.obstacle(guild_id, channel_id):
        return why
    channel = permissions.cached(house.api.client, guild_id, channel_id)
    if channel and not channel.permissions_for(channel.guild.me).read_message_history:
        return permissions.advice(["Read Message History"], here=False)
    return None


async def channel_troubles(house: House, league: League) -> list[str]:
    troubles = []
    if channel_id := league.channel_id:
        channel = permissions.cached(house.api.client, league.guild_id, channel_id)
        if why := await news_obstacle(house, league.guild_id, channel_id):
            troubles.append(
                tr(
                    "The league's posts cannot go to {channel}. {why} `/settings league` can move them.",
                    channel=f"<#{channel_id}>",
                    why=why,
                )
            )
        elif channel and not channel.permissions_for(channel.guild.me).attach_files:
            troubles.append(
                tr(
                    "I lack Attach Files in {channel}, so a season's podium will have no picture.",
                    channel=f"<#{channel_id}>",
                )
            )
    return troubles


def zone_troubles(league: League) -> list[str]:
    if league.calendar.rules is None:
        return [tr("The league's time zone no longer exists, so its days turn in UTC until it is set again.")]
    return []


async def list_settings(house: House, event: ListingSettings) -> None:
    league = await league_of(house.database, event.guild_id)
    event.troubles += await channel_troubles(house, league) + zone_troubles(league)
    lines = [
        tr("Its news goes to {channel}.", channel=f"<#{league.channel_id}>")
        if league.channel_id
        else tr("I post nothing until you choose a channel with `/settings league`."),
        tr("Days turn at midnight ({zone}).", zone=escape(league.calendar.zone)),
        *(await house.events.ask(DescribingLeague(league, event.troubles))).lines,
    ]
    event.fields.append(Field(tr("📣 League"), "\n".join(lines)))
