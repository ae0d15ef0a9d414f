"""Each quest takes a bot about one to five games."""

from functools import cache
from types import SimpleNamespace

from bot.client import PLUGINS
from bot.content.shipped import content_of, stock_options
from bot.games.autoplay import deal, play_on
from bot.games.dice import Dice
from bot.sessions.session import Seat
from cogs.progress.played import Played
from cogs.progress.quests.measuring import progress_made
from cogs.progress.quests.pool import pool

GAMES, FEWEST_GAMES, MOST_GAMES_A_QUEST = 200, 100, 5
MODES = {f"{one.rules.game}/{one.rules.rules}": one.rules for plugin in PLUGINS for one in plugin.rulesets}
ENTRANTS = 2


def burn_the_boss(game, seat, _):
    """Cast Fire at the boss whenever possible. Left to itself, a bot always prefers Thunder."""
    at_the_boss = len(game.state.taken) == len(game.content.stages) - 1
    return "fire:0" if at_the_boss and "fire:0" in game.moves(seat) else game.bot_move(seat)


POLICIES = {"roast": burn_the_boss}


def table_of(members):
    """Stand in for a session whose seats these members hold."""
    return SimpleNamespace(attendance=SimpleNamespace(seats=[Seat(member) for member in members]))


def parts(mode, seed, policy=None):
    """Let bots play a game, and return each seat's part in it."""
    content, options = content_of(mode), stock_options(mode)
    game = deal(mode, seed, content, options)
    if not game.picks:
        seating, picks = mode.seating(content, options), []
        for nth in range(ENTRANTS):
            picks.append(seating.newcomer(picks, Dice(seed, f"entrant {nth}")))
        game = mode(seed, content, options, picks)
    dice = Dice(seed, "policy")
    seats = range(len(game.picks))
    while play_on(game, dict.fromkeys(seats, policy), dice):
        pass
    log, winners = game.drain(), game.verdict().winners
    return [Played(table_of(seats), game, seat, log, seat in winners, company=True) for seat in seats]


def games_needed(quest, played):
    """Return the mean number of games to the goal, for a player who starts afresh on reaching it."""
    completed = progress = 0
    for one in played:
        progress += progress_made(quest, one)
        if progress >= quest.goal:
            completed += 1
            progress = 0
    return len(played) / completed if completed else float("inf")


def histories(mode, count, policy):
    """Return the games of each hero of a party, or else those of all the seats as one player's."""
    games = [parts(mode, f"quests {nth}", policy) for nth in range(count)]
    return list(zip(*games, strict=True)) if mode.cooperative else [[part for game in games for part in game]]


async def run(report, scale):
    count = max(round(GAMES * scale), FEWEST_GAMES)
    report.note(f"Bots play {count} games of each ruleset. A battle's quest is played as the hero who suits it best.")
    played = cache(histories)
    for quest in pool():
        seats = played(MODES[quest.game], count, POLICIES.get(quest.key))
        needed = min(games_needed(quest, seat) for seat in seats)
        report.figure(f"{quest.name}: games to reach {quest.goal}", needed, most=MOST_GAMES_A_QUEST)
