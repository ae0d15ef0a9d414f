"""What a session is waiting for, and for how long."""

from typing import Literal, NamedTuple

from bot.games.game import AnyGame
from bot.sessions.preferences import BEAT_FACTORS, TablePreferences
from bot.sessions.session import BY_POST_SECONDS, Session

MISSES_ALLOWED = 2
LOBBY_SECONDS = 900
DESERTED_SECONDS = 600
PAUSE_SECONDS = 1800
SLOW_CLOCK = 600
HUB_SECONDS = 86_400
"""Only its tables end a hub's round. When its own clock runs out, it starts again."""
Kind = Literal["lobby", "signup", "ready", "turn", "window", "beat", "press", "tables", "paused", "deserted", "over"]


class Wait(NamedTuple):
    """What a session waits for. `members` are those who must act now.

    Its clock runs for `seconds`, and at least `until` that time. It restarts only when `key` changes.
    `summoned` members are pinged whatever the server's setting. A question that is asked `by_post` always pings.
    """

    kind: Kind
    number: int
    seconds: float = 0
    members: tuple[int, ...] = ()
    until: float = 0
    summoned: tuple[int, ...] = ()
    by_post: bool = False

    def deadline(self, now: float) -> float:
        return max(now + self.seconds, self.until)

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, self.number, self.seconds

    @property
    def outlasts_restarts(self) -> bool:
        """Whether its deadline is stored. A clock this long might never run out if each restart began it again."""
        return self.seconds >= BY_POST_SECONDS and self.kind != "tables" and not self.until

    @property
    def reminder(self) -> float:
        """The seconds that are left when a reminder is due, or 0 if none is."""
        return self.seconds / 4 if self.by_post else 0

    @property
    def ping_after(self) -> float | None:
        if self.by_post:
            return 0
        if self.kind not in ("turn", "press"):
            return None
        return 0 if self.seconds > SLOW_CLOCK else self.seconds / 3


def plays_itself(session: Session, game: AnyGame, seat: int) -> bool:
    """Return whether an asked seat is a bot's, or a member's who has their forced moves made for them."""
    presence = session.presence_at(seat)
    if presence is None or presence.away or presence.left:
        return True
    return (presence.auto or session.by_post) and len(game.moves(seat)) == 1


def deserted(session: Session, game: AnyGame) -> bool:
    """Return whether every member has gone while one of them still had a game to play."""
    if any(not one.away and not one.left for one in session.attendance.presence.values()):
        return False
    return any(session.presence_at(seat) for seat in game.playing())


def beat_of(preferences: TablePreferences, usual_seconds: float) -> float:
    return usual_seconds * BEAT_FACTORS[preferences.pace]


def window_seconds(turn: float, shortest: float) -> float:
    """Return a third of a turn, or `shortest` if that is more, but a whole turn where turns are shorter or slow."""
    return turn if turn > SLOW_CLOCK else min(max(turn / 3, shortest), turn)


def waiting(session: Session, beat_seconds: float) -> Wait:
    """Return what a casual table waits for. Callers ask the table's policy, which builds on this."""
    game, attendance, turn = session.game, session.attendance, session.turn_seconds
    if session.status == "lobby":
        return Wait("lobby", session.revision, max(LOBBY_SECONDS, 2 * turn))
    prompt = game.prompt() if game and session.live else None
    if game is None or prompt is None:
        return Wait("over", 0)
    if game.hub and prompt.clock == "window":
        return Wait("tables", game.number, HUB_SECONDS)
    if attendance.paused:
        return Wait("paused", game.number, PAUSE_SECONDS)
    if deserted(session, game):
        return Wait("deserted", game.number, max(DESERTED_SECONDS, 2 * turn))
    if prompt.seats and not any(plays_itself(session, game, seat) for seat in prompt.seats):
        holders = dict.fromkeys(attendance.seats[seat].member for seat in prompt.seats)
        members = tuple(one for one in holders if one is not None)
        if prompt.clock == "window":
            return Wait("window", game.number, window_seconds(turn, prompt.length), members, by_post=session.by_post)
        return Wait("turn", game.number, turn, members, by_post=session.by_post)
    host = attendance.presence[attendance.host]
    if attendance.pace == "manual" and not prompt.seats and not host.left and host.misses < MISSES_ALLOWED:
        return Wait("press", game.number, turn, (attendance.host,))
    beats = 0 if attendance.pace == "instant" else 1 if prompt.seats else prompt.length
    return Wait("beat", game.number, beats * beat_of(session.preferences, beat_seconds))


def is_mid_turn(session: Session, member: int) -> bool:
    """Return whether a member of a game by post is still at the board: only bots have moved since, in the same turn."""
    last = session.attendance.presence[member].last_move
    if last is None or session.game is None or last.turn != session.game.turn_number():
        return False
    return all(session.presence_at(seat) is None for seat, _ in session.moves[last.moves :])


def pinged_for(session: Session, wait: Wait) -> tuple[int, ...]:
    """List the members whom a ping may call."""
    if wait.summoned or not session.preferences.pings:
        return wait.summoned
    if wait.kind == "lobby":
        return tuple(member for member, one in session.attendance.presence.items() if one.invited and not one.unpinged)
    return wait.members if wait.ping_after is not None else ()
