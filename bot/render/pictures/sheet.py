"""What a profile card shows. Pillow is imported only when one is drawn, so any module may import this one."""

from typing import NamedTuple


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


def profile_picture(sheet: Sheet) -> bytes:
    from cogs.league.cards.profile_picture import draw_profile

    return draw_profile(sheet)
