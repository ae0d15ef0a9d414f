"""The Watch buttons and the menu that backs a side, for members who can see the game."""

from functools import partial

from bot.chat.events import Admitting, ListingGames
from bot.chat.house import Click, House
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.content.chances import sides_of
from bot.errors import RefusedError
from bot.language import later, tr
from bot.render.boards import Additions
from bot.render.cards import Button
from bot.sessions.events import Loading
from bot.sessions.live.directory import directory
from bot.sessions.session import Session
from cogs.watch import calls, store
from cogs.watch.access import may_watch
from cogs.watch.broadcasts import Broadcasts
from cogs.watch.cards.backing import crowd_line, offer_card
from cogs.watch.cards.spectator import choice_card
from cogs.watch.open_cards import OpenCards

UNSEEN = later("You cannot see the channel where that game is played, so you cannot watch it.")
NOTHING_ON = later("No game that you can watch is being played just now. Start one with /play.")


async def _show(house: House, reply: Reply, session: Session) -> None:
    await house.service(OpenCards).show(reply, session, partial(may_watch, house, reply, session.channel_id))


async def _watched(house: House, click: Click) -> Session:
    """Return the session that a control names, or refuse a member who may not watch it."""
    return await _admitted(house, click.reply, click.control.session or int(click.control.argument or click.value))


async def _admitted(house: House, reply: Reply, session_id: int) -> Session:
    session = await house.tables.recall(session_id)
    if await may_watch(house, reply, session.channel_id):
        return session
    house.service(OpenCards).close(reply.person.id)
    raise RefusedError(UNSEEN)


async def watch(house: House, click: Click) -> None:
    await _show(house, click.reply, await _watched(house, click))


async def choose(house: House, click: Click) -> None:
    """Open the one game that the member could watch, or else ask which."""
    reply = click.reply
    listed = await directory(house.tables, reply.guild_id, reply.person.id, partial(house.visibility.seen, reply))
    seen = await house.visibility.seen(reply, (one.table.channel_id for one in listed))  # Not from their own seat.
    live = [one for one in listed if one.watchable and one.table.channel_id in seen]
    if not live:
        raise RefusedError(NOTHING_ON)
    if len(live) == 1:
        await _show(house, reply, await _admitted(house, reply, live[0].table.id))
        return
    places = [permissions.cached(house.api.client, reply.guild_id, one.table.channel_id) for one in live]
    games = [
        (one.table.id, one.mode, place.name if place else "thread") for one, place in zip(live, places, strict=True)
    ]
    await reply.replace(choice_card(games))


async def offer(house: House, click: Click) -> None:
    """Send the menu of sides as a new message: below the latest chapter, and out of reach of the card's redraws."""
    session = await _watched(house, click)
    coverage = await house.service(Broadcasts).coverage(session)
    await click.reply.send(offer_card(session, coverage, click.reply.person.id))


async def back(house: House, click: Click) -> None:
    await house.events.ask(Admitting(click.reply))
    session = await _watched(house, click)
    table = house.tables.find(session.id)
    timeline = await house.service(Broadcasts).timeline(session)
    await calls.back(house.tables, table, click.reply.person, int(click.value), timeline)
    house.delivery.refresh(table)
    await _show(house, click.reply, await house.tables.recall(session.id))


async def attach_backings(house: House, event: Loading) -> None:
    if (session := event.session).game and session.revision:
        session.attached.put(await store.load(house.database, session.id))


def add_to_board(_: House, board: Additions) -> None:
    session = board.session
    if session.live and session.game and sides_of(session.game):
        board.buttons.append(Button("watch", tr("Watch")))  # No emoji, so that it shares a phone's row with two others.
        board.footer.append(crowd_line(session, nameless=board.nameless))


def add_to_play(_: House, event: ListingGames) -> None:
    if any(one.watchable for one in event.tables):
        event.buttons.append(Button("watch-which", tr("Watch"), emoji="👀"))
