"""Ending a game quickly, for tests that are not about how it is told."""

from bot.sessions import play
from bot.sessions.session import Person


async def rush(world, channel):
    """Let bots finish the channel's game at the instant pace, and return its session."""
    tables = world.bot.house.tables
    async with tables.change(tables.here(channel.id)) as session:
        play.set_pace(session, Person(0, "", moderator=True), "instant")
        while session.live:
            play.play_on(session)
            play.log_progress(session)
    await world.settle()
    return session
