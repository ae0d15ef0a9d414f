"""What an announcement calls a competition, and whether it may speak of it at all."""

from bot.chat.house import House
from bot.errors import RefusedError
from bot.sessions.session import Session
from cogs.league.news import BlockedError


def given_name(session: Session) -> str:
    """Return the name that a cup or a competition was given, if any, as plain text."""
    if session.competition and session.competition.name:
        return session.competition.name
    return (session.options.name or "") if session.mode.hub else ""


async def is_public(house: House, guild_id: int, channel_id: int) -> bool:
    """Return whether every member can see a channel or a thread. If Discord does not say, the news is tried later."""
    try:
        return await house.visibility.is_public(guild_id, channel_id)
    except RefusedError as error:
        raise BlockedError(error) from error
