"""The post in a league's channel that names the winner of a competition or a cup."""

from functools import partial

from bot.chat.house import House, Service
from bot.language import tr, translated
from bot.render.cards import Card
from bot.render.text import escape
from bot.sessions.competition import CUP
from bot.sessions.events import GameEnded
from bot.sessions.session import Session
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.announcements import store
from cogs.announcements.subject import given_name, is_public
from cogs.league.news import News
from cogs.league.preferences import league_of
from cogs.league.store import hidden


def _is_cup(session: Session) -> bool:
    return session.competition is not None and session.competition.kind == CUP


def _winning_seat(session: Session) -> int | None:
    """Return the seat that won, if the session is a finished competition or cup."""
    if session.game is None or session.status != "finished" or not (session.mode.hub or _is_cup(session)):
        return None
    return next(iter(session.game.verdict().winners), None)


async def commit_hook(database: Database, session: Session) -> list[Statement]:
    """Store, with a competition's end, that its winner is to be posted."""
    if _winning_seat(session) is None or (await league_of(database, session.guild_id)).channel_id is None:
        return []
    return [store.owe_winner(session.id, session.guild_id)]


def _card(session: Session, name: str, winner: str) -> Card:
    title = tr("🏆 The weekly cup has a winner") if _is_cup(session) else tr("🏟️ A competition has a winner")
    lines = [f"**{escape(name)}**"] if name else []
    if winner:
        lines.append(
            tr(
                "👑 **{winner}** came first in a field of {count}.",
                winner=escape(winner),
                count=len(session.attendance.seats),
            )
        )
    return Card(title, "\n".join([*lines, tr("The results are in {channel}.", channel=f"<#{session.channel_id}>")]))


class Winners(Service):
    """Posts each winner once, unless their competition's channel is closed to some members."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        house.events.subscribe(GameEnded, self._game_ended)

    async def start(self) -> None:
        for session_id, guild_id in await store.unposted_winners(self.house.database):
            self._post_soon(session_id, guild_id)

    def _game_ended(self, event: GameEnded) -> None:
        if _winning_seat(event.session) is not None:
            self._post_soon(event.session.id, event.session.guild_id)

    def _post_soon(self, session_id: int, guild_id: int) -> None:
        self.house.service(News).run(guild_id, f"winner {session_id}", partial(self._post, session_id))

    async def _post(self, session_id: int) -> None:
        if not await store.winner_is_unposted(self.house.database, session_id):
            return
        session = await self.house.tables.recall(session_id)
        seat = _winning_seat(session)
        if seat is not None and await is_public(self.house, session.guild_id, session.channel_id):
            card = _card(session, given_name(session), await self._name_at(session, seat))
            nameless = _card(session, "", "")
            await self.house.service(News).post(session.guild_id, f"winner {session_id}", card, nameless=nameless)
        await self.house.database.write(store.drop_winner(session_id))

    async def _name_at(self, session: Session, seat: int) -> str:
        """Return a winner's name in the server, or nothing for one who is erased or barred."""
        holder = session.attendance.seats[seat]
        if holder.member is None:
            return translated(holder.bot_name)
        person = session.members.get(holder.member)
        if person is None or await hidden.among(self.house.database, session.guild_id, [person.id]):
            return ""
        return person.own_name
