"""A server's week, and its three quests. A week is written as its Monday's date."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from bot.games.dice import Dice
from cogs.league.calendar import Calendar, day_after
from cogs.progress.quests.pool import Quest, pool


def week_of(calendar: Calendar, at: float) -> str:
    day = calendar.day(at)
    return day_after(day, -date.fromisoformat(day).weekday())


def week_ends(calendar: Calendar, week: str) -> int:
    return calendar.end_of(day_after(week, 6))


def draw(quests: Sequence[Quest], guild_id: int, week: str) -> Sequence[Quest]:
    """Draw quests of three different games: two that are possible alone, and one that needs company.

    Each quest rolls for itself, so adding, removing or moving one that is not drawn leaves the week as it was.
    """
    begun = [quest for quest in quests if quest.since.isoformat() <= week]
    order = sorted(begun, key=lambda quest: Dice(f"{guild_id} {week}", quest.key).below(2**64))
    shared = next(quest for quest in order if quest.company)
    alone = [quest for quest in order if not quest.company and quest.family != shared.family]
    return alone[0], next(quest for quest in alone if quest.family != alone[0].family), shared


@lru_cache(maxsize=1024)
def quests_of(guild_id: int, week: str) -> Sequence[Quest]:
    return draw(pool(), guild_id, week)
