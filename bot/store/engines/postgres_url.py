"""The libpq options in providers' URLs that asyncpg does not know, and would send to the server as settings."""

from typing import NamedTuple
from urllib.parse import unquote

from bot.errors import StoreError

CONNECT_SECONDS, LONGEST_CONNECT_SECONDS = 5, 60
# These only tune or label a connection. Jester's own deadlines do the work of keepalives.
_NEEDLESS = {
    "keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout",
    "fallback_application_name", "sslcompression", "sslsni", "load_balance_hosts",
}  # fmt: skip
# asyncpg has neither protection, so a URL that insists on one is refused and never quietly weakened.
_PROTECTIONS = {"channel_binding", "gssencmode"}


class Address(NamedTuple):
    """What asyncpg is given. With `system_roots`, the server is verified against this machine's authorities."""

    url: str
    connect_seconds: int
    system_roots: bool


def address_of(url: str) -> Address:
    base, _, query = url.partition("?")
    kept, seconds, system_roots = [], CONNECT_SECONDS, False
    for option in filter(None, query.split("&")):
        name, _, value = map(unquote, option.partition("="))
        if name == "connect_timeout":
            if not value.isdecimal():
                raise StoreError("The connect_timeout in the database's URL must be a whole number of seconds.")
            seconds = min(int(value) or LONGEST_CONNECT_SECONDS, LONGEST_CONNECT_SECONDS)  # To libpq, 0 is for ever.
        elif name in _PROTECTIONS:
            if value not in ("prefer", "disable"):
                raise StoreError(
                    f"Jester's PostgreSQL driver cannot do {name}. Remove that option from the URL. "
                    "To be sure of the server instead, use sslmode=verify-full&sslrootcert=system."
                )
        elif (name, value) == ("sslrootcert", "system"):
            system_roots = True
        elif name not in _NEEDLESS:
            kept.append(option)
    if system_roots and any(option.startswith("sslcert=") for option in kept):
        raise StoreError("With sslcert in the database's URL, sslrootcert must name a file.")
    return Address(f"{base}?{'&'.join(kept)}" if kept else base, seconds, system_roots)
