"""The Gauntlet's post of the day, the day's scores, and a run's line to share."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from bot.games.battle.gauntlet import View
from bot.games.battle.twists import PLAIN, Twist
from bot.games.ranking import shared_places
from bot.language import babel_locale, later, number, tr, translated, trn
from bot.render.battle.figures import COLOUR
from bot.render.battle.map import map_button
from bot.render.battle.run import trail_of
from bot.render.cards import GREEN, Button, Card, Field
from bot.render.text import countdown, escape, lines_within, listed, ordinal, scored_place
from cogs.daily.store import Try

RUN = Button("daily-run", later("Start my run"), GREEN, "⚔️")
TOGETHER = Button("daily-together", later("With friends"), emoji="👥")
PRACTISE = Button("daily-practice", later("Practise"), emoji="⚔️")
SCORES = Button("gauntlet-scores", later("Today's scores"), emoji="🏅")
SHARE = Button("gauntlet-share", later("Share"), emoji="📋")
FORFEITED = later("You did not see today's run out, so it has no score.")
BARRED = later("You are barred from this server's games, so you cannot run and no score of yours is listed.")
ERASED = later("You erased your data today, so any run before the next Gauntlet is practice.")
NOT_RUN = later("You have not run today, so your next run counts.")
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
        best[NAMED:] = [trn("{count} other", "{count} others", len(best) - NAMED)]
    who = listed(best) if names else trn("{count} member", "{count} members", len(best))
    return f"👑 {who} · **{runs[0].score}**"


def worded(*buttons: Button) -> list[Button]:
    """Return constant buttons with their labels translated."""
    return [replace(one, label=tr(one.label)) for one in buttons]


def day_card(day: Day, ends_at: int | None, *, names: bool = True) -> Card:
    """Show a day. With no `ends_at` the post is no longer the server's present one, and has no buttons."""
    twist, when = day.twist, date.fromisoformat(day.date)
    lines = (
        []
        if twist is PLAIN
        else [f"### {twist.emoji} {escape(translated(twist.name))}", escape(translated(twist.text))]
    )
    if ends_at:
        lines.append(tr("-# Five fights. Your first run counts. The day ends {when}.", when=countdown(ends_at)))
    fields = [Field(tr("Yesterday's best"), _best_of(day.yesterdays, names=names))] if day.yesterdays else []
    if day.runs:
        more = [tr("…and {total} more", total=number(len(day.runs) - LISTED))] if len(day.runs) > LISTED else []
        scores = (
            [*_score_lines(day.runs[:LISTED]), *more]
            if names
            else [tr("The best is **{score}**.", score=day.runs[0].score)]
        )
        fields.append(
            Field(trn("Scores · {count} player", "Scores · {count} players", len(day.runs)), "\n".join(scores))
        )
    else:
        nobody = tr("Nobody has finished yet. Set the score to beat!") if ends_at else tr("Nobody set a score.")
        fields.append(Field(tr("Scores"), nobody))
    from babel.dates import format_date

    # Translators: a date pattern, in which EEE is the weekday, d the day and MMM the month.
    written = format_date(when, tr("EEE d MMM"), babel_locale())
    title = tr("⚔️ Daily Gauntlet · {date}", date=written)
    rows = [worded(RUN, TOGETHER), [map_button(), *worded(SCORES)]] if ends_at else []
    return Card(title, "\n".join(lines), colour=COLOUR, fields=fields, rows=rows)


def already_run_card(own: Try, next_day: int) -> Card:
    news = (
        tr(FORFEITED) if own.score is None else tr("You have had today's run, and scored **{score}**.", score=own.score)
    )
    text = tr("{news} Another would be practice.\nThe next Gauntlet opens {when}.", news=news, when=countdown(next_day))
    return Card(
        content=text, rows=[worded(PRACTISE) if own.score is None else worded(SHARE, PRACTISE)], session=own.session_id
    )


def _places(tries: Sequence[Try]) -> list[int]:
    return shared_places([one.score or 0 for one in tries])


def _score_lines(tries: Sequence[Try]) -> list[str]:
    """Rank tries that come best first."""
    return [
        tr("⏳ {name} · under way", name=escape(one.name))
        if one.score is None
        else f"{scored_place(place, one.score)} {escape(one.name)} · **{one.score}**"
        for one, place in zip(tries, _places(tries), strict=True)
    ]


def standing(tries: Sequence[Try], own: Try, session_id: int) -> str:
    """Say how one of the day's tries stands, to its member, who asked from a session's message."""
    if own.score is None:
        if own.session_id == session_id:
            return tr("This run counts for you, and is still under way.")
        return tr("Only your first run of the day counts, and it is still under way. Any other is practice.")
    place = tr(
        "You are **{ordinal}** of {total}.", ordinal=ordinal(_places(tries)[tries.index(own)]), total=number(len(tries))
    )
    if own.session_id == session_id:
        return tr("{place} This run counts for you: it scored **{score}**.", place=place, score=own.score)
    return tr(
        "{place} Only your first run of the day counts, and it scored **{score}**. Any other is practice.",
        place=place,
        score=own.score,
    )


def scores_card(day: str, tries: Sequence[Try], yours: str, next_day: float) -> Card:
    """Rank a day's tries, which come best first. `yours` says how the member who asked stands."""
    table = lines_within(_score_lines(tries), 2000) or tr("Nobody has a score today.")
    you = Field(tr("You"), tr("{yours}\nThe next Gauntlet opens {when}.", yours=yours, when=countdown(next_day)))
    return Card(tr("🏅 Gauntlet scores · {day}", day=day), table, colour=COLOUR, fields=[you])


def share_card(day: str, view: View, streak: int | None) -> Card:
    """Return a run's line. With no streak, the run was practice.

    It is the whole of a plain message, since a phone copies a message whole and cannot copy from an embed.
    """
    trail = trail_of(view.won(), len(view.content.stages))
    tail = (
        tr(" · practice")
        if streak is None
        else trn(" · 🔥 {count} day", " · 🔥 {count} days", streak)
        if streak > 1
        else ""
    )
    return Card(
        content=trn(
            "Gauntlet {day} {trail} {count} pt{tail}",
            "Gauntlet {day} {trail} {count} pts{tail}",
            view.score(),
            day=day,
            trail=trail,
            tail=tail,
        )
    )
