"""The names and faces that a server has given to a game's cards. They change how a game is told, and nothing else."""

from collections.abc import Mapping

from msgspec import Struct


class OwnCards(Struct, frozen=True):
    """Each by the card's usual name. A face is one of the server's emoji, written `<:name:id>`.

    `lost_faces` are the cards whose emoji the server has lost, and which show their usual faces.
    """

    names: Mapping[str, str] = {}
    faces: Mapping[str, str] = {}
    lost_faces: tuple[str, ...] = ()


USUAL_CARDS = OwnCards()
