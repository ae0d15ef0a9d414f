"""The pages of the private panel from which a competition is managed."""

from collections.abc import Sequence

from bot.errors import RefusedError
from bot.language import later, tr
from bot.render.cards import BLUE, RED, Button, Card, Choice, Row, Select
from bot.render.text import clip, escape, listed
from bot.sessions.session import Session
from cogs.competition.rules.state import Match, View
from cogs.competition.service.entrants import rules_of

STOPPING = later("Stop the whole competition? Every table closes, and nobody wins it. Finished games stay rated.")
_FORFEITING = later("You forfeit any game that you are in.")
_WITHDRAWING = {
    False: later(
        "Withdraw? You forfeit any game that you are in, and keep your points. You can join again "
        "until the last round is paired."
    ),
    True: later("Withdraw? You forfeit any game that you are in, and you cannot come back into a knockout."),
}
_RATINGS = later("-# This ends any game in play there, and replaces any result. It changes nobody's rating.")
_IN_A_MENU, _LONGEST_CHOICE, _LONGEST_LABEL = 25, 100, 80
_STAGES = {
    "opening": later("Opening"),
    "blocked": later("Waiting for a thread"),
    "ready": later("Waiting for its players"),
    "playing": later("In play"),
}


def _back() -> Button:
    return Button("manage-menu", tr("Back"))


def _view(session: Session) -> View:
    return rules_of(session).view(None)


def _card(session: Session, text: str, rows: Sequence[Row]) -> Card:
    return Card(content=text, rows=rows, session=session.id, number=session.number)


def _menus(verb: str, noun: str, choices: Sequence[Choice]) -> list[Select]:
    """Spread choices over as many menus as they need."""
    if len(choices) <= _IN_A_MENU:
        return [Select(verb, noun, choices)]
    parts = {start: choices[start : start + _IN_A_MENU] for start in range(0, len(choices), _IN_A_MENU)}
    return [
        Select(
            f"{verb}:{start}",
            tr("{heading} {first} to {last}", heading=noun, first=start + 1, last=start + len(one)),
            one,
        )
        for start, one in parts.items()
    ]


def _state(match: Match, names: Sequence[str]) -> str:
    if not match.decided:
        return tr(_STAGES[match.progress.stage])
    return tr("Nobody won") if match.winner is None else tr("Won by {name}", name=names[match.winner])


def menu(session: Session, news: str = "") -> Card:
    rows = [
        [Button("manage-tables", tr("Award or replay a table"), disabled=not _view(session).in_play)],
        [Button("manage-entrants", tr("Remove an entrant")), Button("manage-stop", tr("Stop"), RED)],
    ]
    return _card(session, news or tr("The competition runs itself. If you step in, its log says so."), rows)


def entrants(session: Session) -> Card:
    names = session.names()
    seats = [one.seat for one in _view(session).standings if one.status != "removed"]
    if not seats:
        raise RefusedError("No entrant is left to remove.")
    choices = [Choice(str(seat), names[seat]) for seat in sorted(seats, key=lambda seat: names[seat].casefold())]
    text = tr("Whom do you want to remove? They are in alphabetical order.")
    return _card(session, text, [*_menus("manage-entrant", tr("Entrants"), choices), [_back()]])


def removal(session: Session, seat: int) -> Card:
    name = escape(session.names()[seat])
    text = tr(
        "Remove **{name}**? They forfeit any game that they are in, go last in the standings and cannot return.",
        name=name,
    )
    return _card(session, text, [[Button(f"manage-remove:{seat}", tr("Remove"), RED), _back()]])


def tables(session: Session) -> Card:
    view, names = _view(session), session.names()
    if not view.in_play:
        raise RefusedError("No round is in play, and the results of a finished round stand.")
    choices = [
        Choice(
            f"{view.round}:{number}",
            clip(
                tr("Table {number}: {list}", number=number, list=", ".join(names[seat] for seat in match.seats)),
                _LONGEST_CHOICE,
            ),
            _state(match, names),
        )
        for number, match in enumerate(view.rounds[-1].matches, 1)
    ]
    return _card(
        session,
        tr("Which table of round {round}?", round=view.round),
        [*_menus("manage-table", tr("Tables"), choices), [_back()]],
    )


def ruling(session: Session, table: int) -> Card:
    view, names = _view(session), session.names()
    match, which = view.rounds[-1].matches[table - 1], f"{view.round}:{table}"
    awards = [
        Button(f"manage-award:{which}:{seat}", clip(tr("Award to {name}", name=names[seat]), _LONGEST_LABEL), BLUE)
        for seat in match.due
        if seat != match.winner and rules_of(session).status(seat) == "in"
    ]
    lines = [
        tr("**Table {table}** · {name}", table=table, name=listed(escape(names[seat]) for seat in match.seats)),
        f"{escape(_state(match, names))}.",
    ]
    return _card(session, "\n".join(lines), [awards, [Button(f"manage-replay:{which}", tr("Replay")), _back()]])


def awarding(session: Session, table: int, seat: int, user_id: int) -> Card:
    match, name = rules_of(session).match_to_rule_on(table), escape(session.names()[seat])
    text = tr("Award table {table} to **{name}**?", table=table, name=name) + f"\n{tr(_RATINGS)}"
    if session.seat_of(user_id) in match.seats:
        text = tr(
            "Concede table {table} to **{name}**? If your game is in play, that counts as leaving it.",
            table=table,
            name=name,
        )
    action = f"manage-award-now:{_view(session).round}:{table}:{match.game}:{seat}"
    return _card(session, text, [[Button(action, tr("Award the table"), RED), _back()]])


def replaying(session: Session, table: int) -> Card:
    action = f"manage-replay-now:{_view(session).round}:{table}:{rules_of(session).match_to_rule_on(table).game}"
    text = tr("Have table {table} start its match again?", table=table) + f"\n{tr(_RATINGS)}"
    return _card(session, text, [[Button(action, tr("Replay the table"), RED), _back()]])


def stopping(session: Session, user_id: int) -> Card:
    text = f"{tr(STOPPING)} {tr(_FORFEITING)}" if session.was_seated(user_id) else tr(STOPPING)
    return _card(
        session, text, [[Button("manage-stop-now", tr("Stop the competition"), RED), Button("play-on", tr("Play on"))]]
    )


def withdrawing(session: Session) -> Card:
    buttons = [Button("withdraw-now", tr("Withdraw"), RED), Button("play-on", tr("Stay in"))]
    return _card(session, tr(_WITHDRAWING[session.options.knockout]), [buttons])
