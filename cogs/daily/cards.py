"""The Gauntlet's post of the day, the day's scores, and a run's line to share."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.games.battle.gauntlet import View
from bot.games.battle.twists import PLAIN, Twist
from bot.games.ranking import shared_places
from bot.render.battle.figures import COLOUR
from bot.render.battle.map import MAP
from bot.render.battle.run import trail_of
from bot.render.cards import GREEN, Button, Card, Field
from bot.render.text import countdown, counted, escape, lines_within, listed, ordinal, scored_place
from cogs.daily.store import Try

RUN = Button("daily-run", "Start my run", GREEN, "⚔️")
TOGETHER = Button("daily-together", "With friends", emoji="👥")
PRACTISE = Button("daily-practice", "Practise", emoji="⚔️")
SCORES = Button("gauntlet-scores", "Today's scores", emoji="🏅")
SHARE = Button("gauntlet-share", "Share", emoji="📋")
FORFEITED = "You did not see today's run out, so it has no score."
BARRED = "You are barred from this server's games, so you cannot run and no score of yours is listed."
ERASED = "You erased your data today, so any run before the next Gauntlet is practice."
NOT_RUN = "You have not run today, so your next run counts."
LISTED = 8
NAMED = 3


class Day(NamedTuple):
    """A day's finished runs and those of the day before, each best first."""

    date: str
    twist: Twist
    runs: Sequence[Try]
    yesterdays: Sequence[Try]


def _best_of(runs: Sequence[Try], *, names: bool) -> str:
    best = [escape(one.name) for one in runs if one.score == runs[0].score]
    if len(best) > NAMED + 1:
        best[NAMED:] = [f"{len(best) - NAMED:,} others"]
    return f"👑 {listed(best) if names else counted(len(best), 'member')} · **{runs[0].score}**"


def day_card(day: Day, ends_at: int | None, *, names: bool = True) -> Card:
    """Show a day. With no `ends_at` the post is no longer the server's present one, and has no buttons."""
    twist, when = day.twist, date.fromisoformat(day.date)
    lines = [] if twist is PLAIN else [f"### {twist.emoji} {escape(twist.name)}", escape(twist.text)]
    if ends_at:
        lines.append(f"-# Five fights. Your first run counts. The day ends {countdown(ends_at)}.")
    fields = [Field("Yesterday's best", _best_of(day.yesterdays, names=names))] if day.yesterdays else []
    if day.runs:
        more = [f"…and {len(day.runs) - LISTED:,} more"] if len(day.runs) > LISTED else []
        scores = [*_score_lines(day.runs[:LISTED]), *more] if names else [f"The best is **{day.runs[0].score}**."]
        fields.append(Field(f"Scores · {counted(len(day.runs), 'player')}", "\n".join(scores)))
    else:
        nobody = "Nobody has finished yet. Set the score to beat!" if ends_at else "Nobody set a score."
        fields.append(Field("Scores", nobody))
    title = f"⚔️ Daily Gauntlet · {when:%a} {when.day} {when:%b}"
    rows = [[RUN, TOGETHER], [MAP, SCORES]] if ends_at else []
    return Card(title, "\n".join(lines), colour=COLOUR, fields=fields, rows=rows)


def already_run_card(own: Try, next_day: int) -> Card:
    news = FORFEITED if own.score is None else f"You have had today's run, and scored **{own.score}**."
    text = f"{news} Another would be practice.\nThe next Gauntlet opens {countdown(next_day)}."
    return Card(content=text, rows=[[PRACTISE] if own.score is None else [SHARE, PRACTISE]], session=own.session_id)


def _places(tries: Sequence[Try]) -> list[int]:
    return shared_places([one.score or 0 for one in tries])


def _score_lines(tries: Sequence[Try]) -> list[str]:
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
    table = lines_within(_score_lines(tries), 2000) or "Nobody has a score today."
    you = Field("You", f"{yours}\nThe next Gauntlet opens {countdown(next_day)}.")
    return Card(f"🏅 Gauntlet scores · {day}", table, colour=COLOUR, fields=[you])


def share_card(day: str, view: View, streak: int | None) -> Card:
    """Return a run's line. With no streak, the run was practice.

    It is the whole of a plain message, since a phone copies a message whole and cannot copy from an embed.
    """
    trail = trail_of(view.won(), len(view.content.stages))
    tail = " · practice" if streak is None else f" · 🔥 {streak:,} days" if streak > 1 else ""
    return Card(content=f"Gauntlet {day} {trail} {counted(view.score(), 'pt')}{tail}")
