"""What a competition needs of its channel and its server, and what an entrant brings to it."""

from bot.chat.house import House
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.games.hub.schedule import most_tables
from bot.games.hub.setup import FEWEST_ENTRANTS, MOST_ENTRANTS, Entrant, Options
from bot.games.record import Record
from bot.league.boards import ranking_board
from bot.league.ratings import Skill
from bot.sessions.lobby import Entry
from bot.sessions.session import Session
from bot.store.league import skills


class HubOrganiser:
    """The hub's `Organiser`."""

    def __init__(self, house: House) -> None:
        self._house = house

    def check(self, reply: Reply, options: Options, entrants: int) -> None:
        if why := permissions.why_no_threads(reply.channel_type, reply.allowed):
            raise RefusedError(why)
        if entrants > MOST_ENTRANTS:
            raise RefusedError(f"This competition is full: it takes {MOST_ENTRANTS} entrants.")
        hub = self._house.tables.by_channel.get(reply.channel_id)
        tables = most_tables(options, max(entrants, FEWEST_ENTRANTS))
        # A hub that has yet to open will take a table's place itself.
        self._house.competitions.require_room(reply.guild_id, tables if hub else tables + 1, hub.id if hub else 0)

    async def entry(self, reply: Reply, options: Options) -> Entry:
        """Enter a member with their rating at the game that is played, which seeds them."""
        user_id = reply.person.id
        stored = await skills(self._house.database, reply.guild_id, ranking_board(options.mode), [user_id])
        return Entry(pick=Entrant(Skill(*stored.get(user_id, ())).rating))

    def turn_seconds(self, options: Options) -> float | None:
        return options.clock

    async def records(self, session: Session) -> list[Record]:
        return await self._house.competitions.records(session)
