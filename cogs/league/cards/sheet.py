"""What a profile's picture shows."""

from typing import NamedTuple

from bot.render.regalia import Arms


class Record(NamedTuple):
    """A member's figures at one ruleset."""

    game: str
    won: int
    played: int
    rating: int | None


class Recent(NamedTuple):
    """A recent game, in words."""

    game: str
    verdict: str
    change: str
    won: bool


class Sheet(NamedTuple):
    """All that the card shows, with a fallback for a name that the font cannot draw."""

    name: str
    fallback: str
    headline: str
    titles: tuple[str, ...]
    records: tuple[Record, ...]
    tallies: tuple[tuple[str, str], ...]
    recent: tuple[Recent, ...]
    arms: Arms | None = None
