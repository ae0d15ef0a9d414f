"""One line that tells a game from the server's others, for a list of suggestions."""

from collections.abc import Sequence

from bot.games.registry import find_mode
from bot.render.boards import heading
from bot.render.text import applicable, clip
from cogs.replay.store import Played

_LONGEST = 100


def _ago(seconds: float) -> str:
    for unit, size in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= size:
            return f"{seconds // size:.0f} {unit} ago"
    return "just now"


def label_of(game: Played, names: Sequence[str], now: float) -> str:
    parts = applicable(
        (True, heading(find_mode(game.game, game.rules))),
        (game.round is not None, f"round {game.round}, table {game.table}"),
        (game.status != "finished", "cut short"),
        (True, _ago(now - game.ended_at / 1000)),
    )
    facts = " · ".join(parts)
    return clip(f"{facts} · {', '.join(names)}", _LONGEST) if names else facts
