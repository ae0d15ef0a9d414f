"""The post that ends a season, from what is stored of it."""

from bot.render.cards import Card
from bot.sessions.preferences import server_of
from bot.store.database import Database
from cogs.league.cards.leaderboard import all_boards
from cogs.seasons.cards import season_card
from cogs.seasons.review import review_of


async def season_post(database: Database, guild_id: int, season: str) -> Card | None:
    """Give the post for a season, written as 2030-01, or None if nobody played in it."""
    if (review := await review_of(database, guild_id, season, all_boards())) is None:
        return None
    return season_card(guild_id, review, (await server_of(database, guild_id)).preferences.table.talk)
