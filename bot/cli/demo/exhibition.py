"""A game among the demo's guests that is always on, so that a visitor has one to watch and back."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from bot.chat.house import House
from bot.cli.demo.guests import Guests
from bot.errors import RefusedError
from bot.games.registry import find_mode
from bot.sessions import lobby
from bot.sessions.opening import usual_opening
from bot.sessions.session import Person

PLAYERS = 3
MOVE_SECONDS, INTERVAL_SECONDS = 2.5, 90


class Exhibition:
    """Plays Backstab in one channel, at a pace that can be read, and rests after each game's finale."""

    def __init__(self, house: House, guild_id: int, channel_id: int, people: Sequence[Person]) -> None:
        self._tables, self._guild_id, self._channel_id = house.tables, guild_id, channel_id
        self._people, self._guests = people[:PLAYERS], Guests(house, people[:PLAYERS])

    async def run(self) -> NoReturn:
        while True:
            await self.step()
            await asyncio.sleep(MOVE_SECONDS if self._channel_id in self._tables.by_channel else INTERVAL_SECONDS)

    async def step(self) -> None:
        """Make the guests' next moves, or start a game if the channel is free."""
        with suppress(RefusedError):  # The table moved on, or a visitor took the channel.
            if table := self._tables.by_channel.get(self._channel_id):
                if (session := await self._tables.committed(table)).game:
                    await self._guests.move(table, session)
            else:
                await self._start()

    async def _start(self) -> None:
        host, *others = self._people
        opening = usual_opening(find_mode("munchkin", "backstab"))._replace(seated=others)
        async with self._tables.change(
            await self._tables.open(opening, self._guild_id, self._channel_id, host)
        ) as session:
            lobby.begin(session)
