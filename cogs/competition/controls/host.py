"""The private panel in which a host or a moderator removes an entrant, rules on a table or stops the whole."""

from collections.abc import Callable

from bot.chat.house import Click, Handler, House
from bot.errors import RefusedError
from bot.language import later, tr
from bot.render.cards import Card
from bot.render.text import escape
from bot.sessions.session import Session
from cogs.competition.cards import manage
from cogs.competition.service import entrants, rulings


async def _managed(house: House, click: Click) -> Session:
    session = await house.tables.committed(house.clicked(click))
    session.require_host(click.reply.person, later("manage the competition"))
    return session


def _table_meant(session: Session, click: Click) -> list[int]:
    """Return the numbers in a control that follow its round's. The next round has the same table numbers."""
    number, *rest = map(int, click.value.split(":"))
    view = entrants.rules_of(session).view(None)
    if number != view.round or not view.in_play:
        raise RefusedError("Round {number} is over, and its results stand.", number=number)
    return rest


def _page(card: Callable[[Session, Click], Card]) -> Handler:
    async def turn(house: House, click: Click) -> None:
        await click.reply.replace(card(await _managed(house, click), click))

    return turn


async def _open(house: House, click: Click) -> None:
    await click.reply.send(manage.menu(await _managed(house, click)))


async def _remove(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        rulings.remove(session, click.reply.person, seat := int(click.value))
    await click.reply.replace(manage.menu(session, tr("**{name}** is removed.", name=escape(session.names()[seat]))))


def _unchanged_table(session: Session, click: Click) -> list[int]:
    """Return the table in a confirmation and any number after its game's. A replay's second click fails here."""
    table, game, *rest = _table_meant(session, click)
    if entrants.rules_of(session).match_to_rule_on(table).game != game:
        raise RefusedError(
            "Table {table} has begun another game since I asked, so I have changed nothing.", table=table
        )
    return [table, *rest]


def _ask_to_remove(session: Session, click: Click) -> Card:
    rulings.require_may_remove(session, click.reply.person, int(click.value))
    return manage.removal(session, int(click.value))


def _ask_to_award(session: Session, click: Click) -> Card:
    table, seat = _table_meant(session, click)
    rulings.require_may_rule(session, click.reply.person, table, winner=seat)
    return manage.awarding(session, table, seat, click.reply.person.id)


def _ask_to_replay(session: Session, click: Click) -> Card:
    (table,) = _table_meant(session, click)
    rulings.require_may_rule(session, click.reply.person, table)
    return manage.replaying(session, table)


def _ask_to_stop(session: Session, click: Click) -> Card:
    rulings.require_may_stop(session, click.reply.person)
    return manage.stopping(session, click.reply.person.id)


async def _award(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        table, seat = _unchanged_table(session, click)
        rulings.award(session, click.reply.person, table, seat)
    await click.reply.replace(
        manage.menu(session, tr("Table {table} goes to **{name}**.", table=table, name=escape(session.names()[seat])))
    )


async def _replay(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        (table,) = _unchanged_table(session, click)
        rulings.replay(session, click.reply.person, table)
    await click.reply.replace(manage.menu(session, tr("Table {table} will be played again.", table=table)))


async def _stop(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        rulings.stop(session, click.reply.person)
    await click.reply.replace(tr("The competition is stopped, and the channel is free."))


VERBS: dict[str, Handler] = {
    "manage": _open,
    "manage-menu": _page(lambda session, _: manage.menu(session)),
    "manage-entrants": _page(lambda session, _: manage.entrants(session)),
    "manage-entrant": _page(_ask_to_remove),
    "manage-remove": _remove,
    "manage-tables": _page(lambda session, _: manage.tables(session)),
    "manage-table": _page(lambda session, click: manage.ruling(session, *_table_meant(session, click))),
    "manage-award": _page(_ask_to_award),
    "manage-award-now": _award,
    "manage-replay": _page(_ask_to_replay),
    "manage-replay-now": _replay,
    "manage-stop": _page(_ask_to_stop),
    "manage-stop-now": _stop,
}
