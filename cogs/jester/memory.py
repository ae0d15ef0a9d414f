"""The Jester remembers what each server has heard: a game begins from its cursors, and moves them on as it ends."""

import asyncio

from bot.chat.house import House
from bot.render.look import look_of
from bot.render.story import narrator_at
from bot.render.voice import OwnLines
from bot.sessions.events import Loading
from bot.sessions.heard import Cursor
from bot.sessions.preferences import server_of
from bot.sessions.session import Session
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.jester import cursors as remembering
from cogs.jester import store


async def remember(database: Database, session: Session) -> list[Statement]:
    """Run after the hooks that add remarks to the log, so that theirs are remembered too."""
    if session.game is None:
        return []
    topic = look_of(session.mode).topic
    rows = await store.load(database, session.guild_id, remembering.topics(topic))
    cursors = {name: Cursor(games, ages) for name, games, ages in rows}
    if session.live:
        session.heard, moved = remembering.begin(cursors, topic, str(session.guild_id), session.attached[OwnLines])
    else:
        narrator = narrator_at(session, session.game)
        said = await asyncio.to_thread(remembering.remarks, narrator, session.log)
        moved = remembering.end(cursors, topic, said)
    return [store.put(session.guild_id, name, cursor.games, cursor.ages) for name, cursor in moved.items()]


async def attach_lines(house: House, event: Loading) -> None:
    event.session.attached.put(OwnLines((await server_of(house.database, event.session.guild_id)).lines))
