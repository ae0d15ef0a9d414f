"""The Gauntlet's post of the day."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.games.battle.twists import PLAIN, Twist
from bot.render.battle.figures import COLOUR
from bot.render.battle.map import MAP
from bot.render.battle.scores import FORFEITED, SCORES, SHARE, score_lines
from bot.render.cards import GREEN, Button, Card, Field
from bot.render.text import countdown, counted, escape, listed
from cogs.daily.store import Try

RUN = Button("daily-run", "Start my run", GREEN, "⚔️")
TOGETHER = Button("daily-together", "With friends", emoji="👥")
PRACTISE = Button("daily-practice", "Practise", emoji="⚔️")
LISTED, NAMED = 8, 3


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


def _table(runs: Sequence[Try], *, names: bool) -> str:
    if not names:
        return f"The best is **{runs[0].score}**."
    more = [f"…and {len(runs) - LISTED:,} more"] if len(runs) > LISTED else []
    return "\n".join([*score_lines(runs[:LISTED]), *more])


def day_card(day: Day, ends_at: int | None, *, names: bool = True) -> Card:
    """Show a day. With no `ends_at` the post is no longer the server's present one, and has no buttons."""
    twist, when = day.twist, date.fromisoformat(day.date)
    lines = [] if twist is PLAIN else [f"### {twist.emoji} {escape(twist.name)}", escape(twist.text)]
    if ends_at:
        lines.append(f"-# Five fights. Your first run counts. The day ends {countdown(ends_at)}.")
    fields = [Field("Yesterday's best", _best_of(day.yesterdays, names=names))] if day.yesterdays else []
    if day.runs:
        fields.append(Field(f"Scores · {counted(len(day.runs), 'player')}", _table(day.runs, names=names)))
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
