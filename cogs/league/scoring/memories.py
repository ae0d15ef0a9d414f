"""What the Jester brings up when a game begins."""

from bot.games.dice import Dice
from bot.store.database import Database
from cogs.league.scoring.history import History, history_of
from cogs.league.scoring.report import Memory
from cogs.league.scoring.summary import Summary
from cogs.league.store import results as sql

STREAK, RIVALRY = 3, 3
GOOD_CALL_RATE = 0.55


async def choose_memories(database: Database, game: Summary, *, predicting: bool) -> list[Memory]:
    """Choose one thing to say about the members, and add the Jester's record if he is about to predict matches."""
    found = _about_members(game, await history_of(database, game)) if game.players else []
    memories = [Dice(str(game.session_id), "memory").pick(found)] if found else []
    if predicting and (record := await sql.prophecies(database, game.guild_id)):
        proud = record[0] >= GOOD_CALL_RATE * record[1]
        memories.append(Memory("prophet_proud" if proud else "prophet_humble", (), record))
    return memories


def _about_members(game: Summary, history: History) -> list[Memory]:
    found = [
        Memory(game.scoring.holder_memory if game.scoring else "champion_present", (one.seat,))
        for one in game.players
        if history.reign and history.reign.user_id == one.user_id
    ]
    hottest = max(game.players, key=lambda one: history.streaks.get(one.user_id, 0))
    if (streak := history.streaks.get(hottest.user_id, 0)) >= STREAK:
        found.append(Memory("streak_at_stake", (hottest.seat,), (streak,)))
    rivalries = []
    for one, other in () if game.mode.cooperative else game.pairs():
        pair = history.pair(game, one, other)
        (most, leader), (fewest, chaser) = sorted([(pair.ahead, one.seat), (pair.behind, other.seat)], reverse=True)
        if most + fewest >= RIVALRY:
            situation = "rivalry_level" if most == fewest else "rivalry_led" if fewest else "rivalry_one_sided"
            rivalries.append(Memory(situation, (leader, chaser), (most, fewest)))
    return found + sorted(rivalries, key=lambda one: sum(one.figures))[-1:]
