"""The ranks last a regular player about three months."""

import random
from datetime import date, timedelta
from statistics import median

from cogs.progress import renown, store
from cogs.progress.album.earning import cards_earned
from cogs.progress.quests.measuring import progress_made
from cogs.progress.quests.pool import pool
from cogs.progress.quests.week import quests_of
from tests.load.quests import MODES, parts

GAMES, FEWEST_GAMES, PLAYERS = 200, 40, 60
MONDAY = date(2030, 1, 7)
FAVOURITES = ("munchkin/backstab", "battle/gauntlet", "duel/showdown")
REGULAR, FEWEST_DAYS, MOST_DAYS = (4, 3), 75, 110
"""A regular player's evenings a week and games an evening, and the days that the last rank may take them."""
OTHER_HABITS = (2, 2), (7, 8)


def sample(mode, count):
    """Return the parts of bots in several games. The album also reads the log of their session."""
    played = [part for nth in range(count) for part in parts(mode, f"renown {nth}")]
    for part in played:
        part.session.log = part.log
    return played


def days_to_last_rank(samples, server, evenings, games):
    """Follow a player who picks an open quest's game half of the time, and else one of the three main games."""
    rng = random.Random(server)
    earned, cards = store.Earned(), set()
    for week in range(200):
        monday = MONDAY + timedelta(weeks=week)
        left = {quest: quest.goal for quest in quests_of(server, monday.isoformat())}
        for day in (monday + timedelta(nth) for nth in sorted(rng.sample(range(7), evenings))):
            for _ in range(games):
                choices = [quest.game for quest in left] if left and rng.random() < 0.5 else FAVOURITES
                played = rng.choice(samples[rng.choice(choices)])
                cards |= cards_earned(played)
                still = {quest: need - progress_made(quest, played) for quest, need in left.items()}
                left = {quest: need for quest, need in still.items() if need > 0}
                earned = renown.after_game(earned, day.isoformat(), len(still) - len(left))
            if renown.total(earned, len(cards)) >= renown.rules().ranks[-1].renown:
                return (day - MONDAY).days + 1
    return float("inf")


async def run(report, scale):
    count = max(round(GAMES * scale), FEWEST_GAMES)
    keys = {*FAVOURITES, *(quest.game for quest in pool())}
    samples = {key: sample(MODES[key], count) for key in keys}
    days = {
        habit: median(days_to_last_rank(samples, server, *habit) for server in range(PLAYERS))
        for habit in (REGULAR, *OTHER_HABITS)
    }
    report.table(["Evenings a week", "Games each", "Days"], [[str(a), b, took] for (a, b), took in days.items()])
    report.figure("A regular player does not reach the last rank too soon", days[REGULAR], "days", least=FEWEST_DAYS)
    report.figure("Nor too late", days[REGULAR], "days", most=MOST_DAYS)
