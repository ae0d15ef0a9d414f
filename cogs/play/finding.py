"""A game's button in /play: it offers a table that has room before it opens another."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.chat.events import Admitting, OfferingSeats
from bot.chat.house import Click, Handler, House
from bot.chat.opening import can_open_thread, let_in, link, open_table, preferences_of
from bot.chat.transport.reply import Reply
from bot.games.game import Mode
from bot.language import tr
from bot.render.cards import BLUE, Button, Card
from bot.sessions import lobby
from bot.sessions.live.directory import LiveTable, directory, free_seats, is_open_lobby
from bot.sessions.live.tables import OverError
from bot.sessions.opening import usual_opening
from bot.sessions.session import Session
from bot.store.sessions import glances
from cogs.play import cards

_locks: WeakValueDictionary[tuple[int, Mode], asyncio.Lock] = WeakValueDictionary()


async def needs_thread(house: House, reply: Reply) -> bool:
    """Return whether others' game has the channel. Its own players are asked first: they may have clicked twice."""
    table = house.tables.by_channel.get(reply.channel_id)
    if table is None or not can_open_thread(reply):
        return False
    return any(not one.knows_member for one in await glances(house.database, [table.id], reply.person.id))


async def _tables_in_sight(house: House, reply: Reply, mode: Mode) -> list[LiveTable]:
    """List a ruleset's tables that a member can see, but for those in private threads."""
    live = await directory(house.tables, reply.guild_id, reply.person.id, partial(house.visibility.seen, reply))
    return [
        one
        for one in live
        if one.mode is mode
        and (place := await house.visibility.place(reply.guild_id, one.table.channel_id))
        and not place.private
    ]


async def _lobbies_with_room(house: House, reply: Reply, tables: list[LiveTable]) -> list[tuple[LiveTable, Session]]:
    """List the best first: one in this channel, then the quickest, the fullest and the oldest."""
    found = []
    for one in tables:
        with suppress(OverError):
            session = await house.tables.committed(one.table) if one.concern == "lobby" else None
            if session and is_open_lobby(session) and free_seats(session):
                found.append((one, session))

    def rank(session: Session) -> tuple[float, ...]:
        return session.channel_id != reply.channel_id, session.attendance.clock, free_seats(session), session.id

    return sorted(found, key=lambda pair: rank(pair[1]))


async def _offer(house: House, reply: Reply, mode: Mode) -> Card | None:
    """Offer a seat in a lobby or, failing that, in a running game."""
    tables = await _tables_in_sight(house, reply, mode)
    if lobbies := await _lobbies_with_room(house, reply, tables):
        best, session = lobbies[0]
        join = Button(f"play-join:{session.id}:{cards.key_of(mode)}", tr("Join"), BLUE)
        return cards.table_offer(session, link(house, best.table), join)
    running = [one for one in tables if one.concern == "playing"]
    for one, button in (await house.events.ask(OfferingSeats(reply, mode, running))).seats:
        with suppress(OverError):
            return cards.table_offer(await house.tables.committed(one.table), link(house, one.table), button)
    return None


async def _mode(house: House, reply: Reply, key: str) -> Mode:
    """Read `game/rules`. A button that names only a game means the rules that the server has chosen for it."""
    return (await preferences_of(house, reply)).mode(*key.split("/", 1))


async def _open(house: House, reply: Reply, mode: Mode) -> None:
    opening = usual_opening(mode)._replace(company=True)
    await open_table(house, reply, opening, thread=await needs_thread(house, reply))


async def _choose_game(house: House, click: Click) -> None:
    reply = click.reply
    mode = await _mode(house, reply, click.value)
    await house.events.ask(Admitting(reply))
    # Of two members who press at once, the second waits here, and is then offered the table of the first.
    async with _locks.setdefault((reply.guild_id, mode), asyncio.Lock()):
        if (offer := await _offer(house, reply, mode)) is None:
            await _open(house, reply, mode)
            return
    await reply.send(offer)


async def _new_table(house: House, click: Click) -> None:
    await _open(house, click.reply, await _mode(house, click.reply, click.value))


async def _seat(house: House, reply: Reply, offered: LiveTable) -> bool:
    """Seat a member, unless the lobby has filled, started, closed or changed its rules since it was offered."""
    organiser = house.organiser(offered.mode)
    with suppress(OverError):
        entry = await organiser.entry(reply, (await house.tables.committed(offered.table)).options)
        async with house.tables.change(offered.table) as session:
            if session.seats_of(reply.person.id):
                return True
            if session.mode is not offered.mode or not (is_open_lobby(session) and free_seats(session)):
                return False
            organiser.check(reply, session.options, session.entrants_with(reply.person.id))
            lobby.join(session, reply.person, entry or lobby.Entry())
            return True
    return False


async def _join(house: House, click: Click) -> None:
    reply = click.reply
    session_id, _, key = click.value.partition(":")
    mode = await _mode(house, reply, key)
    await house.events.ask(Admitting(reply))
    offered = next((one for one in await _tables_in_sight(house, reply, mode) if str(one.table.id) == session_id), None)
    if offered is None or not await _seat(house, reply, offered):
        await reply.replace(cards.seat_gone(mode, await _offer(house, reply, mode)))
        return
    table = offered.table
    await reply.replace(cards.seated(link(house, table)))
    place = await house.visibility.place(table.guild_id, table.channel_id)
    if place and place.home.id != table.channel_id:
        await let_in(house, reply, table)
    house.greet(table, reply)


VERBS: dict[str, Handler] = {"play": _choose_game, "play-new": _new_table, "play-join": _join}
