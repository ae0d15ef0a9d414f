"""Each quest takes a bot about one to five games."""

from bot.client import PLUGINS
from bot.content.shipped import content_of, stock_options
from bot.games.autoplay import deal, play_on
from bot.games.dice import Dice
from cogs.progress.played import Played
from cogs.progress.quests.measuring import progress_made
from cogs.progress.quests.pool import pool

GAMES, FEWEST_GAMES, MOST_GAMES_A_QUEST = 200, 100, 5
MODES = {f"{one.rules.game}/{one.rules.rules}": one.rules for plugin in PLUGINS for one in plugin.rulesets}
ENTRANTS = 2


def parts(mode, seed):
    """Let bots play a game, and return each seat's part in it."""
    content, options = content_of(mode), stock_options(mode)
    game = deal(mode, seed, content, options)
    if not game.picks:
        seating, picks = mode.seating(content, options), []
        for nth in range(ENTRANTS):
            picks.append(seating.newcomer(picks, Dice(seed, f"entrant {nth}")))
        game = mode(seed, content, options, picks)
    dice = Dice(seed, "policy")
    while play_on(game, {}, dice):
        pass
    log, winners = game.drain(), game.verdict().winners
    return [Played(None, game, seat, log, seat in winners, company=True) for seat in range(len(game.picks))]


def games_needed(quest, played):
    """Return the mean number of games to the goal, for a player who starts afresh on reaching it."""
    completed = progress = 0
    for one in played:
        progress += progress_made(quest, one)
        if progress >= quest.goal:
            completed += 1
            progress = 0
    return len(played) / completed if completed else float("inf")


async def run(report, scale):
    count = max(round(GAMES * scale), FEWEST_GAMES)
    report.note(f"Bots play {count} games of each ruleset. A battle's quest is played as the hero who suits it best.")
    for key in dict.fromkeys(quest.game for quest in pool()):
        games = [parts(MODES[key], f"quests {nth}") for nth in range(count)]
        seats = list(zip(*games, strict=True))
        if not MODES[key].cooperative:
            seats = [[part for seat in seats for part in seat]]
        for quest in pool():
            if quest.game == key:
                needed = min(games_needed(quest, seat) for seat in seats)
                report.figure(f"{quest.name}: games to reach {quest.goal}", needed, most=MOST_GAMES_A_QUEST)
