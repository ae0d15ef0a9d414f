"""What a server has coming up at a set time, for the feature that announces it."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Plan(NamedTuple):
    """A competition or a cup that has yet to start. Its `key` outlasts changes, and its `name` is plain text."""

    key: str
    name: str
    channel_id: int
    starts_at: int


@dataclass(slots=True)
class ListingPlans:
    """Asked for what belongs in a server's scheduled events."""

    guild_id: int
    plans: list[Plan] = field(default_factory=list)


class PlansChanged(NamedTuple):
    """A server's plans may have changed. Also published at start-up, for each server that has any."""

    guild_id: int
