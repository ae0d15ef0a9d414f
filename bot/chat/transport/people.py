"""A Discord member as the tables know them."""

from bot.content.text import LONGEST_NAME, clean_name
from bot.sessions.session import Person


def person_of(user_id: int, display_name: str, username: str, *, moderator: bool = False) -> Person:
    """Call a member what the server calls them, or by their username if that shows nothing."""
    username = clean_name(username)[:LONGEST_NAME]
    name = clean_name(display_name)[:LONGEST_NAME] or username or "Someone"
    return Person(user_id, name, moderator, username, server_name=name)
