"""Call players: whether a lobby may call, and whom."""

from contextlib import suppress

from bot.chat.house import Click, House
from bot.chat.transport.api import CallError, FailureKind
from bot.errors import RefusedError
from bot.language import later, speaking, tr, trn
from bot.render.boards import Additions
from bot.render.cards import Button
from bot.sessions import lobby
from bot.sessions.live.directory import free_seats, is_open_lobby
from bot.sessions.live.tables import OverError
from bot.sessions.preferences import load_preferences
from bot.sessions.session import Person, Session
from cogs.league.preferences import league_of
from cogs.meeting import cards, store
from cogs.meeting.pings import CallPings

MOST_CALLED = 20
NOBODY = later(
    "I called 0 members: nobody who asked to hear of this game can be called just now. "
    "Members can ask with **Notify me** in `/play`."
)


def add_to_lobby(_: House, board: Additions) -> None:
    if is_open_lobby(board.session):
        board.buttons.append(Button("call-players", tr("Call players")))


async def _require_may_call(house: House, session: Session, person: Person) -> None:
    lobby.require_lobby(session)
    if not (session.seats_of(person.id) or session.is_host(person)):
        raise RefusedError("Only those at this table can call players. Press Join first.")
    if not (is_open_lobby(session) and free_seats(session)):
        raise RefusedError("This table has no free seat to call anyone to.")
    if not (await load_preferences(house.database, session.guild_id)).table.pings:
        raise RefusedError("This server has turned pings off, so I call nobody. A manager can use /settings pings.")
    if not await house.visibility.is_public(session.guild_id, session.channel_id):
        raise RefusedError("I only call players to a channel that everyone in the server can see.")


async def _whom_to_call(house: House, session: Session, now: int) -> list[store.Subscription]:
    """Choose among the subscribers, leaving out those at a table, and those who have been at this one."""
    key = cards.key_of(session.mode)
    passed_over = {person.id for person in session.members.values()}
    for session_id in await store.live_sessions_of(house.database, session.guild_id, key):
        with suppress(OverError):
            other = await house.tables.committed(house.tables.find(session_id))
            passed_over.update(person.id for person in other.members.values() if other.seats_of(person.id))
    rested = await store.rested(house.database, session.guild_id, key, now)
    return [one for one in rested if one.user_id not in passed_over][:MOST_CALLED]


async def call_players(house: House, click: Click) -> None:
    reply, pings = click.reply, house.service(CallPings)
    async with pings.lock_of(reply.guild_id):
        table = house.clicked(click)
        session = await house.tables.committed(table)
        await _require_may_call(house, session, reply.person)
        if session.id in pings.calls:
            raise RefusedError("This table has already called for players, and it may do so only once.")
        now = int(house.scheduler.now())
        if chosen := await _whom_to_call(house, session, now):
            day = (await league_of(house.database, reply.guild_id)).calendar.day(now)
            state = house.delivery.state_of(table)
            call = store.Call(table.id, table.guild_id, table.channel_id, (state and state.message) or reply.id)
            with speaking(house.languages.of(table.guild_id, table.channel_id)):
                ping = cards.ping(call, session.mode, [one.user_id for one in chosen])
            try:
                await pings.send(
                    call,
                    ping,
                    also=[
                        store.drop_lapsed(table.guild_id, now),
                        *(store.update(one.called(now, day)) for one in chosen),
                    ],
                    undo=[*map(store.update, chosen)],
                )
            except CallError as error:
                if error.kind is FailureKind.TEMPORARY:
                    raise RefusedError("Discord did not confirm the call, so it may not have arrived.") from None
                raise RefusedError("Discord would not let me post the call here, so nobody was called.") from None
    await reply.send(
        trn("I called {count} member.", "I called {count} members.", len(chosen)) if chosen else tr(NOBODY)
    )
