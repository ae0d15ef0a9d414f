"""The rows of albums, quests and renown."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.language import later
from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement

TABLES = (
    listing(
        "progress_renown", "guild_id user_id", "renown day day_renown", later("Your renown from games and quests.")
    ),
    listing("progress_album", "guild_id user_id card", "", later("The cards in your album.")),
    listing("progress_quests", "guild_id user_id week quest", "progress", later("Your progress in a week's quests.")),
    listing(
        "progress_worn", "guild_id user_id", "title colour metal charge", later("The title and arms that you wear.")
    ),
    listing("progress_backlog", "session_id", "guild_id", log=True),
)
_MEMBERS_OWN = "WHERE guild_id = ? AND user_id = ?"
_AT_TABLE = "FROM members WHERE session_id = ? AND number = ?"


class Earned(NamedTuple):
    """A member's renown from games and quests, and how much the games of their latest day gave."""

    renown: int = 0
    day: str = ""
    day_renown: int = 0


class Earner(NamedTuple):
    """A member, by their number at a table. Writes go through that row, so they do nothing once it is erased."""

    session_id: int
    number: int


@dataclass(slots=True)
class Standing:
    """A member's renown, album and progress in one week's quests."""

    earned: Earned = field(default_factory=Earned)
    cards: set[str] = field(default_factory=set)
    quests: dict[str, int] = field(default_factory=dict)


async def standings_at(database: Database, session_id: int, week: str) -> defaultdict[int, Standing]:
    """Return the standing of each member of a table, by their number there, in three reads however many they are."""
    theirs = "p WHERE m.session_id = ? AND p.guild_id = m.guild_id AND p.user_id = m.user_id"
    standings: defaultdict[int, Standing] = defaultdict(Standing)
    sql = f"SELECT m.number, p.renown, p.day, p.day_renown FROM members m CROSS JOIN progress_renown {theirs}"
    for member, *row in await database.read(sql, session_id):
        standings[member].earned = Earned(*row)
    sql = f"SELECT m.number, p.card FROM members m CROSS JOIN progress_album {theirs}"
    for member, card in await database.read(sql, session_id):
        standings[member].cards.add(card)
    sql = f"SELECT m.number, p.quest, p.progress FROM members m CROSS JOIN progress_quests {theirs} AND p.week = ?"
    for member, quest, progress in await database.read(sql, session_id, week):
        standings[member].quests[quest] = progress
    return standings


async def cards(database: Database, guild_id: int, user_id: int) -> set[str]:
    rows = await database.read(f"SELECT card FROM progress_album {_MEMBERS_OWN}", guild_id, user_id)
    return {card for (card,) in rows}


async def quest_progress(database: Database, guild_id: int, user_id: int, week: str) -> dict[str, int]:
    sql = f"SELECT quest, progress FROM progress_quests {_MEMBERS_OWN} AND week = ?"
    return {row[0]: row[1] for row in await database.read(sql, guild_id, user_id, week)}


async def earned(database: Database, guild_id: int, user_id: int) -> Earned:
    rows = await database.read(f"SELECT renown, day, day_renown FROM progress_renown {_MEMBERS_OWN}", guild_id, user_id)
    return Earned(*rows[0]) if rows else Earned()


def add_card(earner: Earner, card: str) -> Statement:
    sql = (
        f"INSERT INTO progress_album (guild_id, user_id, card) SELECT guild_id, user_id, ? {_AT_TABLE}"
        " ON CONFLICT DO NOTHING"
    )
    return sql, (card, *earner)


def put_progress(earner: Earner, week: str, quest: str, progress: int) -> Statement:
    sql = (
        "INSERT INTO progress_quests (guild_id, user_id, week, quest, progress)"
        f" SELECT guild_id, user_id, ?, ?, ? {_AT_TABLE}"
        " ON CONFLICT (guild_id, user_id, week, quest) DO UPDATE SET progress = excluded.progress"
    )
    return sql, (week, quest, progress, *earner)


def drop_weeks_before(guild_id: int, user_id: int, week: str) -> Statement:
    return f"DELETE FROM progress_quests {_MEMBERS_OWN} AND week < ?", (guild_id, user_id, week)


def put_earned(earner: Earner, total: Earned) -> Statement:
    sql = (
        "INSERT INTO progress_renown (guild_id, user_id, renown, day, day_renown)"
        f" SELECT guild_id, user_id, ?, ?, ? {_AT_TABLE} ON CONFLICT (guild_id, user_id)"
        " DO UPDATE SET renown = excluded.renown, day = excluded.day, day_renown = excluded.day_renown"
    )
    return sql, (*total, *earner)


async def backlog(database: Database, limit: int) -> list[int]:
    """List the newest games of this process's shards whose cards have yet to be collected."""
    sql = f"SELECT session_id FROM progress_backlog WHERE {database.shards.condition} ORDER BY session_id DESC LIMIT ?"
    return [session_id for (session_id,) in await database.read(sql, limit)]


def drop_from_backlog(session_id: int) -> Statement:
    return "DELETE FROM progress_backlog WHERE session_id = ?", (session_id,)
