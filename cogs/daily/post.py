"""Posting each day's Gauntlet, and keeping its scores up to date."""

from functools import partial

import discord

from bot.chat.commands import HouseCog
from bot.chat.house import House
from bot.chat.transport.api import CallError, FailureKind
from bot.content.shipped import content_of
from bot.games.battle.daily import twist_of_day
from bot.games.battle.gauntlet import Gauntlet
from bot.games.battle.route import split_draw
from bot.language import speaking
from bot.sessions.events import GameEnded, MemberErased
from bot.sessions.session import Session
from cogs.daily import store
from cogs.daily.cards import Day, day_card
from cogs.daily.routes import draw_of, start_screening
from cogs.league.calendar import day_after
from cogs.league.events import LeagueChanged
from cogs.league.news import News
from cogs.league.preferences import every_league, league_of
from cogs.league.store import posts

TOPIC = "gauntlet"
GATHER_SECONDS = 3
"""The scores that come within this time share one edit."""
NAMED_POSTS = 2
"""How many of a server's posts are kept up. An older one loses its names, so that an erasure need not reach it."""


async def _read_day(house: House, guild_id: int, day: str) -> Day:
    content, draw = content_of(Gauntlet), await store.load_draw(house.database, guild_id, day)
    # A stored draw keeps the twist that it was screened with, even if an upgrade has changed the pool since.
    twist = twist_of_day(content, day) if draw is None else split_draw(content, draw)[1]
    tries, earlier = [await store.tries(house.database, guild_id, one) for one in (day, day_after(day, -1))]
    return Day(day, twist, *([one for one in some if one.score is not None] for some in (tries, earlier)))


class DailyCog(HouseCog):
    """Draws a server's posts afresh from the database: at start-up, at its midnight, and as its scores change."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._shown: dict[int, dict[str, int]] = {}
        """For each server with posts that are kept up, a hash of what each shows, by topic."""

    async def cog_load(self) -> None:
        start_screening(self.house)
        events = self.house.events
        events.subscribe(GameEnded, lambda event: self._game_ended(event.session))
        events.subscribe(MemberErased, lambda event: self._wake(event.guild_id))
        events.subscribe(LeagueChanged, lambda event: self._wake(event.guild_id))
        asking = {league.guild_id for league in await every_league(self.house.database) if league.daily}
        for guild_id in asking.union(await posts.servers_with(self.house.database, TOPIC)):
            if self.house.tables.settings.serves(guild_id):
                await self._wake(guild_id)

    @HouseCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._wake(guild.id)

    async def _game_ended(self, session: Session) -> None:
        scheduler, alarm = self.house.scheduler, (self, session.guild_id, "scores")
        if session.mode is Gauntlet and session.guild_id in self._shown and alarm not in scheduler:
            scheduler.after(alarm, GATHER_SECONDS, partial(self._wake, session.guild_id))

    async def _wake(self, guild_id: int) -> None:
        self.house.service(News).run(guild_id, "its daily post", partial(self._refresh, guild_id))

    async def _refresh(self, guild_id: int) -> None:
        house, alarm = self.house, (self, guild_id, "midnight")
        league, now = await league_of(house.database, guild_id), house.scheduler.now()
        self._shown.setdefault(guild_id, {})
        today = None
        if league.daily:
            day, midnight = league.calendar.day(now), league.calendar.day_ends(now)
            house.scheduler.at(alarm, midnight, partial(self._wake, guild_id))
            await draw_of(house, guild_id, day)  # So that no press of the post's buttons waits for a screening.
            # With the channel in the topic, a league that moves gets the day's post in its new channel at once.
            today = f"{TOPIC} {day} {league.channel_id}"
            await self._show(guild_id, today, midnight)
        else:
            house.scheduler.cancel(alarm)
        latest = await posts.latest_topics(house.database, guild_id, TOPIC, NAMED_POSTS + 1)
        for age, topic in enumerate(latest):
            if topic != today:
                await self._retire(guild_id, topic, names=age < NAMED_POSTS)
        if not (latest or league.daily):
            del self._shown[guild_id]

    async def _retire(self, guild_id: int, topic: str, *, names: bool) -> None:
        """Show a post without its buttons. Without its names too, it is never edited again."""
        try:
            await self._show(guild_id, topic, None, names=names)
        except CallError as error:
            if error.kind is not FailureKind.FORBIDDEN:  # The league may have left that channel for good.
                raise
        if not names:
            await self.house.database.write(posts.drop(guild_id, topic))
            self._shown[guild_id].pop(topic, None)

    async def _show(self, guild_id: int, topic: str, ends_at: int | None, *, names: bool = True) -> None:
        day = await _read_day(self.house, guild_id, topic.split()[1])
        with speaking(self.house.languages.of(guild_id)):
            card = day_card(day, ends_at, names=names)
            nameless = day_card(day, ends_at, names=False)
        if self._shown[guild_id].get(topic) == (shown := hash(repr(card))):
            return
        if await self.house.service(News).post(guild_id, topic, card, edit=True, nameless=nameless):
            self._shown[guild_id][topic] = shown
