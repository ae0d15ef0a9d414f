"""The private card with a member's next game and the whole standings."""

from collections.abc import Sequence

from bot.render.cards import Card
from bot.render.text import applicable, counted, escape, length, lines_within, listed, ordinal, short_names
from bot.sessions import play
from bot.sessions.session import Session
from cogs.competition.cards.board import link
from cogs.competition.cards.results import result
from cogs.competition.cards.words import COLOUR, round_name, score, title_of
from cogs.competition.rules.setup import Options
from cogs.competition.rules.state import Standing, View

_NAME, _ROOM = 130, 4000
_OUT = {
    "eliminated": "You have been knocked out.",
    "withdrawn": "You have withdrawn.",
    "removed": "You were removed from this competition.",
    "dropped": "You were dropped for missing your games.",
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
    footer = "" if options.knockout else "Points, then in brackets the opponents' points. Rules has the tie-breaks."
    return Card(title, f"{head}\n{lines_within(lines, _ROOM - length(head))}", colour=COLOUR, footer=footer)


def way_on(hub: Session, round_number: int, table: int, user_id: int) -> str:
    """Tell a member who clicked at a table that is over, or not theirs, how it ended and where to go now."""
    view: View = play.game_of(hub).view(None)
    names, seat = short_names(hub.names(), _NAME), hub.seat_of(user_id)
    match = view.rounds[round_number - 1].matches[table - 1]
    lines = [f"Round {round_number}, table {table}: {result(hub.options, match, names)}"] if match.decided else []
    if hub.live and seat is not None:
        lines += _personal(hub, view, seat, names)[:1]
    return "\n".join([*lines, f"The standings are in <#{hub.channel_id}>."])


def _before_the_start(session: Session, *, entered: bool) -> str:
    if not session.live:
        return "This competition was closed before it started."
    call = "You are in." if entered else f"Press **Join** in <#{session.channel_id}> to play."
    return f"It has not started, and has {counted(len(session.picks), 'entrant')} so far. {call}"


def _moment(session: Session, view: View) -> str:
    if not session.live:
        return "Final standings" if view.ending else "Standings when it was stopped"
    if view.in_play:
        return f"Standings · {round_name(session.options, view.round, view.planned)}"
    return f"Standings after round {view.round}" if view.round else "Seeds"


def _personal(session: Session, view: View, seat: int | None, names: Sequence[str]) -> list[str]:
    if seat is None:
        if session.live and view.joinable:
            return [f"You can still press **Join** in <#{session.channel_id}>, and play from the next round."]
        return ["You are not an entrant."]
    standing = next(one for one in view.standings if one.seat == seat)
    rank = f"**{ordinal(standing.place)}** of {len(view.standings)}"
    if not session.options.knockout:
        rank += f", with {score(session.options, standing)}"
    if not session.live:
        return [f"You finished {rank}." if view.ending else f"It was stopped, so nobody won. You were {rank}."]
    news = _OUT.get(standing.status) or _next_game(view, seat, names)
    return [news, f"You are {rank}."] if any(one.points for one in view.standings) else [news]


def _next_game(view: View, seat: int, names: Sequence[str]) -> str:
    matches = view.rounds[-1].matches if view.in_play else ()
    for number, match in enumerate(matches, 1):
        if seat in match.due and not match.decided:
            rivals = listed(names[other] for other in match.due if other != seat)
            call = " Press **Ready** there." if seat in match.progress.waiting else ""
            return f"▶️ Your game is at {link(number, match)}, against {rivals}.{call}"
    if view.round >= view.planned:
        return "You have no games left."
    if not view.in_play:
        return "The next round is about to be paired."
    bye = "You have a bye. " if seat in view.rounds[-1].byes else ""
    still_open = sum(not match.decided for match in matches)
    return f"{bye}The next round is waiting for {counted(still_open, 'table')} to finish."


def _line(options: Options, one: Standing, name: str, *, own: bool) -> str:
    figures = score(options, one) if options.knockout else f"**{one.points}** ({round(one.opponents, 1):g})"
    facts = applicable(
        (True, figures),
        (one.byes and not options.knockout, counted(one.byes, "bye")),
        (one.missed and not options.knockout, f"missed {one.missed}"),
        (one.status != "in", "out" if one.status == "eliminated" else one.status),
    )
    return f"`{one.place}` {f'**{name}** 👈' if own else name} · {' · '.join(facts)}"
