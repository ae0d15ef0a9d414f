"""The message that a session is writing: posted once, edited in order, and found again after a doubt."""

from collections.abc import Callable
from hashlib import blake2b

from msgspec import MsgspecError, Struct, msgpack

from bot.chat.transport import payloads
from bot.chat.transport.api import Api, CallError, FailureKind
from bot.chat.transport.payloads import Json
from bot.chat.transport.rate_limit import Rank
from bot.chat.transport.reply import Reply
from bot.render.cards import Card, File
from bot.render.story import Mark


class DeliveryState(Struct, array_like=True):
    """Where a session stands in the chat. It is stored lazily, so after a crash it may be a little behind.

    `message` holds the chapter that begins at `start`; `latest` is the newest message known to be this session's.
    Pings that were lost track of may lie after the message `strays`.
    """

    message: int | None = None
    latest: int = 0
    posted_at: int = 0
    reposts: int = 0
    start: Mark = (0, 0)
    shown: Mark = (0, 0)
    pictures: list[str] = []
    uploads: bool = True
    ping: int | None = None
    pinged: int = -1
    strays: int = 0


def read_state(saved: bytes | None) -> DeliveryState:
    """Read a stored place. A damaged one costs the game a new message, and no more."""
    try:
        return msgpack.decode(saved, type=DeliveryState) if saved else DeliveryState()
    except (MsgspecError, TypeError):
        return DeliveryState()


class BoardMessage:
    """Puts cards into a session's current message, through a waiting interaction where that saves a call."""

    def __init__(
        self, api: Api, session_id: int, channel_id: int, place: DeliveryState, now: Callable[[], float]
    ) -> None:
        self.api, self.session_id, self.channel_id, self.place, self.now = api, session_id, channel_id, place, now
        self.offer: Reply | None = None
        self.card: Card | None = None
        self.unsure = self._blind = self._doubted = False
        self.chatter = 0
        self.rank = Rank.SHOW

    def nonce(self, *what: object) -> str:
        return blake2b(repr((self.session_id, *what)).encode(), digest_size=12).hexdigest()

    async def release(self) -> None:
        """Answer the waiting interaction without using it."""
        offer, self.offer = self.offer, None
        if offer:
            await offer.finish()

    async def write(self, card: Card) -> None:
        if card == self.card and not self._doubted:
            return
        self.card, self._doubted = None, False
        if self.place.message is None and self.unsure and not self._blind:
            await self._search(card)
        body, files = await self._prepare(card)
        try:
            await (self._post if self.place.message is None else self._edit)(body, files)
        except CallError as error:
            if not files or error.trouble not in (FailureKind.FORBIDDEN, FailureKind.NO_UPLOADS):
                raise
            self.place.uploads = False
            await self.write(card)
        else:
            self.card = card
            if "attachments" in body:
                self.place.pictures = [one.name for one in files]

    def doubt(self) -> None:
        """Have the next card written even if it equals the last, or the one now on its way."""
        self._doubted = True

    def turn_page(self, start: Mark) -> None:
        """Leave the current message behind as log."""
        self.place.start, self.place.reposts = start, 0
        self._let_go()

    def lose(self) -> None:
        """Hear that the current message is gone."""
        self.place.reposts += 1
        self._let_go()

    def _let_go(self) -> None:
        self.place.message, self.place.pictures, self.card = None, [], None

    async def withdraw(self) -> None:
        """Delete the current message, so that it is posted anew."""
        await self.release()
        message = self.place.message
        if message is not None:
            await self.api.delete(self.channel_id, self.rank, message)
            self.lose()

    async def sweep(self) -> None:
        """Delete the pings whose sending or removal was never confirmed."""
        for one in await self.api.own_messages(self.channel_id, self.rank, self.place.strays):
            is_ping = one["content"].startswith("<@") and not (one["embeds"] or one.get("webhook_id"))
            if is_ping and int(one["id"]) != self.place.ping:
                await self.api.delete(self.channel_id, self.rank, int(one["id"]))
        self.place.strays = 0

    async def _prepare(self, card: Card) -> tuple[Json, list[File]]:
        wanted = [one.name for one in card.pictures]
        if wanted == self.place.pictures:
            return payloads.message(card, wanted), []
        files = await payloads.drawn(card.pictures) if self.place.uploads else []
        return payloads.message(card, [one.name for one in files]) | {"attachments": payloads.listing(files)}, files

    async def _edit(self, body: Json, files: list[File]) -> None:
        message, offer = self.place.message, self.offer
        assert message is not None
        if offer and offer.message_id == message:
            self.offer = None
            if await offer.update(body, files):
                return
            await offer.finish()
        await self.release()
        await self.api.edit(self.channel_id, self.rank, message, body, files)

    async def _post(self, body: Json, files: list[File]) -> None:
        place, offer = self.place, self.offer
        doubted, self.unsure = self.unsure, True
        if offer and offer.unanswered and not place.latest and offer.channel_id == self.channel_id:
            self.offer = None
            message = await offer.post(body, files)
            if message is None:
                await offer.finish()
                raise CallError(ConnectionError("the first response failed"))
        else:
            await self.release()
            message = await self.api.send(
                self.channel_id, self.rank, body, self.nonce(place.start, place.reposts), files
            )
        self._hold(message)
        self.unsure = doubted and self._blind
        if doubted:  # The nonce may have brought back an older send.
            await self.api.edit(self.channel_id, self.rank, message, body, files)

    def _hold(self, message: int) -> None:
        self.place.message = self.place.latest = message
        self.place.posted_at, self.chatter = int(self.now()), 0

    async def _search(self, card: Card) -> None:
        """Adopt a send that arrived although we never heard so."""
        await self.release()
        try:
            found = await self.api.own_messages(self.channel_id, self.rank, self.place.latest)
        except CallError as error:
            if error.trouble is not FailureKind.FORBIDDEN:
                raise
            self._blind = True  # With no history to read, every later send stays in doubt.
            return
        for one in found:
            if self.recognises(one, card):
                self._hold(int(one["id"]))
                return

    def recognises(self, message: Json, card: Card) -> bool:
        """Say whether a message of the bot's is an earlier form of this card. A mirror's has content, so is not."""
        stem = payloads.custom_id(self.session_id, 0, "").removesuffix("0:")
        controls = message.get("components")
        titles = [embed.get("title") for embed in message["embeds"]]
        is_log = self.place.latest and not (controls or message["content"] or message.get("webhook_id"))
        return bool(message["embeds"]) and (card.title in titles if is_log else stem in str(controls))
