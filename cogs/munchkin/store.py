"""Backstab's tables: a server's own names and faces for cards, and its members' record as helpers."""

from typing import Literal

from bot.render.munchkin.backstab.trust import Trust
from bot.store.catalogue import listing
from bot.store.database import Database
from bot.store.engines.base import Statement

Part = Literal["name", "face"]
"""The two are stored apart, since each may have its own author."""
HELPED = "h"
BETRAYED = "b"
HIRES_KEPT = 20
"""For each helper and hero. So a second account can add no more than this, and cannot bury what others suffered."""
HEROES_READ = 100
"""A member's record is with this many of those who have hired them, the latest first."""


async def load(database: Database, guild_id: int) -> dict[Part, dict[str, str]]:
    """Return the names and the faces, each by the card's usual name."""
    parts: dict[Part, dict[str, str]] = {"name": {}, "face": {}}
    for card, part, given in await database.read(
        "SELECT card, part, given FROM own_cards WHERE guild_id = ?", guild_id
    ):
        parts[part][card] = given
    return parts


def put(guild_id: int, card: str, part: Part, user_id: int, given: str) -> Statement:
    sql = (
        "INSERT INTO own_cards (guild_id, card, part, user_id, given) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (guild_id, card, part) DO UPDATE SET user_id = excluded.user_id, given = excluded.given"
    )
    return sql, (guild_id, card, part, user_id, given)


def drop(guild_id: int, card: str) -> Statement:
    return "DELETE FROM own_cards WHERE guild_id = ? AND card = ?", (guild_id, card)


async def load_trust(database: Database, guild_id: int, user_id: int) -> Trust:
    rows = await database.read(
        "SELECT hires FROM backstab_trust WHERE guild_id = ? AND user_id = ? ORDER BY ended_at DESC LIMIT ?",
        guild_id,
        user_id,
        HEROES_READ,
    )
    letters = "".join(row[0] for row in rows)
    return Trust(letters.count(HELPED), letters.count(BETRAYED))


def add_hires(session_id: int, helper: int, hero: int, letters: str) -> Statement:
    """Add hires, newest first, between two members' numbers. Their ids are read here, so that an erasure holds."""
    sql = (
        "INSERT INTO backstab_trust (guild_id, user_id, rival_id, hires, ended_at)"
        " SELECT s.guild_id, helper.user_id, hero.user_id, CAST(? AS TEXT), COALESCE(s.ended_at, s.opened_at)"
        " FROM sessions s, members helper, members hero WHERE s.id = ?"
        " AND helper.session_id = s.id AND helper.number = ? AND hero.session_id = s.id AND hero.number = ?"
        " ON CONFLICT (guild_id, user_id, rival_id) DO UPDATE SET ended_at = excluded.ended_at,"
        f" hires = substr(excluded.hires || backstab_trust.hires, 1, {HIRES_KEPT})"
    )
    return sql, (letters[:HIRES_KEPT], session_id, helper, hero)


TABLES = (
    listing("own_cards", "guild_id card part", "user_id given", "Names and faces that you gave to cards.", loaded=True),
    listing(
        "backstab_trust",
        "guild_id user_id rival_id",
        "hires ended_at",
        "The last times that rival_id hired user_id in Backstab, newest first: h for help, and b for a betrayal.",
    ),
)
