"""A table's policy: the ways in which a casual table, a sign-up and a competition's table differ.

A session stores only its `Competition`, whose `kind` selects the policy. `bot.render.boards.TableCards` draws it.
"""

from bot.language import later, translated
from bot.sessions import check_in
from bot.sessions.competition import Competition, Scoring
from bot.sessions.session import Session
from bot.sessions.waiting import Wait, waiting

LAST_CALL_SECONDS = 30


class Policy:
    """The policy of a casual table, which a member hosts and starts. Other policies override what differs."""

    casual = True
    drawn = False
    """Whether its seats were assigned. If so nobody may join, no member hosts it, and leaving its lobby forfeits."""
    hub_id: int | None = None
    """The session that opened this table, and takes its result."""
    title = ""
    """The table's place in its competition."""
    scoring: Scoring | None = None
    """What a result adds to the league, beyond an ordinary game's."""
    when_full = later("This table is full: it seats {seats}.")
    when_seated = later("You already have a seat. The host starts the game.")
    when_busy = later("This channel already has a game: {link}\nIts host can end it with `/game stop`.")

    def __init__(self, session: Session) -> None:
        self.session = session

    def wait(self, beat_seconds: float) -> Wait:
        """Return what the table is waiting for."""
        return waiting(self.session, beat_seconds)

    def call_time(self) -> None:
        """Act when the lobby's clock runs out. If the lobby is still open afterwards, its game starts."""
        self.session.end("abandoned")


class SignUp(Policy):
    """The policy of a cup, or of any lobby that starts by itself at a set time."""

    casual = False

    def __init__(self, session: Session, competition: Competition) -> None:
        super().__init__(session)
        self.competition = competition
        self.scoring = competition.terms.scoring
        self.when_full = translated(competition.terms.when_full)
        self.when_seated = translated(competition.terms.when_seated)
        self.when_busy = translated(competition.terms.busy)

    def wait(self, beat_seconds: float) -> Wait:
        if self.session.status != "lobby":
            return super().wait(beat_seconds)
        current = check_in.current(self.session)
        starts_at = current.closes_at if current else self.competition.starts_at
        summoned = (self.session.attendance.host,) if self.competition.role_id else ()  # The host stands for the role.
        if opens_at := check_in.opens_at(self.session):
            return Wait("signup", opens_at, until=opens_at, summoned=summoned)
        return Wait("signup", starts_at, LAST_CALL_SECONDS, until=starts_at, summoned=summoned)

    def call_time(self) -> None:
        if len(self.session.picks) < max(self.session.seating.limits()[0], 1):
            self.session.end("abandoned")


POLICIES: dict[str, type[SignUp]] = {}
"""The policies that plugins have brought, by kind of competition. Any other kind is a plain `SignUp`."""


def policy_of(session: Session) -> Policy:
    if competition := session.competition:
        return POLICIES.get(competition.kind, SignUp)(session, competition)
    return Policy(session)
