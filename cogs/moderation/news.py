"""Posting each bar, and its lifting, in the league's channel."""

from functools import partial

from bot.chat.house import Service
from bot.language import speaking
from cogs.league.news import News
from cogs.moderation import store
from cogs.moderation.cards import news_card


class BarNews(Service):
    """Posts each server's stored news in order, beginning with any that the last run left."""

    async def start(self) -> None:
        for guild_id in await store.servers_with_news(self.house.database):
            self.announce(guild_id)

    def announce(self, guild_id: int) -> None:
        self.house.service(News).run(guild_id, "the news of a bar", partial(self._post_all, guild_id))

    async def _post_all(self, guild_id: int) -> None:
        while item := await store.oldest_news(self.house.database, guild_id):
            with speaking(self.house.languages.of(guild_id)):
                card = news_card(item)
            await self.house.service(News).post(guild_id, f"bar {item.number}", card)
            await self.house.database.write(store.drop_news(item))
