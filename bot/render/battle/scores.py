"""The Gauntlet's scores: a day's table, a run's line to share, and a member's record."""

from collections.abc import Sequence

from bot.games.battle.gauntlet import View
from bot.games.ranking import shared_places
from bot.render.battle.figures import COLOUR
from bot.render.cards import Button, Card, Field
from bot.render.text import countdown, counted, escape, lines_within, ordinal, scored_place
from cogs.daily.store import Try
from cogs.daily.streaks import Streak

SCORES = Button("gauntlet-scores", "Today's scores", emoji="🏅")
SHARE = Button("gauntlet-share", "Share", emoji="📋")
FORFEITED = "You did not see today's run out, so it has no score."
BARRED = "You are barred from this server's games, so you cannot run and no score of yours is listed."
ERASED = "You erased your data today, so any run before the next Gauntlet is practice."
NOT_RUN = "You have not run today, so your next run counts."


def _places(tries: Sequence[Try]) -> list[int]:
    return shared_places([one.score or 0 for one in tries])


def score_lines(tries: Sequence[Try]) -> list[str]:
    """Rank tries that come best first."""
    return [
        f"⏳ {escape(one.name)} · under way"
        if one.score is None
        else f"{scored_place(place, one.score)} {escape(one.name)} · **{one.score}**"
        for one, place in zip(tries, _places(tries), strict=True)
    ]


def standing(tries: Sequence[Try], own: Try, session_id: int) -> str:
    """Say how one of the day's tries stands, to its member, who asked from a session's message."""
    if own.score is None:
        if own.session_id == session_id:
            return "This run counts for you, and is still under way."
        return "Only your first run of the day counts, and it is still under way. Any other is practice."
    place = f"You are **{ordinal(_places(tries)[tries.index(own)])}** of {len(tries):,}."
    if own.session_id == session_id:
        return f"{place} This run counts for you: it scored **{own.score}**."
    return f"{place} Only your first run of the day counts, and it scored **{own.score}**. Any other is practice."


def scores_card(day: str, tries: Sequence[Try], yours: str, next_day: float) -> Card:
    """Rank a day's tries, which come best first. `yours` says how the member who asked stands."""
    table = lines_within(score_lines(tries), 2000) or "Nobody has a score today."
    you = Field("You", f"{yours}\nThe next Gauntlet opens {countdown(next_day)}.")
    return Card(f"🏅 Gauntlet scores · {day}", table, colour=COLOUR, fields=[you])


def trail_of(won: int, fights: int) -> str:
    """Give a square for each fight of an ended run: won, lost, or never reached."""
    return "".join("🟩" if nth < won else "🟥" if nth == won else "⬛" for nth in range(fights))


def score_so_far(view: View) -> str:
    return f"{trail_of(view.won(), len(view.content.stages))} **Score: {view.score()}**"


def share_card(day: str, view: View, streak: int | None) -> Card:
    """Give a run's line. With no streak, the run was practice.

    It is the whole of a plain message, since a phone copies a message whole and cannot copy from an embed.
    """
    trail = trail_of(view.won(), len(view.content.stages))
    tail = " · practice" if streak is None else f" · 🔥 {streak:,} days" if streak > 1 else ""
    return Card(content=f"Gauntlet {day} {trail} {counted(view.score(), 'pt')}{tail}")


def streak_fact(streak: Streak) -> tuple[str, str]:
    now = f"🔥 {counted(streak.days, 'day')}" if streak.days else "none now"
    return "Daily streak", f"{now}, best {streak.longest:,}"
