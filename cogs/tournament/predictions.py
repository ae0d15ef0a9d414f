"""Spectators' predictions. Each is its own row and takes no lock, so that many clicks can share a commit."""

from bot.chat.house import House
from bot.errors import RefusedError
from bot.games.predictions import Predictions
from bot.sessions.events import Loading
from bot.sessions.live.tables import Table, Tables
from bot.sessions.session import Person
from cogs.league.store import names
from cogs.league.store.results import load_predictions
from cogs.league.unrated import require_may_call
from cogs.tournament import store


def _listed_name(predictions: Predictions, person: Person) -> str:
    """Return a spectator's name for the results, with their username if another spectator had that name first."""
    tagged, known = names.tagged(person.id, person.name, person.username), predictions.names.get(person.id)
    if known in (person.name, tagged):
        return known
    return tagged if person.name in predictions.names.values() else person.name


async def predict(tables: Tables, table: Table, person: Person, contest: int, side: int) -> None:
    await require_may_call(tables, table.guild_id, person.id)
    session = await tables.committed(table)
    if not session.live or session.game is None or session.game.contest() != contest:
        raise RefusedError("Too late: that match has begun. The newest board has the next one.")
    predictions = session.attached[Predictions]
    first = person.id not in predictions.names
    name = predictions.names[person.id] = _listed_name(predictions, person)
    enrolment = [names.enrol(table.guild_id, person.id, person.name, person.username)] if first else []
    # Queued before any await, so this is stored no later than the step that closes the contest.
    await tables.database.write(
        store.put_prediction(table.id, contest, person.id, table.guild_id, name, side), *enrolment
    )
    (await tables.committed(table)).attached[Predictions].add(contest, person.id, name, side)


async def attach(house: House, event: Loading) -> None:
    if (session := event.session).mode.pageant and session.game and session.revision:
        for prediction in await load_predictions(house.database, session.id):
            session.attached[Predictions].add(*prediction)
