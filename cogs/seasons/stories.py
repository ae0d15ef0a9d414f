"""The Jester's review of a season: what happened, and what he has to say about it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.content.shipped import spoken_lines
from bot.games.dice import Dice
from bot.language import number, tr, trn
from bot.render.text import escape
from cogs.league.cards.leaderboard import all_boards
from cogs.league.scoring.upsets import RATING
from cogs.league.store.names import UNKNOWN
from cogs.league.store.results import Upset
from cogs.seasons.review import Climb, Review
from cogs.seasons.store import Progress, Rivalry

TOPIC = "season"


class Story(NamedTuple):
    """A fact, with the situation of data/jester/season.toml that fits it and the names for that situation's lines."""

    heading: str
    fact: str
    situation: str
    words: Mapping[str, str]


def remark(guild_id: int, season: str, situation: str, words: Mapping[str, str]) -> str:
    """Return the Jester's line. A server hears a situation's lines in its own order, the next one each month."""
    lines = Dice(str(guild_id), situation).shuffled(spoken_lines(TOPIC)[situation])
    if not lines:
        return ""
    year, month = map(int, season.split("-"))
    return f"🃏 *{lines[(12 * year + month) % len(lines)].format_map(words)}*"


def stories(review: Review) -> Iterator[Story]:
    def name(user_id: int) -> str:
        return escape(review.names.get(user_id, tr(UNKNOWN)))

    if (upset := review.upset) and upset.board in all_boards():
        yield _upset(upset, name(upset.user_id), name(upset.rival_id))
    if rivalry := review.rivalry:
        yield _rivalry(rivalry, name(rivalry.user_id), name(rivalry.rival_id))
    if improved := review.improved:
        yield _improved(improved, name(improved.user_id))


def _upset(upset: Upset, name: str, rival: str) -> Story:
    game = all_boards()[upset.board].name
    if upset.measure == RATING:
        fact = tr(
            "**{name}**, rated {own}, beat **{rival}**, rated {theirs}, at {game}.",
            name=name,
            own=upset.own,
            rival=rival,
            theirs=upset.theirs,
            game=game,
        )
    else:
        fact = tr(
            "**{name}** beat **{rival}** at {game}, after trailing {own}–{theirs} in their games.",
            name=name,
            rival=rival,
            game=game,
            own=number(upset.own),
            theirs=number(upset.theirs),
        )
    return Story(tr("😱 The upset"), fact, "upset", {"name": name, "rival": rival})


def _rivalry(rivalry: Rivalry, name: str, rival: str) -> Story:
    met, score = rivalry.ahead + rivalry.behind, f"{rivalry.ahead:,}–{rivalry.behind:,}"
    if rivalry.ahead == rivalry.behind:
        situation, fact = (
            "rivalry_level",
            trn(
                "**{name}** and **{rival}** met {count} time, and ended level at {score}.",
                "**{name}** and **{rival}** met {count} times, and ended level at {score}.",
                met,
                name=name,
                rival=rival,
                score=score,
            ),
        )
    else:
        situation = "rivalry_won" if rivalry.behind else "rivalry_rout"
        fact = trn(
            "**{name}** met **{rival}** {count} time, and came out ahead {score}.",
            "**{name}** met **{rival}** {count} times, and came out ahead {score}.",
            met,
            name=name,
            rival=rival,
            score=score,
        )
    return Story(tr("⚔️ The rivalry"), fact, situation, {"name": name, "rival": rival})


def _improved(improved: Progress | Climb, name: str) -> Story:
    if isinstance(improved, Climb):
        fact = tr(
            "**{name}** gained {gain} in rating at {game}.",
            name=name,
            gain=number(improved.gain),
            game=all_boards()[improved.board].name,
        )
    else:
        fact = tr(
            "**{name}** scored {points}, up from {before} the month before.",
            name=name,
            points=trn("{count} pt", "{count} pts", improved.after),
            before=number(improved.before),
        )
    return Story(tr("📈 Most improved"), fact, "improved", {"name": name})
