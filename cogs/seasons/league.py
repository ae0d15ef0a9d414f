"""What seasons add to the league's commands. In a server that takes no posts, this is also where they close."""

from bot.chat.house import House
from bot.language import tr
from bot.render.text import countdown
from cogs.league.calendar import month_name
from cogs.league.events import ListingProfile, ListingSeasons
from cogs.league.preferences import calendar_of
from cogs.league.settings import ChangingZone, DescribingLeague
from cogs.seasons import store
from cogs.seasons.cards import season_titles, seasons_won
from cogs.seasons.closing import close_seasons
from cogs.seasons.role.checks import role_troubles

MOST_LISTED = 240


async def _catch_up(house: House, guild_id: int) -> None:
    await close_seasons(house.database, guild_id, await calendar_of(house.database, guild_id), house.scheduler.now())


async def list_seasons(house: House, event: ListingSeasons) -> None:
    await _catch_up(house, event.guild_id)
    event.seasons += await store.closed(house.database, event.guild_id, MOST_LISTED)


async def list_profile(house: House, event: ListingProfile) -> None:
    await _catch_up(house, event.guild_id)
    if wins := await store.wins(house.database, event.guild_id, event.user_id):
        event.titles += season_titles(wins)
        event.honours.append((tr("Seasons won"), seasons_won(wins)))


async def change_zone(house: House, move: ChangingZone) -> None:
    """Reopen a season that the new zone is still in, unless the server has been told of its end or is about to be."""
    league = move.league
    announced = await store.was_announced(house.database, league.guild_id, move.month)
    if announced or (announced is not None and league.channel_id and move.month >= league.news_since):
        move.keep_date = True
    move.statements += store.reopen(league.guild_id, move.month)


def describe(house: House, event: DescribingLeague) -> None:
    league, now = event.league, house.scheduler.now()
    event.lines[:0] = [
        tr(
            "The season of {month} ends {when}.",
            month=month_name(league.calendar.month(now)),
            when=countdown(league.calendar.month_ends(now)),
        ),
        tr("The champion gets {role}.", role=f"<@&{league.role_id}>")
        if league.role_id
        else tr("The champion gets no role."),
    ]
    event.troubles += role_troubles(house.api, league.guild_id, league.role_id)
