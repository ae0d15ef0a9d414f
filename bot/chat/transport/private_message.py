"""A message that only one member sees, which only the token of the interaction that wrote it can change."""

from contextlib import suppress
from typing import NamedTuple

from bot.chat.transport.api import NETWORK_ERRORS
from bot.chat.transport.interaction_token import Token
from bot.chat.transport.payloads import Json


class PrivateMessage(NamedTuple):
    """Failed calls are ignored, since the token may have lapsed or the member may have dismissed the message."""

    id: int
    token: Token
    path: str

    async def edit(self, body: Json) -> None:
        with suppress(*NETWORK_ERRORS):
            await self.token.request("PATCH", self.path, body)

    async def delete(self) -> None:
        with suppress(*NETWORK_ERRORS):
            await self.token.request("DELETE", self.path, None)
