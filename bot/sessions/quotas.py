"""How fast one member may open tables, and how many a server may have."""

import math

from bot.errors import RefusedError

STARTS, WINDOW_SECONDS = 6, 60
TABLES_A_SERVER = 50


class Quotas:
    """Each member's recent starts, forgotten once they no longer count."""

    def __init__(self) -> None:
        self._starts: dict[int, list[float]] = {}

    def check(self, user_id: int, live_tables: int, now: float) -> None:
        if live_tables >= TABLES_A_SERVER:
            raise RefusedError(
                f"This server has {TABLES_A_SERVER} games going or booked, the most it may. Join one with /play."
            )
        starts = self._starts.get(user_id, [])
        if len(starts) == STARTS and (wait := starts[0] + WINDOW_SECONDS - now) > 0:
            raise RefusedError(f"You have started {STARTS} games within a minute. Try again in {math.ceil(wait)} s.")

    def clock_jumped(self, seconds: float) -> None:
        self._starts = {user_id: [at + seconds for at in starts] for user_id, starts in self._starts.items()}

    def count(self, user_id: int, now: float) -> None:
        self._starts[user_id] = [*self._starts.pop(user_id, []), now][-STARTS:]
        while self._starts[oldest := next(iter(self._starts))][-1] < now - WINDOW_SECONDS:
            del self._starts[oldest]
