"""/profile and /leaderboard take as long with a million finished games stored as with a thousand.

All the games are in the one server that is asked about, and its members grow with them. The bot runs inside the
driver's process here, so that a query can be timed alone.
"""

import random
import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from cogs.league import boards
from cogs.league.calendar import Calendar, month_after
from cogs.league.cards.leaderboard import all_boards
from cogs.league.scoring.achievements import achievements
from cogs.league.store.results import RECENT_GAMES
from cogs.seasons import store as seasons
from cogs.seasons.closing import close_seasons
from cogs.seasons.review import review_of
from tests.harness.world import START, World

FEW, MANY = 1_000, 1_000_000
GAMES_A_MEMBER, MONTHS, REPEATS, MOST_RATIO = 25, 6, 60, 2


def fill(path, guild_id, asker, games):
    """Store the games' heads, and totals such as they would have left. Give the lowest line but 15 of the overview."""
    rng, users = random.Random(1), [asker, *range(1, games // GAMES_A_MEMBER)]
    periods = [boards.ALL_TIME, *(Calendar().month(START - 31 * 86_400 * nth) for nth in range(MONTHS))]
    played = [boards.record_board(mode) for mode in boards.played_modes()]
    rows = {
        "sessions": ((nth, guild_id, 1, None, "duel", "showdown", "finished", nth, nth, b"") for nth in range(games)),
        "league_players": ((guild_id, user, f"Member {user}", 2, f"user{user}") for user in users),
        "league_standings": (
            (guild_id, user, period, board, rng.randrange(500), rng.randrange(25), 50)
            for user in users
            for period in periods
            for board in sorted({*all_boards(), *played})
            if period == boards.ALL_TIME or board in (boards.OVERVIEW, "duel.showdown.rated")
        ),
        "league_results": (
            (guild_id, user, nth, nth, played[nth], "lost", 2, None) for user in users for nth in range(RECENT_GAMES)
        ),
        "season_rivalries": (
            (guild_id, user, user + 1, period, 3 + rng.randrange(20), 2) for user in users for period in periods[1:3]
        ),
        "season_upsets": (
            (guild_id, user, user + 1, period, rng.randrange(50, 300), "duel.showdown.rated", "rating", 900, 1100)
            for user in users
            for period in periods[1:3]
        ),
        "league_achievements": ((guild_id, user, feat, 1) for user in users for feat in [*achievements()][:8]),
    }
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -200000")
        for table, values in rows.items():
            marks = ", ".join("?" for _ in database.execute(f"PRAGMA table_info({table})"))
            database.executemany(f"INSERT INTO {table} VALUES ({marks})", values)
        return database.execute(
            "SELECT score, won, user_id FROM league_standings WHERE guild_id = ? AND board = ? AND period = ?"
            " ORDER BY score, won, user_id LIMIT 1 OFFSET 15",
            (guild_id, boards.OVERVIEW, boards.ALL_TIME),
        ).fetchone()


async def close_again(database, guild_id):
    """Close last month and work out its review."""
    last = month_after(Calendar().month(START), -1)
    await database.write(*seasons.reopen(guild_id, last))
    await close_seasons(database, guild_id, Calendar(), START)
    await review_of(database, guild_id, last)


async def measure(path, games):
    """Give the median milliseconds of each request, from the interaction's arrival to its answer."""
    async with World(path) as world:
        hall, ada = world.channel(), world.member("Ada")
        await world.stop()
        deep = boards.Cursor(1, *fill(path, hall.guild.id, ada.id, games))
        world.patience = 300  # A start sweeps a large file in the background, which must end before the timing.
        await world.start()
        requests = {
            "/profile": lambda: ada.slash(hall, "profile"),
            "/leaderboard": lambda: ada.slash(hall, "leaderboard"),
            "/leaderboard, rated, month": lambda: ada.slash(hall, "leaderboard", board="Showdown", period="this month"),
            "/leaderboard, last season": lambda: ada.slash(hall, "leaderboard", period="last season"),
            "closing and reviewing a season": lambda: close_again(world.bot.database, hall.guild.id),
            "a last page, query alone": lambda: boards.page_of(
                world.bot.database, hall.guild.id, boards.OVERVIEW, boards.ALL_TIME, deep
            ),
        }
        medians = {}
        for name, request in requests.items():
            times = []
            for _ in range(REPEATS):
                began = time.perf_counter()
                await request()
                times.append(1000 * (time.perf_counter() - began))
            medians[name] = statistics.median(times)
    assert not world.complaints(), world.complaints()
    return medians


async def run(report, scale):
    sizes = FEW, max(FEW, round(MANY * scale))
    report.note("The bot shares the driver's process, with its rate limit lifted. Times are medians.")
    with TemporaryDirectory(prefix="jester-bench-") as folder:
        small, large = [await measure(Path(folder, f"{nth}.db"), games) for nth, games in enumerate(sizes)]
    report.note(f"Each pair is with {sizes[0]:,} games stored, then with {sizes[1]:,}.")
    for name in small:
        report.growth(name, small[name], large[name], "ms", most=MOST_RATIO)
