"""What happens in a server's league, for the features that build on it."""

from dataclasses import dataclass, field

from bot.render.cards import Button
from bot.render.regalia import Arms


@dataclass(slots=True)
class LeagueChanged:
    """A league's settings have changed, or who may be shown on its boards."""

    guild_id: int


@dataclass(slots=True)
class ListingProfile:
    """Asked for more of a member's profile. `facts` follow their games and `honours` their cups, each with a label.

    `own` says that it is their own, `buttons` follow **Achievements**, and `arms` replace the usual ones.
    """

    guild_id: int
    user_id: int
    own: bool = False
    facts: list[tuple[str, str]] = field(default_factory=list)
    honours: list[tuple[str, str]] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    arms: Arms | None = None


@dataclass(slots=True)
class ListingSeasons:
    """Asked for the past months that a server's leaderboards offer, from the latest."""

    guild_id: int
    seasons: list[str] = field(default_factory=list)
