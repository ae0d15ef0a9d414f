"""What happens in a server's league, for the features that build on it."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class LeagueChanged:
    """A league's settings have changed, or who may be shown on its boards."""

    guild_id: int


@dataclass(slots=True)
class ListingProfile:
    """Asked for further lines of a member's profile, each a label and a text."""

    guild_id: int
    user_id: int
    facts: list[tuple[str, str]] = field(default_factory=list)
