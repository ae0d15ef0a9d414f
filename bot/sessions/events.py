"""What happens to sessions and to members' data. Events that end in "ing" are asked, and the rest published."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.events import Work
from bot.sessions.session import Session
from bot.store.engines.base import Statement


class Loading(NamedTuple):
    """A session is being opened or read. A feature puts its own state in `session.attached`."""

    session: Session


class Committing(NamedTuple):
    """A change to a session is about to be stored."""

    session: Session


class GameEnded(NamedTuple):
    """A session's end has been stored."""

    session: Session


@dataclass(slots=True)
class Erasing:
    """A member's rows are about to be deleted. `statements` run first in that transaction; `afterwards` follow."""

    user_id: int
    statements: list[Statement] = field(default_factory=list)
    afterwards: list[Callable[[], Work]] = field(default_factory=list)


class NamesErased:
    """Someone has been erased, so whatever holds members' names in memory must drop them."""


class MemberErased(NamedTuple):
    """A member's rows in this server have been deleted, by any process."""

    guild_id: int
