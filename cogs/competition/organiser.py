"""What a competition needs of its channel and its server, and what an entrant brings to it."""

from bot.chat.house import Organiser
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.games.game import Event
from bot.games.record import Record, record_of
from bot.language import tr
from bot.render.cards import Card
from bot.render.story import narrator_at
from bot.sessions import play
from bot.sessions.lobby import Entry
from bot.sessions.session import Session
from cogs.competition import store
from cogs.competition.cards.pictures import round_picture
from cogs.competition.cards.words import COLOUR
from cogs.competition.rules.events import RoundEnded
from cogs.competition.rules.schedule import most_tables
from cogs.competition.rules.setup import FEWEST_ENTRANTS, MOST_ENTRANTS, Entrant, Options
from cogs.competition.service.competitions import Competitions
from cogs.league.boards import ranking_board
from cogs.league.scoring.ratings import Skill
from cogs.league.store.results import skills


class HubOrganiser(Organiser):
    """Sees that a hub has room for its tables, and seeds its entrants."""

    def check(self, reply: Reply, options: Options, entrants: int) -> None:
        if why := permissions.why_no_threads(reply.channel_type, reply.allowed):
            raise RefusedError(why)
        if entrants > MOST_ENTRANTS:
            raise RefusedError(
                "This competition is full: it takes {most_entrants} entrants.", most_entrants=MOST_ENTRANTS
            )
        hub = self.house.tables.by_channel.get(reply.channel_id)
        tables = most_tables(options, max(entrants, FEWEST_ENTRANTS))
        competitions = self.house.service(Competitions)
        hub_id = hub.id if hub else 0
        if options.round_time:
            competitions.require_room_over_days(reply.guild_id, tables, hub_id)
        else:  # A hub that has yet to open will take a table's place itself.
            competitions.require_room(reply.guild_id, tables if hub else tables + 1, hub_id)

    async def entry(self, reply: Reply, options: Options) -> Entry:
        """Enter a member with their rating at the game that is played, which seeds them."""
        user_id = reply.person.id
        stored = await skills(self.house.database, reply.guild_id, ranking_board(options.mode), [user_id])
        return Entry(pick=Entrant(Skill(*stored.get(user_id, ())).rating))

    def turn_seconds(self, options: Options) -> float | None:
        return options.clock

    async def records(self, session: Session) -> list[Record]:
        games = [await self.house.tables.recall(one) for one in await store.finished(self.house.database, session.id)]
        return [record_of(play.game_of(one), one.names(), one.moves) for one in games]

    def bracket(self, session: Session, told: list[Event]) -> Card:
        """Show the bracket or cross-table again, as it was after the latest round."""
        if not (ended := [event for event in told if isinstance(event, RoundEnded)]):
            raise RefusedError("No round of this competition has ended. /tournament standings has your game.")
        cast = narrator_at(session, play.game_of(session)).cast
        picture = round_picture(cast, [one.results for one in ended], ended[-1].standings)
        return Card(tr("🏟️ After round {round}", round=len(ended)), colour=COLOUR, pictures=[picture])
