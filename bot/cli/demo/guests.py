"""The demo's simulated members, who enter every competition and play their games in it as bots would."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from bot.chat.house import House
from bot.errors import RefusedError
from bot.sessions import check_in, lobby, play
from bot.sessions.live.tables import Table
from bot.sessions.session import Person, Session
from cogs.competition.rules.hub import Hub
from cogs.competition.rules.setup import Entrant
from cogs.competition.service import ready
from cogs.league.boards import ranking_board
from cogs.league.scoring.ratings import Skill
from cogs.league.store.results import skills

_QUICKEST, _SLOWEST = 0.05, 0.7


class Guests:
    """Takes one step at each table in turn, a beat apart, so that a visitor can follow what the guests do."""

    def __init__(self, house: House, people: Sequence[Person]) -> None:
        self._house = house
        self._people = {person.id: person for person in people}

    async def run(self) -> NoReturn:
        while True:
            await asyncio.sleep(min(max(self._house.tables.settings.beat_seconds, _QUICKEST), _SLOWEST))
            await self.visit_tables()

    async def visit_tables(self) -> None:
        tables = self._house.tables
        for table in [*tables.by_id.values()]:
            with suppress(RefusedError):  # The table moved on while a guest was thinking.
                await self._step(table, await tables.committed(table))

    async def _step(self, table: Table, session: Session) -> None:
        if session.mode is Hub and session.status == "lobby":
            await self._join(table, session)
            await self._check_in(table, session)
        elif session.fixture and session.status == "lobby":
            await self._get_ready(table, session)
        elif session.fixture and session.live and not session.attendance.paused:
            await self.move(table, session)

    async def _join(self, table: Table, hub: Session) -> None:
        """Enter the next guest. One whom the host has kicked stays away."""
        if guest := next((one for one in self._people.values() if hub.member_of(one.id) is None), None):
            stored = await skills(self._house.database, hub.guild_id, ranking_board(hub.options.mode), [guest.id])
            async with self._house.tables.change(table) as session:
                lobby.join(session, guest, lobby.Entry(pick=Entrant(Skill(*stored.get(guest.id, ())).rating)))

    async def _check_in(self, table: Table, hub: Session) -> None:
        awaited = check_in.awaited(hub)
        if guest := next((one for one in self._people.values() if hub.member_of(one.id) in awaited), None):
            async with self._house.tables.change(table) as session:
                check_in.confirm(session, guest)

    async def _get_ready(self, table: Table, seen: Session) -> None:
        awaited = ready.unready(seen)
        if guest := next((one for one in self._people.values() if seen.member_of(one.id) in awaited), None):
            async with self._house.tables.change(table) as session:
                ready.press(session, guest)

    async def move(self, table: Table, seen: Session) -> None:
        """Answer for every guest whom the present prompt asks."""
        game, number = play.game_of(seen), seen.number
        asked = play.asked(game)
        due = [(one, seat) for one in self._people.values() for seat in seen.seats_of(one.id) if seat in asked]
        for guest, seat in due:
            async with self._house.tables.change(table) as session:
                game = play.game_of(session, number)
                if not game.ready():
                    await asyncio.to_thread(game.prepare)
                if seat in play.asked(game):
                    play.move(session, guest, number, [game.bot_move(seat)])
