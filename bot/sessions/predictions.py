"""Spectators' predictions. Each is its own row and takes no lock, so that many clicks can share a commit."""

from bot.errors import RefusedError
from bot.sessions.session import Person
from bot.sessions.tables import Table, Tables
from bot.store import sessions as sql


async def predict(tables: Tables, table: Table, person: Person, contest: int, side: int) -> None:
    session = await tables.committed(table)
    if not session.live or session.game is None or session.game.contest() != contest:
        raise RefusedError("Too late: that match has begun. The newest board has the next one.")
    # Queued before any await, so this is stored no later than the step that closes the contest.
    await tables.database.write(sql.put_prediction(table.id, contest, person.id, table.guild_id, person.name, side))
    (await tables.committed(table)).predictions.add(contest, person.id, person.name, side)
