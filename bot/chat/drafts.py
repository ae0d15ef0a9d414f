"""What a member has half done, such as a form to correct, held in memory for a while."""

import secrets
from functools import partial

from bot.timing.scheduler import Scheduler

MOST_A_MEMBER = 5
KEPT_SECONDS = 900


class Drafts:
    """Values too large for a custom id. Each belongs to a member, and only their own newer ones push it out."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._by_member: dict[int, dict[str, object]] = {}
        self._owners: dict[str, int] = {}

    def put(self, user_id: int, value: object) -> str:
        """Hold a value, and return a key to it that cannot be guessed."""
        key, own = secrets.token_hex(8), self._by_member.setdefault(user_id, {})
        own[key], self._owners[key] = value, user_id
        if len(own) > MOST_A_MEMBER:
            self.drop(next(iter(own)))
        self._scheduler.after((self, key), KEPT_SECONDS, partial(self._lapse, key))
        return key

    def get(self, key: str) -> object:
        return self._by_member[self._owners[key]][key] if key in self._owners else None

    def drop(self, key: str) -> None:
        if (user_id := self._owners.pop(key, None)) is not None:
            self._scheduler.cancel((self, key))
            del self._by_member[user_id][key]
            if not self._by_member[user_id]:
                del self._by_member[user_id]

    def forget(self, user_id: int) -> None:
        for key in [*self._by_member.get(user_id, ())]:
            self.drop(key)

    async def _lapse(self, key: str) -> None:
        self.drop(key)
