"""Many statements as one PostgreSQL script, which costs one round trip however long it is.

A script cannot carry parameters, so values are written into it. Text and bytes are written wholly in hexadecimal,
so that no character of a value is ever read as SQL.
"""

from collections.abc import Sequence

from bot.store.engines.base import RejectedError, Statement


def script(statements: Sequence[Statement]) -> str:
    try:
        return "".join(
            f"{sql.replace('%', '%%').replace('?', '%s') % tuple(map(_literal, row))};" for sql, row in statements
        )
    except (TypeError, UnicodeEncodeError):
        raise RejectedError("a statement was given values that cannot be stored") from None


def _literal(value: object) -> str:
    match value:
        case None:
            return "NULL"
        case int():
            return f"({value:d})"
        case float():
            return f"'{float(value)!r}'::float8"
        case bytes() | bytearray() | memoryview():
            return f"decode('{value.hex()}', 'hex')"
        case str():
            return "E'" + "".join(f"\\x{byte:02x}" for byte in value.encode()) + "'"
    raise TypeError
