"""What an announcement calls a competition, and whether it may speak of it at all."""

from bot.chat.house import House
from bot.chat.transport.audience import open_to_all
from bot.errors import RefusedError
from bot.sessions.session import Session
from cogs.league.news import BlockedError


def given_name(session: Session) -> str:
    """Return the name that a cup or a competition was given, if any, as plain text."""
    if session.competition and session.competition.name:
        return session.competition.name
    return (session.options.name or "") if session.mode.hub else ""


async def is_public(house: House, guild_id: int, channel_id: int) -> bool:
    """Return whether every member can see a channel or a thread."""
    try:
        place = await house.visibility.place(guild_id, channel_id)
    except RefusedError as error:
        raise BlockedError(error) from error
    return place is not None and not place.private and open_to_all(place.home)
