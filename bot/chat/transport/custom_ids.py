"""The custom id of a control, which says what it does. Controls hold no other state, so they outlive restarts."""

from typing import NamedTuple

PREFIX = "j1"


class Control(NamedTuple):
    """A custom id taken apart: the session and prompt number that it was drawn for, and its action."""

    session: int
    number: int
    verb: str
    argument: str


def session_prefix(session: int) -> str:
    return f"{PREFIX}:{session:x}:"


def custom_id(session: int, number: int, action: str) -> str:
    return f"{session_prefix(session)}{number}:{action}"


def parse(identifier: str) -> Control | None:
    try:
        prefix, session, number, action = identifier.split(":", 3)
        verb, _, argument = action.partition(":")
        return Control(int(session, 16), int(number), verb, argument) if prefix == PREFIX else None
    except ValueError:
        return None
