"""Which of the bot's servers a process has."""

from collections.abc import Collection
from math import gcd
from typing import NamedTuple


def shard_of(guild_id: int, total: int) -> int:
    return (guild_id >> 22) % total


class Shards(NamedTuple):
    """Some of the bot's `total` shards. The default is all its servers."""

    total: int = 1
    ids: Collection[int] = (0,)

    @property
    def condition(self) -> str:
        """Return the SQL that picks these shards' rows."""
        return f"(guild_id >> 22) % {self.total:d} IN ({', '.join(f'{one:d}' for one in sorted(self.ids))})"

    @property
    def share(self) -> float:
        return len(self.ids) / self.total

    def holds(self, guild_id: int) -> bool:
        return shard_of(guild_id, self.total) in self.ids

    def overlaps(self, total: int, shard_id: int) -> bool:
        """Return whether a server could be both on one of these and on that shard, which may be of another total."""
        return any((one - shard_id) % gcd(self.total, total) == 0 for one in self.ids)


EVERY_SHARD = Shards()
