"""Whether the interaction in hand has stored anything, so that a failure can be explained truthfully."""

from contextvars import ContextVar
from typing import Any

from bot.errors import StoreError
from bot.store.database import Database
from bot.store.engines.base import Statement

may_have_written: ContextVar[bool] = ContextVar("may_have_written", default=False)
"""Each interaction runs in a task of its own, and so has its own value."""


class WatchedDatabase(Database):
    """Sets `may_have_written` for every write but one that is known to have failed."""

    async def write(self, *statements: Statement, **options: Any) -> bool:
        before = may_have_written.set(True)
        try:
            return await super().write(*statements, **options)
        except StoreError as error:
            if not error.uncertain:
                may_have_written.reset(before)
            raise
