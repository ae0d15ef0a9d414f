"""What the weekly cups need to know of a server, and to say in it."""

from contextlib import suppress

from bot.chat.transport import payloads
from bot.chat.transport.api import Api, CallError
from bot.chat.transport.gateway import Gateway
from bot.chat.transport.rate_limit import Rank
from bot.chat.venue import Venues
from bot.render.cards import Card
from bot.render.text import duration
from bot.sessions.live.tables import Table
from cogs.cup.store import Schedule

IDLE_SECONDS, LONGEST_LOBBY_SECONDS = 120, 600
TO_A_LOBBY = (
    "🏆 The weekly cup is waiting for this channel. Start this game now, or its lobby closes: "
    f"after {duration(IDLE_SECONDS)} without a change, and in {duration(LONGEST_LOBBY_SECONDS)} at the latest."
)
TO_A_GAME = "🏆 The weekly cup is waiting for this channel. Its sign-up opens when this game ends."


class CupChannels:
    """The chat's side of the weekly cups."""

    def __init__(self, api: Api, gateway: Gateway, venues: Venues) -> None:
        self._api, self._gateway, self._venues = api, gateway, venues

    async def usable(self, cup: Schedule) -> bool:
        if self._gateway.has_left(cup.guild_id):
            return False
        return not await self._venues.obstacle(cup.guild_id, cup.channel_id, threads=cup.game is not None)

    def role_of(self, cup: Schedule) -> int | None:
        return None if cup.role_id and self._venues.role_is_gone(cup.guild_id, cup.role_id) else cup.role_id

    async def say_waiting(self, table: Table, *, lobby: bool) -> None:
        text, nonce = (TO_A_LOBBY, f"l{table.id}") if lobby else (TO_A_GAME, f"g{table.id}")
        with suppress(CallError):  # A channel that takes no message cannot show the table's board either.
            await self._api.send(table.channel_id, Rank.ATTENDED_PROMPT, payloads.message(Card(content=text)), nonce)
