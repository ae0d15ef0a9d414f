"""The private panel in which a host or a moderator removes an entrant, rules on a table or stops the whole."""

from collections.abc import Callable

from bot.chat.house import Click, Handler, House
from bot.errors import RefusedError
from bot.games.hub.state import View
from bot.render.cards import Card
from bot.render.hub import manage
from bot.render.text import escape
from bot.services.competitions import entrants, rulings
from bot.sessions import play
from bot.sessions.session import Session

_MANAGE = "manage the competition"


async def _managed(house: House, click: Click) -> Session:
    session = await house.tables.committed(house.clicked(click))
    session.require_host(click.reply.person, _MANAGE)
    return session


def _table_meant(session: Session, click: Click) -> list[int]:
    """Give the numbers in a control that follow its round's. The next round has the same table numbers."""
    number, *rest = map(int, click.value.split(":"))
    view: View = play.game_of(session).view(None)
    if number != view.round or not view.in_play:
        raise RefusedError(f"Round {number} is over, and its results stand.")
    return rest


def _page(card: Callable[[Session, Click], Card]) -> Handler:
    async def turn(house: House, click: Click) -> None:
        await click.reply.replace(card(await _managed(house, click), click))

    return turn


async def _open(house: House, click: Click) -> None:
    await click.reply.send(manage.menu(await _managed(house, click)))


async def _remove(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        entrants.remove(session, click.reply.person, seat := int(click.value))
    await click.reply.replace(manage.menu(session, f"**{escape(session.names()[seat])}** is removed."))


async def _award(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        table, seat = _table_meant(session, click)
        rulings.award(session, click.reply.person, table, seat)
    await click.reply.replace(manage.menu(session, f"Table {table} goes to **{escape(session.names()[seat])}**."))


async def _replay(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        (table,) = _table_meant(session, click)
        rulings.replay(session, click.reply.person, table)
    await click.reply.replace(manage.menu(session, f"Table {table} will be played again."))


VERBS: dict[str, Handler] = {
    "manage": _open,
    "manage-menu": _page(lambda session, _: manage.menu(session)),
    "manage-entrants": _page(lambda session, _: manage.entrants(session)),
    "manage-entrant": _page(lambda session, click: manage.removal(session, int(click.value))),
    "manage-tables": _page(lambda session, _: manage.tables(session)),
    "manage-table": _page(lambda session, click: manage.ruling(session, *_table_meant(session, click))),
    "manage-stop": _page(lambda session, _: manage.stopping(session)),
    "manage-remove": _remove,
    "manage-award": _award,
    "manage-replay": _replay,
}
