"""The daily post's part of /settings league and /settings show."""

from bot.chat.house import House
from bot.chat.opening import listed_channels
from bot.chat.transport import permissions
from bot.errors import InputError
from bot.sessions.preferences import load_preferences
from cogs.league.settings import ChangingLeague, DescribingLeague


def choose_daily(_: House, change: ChangingLeague) -> None:
    change.league = change.league._replace(daily=change.options.pop("daily", change.league.daily))
    if change.league.daily and not change.league.channel_id:
        raise InputError("The daily post needs somewhere to go. Give a channel too.")


async def describe(house: House, event: DescribingLeague) -> None:
    league, troubles = event.league, event.troubles
    event.lines.append("The Gauntlet is posted each day." if league.daily else "The daily Gauntlet is not posted.")
    channel = league.channel_id and permissions.cached(house.api.client, league.guild_id, league.channel_id)
    if not (league.daily and channel):
        return
    game_channels = listed_channels(house, league.guild_id, await load_preferences(house.database, league.guild_id))
    if game_channels and channel.id not in game_channels:
        troubles.append(
            f"The daily post cannot start runs, since games are kept out of {channel.mention}. "
            "`/settings channels add` lets them in."
        )
    if permissions.why_no_threads(channel.type, channel.permissions_for(channel.guild.me)):
        troubles.append(
            "The daily post's runs are threads. "
            f"Allow me Create Public Threads and Send Messages in Threads in {channel.mention}."
        )
