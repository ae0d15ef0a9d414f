"""How often a member, and a server, may ask for something costly."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.language import later, tr
from bot.timing.allowance import Allowance

Kind = Literal["picture", "odds", "repost", "upload", "file", "export", "replay", "share", "album"]


class Bound(NamedTuple):
    """The most that a member, and a server, may ask for in a minute. `plural` names the thing in a refusal."""

    member: int
    server: int
    plural: str


BOUNDS: dict[Kind, Bound] = {
    "picture": Bound(10, 40, later("pictures")),
    "odds": Bound(10, 40, later("odds")),
    "repost": Bound(6, 60, later("fresh copies of a board")),
    "upload": Bound(12, 40, later("uploads")),
    "file": Bound(10, 40, later("files")),
    "export": Bound(1, 10, later("exports")),
    "replay": Bound(10, 40, later("new replays")),
    "share": Bound(3, 10, later("shared replays")),
    "album": Bound(30, 90, later("album pages")),
}


class Limits:
    """Each member's and each server's recent requests, by kind."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._allowances = {kind: (Allowance(bound.member), Allowance(bound.server)) for kind, bound in BOUNDS.items()}

    def check(self, kind: Kind, reply: Reply) -> None:
        """Count a request, or refuse it and say when to try again. A refused one does not count."""
        now, bound, (members, servers) = self._now(), BOUNDS[kind], self._allowances[kind]
        if wait := members.wait(reply.person.id, now):
            raise RefusedError(
                "Your limit for {things} is {most} a minute. Try again in {wait} s.",
                things=tr(bound.plural),
                most=bound.member,
                wait=wait,
            )
        if wait := servers.wait(reply.guild_id, now):
            raise RefusedError(
                "This server's limit for {things} is {most} a minute. Try again in {wait} s.",
                things=tr(bound.plural),
                most=bound.server,
                wait=wait,
            )
        members.count(reply.person.id, now)
        servers.count(reply.guild_id, now)
