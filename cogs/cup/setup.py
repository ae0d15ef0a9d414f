"""The set-up panel's section for each cup. A first cup takes a day and then an hour; each can later change alone."""

from collections.abc import Awaitable, Callable, Sequence

import discord

from bot.chat import setup
from bot.chat.house import Click, Handler, House
from bot.chat.opening import preferences_of
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.language import tr
from bot.render.cards import Choice, Row, Select
from bot.render.text import escape
from cogs.cup import store
from cogs.cup.commands import SIGNUP_MINUTES, check_cup, check_format, set_by
from cogs.cup.listings import cup_troubles, description, weekday_names
from cogs.cup.service import Cups
from cogs.cup.store import USUAL_NAME, Schedule
from cogs.league.preferences import calendar_of

KEY = "cup"
DAY = "cup-day"
HOUR = "cup-hour"
CHANNEL = "cup-channel"
NONE = "none"


async def _zone_for(house: House, guild_id: int, cup: Schedule | None) -> str:
    """Return the zone of the hours on offer: the server's if it has chosen one, or else the cup's own."""
    calendar = await calendar_of(house.database, guild_id)
    if calendar.zone != "UTC" and calendar.rules is not None:
        return calendar.zone
    return cup.zone if cup else "UTC"


def _key(number: int) -> str:
    return KEY if number == 1 else f"{KEY}-{number}"


def _number(click: Click) -> int:
    """Return the number of the cup that a menu is for. Its argument is `day:number`, and may lack either."""
    return int(click.control.argument.partition(":")[2] or 1)


async def add_sections(house: House, event: setup.SettingUp) -> None:
    cups = await store.load(house.database, event.reply.guild_id)
    shown: Sequence[Schedule | None] = [*cups] or [None]
    for cup in shown:
        event.sections.append(await _section(house, event, cup, cups))


async def _section(house: House, event: setup.SettingUp, cup: Schedule | None, cups: list[Schedule]) -> setup.Section:
    guild_id = event.reply.guild_id
    number = cup.number if cup else 1
    day = str(cup.weekday) if cup else event.draft_of(KEY)
    days = [Choice(str(nth), name, chosen=str(nth) == day) for nth, name in enumerate(weekday_names())]
    rows: list[Row] = [Select(f"{DAY}:{day}:{number}", tr("Choose the cup's day"), [*days, Choice(NONE, tr("No cup"))])]
    if day:
        zone = await _zone_for(house, guild_id, cup)
        now_set = cup.minute if cup and cup.zone == zone else None
        hours = [Choice(str(hour), f"{hour:02}:00 ({zone})", chosen=60 * hour == now_set) for hour in range(24)]
        rows.append(Select(f"{HOUR}:{day}:{number}", tr("Choose when it starts"), hours))
    text = tr("There is none. A cup is a tournament for season points.")
    troubles = []
    if cup:
        rows.append(setup.channel_menu(f"{CHANNEL}:{day}:{number}", tr("Move it to another channel")))
        text = description(cup, await house.service(Cups).signing_up(cup))
        troubles = await cup_troubles(house, cup, cups)
    return setup.Section(_key(number), f"🏆 {escape(cup.shown_name if cup else tr(USUAL_NAME))}", text, rows, troubles)


async def _arrange(house: House, reply: Reply, cup: Schedule) -> None:
    """Check a cup as /settings cup set does, and schedule it."""
    guild = setup.manager_of(reply).guild
    channel = guild.get_channel_or_thread(cup.channel_id)
    if channel is None:
        raise RefusedError("I cannot find the cup's channel. Move the cup to another one.")
    await check_cup(house, reply, channel, guild.get_role(cup.role_id) if cup.role_id else None)
    await check_format(house, cup)
    await house.service(Cups).arrange(set_by(reply, cup))


async def _stored(house: House, click: Click) -> Schedule:
    if (cup := store.numbered(await store.load(house.database, click.reply.guild_id), _number(click))) is None:
        raise RefusedError("That cup has been cancelled.")
    return cup


def _setter(change: Callable[[House, Click], Awaitable[None]]) -> Handler:
    """Return a handler that makes a change, and redraws the panel at the section of the cup that it was for."""

    async def handle(house: House, click: Click) -> None:
        await setup.setter(_key(_number(click)), change)(house, click)

    return handle


async def _change_day(house: House, click: Click) -> None:
    if click.value != NONE:
        await _arrange(house, click.reply, (await _stored(house, click))._replace(weekday=int(click.value)))
    elif cup := store.numbered(await store.load(house.database, click.reply.guild_id), _number(click)):
        await house.service(Cups).cancel(cup.guild_id, cup.name)


async def _choose_day(house: House, click: Click) -> None:
    if click.value == NONE or await store.load(house.database, click.reply.guild_id):
        await _setter(_change_day)(house, click)
    else:
        await setup.show_setup(house, click.reply, f"{KEY}:{click.value}", tr("Now choose when the cup starts."))


async def _first_channel(house: House, reply: Reply) -> int:
    """Return where a new cup is held: here, unless games are kept to other channels."""
    preferences = await preferences_of(house, reply)
    if preferences.allows(reply.channel_id, reply.parent_id):
        return reply.channel_id
    guild = setup.manager_of(reply).guild
    halls = (one for one in preferences.channels if not isinstance(guild.get_channel(one), discord.ForumChannel))
    return next(halls, reply.channel_id)


async def _choose_hour(house: House, click: Click) -> None:
    reply = click.reply
    minute = 60 * int(click.value)
    cup = await _stored(house, click) if await store.load(house.database, reply.guild_id) else None
    zone = await _zone_for(house, reply.guild_id, cup)
    if cup is None:
        weekday = int(click.control.argument.partition(":")[0])
        cup = Schedule(reply.guild_id, await _first_channel(house, reply), weekday, minute, zone, SIGNUP_MINUTES)
    await _arrange(house, reply, cup._replace(minute=minute, zone=zone))


async def _move(house: House, click: Click) -> None:
    cup = await _stored(house, click)
    await _arrange(house, click.reply, cup._replace(channel_id=setup.chosen_channel(click).id))


VERBS = {DAY: _choose_day, HOUR: _setter(_choose_hour), CHANNEL: _setter(_move)}
