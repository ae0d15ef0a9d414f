"""Watch: who may open a game's card, and the card itself."""

from functools import partial

from bot.chat.house import Click, House
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.render.watch.card import choice_card
from bot.sessions.directory import directory
from bot.sessions.session import Session

UNSEEN = "You cannot see the channel where that game is played, so you cannot watch it."
NOTHING_ON = "No game that you can watch is being played just now. Start one with /play."


async def _may_watch(house: House, reply: Reply, channel_id: int) -> bool:
    """Say whether the member can see a game's channel, or is in one that follows it."""
    followed = bool(house.follows.find(channel_id, reply.channel_id))
    return followed or await house.sight.sees(reply.member(), reply.channel_id, reply.guild_id, channel_id)


async def show(house: House, reply: Reply, session: Session) -> None:
    await house.open_cards.show(reply, session, partial(_may_watch, house, reply, session.channel_id))


async def watched(house: House, click: Click) -> Session:
    """Give the session that a control names, or refuse a member who may not watch it."""
    return await _admitted(house, click.reply, click.control.session or int(click.control.argument or click.value))


async def _admitted(house: House, reply: Reply, session_id: int) -> Session:
    session = await house.tables.recall(session_id)
    if await _may_watch(house, reply, session.channel_id):
        return session
    house.open_cards.close(reply.person.id)
    raise RefusedError(UNSEEN)


async def watch(house: House, click: Click) -> None:
    await show(house, click.reply, await watched(house, click))


async def choose(house: House, click: Click) -> None:
    """Open the one game that the member could watch, or else ask which."""
    reply = click.reply
    listed = await directory(house.tables, reply.guild_id, reply.person.id, partial(house.sight.seen, reply))
    seen = await house.sight.seen(reply, (one.table.channel_id for one in listed))  # Not from their own seat.
    live = [one for one in listed if one.watchable and one.table.channel_id in seen]
    if not live:
        raise RefusedError(NOTHING_ON)
    if len(live) == 1:
        await show(house, reply, await _admitted(house, reply, live[0].table.id))
        return
    places = [permissions.cached(house.api.client, reply.guild_id, one.table.channel_id) for one in live]
    games = [
        (one.table.id, one.mode, place.name if place else "thread") for one, place in zip(live, places, strict=True)
    ]
    await reply.replace(choice_card(games))
