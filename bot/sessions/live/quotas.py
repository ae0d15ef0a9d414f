"""How fast one member may open tables, and how many a member and a server may have."""

from collections.abc import Mapping, Sequence

from bot.errors import RefusedError
from bot.games.game import Mode
from bot.games.registry import RULESETS
from bot.language import tr
from bot.timing.allowance import Allowance

STARTS = 6
TABLES_A_HOST = 5
TABLES_A_SERVER = 50
BY_POST_A_HOST = 10
BY_POST_A_SERVER = 200


class HostingError(RefusedError):
    """A member has their share of the server's tables, which are in these channels."""

    def __init__(self, channel_ids: Sequence[int], *, by_post: bool = False) -> None:
        share = (
            tr(
                "You may host {most} games by post at a time, counting any that you opened and passed on.",
                most=BY_POST_A_HOST,
            )
            if by_post
            else tr(
                "You may host {most} games at a time, counting any that you opened and passed on.", most=TABLES_A_HOST
            )
        )
        super().__init__(f"{share} " + tr("Wait for one to end, or use `/game stop` in one that you host."))
        self.channel_ids = channel_ids


class Quotas:
    """Refuses a table past any limit. `starts` counts the tables that each member opens."""

    def __init__(self) -> None:
        self.starts = Allowance(STARTS)

    def check(self, user_id: int, mode: Mode, hosted: Mapping[int, Mode], live_tables: int, now: float) -> None:
        """Judge a new table of `mode`. `hosted` has the ruleset of each of the member's live ones, by channel."""
        modes = [*hosted.values(), mode]
        if len(modes) - any(RULESETS[one].daily for one in modes) > TABLES_A_HOST:
            raise HostingError([*hosted])
        if live_tables >= TABLES_A_SERVER:
            raise RefusedError(
                "This server has {most} games going or booked, the most it may. Join one with /play.",
                most=TABLES_A_SERVER,
            )
        self._check_rate(user_id, now)

    def check_by_post(self, user_id: int, hosted: Sequence[int], tables: int, now: float) -> None:
        """Judge a new table by post. `hosted` has the channels of the member's others, and `tables` is the server's."""
        if len(hosted) >= BY_POST_A_HOST:
            raise HostingError(hosted, by_post=True)
        if tables >= BY_POST_A_SERVER:
            raise RefusedError(
                "This server has {most} games by post, the most it may. Join one with /play, or play live.",
                most=BY_POST_A_SERVER,
            )
        self._check_rate(user_id, now)

    def _check_rate(self, user_id: int, now: float) -> None:
        if wait := self.starts.wait(user_id, now):
            raise RefusedError(
                "You have started {most} games within a minute. Try again in {seconds} s.", most=STARTS, seconds=wait
            )
