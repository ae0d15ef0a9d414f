"""What a session stores of the competition that it belongs to, and the terms of each kind. See also policy.py."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from bot.content.shipped import read

CUP, HOSTED, TABLE = "cup", "hosted", "table"


class Scoring(Struct, frozen=True):
    """What a competition adds: `points` by place on its `board`, and for its winner a `feat` and that board's crown."""

    board: str
    points: Sequence[int]
    feat: str
    holder_memory: str


class Terms(Struct, frozen=True):
    """A kind of competition in data/competitions.toml: its host's name, its scoring, and its sentences."""

    host: str
    title: str
    invitation: str
    signup: str
    busy: str
    closed_title: str
    nobody_came: str
    called_off: str
    footer: str
    when_full: str
    when_seated: str
    when_not_host: str
    scoring: Scoring | None = None


class Fixture(Struct, frozen=True):
    """A table's place in a competition that members play. `hub` is the id of the session that runs it.

    `entrants` has the hub's seat for each of the table's members from 1 on; member 0 is the bot, its host.
    Bots make the table up to `fewest` players. With no `fewest`, a lone player wins by walkover.
    Only a table whose round lasts days has a `deadline`, by which its game must start.
    """

    hub: int
    hub_channel: int
    round: int
    table: int
    game: int
    entrants: tuple[int, ...]
    fewest: int = 0
    deadline: int = 0

    def entrant(self, member: int) -> int:
        return self.entrants[member - 1]


class Competition(Struct, frozen=True):
    """The competition that a session belongs to. Sign-up pings `role_id`. One stored with no `kind` has the default."""

    starts_at: int
    role_id: int | None = None
    kind: str = CUP
    fixture: Fixture | None = None
    cup: int = 1
    """Which of its server's cups it is, for that kind."""
    name: str = ""
    """A cup's own name, if it has one."""
    listed: bool = False
    """Whether its host had Create Events, and so may have it in the server's scheduled events."""

    @property
    def terms(self) -> Terms:
        return terms_by_kind()[self.kind]


@cache
def terms_by_kind() -> dict[str, Terms]:
    return read("competitions.toml", dict[str, Terms])
