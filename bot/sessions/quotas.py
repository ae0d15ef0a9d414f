"""How fast one member may open tables, and how many a server may have."""

from bot.errors import RefusedError
from bot.sessions.allowance import Allowance

STARTS = 6
TABLES_A_SERVER = 50


class Quotas:
    """Refuses a table past either limit. `starts` counts the tables that each member opens."""

    def __init__(self) -> None:
        self.starts = Allowance(STARTS)

    def check(self, user_id: int, live_tables: int, now: float) -> None:
        if live_tables >= TABLES_A_SERVER:
            raise RefusedError(
                f"This server has {TABLES_A_SERVER} games going or booked, the most it may. Join one with /play."
            )
        if wait := self.starts.wait(user_id, now):
            raise RefusedError(f"You have started {STARTS} games within a minute. Try again in {wait} s.")
