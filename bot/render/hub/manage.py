"""The pages of the private panel from which a competition is managed."""

from collections.abc import Sequence

from bot.errors import RefusedError
from bot.games.hub.state import Match, View
from bot.render.cards import BLUE, RED, Button, Card, Choice, Row, Select
from bot.render.text import clip, escape, listed
from bot.sessions import play
from bot.sessions.session import Session

STOPPING = "Stop the whole competition? Every table closes, and nobody wins it. Finished games stay rated."
_BACK = Button("manage-menu", "Back")
_IN_A_MENU, _LONGEST_CHOICE, _LONGEST_LABEL = 25, 100, 80
_STAGES = {
    "opening": "Opening",
    "blocked": "Waiting for a thread",
    "ready": "Waiting for its players",
    "playing": "In play",
}


def _view(session: Session) -> View:
    view: View = play.game_of(session).view(None)
    return view


def _card(session: Session, text: str, rows: Sequence[Row]) -> Card:
    return Card(content=text, rows=rows, session=session.id, number=session.number)


def _menus(verb: str, noun: str, choices: Sequence[Choice]) -> list[Select]:
    """Spread choices over as many menus as they need."""
    if len(choices) <= _IN_A_MENU:
        return [Select(verb, noun, choices)]
    parts = {start: choices[start : start + _IN_A_MENU] for start in range(0, len(choices), _IN_A_MENU)}
    return [Select(f"{verb}:{start}", f"{noun} {start + 1} to {start + len(one)}", one) for start, one in parts.items()]


def _state(match: Match, names: Sequence[str]) -> str:
    if not match.decided:
        return _STAGES[match.progress.stage]
    return "Nobody won" if match.winner is None else f"Won by {names[match.winner]}"


def menu(session: Session, news: str = "") -> Card:
    rows = [
        [Button("manage-tables", "Award or replay a table", disabled=not _view(session).in_play)],
        [Button("manage-entrants", "Remove an entrant"), Button("manage-stop", "Stop", RED)],
    ]
    return _card(session, news or "The competition runs itself. If you step in, its log says so.", rows)


def entrants(session: Session) -> Card:
    names = session.names()
    seats = [one.seat for one in _view(session).standings if one.status != "removed"]
    if not seats:
        raise RefusedError("No entrant is left to remove.")
    choices = [Choice(str(seat), names[seat]) for seat in sorted(seats, key=lambda seat: names[seat].casefold())]
    text = "Whom do you want to remove? They are in alphabetical order."
    return _card(session, text, [*_menus("manage-entrant", "Entrants", choices), [_BACK]])


def removal(session: Session, seat: int) -> Card:
    name = escape(session.names()[seat])
    text = f"Remove **{name}**? They forfeit any game that they are in, go last in the standings and cannot return."
    return _card(session, text, [[Button(f"manage-remove:{seat}", "Remove", RED), _BACK]])


def tables(session: Session) -> Card:
    view, names = _view(session), session.names()
    if not view.in_play:
        raise RefusedError("No round is in play, and the results of a finished round stand.")
    choices = [
        Choice(
            f"{view.round}:{number}",
            clip(f"Table {number}: {', '.join(names[seat] for seat in match.seats)}", _LONGEST_CHOICE),
            _state(match, names),
        )
        for number, match in enumerate(view.rounds[-1].matches, 1)
    ]
    return _card(session, f"Which table of round {view.round}?", [*_menus("manage-table", "Tables", choices), [_BACK]])


def ruling(session: Session, table: int) -> Card:
    view, names = _view(session), session.names()
    match, which = view.rounds[-1].matches[table - 1], f"{view.round}:{table}"
    still_in = {one.seat for one in view.standings if one.status == "in"}
    awards = [
        Button(f"manage-award:{which}:{seat}", clip(f"Award to {names[seat]}", _LONGEST_LABEL), BLUE)
        for seat in match.due
        if seat in still_in
    ]
    lines = [
        f"**Table {table}** · {listed(escape(names[seat]) for seat in match.seats)}",
        f"{escape(_state(match, names))}.",
        "-# Either ruling ends a game in play, and replaces any result. Ratings that were earned stay.",
    ]
    return _card(session, "\n".join(lines), [awards, [Button(f"manage-replay:{which}", "Replay", RED), _BACK]])


def stopping(session: Session) -> Card:
    return _card(session, STOPPING, [[Button("concede", "Stop the competition", RED), _BACK]])
