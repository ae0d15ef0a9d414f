"""The league's sections of the set-up panel: the time zone, and where its posts go."""

import asyncio
from datetime import datetime

from bot.chat import setup
from bot.chat.commands import MOST_CHOICES
from bot.chat.house import Click, House
from bot.content import zones
from bot.language import later, tr
from bot.render.cards import Button, Choice, Row, Select
from bot.render.text import escape
from cogs.league.preferences import league_of
from cogs.league.settings import change_league, channel_troubles, check_channel, zone_troubles

ZONE = "league-zone"
REGION = "league-region"
POSTS = "league-posts"
NO_POSTS = "league-silent"
REGIONS = {
    "Africa": later("Africa"),
    "America": later("The Americas"),
    "Asia": later("Asia"),
    "Atlantic": later("Atlantic Ocean"),
    "Australia": later("Australia"),
    "Europe": later("Europe"),
    "Indian": later("Indian Ocean"),
    "Pacific": later("Pacific Ocean"),
    "UTC": "UTC",
}
MOST_CITIES = 4


def _zone_choice(alike: list[str], now: float) -> Choice:
    """Offer zones whose clocks agree as one choice, labelled with the time there."""
    first, *others = (zone.rpartition("/")[2].replace("_", " ") for zone in alike)
    time = datetime.fromtimestamp(now, zones.load_zone(alike[0]))
    return Choice(alike[0], f"{time:%H:%M} · {first}", ", ".join(others[:MOST_CITIES]))


async def _zone_menus(region: str, now: float) -> list[Row]:
    regions = [Choice(key, tr(name), chosen=key == region) for key, name in REGIONS.items()]
    menus: list[Row] = [Select(REGION, tr("Choose your part of the world"), regions)]
    if region in REGIONS:
        choices = [_zone_choice(alike, now) for alike in await asyncio.to_thread(zones.zones_in, region)]
        for start in range(0, len(choices), MOST_CHOICES):
            placeholder = tr("More places, further east") if start else tr("Choose a place that keeps your time")
            menus.append(Select(f"{ZONE}:{start}", placeholder, choices[start : start + MOST_CHOICES]))
    return menus


async def add_sections(house: House, event: setup.SettingUp) -> None:
    league = await league_of(house.database, event.reply.guild_id)
    days = tr("Days turn at midnight ({zone}).", zone=escape(league.calendar.zone))
    menus = await _zone_menus(event.draft_of(ZONE), house.scheduler.now())
    posts = (
        tr("Each season's results go to {channel}.", channel=f"<#{league.channel_id}>")
        if league.channel_id
        else tr("Results are not posted.")
    )
    rows: list[Row] = [
        setup.channel_menu(POSTS, tr("Choose where results go")),
        [Button(NO_POSTS, tr("Post nothing"))] if league.channel_id else [],
    ]
    event.sections += [
        setup.Section(ZONE, tr("🕰️ Time zone"), days, menus, zone_troubles(league), order=20),
        setup.Section(POSTS, tr("📣 League's posts"), posts, rows, await channel_troubles(house, league), order=30),
    ]


async def choose_channel(house: House, click: Click, **options: bool) -> None:
    """Send the league's posts to the channel that was picked, and apply any further `options` with it."""
    manager = setup.manager_of(click.reply)
    channel = setup.chosen_channel(click)
    await check_channel(house, click.reply, channel.id, channel.permissions_for(manager))
    await change_league(house, click.reply.guild_id, manager, options, channel_id=channel.id)


async def _choose_zone(house: House, click: Click) -> None:
    await change_league(house, click.reply.guild_id, setup.manager_of(click.reply), {}, zone=click.value)


async def _post_nothing(house: House, click: Click) -> None:
    await change_league(house, click.reply.guild_id, setup.manager_of(click.reply), {}, clear="channel")


async def _open_region(house: House, click: Click) -> None:
    await setup.show_setup(house, click.reply, f"{ZONE}:{click.value}")


VERBS = {
    REGION: _open_region,
    ZONE: setup.setter(ZONE, _choose_zone),
    POSTS: setup.setter(POSTS, choose_channel),
    NO_POSTS: setup.setter(POSTS, _post_nothing),
}
