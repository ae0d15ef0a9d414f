"""Ends each season on time in the servers that have asked for it, and posts its review."""

from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.commands import HouseCog
from bot.chat.events import ListingArms
from bot.chat.house import House
from bot.language import later, tr
from bot.render.cards import Card
from bot.render.regalia import Arms
from bot.sessions.preferences import load_preferences
from bot.store.database import Database
from cogs.league.events import LeagueChanged
from cogs.league.news import News
from cogs.league.preferences import every_league, league_of
from cogs.seasons import store
from cogs.seasons.cards import season_card
from cogs.seasons.closing import GRACE_SECONDS, SeasonsClosed, close_seasons
from cogs.seasons.review import review_of

FILTERED = later("This server's AutoMod refused my review of it. The standings are a press away.")


async def season_post(
    database: Database, guild_id: int, season: str, arms: dict[int, Arms] | None = None
) -> Card | None:
    """Return the post for a season, written as 2030-01, or None if nobody played in it."""
    if (review := await review_of(database, guild_id, season)) is None:
        return None
    return season_card(guild_id, review, (await load_preferences(database, guild_id)).table.talk, arms)


async def _announce(house: House, guild_id: int) -> None:
    """Post the review of each season that is not yet announced, if anyone is left on its boards."""
    league = await league_of(house.database, guild_id)
    for season in await store.unannounced(house.database, guild_id, league.news_since) if league.channel_id else ():
        arms = (await house.events.ask(ListingArms(guild_id))).arms
        if card := await season_post(house.database, guild_id, season, arms):
            nameless = replace(card, text=tr(FILTERED), fields=(), pictures=())
            if not await house.service(News).post(guild_id, f"season {season}", card, nameless=nameless):
                return
        await house.database.write(store.announced(guild_id, season))


class SeasonsCog(HouseCog):
    """Keeps an alarm for each server with a league channel or a champion's role."""

    async def cog_load(self) -> None:
        self.house.events.subscribe(LeagueChanged, lambda event: self._wake(event.guild_id))
        for league in await every_league(self.house.database):
            await self._wake(league.guild_id)

    @HouseCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._wake(guild.id)

    async def _wake(self, guild_id: int) -> None:
        self.house.service(News).run(guild_id, "closing its seasons", partial(self._close, guild_id))

    async def _close(self, guild_id: int) -> None:
        """Close what is over and set the next alarm. What follows is a job of its own, so its failure stops neither."""
        house, alarm = self.house, (self, guild_id)
        league, now = await league_of(house.database, guild_id), house.scheduler.now()
        if not (league.channel_id or league.role_id):
            house.scheduler.cancel(alarm)
            return
        done = await close_seasons(house.database, guild_id, league.calendar, now)
        when = league.calendar.month_ends(now) if done else now
        house.scheduler.at(alarm, when + GRACE_SECONDS, partial(self._wake, guild_id))
        house.events.publish(SeasonsClosed(guild_id))
        house.service(News).run(guild_id, "posting its seasons", partial(_announce, house, guild_id))
