"""The twist of the day, and the draw of the day, screened by bots."""

from datetime import date
from hashlib import blake2b

from bot.games.autoplay import deal, play_on
from bot.games.battle.gauntlet import Gauntlet, Options
from bot.games.battle.route import Content
from bot.games.battle.twists import PLAIN, Twist
from bot.games.dice import Dice


def twist_of_day(content: Content, day: str) -> Twist:
    """Return the twist of a day, written YYYY-MM-DD. Every server has the same, and they come in a fixed order."""
    return content.twists[date.fromisoformat(day).toordinal() % len(content.twists)] if content.twists else PLAIN


def bots_clear(content: Content, draw: str, seed: str) -> bool:
    game, dice = deal(Gauntlet, seed, content, Options(content.party, draw=draw)), Dice(seed, "policy")
    while play_on(game, {}, dice):
        game.events.clear()
    return bool(game.outcome().winners)


def _unfairness(content: Content, draw: str) -> float:
    """Return the proportion by which a draw's trial runs miss the fair range, or 0 within it.

    Where a twist leaves nothing to the dice, bots clear every run or none. By a count, none would be the nearer.
    """
    screen = content.screen
    clears = sum(bots_clear(content, draw, f"{draw} trial {nth}") for nth in range(screen.runs))
    return max((screen.fewest + 1) / (clears + 1), (clears + 1) / (screen.most + 1), 1) - 1


def screened_draw(content: Content, day: str) -> str:
    """Return the day's first fair draw, or failing that the nearest to fair. It blocks while the bots play."""
    misses, twist = {}, twist_of_day(content, day)
    for attempt in range(content.screen.draws):
        route = blake2b(f"{day} {attempt}".encode(), digest_size=6).hexdigest()
        draw = route if twist is PLAIN else f"{route}/{twist.name}"
        misses[draw] = _unfairness(content, draw)
        if not misses[draw]:
            break
    return min(misses, key=misses.__getitem__)
