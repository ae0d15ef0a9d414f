"""Changing a lobby's options, or its rules."""

from collections.abc import Sequence
from typing import Any

from bot.content.shipped import content_of
from bot.errors import RefusedError
from bot.games.game import Mode
from bot.language import later
from bot.sessions.lobby import begin, bot_seats, kept_for, other_picks, require_lobby
from bot.sessions.session import Person, Session
from bot.sessions.typed_names import NOBODY, names_in


def set_options(session: Session, author: Person, options: Any) -> None:
    session.options = options
    names = names_in([options, *session.saved_options.values()])
    known = dict.fromkeys(names_in(session.content) if names else (), NOBODY) | session.authors
    session.authors = {name: known.get(name, author.id) for name in names}
    session.unsaved.plan = True


def change_options(session: Session, person: Person, options: Any, picks: Sequence[Any]) -> None:
    """Give a lobby other options, and fit these picks to them. Bots leave if there are now too few seats."""
    require_lobby(session)
    session.require_host(person, later("change the set-up"))
    seating = session.mode.seating(session.content, options)
    bots, excess = bot_seats(session), max(len(session.picks) - seating.limits()[1], 0)
    if excess > len(bots):
        raise RefusedError("That would leave a member without a seat. Add another first, or ask someone to leave.")
    session.picks = list(picks)
    for seat in bots[::-1][:excess]:
        session.unseat(seat)
    set_options(session, person, options)
    for seat, pick in enumerate(session.picks):
        session.set_pick(seat, seating.admit(pick, other_picks(session, seat)))


def switch(session: Session, person: Person, mode: Mode, options: Any) -> None:
    """Play other rules of the same game, with the same picks. Options that the lobby had for them come back."""
    require_lobby(session)
    session.require_host(person, later("switch the rules"))
    if mode is session.mode:
        return
    if mode.seating.watched:
        _watch_instead(session, person, mode, options)
        return
    options = session.saved_options.get(mode.rules, options)
    if len(session.picks) - len(bot_seats(session)) > mode.seating(content_of(mode), options).limits()[1]:
        raise RefusedError("Those rules have too few seats for the members here.")
    session.saved_options = {session.mode.rules: session.options}
    session.mode, session.content = mode, content_of(mode)
    change_options(session, person, options, session.picks)


def _watch_instead(session: Session, person: Person, mode: Mode, options: Any) -> None:
    if kept_for(session) or len(session.picks) - len(bot_seats(session)) > len(session.seats_of(person.id)):
        raise RefusedError("Those rules are only watched, and another member has a seat here. Play this game first.")
    session.mode, session.content, session.picks, session.attendance.seats = mode, content_of(mode), [], []
    set_options(session, person, options)
    begin(session)
