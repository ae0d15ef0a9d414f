"""How fast one member may open tables, and how many a member and a server may have."""

from collections.abc import Mapping, Sequence

from bot.errors import RefusedError
from bot.games.game import Mode
from bot.games.registry import RULESETS
from bot.timing.allowance import Allowance

STARTS = 6
TABLES_A_HOST = 5
TABLES_A_SERVER = 50


class HostingError(RefusedError):
    """A member has their share of the server's tables, which are in these channels."""

    def __init__(self, channel_ids: Sequence[int]) -> None:
        super().__init__(
            f"You may host {TABLES_A_HOST} games at a time, counting any that you opened and passed on. "
            "Wait for one to end, or use `/game stop` in one that you host."
        )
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
                f"This server has {TABLES_A_SERVER} games going or booked, the most it may. Join one with /play."
            )
        if wait := self.starts.wait(user_id, now):
            raise RefusedError(f"You have started {STARTS} games within a minute. Try again in {wait} s.")
