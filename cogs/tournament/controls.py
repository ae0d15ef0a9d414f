"""The controls on a tournament's board, and the buttons that turn the pages of the roll of champions."""

from typing import cast

from bot.chat.events import Admitting
from bot.chat.house import Click, Handler, House
from bot.games.tournament.classic import Classic
from bot.language import later, tr, trc
from bot.render.cards import BLUE, Button, Card
from bot.render.text import escape
from bot.render.tournament.guide import PACES
from bot.render.tournament.words import pace_name
from bot.sessions import play
from bot.sessions.notes import Pace
from cogs.league.store import standings
from cogs.tournament import predictions
from cogs.tournament.cards import LISTED, champions_card


async def _predict(house: House, click: Click) -> None:
    await house.events.ask(Admitting(click.reply))
    table, (contest, side) = house.clicked(click), map(int, click.value.split(":"))
    await predictions.predict(house.tables, table, click.reply.person, contest, side)
    house.delivery.refresh(table)
    session = await house.tables.committed(table)
    game = session.game
    assert isinstance(game, Classic)
    pair = game.draw.pairing(contest, game.state.winners)
    assert pair is not None
    name = escape(game.draw.entrants[pair[side]].shown_name(game.content, session.names()))
    await click.reply.send(tr("🔮 You back **{name}**. You can change your mind until the match starts.", name=name))


async def _paces(house: House, click: Click) -> None:
    session = await house.tables.committed(house.clicked(click))
    session.require_host(click.reply.person, later("change the pace"))
    titles = {"live": trc("pace", "Live"), "quick": trc("pace", "Quick"), "instant": trc("pace", "Instant")}
    text = "\n".join(f"**{titles[pace]}**: {tr(meaning)}." for pace, meaning in PACES.items())
    buttons = [Button(f"pace:{pace}", titles[pace], BLUE) for pace in PACES]
    await click.reply.send(Card(content=text, rows=[buttons], session=session.id))


async def _pace(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        play.set_pace(session, click.reply.person, cast(Pace, click.value))
    await click.reply.replace(
        tr("The pace is now **{pace}**: {meaning}.", pace=pace_name(click.value), meaning=tr(PACES[click.value]))
    )


async def _pause(house: House, click: Click) -> None:
    async with house.change(house.clicked(click), click.reply) as session:
        play.set_paused(session, click.reply.person, paused=click.control.verb == "pause")


async def latest_champions(house: House, guild_id: int) -> Card:
    rolls = {cup: await standings.champions(house.database, guild_id, LISTED + 1, cup=cup) for cup in (True, False)}
    return champions_card(rolls)


async def _older(house: House, click: Click) -> None:
    cup, *before = map(int, click.value.split(":"))
    roll = await standings.champions(house.database, click.reply.guild_id, LISTED + 1, cup=bool(cup), before=before)
    await click.reply.replace(champions_card({bool(cup): roll}, older=True))


async def _latest(house: House, click: Click) -> None:
    await click.reply.replace(await latest_champions(house, click.reply.guild_id))


VERBS: dict[str, Handler] = {
    "predict": _predict,
    "paces": _paces,
    "pace": _pace,
    "pause": _pause,
    "resume": _pause,
    "champions": _latest,
    "champions-older": _older,
}
