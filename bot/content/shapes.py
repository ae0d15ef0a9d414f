"""Plain data into typed shapes, with errors in a user's terms."""

import re
from typing import TypeVar

import msgspec

from bot.errors import InputError

T = TypeVar("T")


def convert(data: object, shape: type[T], where: str = "") -> T:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at ")
        path = (where + path.strip("`").removeprefix("$")).lstrip(".")
        problem = re.sub(r"\s+", " ", problem.replace("`", ""))[:200]
        raise InputError(f"{path[:100]}: {problem}." if path else f"{problem}.") from None
    except UnicodeError:
        if where:
            raise InputError("{where} holds a broken character: half of a \\u pair.", where=where) from None
        raise InputError("The file holds a broken character: half of a \\u pair.") from None
