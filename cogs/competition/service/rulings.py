"""What a host or a moderator may decide in a competition. Whoever could still win it may only concede."""

from contextlib import suppress

from bot.errors import RefusedError
from bot.language import later
from bot.sessions import play
from bot.sessions.live.tables import OverError, Tables
from bot.sessions.session import Person, Session
from bot.store.sessions import glances
from cogs.competition.rules.hub import Hub
from cogs.competition.service.entrants import rules_of

OWN_GAME = later("You cannot rule on a game of your own, except to concede it. Ask a moderator who is not playing.")
OWN_COMPETITION = later(
    "You are playing in this competition, so you cannot rule on your rivals. Ask a moderator who "
    "is not playing, or remove yourself first, under Manage."
)
LAST_ROUND = later("An entrant cannot stop a competition in its last round. Press Withdraw to concede, or let it end.")


def award(hub: Session, by: Person, table: int, seat: int) -> None:
    require_may_rule(hub, by, table, winner=seat)
    rules_of(hub).award(table, seat, by=hub.seat_of(by.id))
    play.log_progress(hub)


def replay(hub: Session, by: Person, table: int) -> None:
    require_may_rule(hub, by, table)
    rules_of(hub).replay(table)
    play.log_progress(hub)


def remove(hub: Session, by: Person, seat: int) -> None:
    hub.require_host(by, later("remove an entrant"))
    require_may_remove(hub, by, seat)
    rules_of(hub).remove(seat, by=hub.seat_of(by.id))
    play.log_progress(hub)


def stop(session: Session, by: Person) -> None:
    """Stop a competition. An entrant who does so first forfeits their own game in it."""
    require_may_stop(session, by)
    rules, own = session.game, session.seat_of(by.id)
    if isinstance(rules, Hub) and own is not None and rules.status(own) == "in":
        rules.withdraw(own)
        play.log_progress(session)
    play.stop(session, by)


def require_may_rule(hub: Session, by: Person, table: int, winner: int | None = None) -> None:
    """Refuse someone who may not award a table to `winner`, or with none, have it replayed."""
    hub.require_host(by, later("rule on a table"))
    seats, own = rules_of(hub).match_to_rule_on(table).seats, hub.seat_of(by.id)
    if own not in seats:
        _require_impartial(hub, by)
    elif winner in (None, own) or len(seats) > 2:  # At a larger table, naming the winner puts the others down too.
        raise RefusedError(OWN_GAME)


def require_may_remove(hub: Session, by: Person, seat: int) -> None:
    if seat != hub.seat_of(by.id) and rules_of(hub).could_win(seat):
        _require_impartial(hub, by)


def require_may_stop(session: Session, by: Person) -> None:
    """Refuse a stop that would undo the stopper's own game at a table, or take a competition from its winner."""
    session.require_host(by, later("stop the game"))
    if (fixture := session.fixture) and session.member_of(by.id) in range(1, len(fixture.entrants) + 1):
        raise RefusedError("You cannot stop a competition's game of your own. /game leave concedes it.")
    if isinstance(session.game, Hub) and session.was_seated(by.id) and session.game.in_last_round():
        raise RefusedError(LAST_ROUND)


async def require_may_stop_table(tables: Tables, session: Session, by: Person) -> None:
    """Refuse a moderator who would stop their rivals' game, which has it played again."""
    if session.fixture:
        with suppress(OverError):
            _require_impartial(await tables.committed(tables.find(session.fixture.hub)), by)


async def require_may_kick(tables: Tables, session: Session, by: Person, user_id: int) -> None:
    """Refuse a kick from a hub or its table that would put the moderator's own rival out of the competition."""
    with suppress(OverError):
        hub = await tables.committed(tables.find(session.fixture.hub)) if session.fixture else session
        if isinstance(hub.game, Hub) and (seat := hub.seat_of(user_id)) is not None:
            require_may_remove(hub, by, seat)


async def require_may_bar(tables: Tables, guild_id: int, by: Person, user_id: int) -> None:
    """Refuse a bar that would put the moderator's own rival out of any of a server's competitions."""
    for glance in await glances(tables.database, [one.id for one in tables.by_guild.get(guild_id, ())], by.id):
        if glance.knows_member:
            with suppress(OverError):
                await require_may_kick(tables, await tables.committed(tables.find(glance.id)), by, user_id)


def _require_impartial(hub: Session, by: Person) -> None:
    rules, own = rules_of(hub), hub.seat_of(by.id)
    if own is None:
        return
    if rules.in_last_round() and not rules.state.in_play:  # Or a beaten finalist could remove the winner.
        raise RefusedError("Every game of this competition is played, and its results stand.")
    if rules.could_win(own):
        raise RefusedError(OWN_COMPETITION)
