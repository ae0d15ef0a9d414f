"""How often a member, and a server, may ask for something costly."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.chat.transport.reply import Reply
from bot.errors import RefusedError

Kind = Literal["picture", "odds", "repost", "upload", "file", "export", "replay", "share"]
WINDOW_SECONDS = 60


class Bound(NamedTuple):
    """The most that a member, and a server, may ask for in a minute. `plural` names the thing in a refusal."""

    member: int
    server: int
    plural: str


BOUNDS: dict[Kind, Bound] = {
    "picture": Bound(10, 40, "pictures"),
    "odds": Bound(10, 40, "odds"),
    "repost": Bound(6, 60, "fresh copies of a board"),
    "upload": Bound(12, 40, "uploads"),
    "file": Bound(10, 40, "files"),
    "export": Bound(1, 10, "exports"),
    "replay": Bound(10, 40, "new replays"),
    "share": Bound(3, 10, "shared replays"),
}


class Limits:
    """Recent requests, by kind and by who made them, forgotten once they no longer count."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._recent: dict[tuple[Kind, str, int], list[float]] = {}

    def check(self, kind: Kind, reply: Reply) -> None:
        """Count a request, or refuse it and say when to try again. A refused one does not count."""
        now, bound = self._now(), BOUNDS[kind]
        member, server = (kind, "member", reply.person.id), (kind, "server", reply.guild_id)
        if wait := self._wait(member, bound.member, now):
            raise RefusedError(f"Your limit for {bound.plural} is {bound.member} a minute. Try again in {wait} s.")
        if wait := self._wait(server, bound.server, now):
            raise RefusedError(
                f"This server's limit for {bound.plural} is {bound.server} a minute. Try again in {wait} s."
            )
        for key, most in ((member, bound.member), (server, bound.server)):
            self._recent[key] = [*self._recent.pop(key, []), now][-most:]
        while self._recent[oldest := next(iter(self._recent))][-1] < now - WINDOW_SECONDS:
            del self._recent[oldest]

    def _wait(self, key: tuple[Kind, str, int], most: int, now: float) -> int:
        times = self._recent.get(key, [])
        return max(0, math.ceil(times[0] + WINDOW_SECONDS - now)) if len(times) == most else 0
