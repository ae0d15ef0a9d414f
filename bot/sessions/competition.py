"""A competition: a table that the bot hosts, that starts at a set time, and that scores on a board of its own."""

from functools import cache

from msgspec import Struct

from bot.content.shipped import read
from bot.league.summary import Scoring

CUP = "cup"


class Terms(Struct, frozen=True):
    """A kind of competition in data/competitions.toml: its host's name, its scoring, and its sentences."""

    host: str
    scoring: Scoring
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


class Competition(Struct, frozen=True):
    """The competition that a session belongs to. Sign-up pings `role_id`. One stored with no `kind` has the default."""

    starts_at: int
    role_id: int | None = None
    kind: str = CUP

    @property
    def terms(self) -> Terms:
        return terms_by_kind()[self.kind]


@cache
def terms_by_kind() -> dict[str, Terms]:
    return read("competitions.toml", dict[str, Terms])
