"""The Jester remembers what each server has heard: a game begins from its cursors, and moves them on as it ends."""

import asyncio

from bot.chat.house import House
from bot.render.look import look_of
from bot.render.story import narrator_at
from bot.render.voice import OwnLines
from bot.sessions.events import Loading
from bot.sessions.session import Session
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.jester import cursors, store


async def remember(database: Database, session: Session) -> list[Statement]:
    """Run after the hooks that add remarks to the log, so that theirs are remembered too."""
    if session.game is None:
        return []
    topic = look_of(session.mode).topic
    stored = await store.load_cursors(database, session.guild_id, cursors.topics(topic))
    if session.live:
        session.heard, moved = cursors.begin(stored, topic, str(session.guild_id), session.attached[OwnLines])
    else:
        narrator = narrator_at(session, session.game)
        said = await asyncio.to_thread(cursors.remarks, narrator, session.log)
        moved = cursors.end(stored, topic, said)
    return [store.put_cursor(session.guild_id, name, cursor) for name, cursor in moved.items()]


async def attach_lines(house: House, event: Loading) -> None:
    event.session.attached.put(await store.load_lines(house.database, event.session.guild_id))
