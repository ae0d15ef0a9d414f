"""A message that only one member sees, which only the token of the interaction that wrote it can change."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from bot.chat.transport.api import NETWORK_ERRORS
from bot.chat.transport.payloads import Json


class PrivateMessage(NamedTuple):
    """`request` takes a method and a body. If the token has lapsed or the member dismissed the message, no matter."""

    id: int
    request: Callable[[str, Json | None], Awaitable[object]]

    async def edit(self, body: Json) -> None:
        with suppress(*NETWORK_ERRORS):
            await self.request("PATCH", body)

    async def delete(self) -> None:
        with suppress(*NETWORK_ERRORS):
            await self.request("DELETE", None)
