"""Reading the names and faces that a server has given to Backstab's cards."""

from bot.chat.events import ShowingRules
from bot.chat.house import House
from bot.chat.transport.server_emoji import is_lost
from bot.render.own_cards import OwnCards
from bot.sessions.events import Loading
from cogs.munchkin import store


async def own_cards_of(house: House, guild_id: int) -> OwnCards:
    parts = await store.load(house.database, guild_id)
    faces = {card: face for card, face in parts["face"].items() if not is_lost(house.api.client, guild_id, face)}
    return OwnCards(parts["name"], faces, tuple(sorted(parts["face"].keys() - faces.keys())))


async def add_to_rules(house: House, event: ShowingRules) -> None:
    event.own_cards = await own_cards_of(house, event.guild_id)


async def attach(house: House, event: Loading) -> None:
    event.session.attached.put(await own_cards_of(house, event.session.guild_id))
