"""/settings cup, and the cup's part of /settings show."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.commands import MOST_CHOICES, suggest_zones
from bot.chat.events import ListingSettings
from bot.chat.house import Click, House
from bot.chat.opening import preferences_of
from bot.chat.settings import SettingsCog, as_manager, manager_reply, overview, settings_group
from bot.chat.transport.reply import Reply
from bot.content import clock, times, zones
from bot.errors import InputError, RefusedError
from bot.render import cards
from bot.render.cards import Card, Field
from bot.render.text import countdown, counted, duration, escape
from bot.sessions.session import Session
from cogs.cup import store
from cogs.cup.service import Cups, obstacle, opening_of, zone_is_known
from cogs.cup.store import Schedule

ZONE = "cup-zone"
MOST_ROUNDS = 12
SIGNUP_MINUTES = 30


async def check_cup(
    house: House, reply: Reply, channel: discord.abc.GuildChannel | discord.Thread | None, role: discord.Role | None
) -> None:
    """Refuse a cup that could not be held in this channel, or announced to this role."""
    house.venues.require_bot_user(reply.guild_id)
    if channel is None:
        await house.venues.require_playable(reply)
    elif why := await house.venues.obstacle(reply.guild_id, channel.id):
        raise RefusedError(why)
    allowed = channel.permissions_for(channel.guild.me) if channel else reply.allowed
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    places = (channel.id, parent_id) if channel else (reply.channel_id, reply.parent_id)
    if not (await preferences_of(house, reply)).allows(*places):
        raise RefusedError("Games may not start in that channel. Allow it first, with /settings channels add.")
    if role and role.is_default():
        raise RefusedError("I do not ping everyone. Make a role that members can take, and name that.")
    if role and not role.mentionable and not (allowed.mention_everyone and reply.permissions.mention_everyone):
        raise RefusedError("I cannot ping that role. In its settings, allow anyone to mention it.")


async def check_format(house: House, cup: Schedule) -> None:
    """Refuse a format that cannot be played, or whose tables could get no threads."""
    opening = opening_of(cup)
    if opening.mode.hub:
        opening.options.check()
        if why := await obstacle(house, cup):
            raise RefusedError(why)
    elif cup.game:
        raise RefusedError("This bot runs no competitions that members play. Leave out game, for the Jester's show.")
    elif cup.format or cup.rounds:
        raise InputError("The show has no format or rounds to choose. Add game, for a cup that members play.")


async def zone_chosen(house: House, click: Click) -> None:
    reply, wanted = as_manager(click.reply), house.drafts.get(click.control.argument)
    if not isinstance(wanted, Schedule):
        raise RefusedError("That question has lapsed. Use /settings cup set again.")
    await house.service(Cups).arrange(wanted._replace(zone=await asyncio.to_thread(zones.zone_of, click.value)))
    house.drafts.drop(click.control.argument)
    await reply.replace(await overview(house, reply, "🏆 The cup is arranged."))


class CupCommands(SettingsCog):
    """The weekly cup."""

    settings = settings_group()

    cup = app_commands.Group(name="cup", description="The weekly cup", parent=settings)

    @cup.command(name="set", description="Hold a tournament every week, for season points")
    @app_commands.describe(
        day="The day of the week",
        time="When it starts, such as 19:30 or 7:30 pm",
        zone="The time zone of that time, such as Europe/Paris",
        signup="Minutes that the lobby is open before the start (default: 30)",
        role="A role to ping when the lobby opens",
        channel="Where it is held (default: here)",
        game="The game that members play in it (default: none, for the Jester's show)",
        system="With a game, swiss (default) or knockout",
        rounds="Rounds of a Swiss (default: to suit the field)",
    )
    @app_commands.choices(day=[Choice(name=name, value=name.lower()) for name in times.WEEKDAYS])
    @app_commands.rename(system="format")
    @app_commands.autocomplete(zone=suggest_zones)
    async def set_cup(
        self,
        interaction: discord.Interaction,
        day: str,
        time: str,
        zone: str,
        signup: app_commands.Range[int, 1, 1440] = SIGNUP_MINUTES,
        role: discord.Role | None = None,
        channel: discord.TextChannel | None = None,
        game: Literal["showdown", "backstab"] | None = None,
        system: Literal["swiss", "knockout"] | None = None,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
    ) -> None:
        reply = manager_reply(interaction)
        await check_cup(self.house, reply, channel, role)
        when = times.WEEKDAYS.index(day.title()), clock.minute_of(time)
        place = channel.id if channel else reply.channel_id
        wanted = Schedule(reply.guild_id, place, *when, zone, signup, role.id if role else None)
        wanted = wanted._replace(game=game, format=system or ("swiss" if game else None), rounds=rounds)
        await check_format(self.house, wanted)
        try:
            wanted = wanted._replace(zone=await asyncio.to_thread(zones.zone_of, zone))
        except InputError as error:
            if not 0 < len(meant := await asyncio.to_thread(zones.zones_like, zone)) <= MOST_CHOICES:
                raise
            action = f"{ZONE}:{self.house.drafts.put(reply.person.id, wanted)}"
            menu = cards.Select(action, "Choose the time zone", [cards.Choice(name, name) for name in meant])
            await reply.send(Card(content=escape(str(error)), rows=[menu]))
            return
        await self.house.service(Cups).arrange(wanted)
        await self._show(reply, "🏆 The cup is arranged.")

    @cup.command(description="Hold no more cups")
    async def cancel(self, interaction: discord.Interaction) -> None:
        reply = manager_reply(interaction)
        if not await self.house.service(Cups).cancel(reply.guild_id):
            raise RefusedError("This server has no weekly cup. Arrange one with /settings cup set.")
        await self._show(reply, "The cup is cancelled. Its past winners and points are kept.")


async def cup_troubles(house: House, cup: Schedule) -> list[str]:
    troubles = []
    if why := await obstacle(house, cup):
        troubles.append(f"No cup can be held in <#{cup.channel_id}>. {why} `/settings cup set` can move it.")
    if cup.role_id and house.venues.role_is_gone(cup.guild_id, cup.role_id):
        troubles.append("The cup's role has been deleted, so sign-up opens without a ping.")
    elif cup.role_id and house.venues.role_is_muted(cup.guild_id, cup.channel_id, cup.role_id):
        troubles.append("The cup's role can no longer be mentioned, so its members are not pinged.")
    if not zone_is_known(cup):
        troubles.append("The cup's time zone no longer exists, so the cup ignores summer time until it is set again.")
    return troubles


def description(cup: Schedule, signing_up: Session | None) -> str:
    hour, minute = divmod(cup.minute, 60)
    when = f"{times.WEEKDAYS[cup.weekday]}s at {hour:02}:{minute:02} ({escape(cup.zone)}), in <#{cup.channel_id}>."
    if cup.game and opening_of(cup).mode.hub:
        length = f", over {counted(cup.rounds, 'round')}" if cup.rounds else ""
        when = f"A {cup.game.title()} {'knockout' if cup.format == 'knockout' else 'Swiss'}{length}.\n{when}"
    signup = f"Sign-up opens {duration(60 * cup.signup)} before."
    if cup.role_id:
        signup = f"Sign-up opens {duration(60 * cup.signup)} before, and calls <@&{cup.role_id}>."
    start = f"<t:{cup.starts_at}:F>, {countdown(cup.starts_at)}"
    if signing_up and (competition := signing_up.competition):
        now = f"**Signing up now** in <#{signing_up.channel_id}>, to start {countdown(competition.starts_at)}."
        return f"{when}\n{signup}\n{now}\nThen: {start}."
    return f"{when}\n{signup}\nNext: {start}."


async def list_settings(house: House, event: ListingSettings) -> None:
    text = "None. Arrange one with `/settings cup set`."
    if schedule := await store.load(house.database, event.guild_id):
        event.troubles += await cup_troubles(house, schedule)
        text = description(schedule, await house.service(Cups).signing_up(event.guild_id))
    event.fields.append(Field("🏆 Weekly cup", text))
