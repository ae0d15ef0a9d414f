"""Reads that are over so soon that they are made on the event loop.

A game makes about 40, mostly of a row or two. In a thread, each would wait for the interpreter several times, and on a
busy bot those waits add up to seconds.
"""

import sqlite3
import time
from pathlib import Path

from bot.store.engines.base import Row

LONGEST_SECONDS = 0.001
STEPS_BETWEEN_CHECKS = 200


class QuickReader:
    """A connection that gives up on a query that takes long, or that would have to wait for a lock."""

    def __init__(self, path: Path, cache_kib: int) -> None:
        self._deadline = 0.0
        self._connection = sqlite3.connect(path, isolation_level=None, timeout=0)
        self._connection.execute(f"PRAGMA cache_size=-{cache_kib}")
        self._connection.set_progress_handler(lambda: time.perf_counter() > self._deadline, STEPS_BETWEEN_CHECKS)

    def read(self, sql: str, values: Row) -> list[Row] | None:
        """Return a query's rows, or None if it must be run in a thread instead."""
        self._deadline = time.perf_counter() + LONGEST_SECONDS
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.OperationalError:
            return None

    def close(self) -> None:
        self._connection.close()
