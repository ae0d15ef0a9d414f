"""During the game: members' moves, bots' moves, and what a clock does when it runs out."""

from collections.abc import Callable, Sequence

from bot.errors import RefusedError
from bot.games.game import AnyGame
from bot.language import later, tr
from bot.sessions.notes import Conceded, Forfeited, Missed, Pace, Paced, Reclaimed, Resigned, Vacated, forfeit_note
from bot.sessions.policy import policy_of
from bot.sessions.session import Person, Presence, Seat, Session
from bot.sessions.waiting import MISSES_ALLOWED, Wait, deserted, plays_itself

MOVES_PER_PROMPT = 20
TOO_LATE = later("Too late: the game has moved on. Use the newest board, or bring it back with /game show.")


def game_of(session: Session, number: int | None = None) -> AnyGame:
    """Return the game, if it still stands at the prompt that a control was drawn for."""
    if session.game is None:
        raise RefusedError("This game has not started yet. The host presses Start.")
    if number is not None and number != session.game.number:
        raise RefusedError(TOO_LATE)
    return session.game


def asked(game: AnyGame) -> Sequence[int]:
    prompt = game.prompt()
    return prompt.seats if prompt else ()


def own_seats(session: Session, person: Person) -> list[int]:
    if not (seats := session.seats_of(person.id)):
        raise RefusedError("You have no seat in this game. Watch along, or open another table with /play.")
    return seats


def acting_seat(session: Session, person: Person, number: int) -> int:
    game, seats = game_of(session, number), own_seats(session, person)
    waiting_for = asked(game)
    for seat in waiting_for:
        if seat in seats:
            return seat
    names = session.names()
    due = ", ".join(names[seat] for seat in waiting_for)
    whom = " " + tr("Waiting for {names}.", names=due) if due else ""
    if why := game.exclusion(seats[0]):
        raise RefusedError(tr(why) + whom)
    raise RefusedError(tr("It is not your move.") + whom + " " + tr("The board names you when it is."))


def move(session: Session, person: Person, number: int, moves: Sequence[str]) -> None:
    """Make a member's move, or a few that one button stands for. It also takes their seat back from a bot."""
    seat = acting_seat(session, person, number)
    for one in moves:
        _play_move(session, game_of(session, number), seat, one)
    session.recognise(person)
    _mark_present(session, seat)
    session.note_own_move(seat)
    log_progress(session)


def _play_move(session: Session, game: AnyGame, seat: int, name: str) -> None:
    turn = game.turn_number()
    game.play(seat, name)
    if game.turn_number() != turn:
        session.attendance.marks.clear()
    session.record_move((seat, name))


def _answer_for(session: Session, game: AnyGame, seat: int, choose: Callable[[int], str]) -> None:
    number = game.number
    for _ in range(MOVES_PER_PROMPT):
        if game.number != number or seat not in asked(game):
            return
        _play_move(session, game, seat, choose(seat))
    raise RuntimeError("A bot keeps making moves that never end its turn.")


def log_progress(session: Session) -> None:
    """Log what happened. Bots answer at once where everyone answers together, so that nobody waits for them."""
    game = game_of(session)
    prompt = game.prompt()
    if prompt and prompt.together and game.ready():
        number = game.number
        for seat in prompt.seats:
            if game.number == number and not session.attended(seat):
                _answer_for(session, game, seat, game.bot_move)
    if game.prompt() is None:
        _finish(session, game)
    else:
        session.note(*game.drain())


def _finish(session: Session, game: AnyGame) -> None:
    """End a game that was played out. Members who did not see it out forfeit, and each is named by one seat."""
    seats, gone = session.attendance.seats, _absentees(session)
    game.forfeited = tuple(nth for member in gone for nth, seat in enumerate(seats) if seat.member == member)
    events = game.drain()
    if gone:
        named = sorted(seats.index(Seat(member)) for member in gone)
        events = [Forfeited([*game.forfeited]), *events, forfeit_note(game, named)]
    session.note(*events)
    session.end("finished")


def _absentees(session: Session) -> list[int]:
    """List the members who left or fell away while they had a game to play, in the order of their going."""
    seats = session.attendance.seats
    if session.mode.pageant:  # Nobody moves in one, so no seat is ever handed to a bot.
        vacated = list(range(len(seats)))
    else:
        vacated = []
        for event in session.log:
            if isinstance(event, Vacated):
                vacated.append(event.seat)
            elif isinstance(event, Reclaimed):
                vacated = [nth for nth in vacated if seats[nth] != seats[event.seat]]
    latest_first = dict.fromkeys(seats[nth].member for nth in reversed(vacated) if not session.attended(nth))
    return [member for member in reversed(latest_first) if member is not None]


def _mark_present(session: Session, seat: int) -> None:
    if presence := session.presence_at(seat):
        if presence.away:
            session.note(Reclaimed(seat))
        presence.misses, presence.away = 0, False
        session.pass_host()


def reclaim(session: Session, person: Person) -> None:
    seat = own_seats(session, person)[0]
    if session.attended(seat):
        raise RefusedError("Your seat is already yours. The board names you when it is your move.")
    _mark_present(session, seat)


def toggle_auto(session: Session, person: Person) -> Presence:
    seat = own_seats(session, person)[0]
    presence = session.presence_at(seat)
    assert presence is not None
    game = game_of(session)
    presence.auto = not presence.auto
    _mark_present(session, seat)
    if seat in asked(game) and plays_itself(session, game, seat):
        # At once, or switching it on and off again would wind the turn's clock back for ever.
        _play_move(session, game, seat, game.moves(seat)[0])
        log_progress(session)
    return presence


def mark(session: Session, person: Person, number: int, key: str, value: str) -> None:
    """Remember a choice that is not yet a move, such as a target, until the turn ends."""
    acting_seat(session, person, number)
    session.attendance.marks[key] = value


def press(session: Session, person: Person, number: int) -> None:
    """Take the next step of a game that waits for its host between steps."""
    game = game_of(session, number)
    session.require_host(person, later("call the next turn"))
    session.attendance.presence[session.attendance.host].misses = 0
    game.step()
    log_progress(session)


def only_bots_left(session: Session) -> bool:
    """Return whether the rest of the game can be skipped without taking a move from anyone."""
    presences = [session.presence_at(seat) for seat in game_of(session).playing()]
    return bool(presences) and all(one is None or one.left for one in presences)


def skip(session: Session, person: Person) -> None:
    if not policy_of(session).drawn:  # A competition's table has no member for a host, and its round is waiting.
        session.require_host(person, later("skip to the end"))
    if not only_bots_left(session):
        raise RefusedError("Someone is still playing. You can skip to the end once only bots are left.")
    _change_pace(session, "instant")


def set_pace(session: Session, person: Person, pace: Pace) -> None:
    session.require_host(person, later("change the pace"))
    _change_pace(session, pace)


def _change_pace(session: Session, pace: Pace) -> None:
    if session.game and pace != session.attendance.pace:
        session.note(Paced(pace))
    session.attendance.pace = pace


def set_paused(session: Session, person: Person, *, paused: bool) -> None:
    game_of(session)
    session.require_host(person, later("pause and resume"))
    session.attendance.paused = paused


def has_rival(session: Session, person: Person) -> bool:
    """Return whether a member plays against another who is still here, and whom stopping could cheat of a win."""
    if session.number <= 1 or session.mode.cooperative or not session.was_seated(person.id):
        return False
    own = session.member_of(person.id)
    return any(seat.member != own and session.attended(nth) for nth, seat in enumerate(session.attendance.seats))


def stop(session: Session, person: Person) -> None:
    session.require_host(person, later("stop the game"))
    if session.game:
        session.note(*map(Conceded, session.seats_of(person.id)[:1]))
    session.end("stopped")


def leave(session: Session, member: int) -> None:
    game, attendance = game_of(session), session.attendance
    attendance.presence[member].left = True
    seats = [seat for seat in game.playing() if attendance.seats[seat].member == member][:1]
    # In a game that was stored before leaving meant resigning, the opponent may have left first.
    if seats and game.can_resign(seats[0]) and Vacated(1 - seats[0], left=True) not in session.log:
        game.forfeited = (seats[0],)
        session.note(Resigned(seats[0]))
        session.end("finished")
        return
    session.note(*(Vacated(seat, left=True) for seat in seats))
    session.pass_host()
    if deserted(session, game) and all(one.left for one in attendance.presence.values()):
        session.end("abandoned")
    else:
        log_progress(session)


def expire(session: Session, wait: Wait) -> None:
    """Act on a game's clock that has run out."""
    if wait.kind == "deserted":
        session.end("abandoned")
    elif wait.kind == "paused":
        session.attendance.paused = False
    elif wait.kind in ("turn", "window"):
        _time_out(session, game_of(session), required=wait.kind == "turn")
    elif wait.kind not in ("tables", "over"):
        for member in wait.members:
            session.attendance.presence[member].misses += 1
        _beat(session, game_of(session))


def _time_out(session: Session, game: AnyGame, *, required: bool) -> None:
    late, number, turn = asked(game), game.number, game.turn_number()
    if required:
        session.note(*map(Missed, late))
    for seat in late:
        if game.number == number:
            _answer_for(session, game, seat, game.timeout_move)
    for seat in {session.attendance.seats[seat].member: seat for seat in late}.values() if required else ():
        if (presence := session.presence_at(seat)) and presence.missed_turn != turn:
            presence.misses, presence.missed_turn = presence.misses + 1, turn
            if presence.misses >= MISSES_ALLOWED and not presence.away:
                presence.away = True
                session.note(Vacated(seat, left=False))
    session.pass_host()
    log_progress(session)


def play_on(session: Session) -> None:
    """Step, or have a bot move for whoever is asked, even if they are at the table."""
    game = game_of(session)
    if seats := asked(game):
        _answer_for(session, game, seats[0], game.bot_move)
    else:
        game.step()
    log_progress(session)


def _beat(session: Session, game: AnyGame) -> None:
    """Step, or let bots play until there is something new to show."""
    if not asked(game):
        game.step()
    while not game.events and (seats := [seat for seat in asked(game) if plays_itself(session, game, seat)]):
        _answer_for(session, game, seats[0], game.bot_move)
    log_progress(session)
