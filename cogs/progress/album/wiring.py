"""The album's buttons."""

from bot.chat.house import Click, House
from bot.render.cards import Card
from cogs.league.store.names import listed_names
from cogs.progress import store
from cogs.progress.album.cards import album_card


async def _card(house: House, click: Click) -> Card:
    """Return the page that a control names, as USER or USER:PAGE."""
    house.limits.check("album", click.reply)
    user, _, rest = click.value.partition(":")
    user_id = int(user)
    guild_id = click.reply.guild_id
    owned = await store.cards(house.database, guild_id, user_id)
    names = await listed_names(house.database, guild_id, [user_id])
    return album_card(user_id, names.get(user_id, ""), owned, rest.partition(":")[0])


async def _open(house: House, click: Click) -> None:
    await click.reply.send(await _card(house, click))


async def _turn_page(house: House, click: Click) -> None:
    await click.reply.replace(await _card(house, click))


VERBS = {"album": _open, "album_page": _turn_page}
