"""The Gauntlet's scores: a day's table, a run's line to share, and a member's record."""

from collections.abc import Sequence

from bot.games.battle.gauntlet import View
from bot.league.streaks import Streak
from bot.render.battle.figures import COLOUR
from bot.render.cards import Button, Card, Field
from bot.render.text import countdown, counted, escape, lines_within, ordinal, scored_place
from bot.store.battle.gauntlet import Try

SCORES = Button("gauntlet-scores", "Today's scores", emoji="🏅")
SHARE = Button("gauntlet-share", "Share", emoji="📋")


def score_lines(tries: Sequence[Try]) -> list[str]:
    """Rank tries that come best first. Equals share a place."""
    places: dict[int | None, int] = {}
    for place, one in enumerate(tries, 1):
        places.setdefault(one.score, place)
    return [
        f"⏳ {escape(one.name)} · under way"
        if one.score is None
        else f"{scored_place(places[one.score], one.score)} {escape(one.name)} · **{one.score}**"
        for one in tries
    ]


def _standing(own: Try | None, session_id: int) -> str:
    if own is None:
        return "You have not run today, so your next run counts."
    first = "is still under way" if own.score is None else f"scored **{own.score}**"
    if own.session_id == session_id:
        return f"This run counts for you: it {first}."
    return f"Only your first run of the day counts, and it {first}. Any other is practice."


def scores_card(day: str, tries: Sequence[Try], user_id: int, session_id: int, next_day: float) -> Card:
    """Rank a day's tries, which come best first, for a member who asked from a session's message."""
    own = next((one for one in tries if one.user_id == user_id), None)
    yours = f"{_standing(own, session_id)}\nThe next Gauntlet opens {countdown(next_day)}."
    if own and own.score is not None:
        place = [one.score for one in tries].index(own.score) + 1
        yours = f"You are **{ordinal(place)}** of {len(tries):,}. {yours}"
    table = lines_within(score_lines(tries), 2000) or "Nobody has run today."
    return Card(f"🏅 Gauntlet scores · {day}", table, colour=COLOUR, fields=[Field("You", yours)])


def trail_of(won: int, fights: int) -> str:
    """Give a square for each fight of an ended run: won, lost, or never reached."""
    return "".join("🟩" if nth < won else "🟥" if nth == won else "⬛" for nth in range(fights))


def share_card(day: str, view: View, streak: int | None) -> Card:
    """Give a run's line, which names no enemy or reward. With no streak, the run was practice.

    It is the whole of a plain message, since a phone copies a message whole and cannot copy from an embed.
    """
    trail = trail_of(view.won(), len(view.content.stages))
    tail = " · practice" if streak is None else f" · 🔥 {streak:,} days" if streak > 1 else ""
    return Card(content=f"Gauntlet {day} {trail} {counted(view.score(), 'pt')}{tail}")


def streak_fact(streak: Streak) -> tuple[str, str]:
    now = f"🔥 {counted(streak.days, 'day')}" if streak.days else "none now"
    return "Daily streak", f"{now}, best {streak.longest:,}"
