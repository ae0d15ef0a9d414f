"""The title and the coat of arms that a member has chosen. Without them, a player has the arms of their name."""

from typing import NamedTuple


class Arms(NamedTuple):
    """The chosen parts of a coat of arms, as keys of `TINCTURES` and `CHARGES`. An empty one is left to the name."""

    colour: str = ""
    metal: str = ""
    charge: str = ""


class Regalia(NamedTuple):
    """What one member wears."""

    title: str = ""
    arms: Arms | None = None


class TableRegalia(dict[str, Regalia]):
    """What a session's members wear. It is by username, which a bot's seat, an erased or a nameless one lacks."""

    def __missing__(self, username: str) -> Regalia:
        return Regalia()
