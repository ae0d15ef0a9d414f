"""/settings cup."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.commands import MOST_CHOICES, suggest_zones
from bot.chat.house import Click, House
from bot.chat.opening import preferences_of
from bot.chat.settings import SettingsCog, as_manager, manager_reply, settings_group
from bot.chat.transport.reply import Reply
from bot.content import clock, times, zones
from bot.content.text import LONGEST_NAME, checked_name, clean_name
from bot.errors import InputError, RefusedError
from bot.language import tr
from bot.render import cards
from bot.render.cards import Card, Field
from bot.render.text import escape
from cogs.cup import store
from cogs.cup.listings import cup_fields, summary
from cogs.cup.service import Cups, obstacle, opening_of
from cogs.cup.store import USUAL_NAME, Schedule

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
    if role:
        house.venues.require_pingable(reply, role, allowed)


def set_by(reply: Reply, cup: Schedule) -> Schedule:
    """Record on a cup whether the manager who sets it could put it in the server's events."""
    manager = reply.member()
    return cup._replace(announced=int(manager is not None and manager.guild_permissions.create_events))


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


async def _arrange(house: House, reply: Reply, wanted: Schedule) -> Card:
    """Schedule a cup, and return a card of the server's cups. The news goes last, where a phone shows it."""
    before = await house.service(Cups).arrange(wanted)
    news = tr("**{name}** is arranged.", name=escape(wanted.shown_name))
    if before:
        news = tr(
            "**{name}** is arranged. It replaces this:\n{before}\nTo add a cup instead of replacing one, "
            "give it a new `name`.",
            name=escape(before.shown_name),
            before=summary(before),
        )
    fields = [*await cup_fields(house, wanted.guild_id), Field(tr("✅ Saved"), news)]
    return await house.visibility.masked(reply, Card(tr("This server's cups"), fields=fields))


async def zone_chosen(house: House, click: Click) -> None:
    reply, wanted = as_manager(click.reply), house.drafts.get(click.control.argument)
    if not isinstance(wanted, Schedule):
        raise RefusedError("That question has lapsed. Use /settings cup set again.")
    card = await _arrange(house, reply, wanted._replace(zone=await asyncio.to_thread(zones.zone_of, click.value)))
    house.drafts.drop(click.control.argument)
    await reply.replace(card)


class CupCommands(SettingsCog):
    """The weekly cups."""

    settings = settings_group()

    cup = app_commands.Group(name="cup", description="The weekly cups", parent=settings)

    async def _suggest_names(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        if interaction.guild_id is None or not interaction.permissions.manage_guild:
            return []
        cups = await store.load(self.house.database, interaction.guild_id)
        return [
            Choice(name=cup.shown_name, value=cup.name) for cup in cups if typed.casefold() in cup.shown_name.casefold()
        ]

    async def _suggest_names_or_new(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        choices = await self._suggest_names(interaction, typed)
        name = clean_name(typed)
        if 0 < len(name) <= LONGEST_NAME and all(one.value.casefold() != name.casefold() for one in choices):
            choices.append(Choice(name=tr("New cup: {name}", name=name), value=name))
        return choices

    @cup.command(name="set", description="Hold a tournament every week, for season points")
    @app_commands.describe(
        day="The day of the week",
        time="When it starts, such as 19:30 or 7:30 pm",
        zone="The time zone of that time, such as Europe/Paris",
        name="A cup to replace, or a new name to add one, up to five (default: the first cup)",
        signup="Minutes that the lobby is open before the start (default: 30)",
        role="A role to ping when the lobby opens",
        channel="Where it is held (default: here)",
        game="The game that members play in it (default: none, for the Jester's show)",
        system="With a game, swiss (default) or knockout",
        rounds="Rounds of a Swiss (default: to suit the field)",
    )
    @app_commands.choices(day=[Choice(name=name, value=name.lower()) for name in times.WEEKDAYS])
    @app_commands.rename(system="format")
    @app_commands.autocomplete(zone=suggest_zones, name=_suggest_names_or_new)
    async def set_cup(
        self,
        interaction: discord.Interaction,
        day: str,
        time: str,
        zone: str,
        name: str | None = None,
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
        if name is None:
            first = store.named(await store.load(self.house.database, reply.guild_id), None)
            name = first.name if first else USUAL_NAME
        wanted = set_by(reply, wanted._replace(name=checked_name(name, "A cup's name")))
        await check_format(self.house, wanted)
        try:
            wanted = wanted._replace(zone=await asyncio.to_thread(zones.zone_of, zone))
        except InputError as error:
            if not 0 < len(meant := await asyncio.to_thread(zones.zones_like, zone)) <= MOST_CHOICES:
                raise
            action = f"{ZONE}:{self.house.drafts.put(reply.person.id, wanted)}"
            menu = cards.Select(action, tr("Choose the time zone"), [cards.Choice(name, name) for name in meant])
            await reply.send(Card(content=escape(str(error)), rows=[menu]))
            return
        await reply.send(await _arrange(self.house, reply, wanted))

    @cup.command(description="Stop holding a weekly cup")
    @app_commands.describe(name="The cup to cancel (default: the first cup)")
    @app_commands.autocomplete(name=_suggest_names)
    async def cancel(self, interaction: discord.Interaction, name: str | None = None) -> None:
        reply = manager_reply(interaction)
        if cup := await self.house.service(Cups).cancel(reply.guild_id, None if name is None else clean_name(name)):
            await self._show(
                reply, tr("**{name}** is cancelled. Its past winners and points are kept.", name=escape(cup.shown_name))
            )
        elif name is None:
            raise RefusedError("This server has no weekly cup. Arrange one with /settings cup set.")
        else:
            raise RefusedError("This server has no cup of that name. /settings show lists its cups.")
