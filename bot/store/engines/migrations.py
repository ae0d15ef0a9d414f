"""Numbered migrations: the files in `schema/`, each applied in a transaction of its own."""

import re
from pathlib import Path

from bot.errors import StoreError
from bot.store.engines.base import Batch, BlockedError, Engine, OutageError, RejectedError, Statement

SCRIPTS = sorted((Path(__file__).parents[1] / "schema").glob("*.sql"))
LATEST = len(SCRIPTS)
UNFINISHED_COPY = 2**31
MIGRATION_SECONDS = 600


def check_version(version: int) -> None:
    if version == UNFINISHED_COPY:
        raise StoreError("The database is a copy that never finished. Delete it, and run jester copy-database again.")
    if version > LATEST:
        raise StoreError(
            f"The database has format {version}, from a newer Jester; this one knows up to {LATEST}. "
            "Upgrade Jester, or restore a backup."
        )


async def migrate(engine: Engine) -> None:
    version = await engine.version()
    check_version(version)
    if 0 < version < LATEST:
        await engine.preserve(version)
    for number, script in enumerate(SCRIPTS[version:], version + 1):
        text = re.sub(r"--.*", "", script.read_text(encoding="utf-8"))
        statements: list[Statement] = [(sql, ()) for sql in text.split(";") if sql.strip()]
        statements.append(("INSERT INTO migrations (version) VALUES (?)", (number,)))
        try:
            await engine.commit(Batch(statements, extra_seconds=MIGRATION_SECONDS))
        except BlockedError:
            raise OutageError(f"Migration {number} must wait for another program's lock on the database.") from None
        except RejectedError as error:
            raise StoreError(f"Migration {number} failed, and changed nothing: {error}.") from None
