"""The Check in button, and the messages that call entrants to check in or tell those in line how they fared."""

import logging
from functools import partial

from bot.chat.house import Click, Handler, House, Service
from bot.chat.transport import payloads
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.rate_limit import Rank
from bot.errors import StoreError
from bot.language import later, speaking, tr
from bot.render.boards import mentions, pings
from bot.render.cards import Card
from bot.render.text import countdown
from bot.sessions import check_in, waiting_list
from bot.sessions.events import Loading
from bot.sessions.live.clocks import RETRY_SECONDS
from bot.sessions.live.tables import OverError, Table, TableChanged
from bot.sessions.preferences import load_preferences
from bot.sessions.session import Session

MOST_MENTIONS = 64  # As many as leave room in a message for its sentence.
_REMINDER = later("{members} 📯 Check-in is open. Press **Check in** to be paired: it closes {when}.")
_PROMOTED = later("{members} 🎟️ A place has come free, so you are off the waiting list and in the competition.")
_STILL_TO_DO = later("Press **Check in** to keep it, if you have not yet.")
_TURNED_AWAY = later("{members} 🎟️ The competition has started and no place came free, so the waiting list is closed.")
log = logging.getLogger(__name__)


async def _check_in(house: House, click: Click) -> None:
    person = click.reply.person
    async with house.tables.change(house.clicked(click)) as session:
        check_in.confirm(session, person)
        place = waiting_list.place_of(session, person.id)
    await click.reply.send(
        tr(
            "You are checked in, and number {place} on the waiting list. Places that nobody claims go to "
            "those in line.",
            place=place,
        )
        if place
        else tr("You are checked in. I will ping you when your first table opens.")
    )


VERBS: dict[str, Handler] = {"check-in": _check_in}


def _unreminded(session: Session) -> list[int]:
    return current.unreminded if (current := check_in.current(session)) else []


def _untold(session: Session) -> list[int]:
    """Return the stored list of those who are owed the next message."""
    return _unreminded(session) or session.attendance.promoted or session.attendance.turned_away


class EntrantCalls(Service):
    """Sends the messages that a hub has stored as owed, and then strikes them off, so that a restart loses none."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._calling: set[Table] = set()
        house.events.subscribe(TableChanged, lambda event: self._notice(event.table.session))
        house.events.subscribe(Loading, self._loading)

    async def _loading(self, event: Loading) -> None:
        self._notice(event.session)

    def _notice(self, session: Session | None, delay: float = 0) -> None:
        if session and session.live and _untold(session):
            self.house.scheduler.after((self, session.id), delay, partial(self._call, session))

    async def _call(self, session: Session) -> None:
        table = self.house.tables.by_id.get(session.id)
        if table is None or table in self._calling:
            return
        self._calling.add(table)
        try:
            with speaking(session.language):
                while await self._send_next(table):
                    pass
        except OverError:
            pass
        except (CallError, StoreError) as error:
            log.warning("%s: its entrants have yet to be called: %s", table, error)
            self._notice(session, RETRY_SECONDS)
        finally:
            self._calling.discard(table)

    async def _send_next(self, table: Table) -> bool:
        """Send one message, or return False if none is owed."""
        # A lobby may stand for days, so the server's present setting counts, and not the one that it opened with.
        notify = (await load_preferences(self.house.database, table.guild_id)).table.pings
        session = await self.house.tables.committed(table)
        current = check_in.current(session)
        reminding = bool(_unreminded(session))
        promoting = not reminding and bool(session.attendance.promoted)
        owed = _untold(session)[:MOST_MENTIONS]
        if not (owed and session.live):
            return False
        users = mentions(session, tuple(one for one in owed if not session.attendance.presence[one].left))
        if current and reminding:
            text = tr(_REMINDER, members=pings(users), when=countdown(current.closes_at))
            occasion = current.starts_at
        elif promoting:
            text = tr(_PROMOTED, members=pings(users))
            text = f"{text} {tr(_STILL_TO_DO)}" if current and set(owed) & set(current.awaited) else text
            occasion = session.attendance.promotions_told
        else:
            users = mentions(session, tuple(owed))  # They all count as having left.
            text = tr(_TURNED_AWAY, members=pings(users))
            occasion = session.attendance.promotions_told
        if users:
            await self._send(table, Card(content=text, pings=users if notify else ()), (reminding, occasion, owed))
        async with self.house.tables.change(table) as session:
            in_line = session.attendance.promoted if promoting else session.attendance.turned_away
            untold = _unreminded(session) if reminding else in_line
            untold[:] = [member for member in untold if member not in owed]
            session.attendance.promotions_told += not reminding
        return True

    async def _send(self, table: Table, card: Card, key: object) -> None:
        """Post a message. Discord drops a second with the same key, as after a crash between sending and storing."""
        nonce = payloads.nonce(repr((table.id, key)))
        try:
            await self.house.api.send(table.channel_id, Rank.PROMPT, payloads.message(card), nonce)
        except CallError as error:
            if error.kind is FailureKind.TEMPORARY:
                raise
            log.warning("%s: its entrants cannot be called: %s", table, error)
