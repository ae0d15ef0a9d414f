"""Wipes stale copies of deleted rows from a SQLite file that is in use, a few pages at a time.

`secure_delete` zeroes a deleted row, but not the copies that earlier page splits left in a page's unallocated space.
VACUUM removes those, but blocks every write for as long as the file takes to rewrite. This zeroes the unallocated
space in place, which SQLite never reads: https://www.sqlite.org/fileformat2.html#b_tree_pages
"""

import os
import sqlite3
import struct
from pathlib import Path

PAGES_A_STEP = 1024
CHECKPOINT_WAIT_MS = 200
_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}
"""By a b-tree page's first byte, which is its type."""
_WAL_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24
_LOCK_BYTE = 2**30


class Sweep:
    """Passes over the whole file. Set `wanted` to ask for another, and call `step` while it is `pending`.

    Close it only after every connection: closing any handle on a file drops all the process's POSIX locks on it.
    """

    def __init__(self, path: Path) -> None:
        self.wanted = False
        self._file = path.open("r+b", buffering=0)
        self._wal = Path(f"{path.resolve()}-wal")
        self._next_page = 0
        self._rewritten: set[int] = set()

    @property
    def pending(self) -> bool:
        return self.wanted or self._next_page > 0

    def close(self) -> None:
        self._file.close()

    def step(self, writer: sqlite3.Connection) -> bool:
        """Wipe the next pages, on the writer's thread. Return False if a reader, such as a backup, is in the way."""
        if not self.pending:
            return True
        page_size = _pragma(writer, "page_size")
        if self._next_page:
            # A write can renumber a page, and so move it into the part that has been swept.
            self._rewritten |= self._logged_pages(page_size)
        elif _pragma(writer, "auto_vacuum"):
            # Jester never sets this. It adds pages that cannot be told from a b-tree's, so the file is rebuilt.
            self.wanted = False
            writer.execute("VACUUM")
            self.wanted |= not _empty_wal(writer)
            return not self.wanted
        if not _empty_wal(writer):
            return False
        writer.execute("BEGIN IMMEDIATE")  # Keeps other programs from changing a page while it is wiped.
        try:
            if self._wal.stat().st_size:
                return False
            self._wipe_next(page_size, _pragma(writer, "page_count"))
        finally:
            writer.execute("ROLLBACK")
            writer.execute("PRAGMA shrink_memory")  # A cached page would bring its stale bytes back.
        # During a pass only its own checkpoints may empty the log, which is its list of rewritten pages.
        writer.execute(f"PRAGMA wal_autocheckpoint={0 if self._next_page else 1000}")
        return True

    def _wipe_next(self, page_size: int, page_count: int) -> None:
        if not self._next_page:
            self._next_page = 2  # The first page holds only the file's header and the schema.
            self.wanted = False
        end = self._next_page + PAGES_A_STEP
        for number in sorted(self._rewritten.union(range(self._next_page, end))):
            offset = (number - 1) * page_size
            if 1 < number <= page_count and offset != _LOCK_BYTE:
                self._file.seek(offset)
                page = self._file.read(page_size)
                start, stop = _unallocated(page, page_count)
                if page.count(0, start, stop) < stop - start:
                    self._file.seek(offset + start)
                    self._file.write(bytes(stop - start))
        os.fsync(self._file.fileno())
        self._rewritten.clear()
        self._next_page = end if end <= page_count else 0

    def _logged_pages(self, page_size: int) -> set[int]:
        numbers = set()
        with self._wal.open("rb", buffering=0) as wal:
            for offset in range(_WAL_HEADER_BYTES, self._wal.stat().st_size, _FRAME_HEADER_BYTES + page_size):
                wal.seek(offset)
                numbers.add(int.from_bytes(wal.read(4)))
        return numbers


def _unallocated(page: bytes, page_count: int) -> tuple[int, int]:
    """Return the span between a b-tree page's cell pointers and its cells, or an empty one for any other page."""
    # Overflow and freelist pages begin with a page's number. Below 128 GiB, no b-tree page's first bytes are one.
    if page[0] not in _HEADER_BYTES or int.from_bytes(page[:4]) <= page_count:
        return 0, 0
    cells, content = struct.unpack_from(">HH", page, 3)
    return _HEADER_BYTES[page[0]] + 2 * cells, min(content or 2**16, len(page))


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchall()[0][0])


def _empty_wal(connection: sqlite3.Connection) -> bool:
    """Drop the old copies of pages. A reader prevents that, and moves must not wait for it."""
    usual_wait = _pragma(connection, "busy_timeout")
    connection.execute(f"PRAGMA busy_timeout={CHECKPOINT_WAIT_MS}")
    try:
        return not _pragma(connection, "wal_checkpoint(TRUNCATE)")
    finally:
        connection.execute(f"PRAGMA busy_timeout={usual_wait}")
