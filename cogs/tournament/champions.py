"""The roll of champions, and the buttons that turn its pages."""

from bot.chat.house import Click, Handler, House
from bot.render.cards import Card
from cogs.league.store import standings
from cogs.tournament.cards import LISTED, champions_card


async def latest(house: House, guild_id: int) -> Card:
    rolls = {cup: await standings.champions(house.database, guild_id, LISTED + 1, cup=cup) for cup in (True, False)}
    return champions_card(rolls)


async def _older(house: House, click: Click) -> None:
    cup, *before = map(int, click.value.split(":"))
    roll = await standings.champions(house.database, click.reply.guild_id, LISTED + 1, cup=bool(cup), before=before)
    await click.reply.replace(champions_card({bool(cup): roll}, older=True))


async def _latest(house: House, click: Click) -> None:
    await click.reply.replace(await latest(house, click.reply.guild_id))


VERBS: dict[str, Handler] = {"champions": _latest, "champions-older": _older}
