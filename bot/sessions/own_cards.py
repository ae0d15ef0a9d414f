"""The names and faces that a server has given to a game's cards. They change how a game is told, and nothing else."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from bot.store import own_cards as sql
from bot.store.database import Database

EmojiCheck = Callable[[int, str], bool]
"""Says whether a server, given by its id, has lost one of its emoji."""


class OwnCards(Struct, frozen=True):
    """Each by the card's usual name. A face is one of the server's emoji, written `<:name:id>`.

    `lost_faces` are the cards whose emoji the server has lost, and which show their usual faces.
    """

    names: Mapping[str, str] = {}
    faces: Mapping[str, str] = {}
    lost_faces: tuple[str, ...] = ()


USUAL_CARDS = OwnCards()


async def own_cards_of(database: Database, guild_id: int, is_lost: EmojiCheck) -> OwnCards:
    parts = await sql.load(database, guild_id)
    if not any(parts.values()):
        return USUAL_CARDS
    faces = {card: face for card, face in parts["face"].items() if not is_lost(guild_id, face)}
    return OwnCards(parts["name"], faces, tuple(sorted(parts["face"].keys() - faces.keys())))
