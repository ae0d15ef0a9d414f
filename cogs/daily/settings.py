"""The daily post's part of /settings league, /settings show and the set-up panel."""

from functools import partial

from bot.chat import setup
from bot.chat.house import Click, House
from bot.chat.opening import listed_channels
from bot.chat.transport import permissions
from bot.errors import InputError
from bot.language import tr
from bot.render.cards import GREEN, Button, Row
from bot.sessions.preferences import load_preferences
from cogs.league.preferences import league_of
from cogs.league.settings import ChangingLeague, DescribingLeague, change_league
from cogs.league.setup import choose_channel

SWITCH = "daily-post"
CHANNEL = "daily-channel"


def choose_daily(_: House, change: ChangingLeague) -> None:
    change.league = change.league._replace(daily=change.options.pop("daily", change.league.daily))
    if change.league.daily and not change.league.channel_id:
        raise InputError("The daily post needs somewhere to go. Give a channel too.")


async def describe(house: House, event: DescribingLeague) -> None:
    league, troubles = event.league, event.troubles
    event.lines.append(
        tr("The Gauntlet is posted each day.") if league.daily else tr("The daily Gauntlet is not posted.")
    )
    channel = league.channel_id and permissions.cached(house.api.client, league.guild_id, league.channel_id)
    if not (league.daily and channel):
        return
    game_channels = listed_channels(house, league.guild_id, await load_preferences(house.database, league.guild_id))
    if game_channels and channel.id not in game_channels:
        troubles.append(
            tr(
                "The daily post cannot start runs, since games are kept out of {mention}. `/settings "
                "channels add` lets them in.",
                mention=channel.mention,
            )
        )
    if permissions.why_no_threads(channel.type, channel.permissions_for(channel.guild.me)):
        troubles.append(
            tr(
                "The daily post's runs are threads. Allow me Create Public Threads and Send Messages in "
                "Threads in {mention}.",
                mention=channel.mention,
            )
        )


async def add_section(house: House, event: setup.SettingUp) -> None:
    league = await league_of(house.database, event.reply.guild_id)
    described = DescribingLeague(league, [])
    await describe(house, described)
    row: Row
    if league.daily:
        row = [Button(f"{SWITCH}:off", tr("Stop posting it"))]
    elif league.channel_id:
        row = [Button(f"{SWITCH}:on", tr("Post it each day"), GREEN)]
    else:
        row = setup.channel_menu(CHANNEL, tr("Choose where it and results go"))
    text = "\n".join(described.lines)
    event.sections.append(setup.Section(SWITCH, tr("⚔️ Daily Gauntlet"), text, [row], described.troubles, order=40))


async def _switch(house: House, click: Click) -> None:
    await change_league(house, click.reply.guild_id, setup.manager_of(click.reply), {"daily": click.value == "on"})


VERBS = {SWITCH: setup.setter(SWITCH, _switch), CHANNEL: setup.setter(SWITCH, partial(choose_channel, daily=True))}
