"""What follows a bar: its post in the league's channel, and the seat of a member who slipped past it."""

import logging
from functools import partial

from bot.chat.commands import HouseCog
from bot.chat.events import PlayerArrived
from bot.chat.house import House
from bot.errors import StoreError
from cogs.league.news import News
from cogs.moderation import news_store as bar_news
from cogs.moderation import store as bars
from cogs.moderation.cards import news_card
from cogs.moderation.service import unseat_barred

log = logging.getLogger(__name__)


def announce(house: House, guild_id: int) -> None:
    """Post a server's stored news of bars, in the background and in order."""
    house.service(News).run(guild_id, "the news of a bar", partial(_post_all, house, guild_id))


async def _post_all(house: House, guild_id: int) -> None:
    while item := await bar_news.oldest(house.database, guild_id):
        await house.service(News).post(guild_id, f"bar {item.number}", news_card(item))
        await house.database.write(bar_news.drop(item))


async def unseat_if_barred(house: House, event: PlayerArrived) -> None:
    """Catch a member who sat down just as they were barred, or whose seat a crash left to them."""
    reply, session = event.reply, event.session
    try:
        if await bars.among(house.database, session.guild_id, [reply.person.id]):
            await unseat_barred(house.tables, session.guild_id, reply.person.id, None)
    except StoreError as error:
        log.warning("session %s: a bar could not be looked up or applied: %s", session.id, error)


class ModerationCog(HouseCog):
    """Posts the news that the last run left unposted."""

    async def cog_load(self) -> None:
        for guild_id in await bar_news.servers(self.house.database):
            announce(self.house, guild_id)
