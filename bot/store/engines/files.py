"""The SQLite file as a file: one bot at a time, copies, and a check of its health."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.errors import StoreError
from bot.store.engines.base import OutageError

VERSION = "SELECT MAX(version) FROM migrations"


class InUseError(StoreError):
    """Another bot has the database."""


def failure(error: Exception, path: Path, what: str, advice: str = "") -> StoreError:
    """Explain an error of the disk or of SQLite. `advice` is for one that will not pass by itself."""
    said = f"{what}: {getattr(error, 'strerror', None) or error}."
    code, number = getattr(error, "sqlite_errorcode", 0), getattr(error, "errno", 0)
    kind = code & 0xFF
    if (
        kind in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        or number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
        or (kind == sqlite3.SQLITE_CANTOPEN and path.parent.is_dir() and not shutil.disk_usage(path.parent).free)
    ):
        return OutageError(f"{said} The disk may be full.", uncertain=code == sqlite3.SQLITE_IOERR_FSYNC)
    if kind in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_NOMEM):
        return OutageError(said)
    return StoreError(f"{said} {advice}".rstrip())


def claim(path: Path) -> BaseFileLock:
    """Take an operating-system lock beside the database, which even a kill lets go of at once."""
    real = path.resolve()
    if real.is_dir() or not real.parent.is_dir():
        why = "it is a folder" if real.is_dir() else "its folder does not exist"
        raise StoreError(f"Cannot open the database {path}: {why}. Check JESTER_DATABASE.")
    if not all(os.access(one, os.W_OK) for one in (real, real.parent) if one.exists()):
        raise StoreError(f"Cannot write the database {path} or its folder. Check their owner, or JESTER_DATABASE.")
    lock = FileLock(f"{real}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InUseError(f"Another Jester is already using {path}. Stop it, or set another JESTER_DATABASE.") from None
    except OSError as error:
        raise failure(error, path, f"Cannot write beside the database {path}") from None
    return lock


def _reading(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)


def inspect(path: Path) -> int:
    """Return the format version of a database that is sound."""
    try:
        with closing(_reading(path)) as connection:
            if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise StoreError(f"The database {path} is damaged: {verdict} Restore a backup.")
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                return 0
            return int(connection.execute(VERSION).fetchone()[0])
    except sqlite3.Error as error:
        raise failure(error, path, f"Cannot read {path} as Jester's database") from None


def copy(source: Path, target: Path) -> None:
    """Write a consistent copy of a database that may be in use. The target appears only once it is whole."""
    if not source.is_file():
        raise StoreError(f"There is no database at {source}. Check JESTER_DATABASE.")
    if target.exists():
        raise StoreError(f"{target} already exists. Give a new name, so that no backup is overwritten.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with closing(_reading(source)) as original, closing(sqlite3.connect(partial)) as duplicate:
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode=DELETE")
        inspect(partial)
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise failure(error, target, f"Cannot copy the database to {target}") from None
    finally:
        if partial.is_file():
            partial.unlink()
