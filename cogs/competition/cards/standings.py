"""The private card with a member's next game and the whole standings."""

from collections.abc import Sequence

from bot.language import later, tr, trc, trn
from bot.render.cards import Card
from bot.render.text import applicable, escape, length, lines_within, listed, ordinal, short_names
from bot.sessions import play
from bot.sessions.session import Session
from cogs.competition.cards.board import link
from cogs.competition.cards.results import result
from cogs.competition.cards.words import COLOUR, round_name, score, title_of
from cogs.competition.rules.setup import Options
from cogs.competition.rules.state import Standing, View

_NAME, _ROOM = 130, 4000
_OUT = {
    "eliminated": later("You have been knocked out."),
    "withdrawn": later("You have withdrawn."),
    "removed": later("You were removed from this competition."),
    "dropped": later("You were dropped for missing your games."),
}


def standings_card(session: Session, user_id: int) -> Card:
    options, own = session.options, session.seat_of(user_id)
    title = f"🏟️ {escape(title_of(options))}"
    if session.game is None:
        return Card(title, _before_the_start(session, entered=own is not None), colour=COLOUR)
    view: View = session.game.view(None)
    names = short_names(session.names(), _NAME)
    head = "\n".join([*_personal(session, view, own, names), "", f"**{_moment(session, view)}**"])
    lines = [_line(options, one, names[one.seat], own=one.seat == own) for one in view.standings]
    footer = "" if options.knockout else tr("Points, then in brackets the opponents' points. Rules has the tie-breaks.")
    return Card(title, f"{head}\n{lines_within(lines, _ROOM - length(head))}", colour=COLOUR, footer=footer)


def way_on(hub: Session, round_number: int, table: int, user_id: int) -> str:
    """Tell a member who clicked at a table that is over, or not theirs, how it ended and where to go now."""
    view: View = play.game_of(hub).view(None)
    names, seat = short_names(hub.names(), _NAME), hub.seat_of(user_id)
    match = view.rounds[round_number - 1].matches[table - 1]
    lines = (
        [
            tr(
                "Round {round_number}, table {table}: {result}",
                round_number=round_number,
                table=table,
                result=result(hub.options, match, names),
            )
        ]
        if match.decided
        else []
    )
    if hub.live and seat is not None:
        lines += _personal(hub, view, seat, names)[:1]
    return "\n".join([*lines, tr("The standings are in <#{channel_id}>.", channel_id=hub.channel_id)])


def _before_the_start(session: Session, *, entered: bool) -> str:
    if not session.live:
        return tr("This competition was closed before it started.")
    call = (
        tr("You are in.")
        if entered
        else tr("Press **Join** in <#{channel_id}> to play.", channel_id=session.channel_id)
    )
    return (
        trn(
            "It has not started, and has {count} entrant so far.",
            "It has not started, and has {count} entrants so far.",
            len(session.picks),
        )
        + f" {call}"
    )


def _moment(session: Session, view: View) -> str:
    if not session.live:
        return tr("Final standings") if view.ending else tr("Standings when it was stopped")
    if view.in_play:
        return tr("Standings · {round}", round=round_name(session.options, view.round, view.planned))
    return tr("Standings after round {round}", round=view.round) if view.round else tr("Seeds")


def _personal(session: Session, view: View, seat: int | None, names: Sequence[str]) -> list[str]:
    if seat is None:
        if session.live and view.joinable:
            return [
                tr(
                    "You can still press **Join** in <#{channel_id}>, and play from the next round.",
                    channel_id=session.channel_id,
                )
            ]
        return [tr("You are not an entrant.")]
    standing = next(one for one in view.standings if one.seat == seat)
    rank = tr("**{place}** of {total}", place=ordinal(standing.place), total=len(view.standings))
    if not session.options.knockout:
        rank = tr(
            "**{place}** of {total}, with {score}",
            place=ordinal(standing.place),
            total=len(view.standings),
            score=score(session.options, standing),
        )
    if not session.live:
        return [
            tr("You finished {rank}.", rank=rank)
            if view.ending
            else tr("It was stopped, so nobody won. You were {rank}.", rank=rank)
        ]
    news = tr(_OUT[standing.status]) if standing.status in _OUT else _next_game(view, seat, names)
    return [news, tr("You are {rank}.", rank=rank)] if any(one.points for one in view.standings) else [news]


def _next_game(view: View, seat: int, names: Sequence[str]) -> str:
    matches = view.rounds[-1].matches if view.in_play else ()
    for number, match in enumerate(matches, 1):
        if seat in match.due and not match.decided:
            rivals = listed(names[other] for other in match.due if other != seat)
            call = " " + tr("Press **Ready** there.") if seat in match.progress.waiting else ""
            return tr("▶️ Your game is at {table}, against {rivals}.", table=link(number, match), rivals=rivals) + call
    if view.round >= view.planned:
        return tr("You have no games left.")
    if not view.in_play:
        return tr("The next round is about to be paired.")
    bye = tr("You have a bye.") + " " if seat in view.rounds[-1].byes else ""
    still_open = sum(not match.decided for match in matches)
    return bye + trn(
        "The next round is waiting for {count} table to finish.",
        "The next round is waiting for {count} tables to finish.",
        still_open,
    )


def _line(options: Options, one: Standing, name: str, *, own: bool) -> str:
    statuses = {
        "eliminated": trc("entrant", "out"),
        "withdrawn": trc("entrant", "withdrawn"),
        "removed": trc("entrant", "removed"),
        "dropped": trc("entrant", "dropped"),
    }
    figures = score(options, one) if options.knockout else f"**{one.points}** ({round(one.opponents, 1):g})"
    facts = applicable(
        (True, figures),
        (one.byes and not options.knockout, trn("{count} bye", "{count} byes", one.byes)),
        (one.missed and not options.knockout, tr("missed {missed}", missed=one.missed)),
        (one.status != "in", statuses.get(one.status, "")),
    )
    return f"`{one.place}` {f'**{name}** 👈' if own else name} · {' · '.join(facts)}"
