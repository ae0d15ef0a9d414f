"""The Jester remembers what each server has heard: a game begins from its cursors, and moves them on as it ends."""

import asyncio

from bot.chat.house import Plugin
from bot.render import remembering
from bot.render.registry import LOOKS
from bot.render.story import narrator_at
from bot.sessions.heard import Cursor
from bot.sessions.session import Session
from bot.store import cursors as store
from bot.store.database import Database
from bot.store.engine import Statement


async def remember(database: Database, session: Session) -> list[Statement]:
    """Run after the hooks that add remarks to the log, so that theirs are remembered too."""
    if session.game is None:
        return []
    topic = LOOKS[session.mode].topic
    rows = await store.load(database, session.guild_id, remembering.topics(topic))
    cursors = {name: Cursor(games, ages) for name, games, ages in rows}
    if session.live:
        session.heard, moved = remembering.begin(cursors, topic, str(session.guild_id), session.lines)
    else:
        narrator = narrator_at(session, session.game)
        said = await asyncio.to_thread(remembering.remarks, narrator, session.log)
        moved = remembering.end(cursors, topic, said)
    return [store.put(session.guild_id, name, cursor.games, cursor.ages) for name, cursor in moved.items()]


PLUGIN = Plugin(commit_hooks={"cogs.jester.remember": remember}, tables=store.TABLES)
