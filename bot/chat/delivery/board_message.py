"""The chat message that holds a session's board."""

from collections.abc import Callable

from msgspec import msgpack

from bot.chat.delivery.board_tokens import BoardTokens
from bot.chat.delivery.state import DeliveryState
from bot.chat.delivery.unconfirmed import UnconfirmedWrites
from bot.chat.transport import custom_ids, payloads, permissions
from bot.chat.transport.api import REFUSING_FILES, Api, CallError, FailureKind
from bot.chat.transport.payloads import Json
from bot.chat.transport.rate_limit import Rank
from bot.chat.transport.reply import Reply
from bot.render.cards import Card, File
from bot.render.story import Mark

MOST_LEFT_BEHIND = 4
BURIED = 5
"""The number of other messages below a board at which it is out of sight."""


class BoardMessage:
    """Posts a board once, then edits it. After a failed send or a restart, searches the channel before posting again.

    Only calls on a channel's route count against Discord's global rate limit. So each write takes the first way that
    is open: the response to the `lent` interaction, a recent interaction's token, or the channel.

    `showing` is the hash of the card that it is known to show, which is kept instead of the card to save memory.
    `turn` says that the next card asks a member to move.
    It is `nameless`, and leaves out what members typed, once the server's AutoMod has refused some of that.
    """

    def __init__(
        self, api: Api, session_id: int, guild_id: int, channel_id: int, state: DeliveryState, now: Callable[[], float]
    ) -> None:
        self.api = api
        self.session_id, self.guild_id, self.channel_id = session_id, guild_id, channel_id
        self.state = state
        self._now = now
        self.unconfirmed = UnconfirmedWrites()
        self.tokens = BoardTokens(api.client, guild_id, channel_id, self.unconfirmed, now)
        self.left_behind: tuple[int, ...] = ()
        self.lent: Reply | None = None
        self.showing: int | None = None
        self.rank = Rank.SHOW
        self.messages_below = 0
        self.nameless = self.repost_wanted = self.turn = self.may_have_sent = False
        self._no_history = self._rewrite = self._uploaded_twice = False

    def nonce(self, *what: object) -> str:
        what = (*what, self.state.era) if self.state.era else what
        return payloads.nonce(repr((self.session_id, *what)))

    @property
    def reads_history(self) -> bool:
        return permissions.reads_history(self.api.client, self.guild_id, self.channel_id)

    def overtaken(self, message_id: int) -> None:
        """Move the game below a board that is newer than the stored one."""
        state = self.state
        state.strays = state.strays or state.latest
        state.era = state.latest = max(state.latest, message_id)
        self.repost_wanted = True

    def other_message_posted(self, message_id: int) -> None:
        self.messages_below += message_id > self.state.latest > 0
        self.state.heard = max(self.state.heard, message_id)

    def invalidate(self, *, pictures: bool = False) -> None:
        """Have the next card written even if it equals the last. Pictures are otherwise uploaded once for each name."""
        self.showing, self._rewrite = None, True
        if pictures:
            self._forget_pictures()

    def _forget_pictures(self) -> None:
        self._uploaded_twice = True
        self.state.pictures = ["" for _ in self.state.pictures]

    def keep_token(self, reply: Reply) -> None:
        """Keep an answered interaction's token, if it can edit the message."""
        if self.state.message and reply.token.original == self.state.message:
            self.tokens.keep(reply.token)

    async def release(self) -> None:
        """Answer the lent interaction without using it."""
        reply, self.lent = self.lent, None
        if reply:
            await reply.finish()
            self.keep_token(reply)

    async def write(self, card: Card, shown: Mark | None = None) -> None:
        """Make the message show a card, which tells the story as far as `shown`."""
        fingerprint = hash(msgpack.encode(card, enc_hook=lambda _: None))  # Pictures count by name only.
        if fingerprint != self.showing or self._rewrite:
            self.showing, self._rewrite = None, False
            await self._send(card)
            self.showing = fingerprint
            self.unconfirmed.written(self.state.message, card)
        self.state.shown = shown or self.state.shown

    def next_chapter(self, start: Mark) -> None:
        """Leave the current message behind as log."""
        self.state.start, self.state.reposts = start, 0
        self.state.shown = max(self.state.shown, (start[0], start[1] + 1))
        self.tokens.board_left_behind()
        self._forget()

    def deleted(self) -> None:
        self.state.reposts += 1
        self.tokens.board_deleted()
        self.unconfirmed.deleted(self.state.message)
        self._forget()

    async def delete(self) -> None:
        """Delete the current message, so that it is posted anew."""
        await self.release()
        if self.state.message is not None:
            if not await self.tokens.delete(self.state.message):
                await self.api.delete(self.channel_id, self.rank, self.state.message)
            self.deleted()

    async def delete_late_arrivals(self) -> None:
        """Delete the follow-ups that a search did not find, and whose chapters were posted again."""
        for interaction, message in list(self.unconfirmed.arrivals.items()):
            await self.api.delete(self.channel_id, self.rank, message)
            self.unconfirmed.follow_up_settled(interaction)

    async def rewrite(self, message: int, card: Card) -> None:
        """Write a finished chapter's last card to its message again."""
        files = await payloads.draw_all(card.pictures, board=True) if self.state.uploads else []
        await self.api.edit(self.channel_id, Rank.SHOW, message, payloads.with_files(card, files), files)

    def recognises(self, message: Json, card: Card) -> bool:
        """Return whether a message of the bot's is an earlier form of this card. A finished chapter has no content."""
        controls, titles = message.get("components"), [embed.get("title") for embed in message["embeds"]]
        if self.state.latest and not (controls or message["content"]):
            return card.title in titles
        has_embeds = bool(titles or message.get("flags", 0) & payloads.SUPPRESS_EMBEDS)
        return has_embeds and custom_ids.session_prefix(self.session_id) in str(controls)

    def _forget(self) -> None:
        if self.state.message:
            self.left_behind = (*self.left_behind, self.state.message)[-MOST_LEFT_BEHIND:]
        self.state.message, self.state.pictures, self.showing, self._uploaded_twice = None, [], None, False

    async def _send(self, card: Card) -> None:
        if self.state.message is None and self.may_have_sent and (self.reads_history or not self._no_history):
            await self._search(card)
        body, files = await self._payload(card)
        try:
            await (self._post if self.state.message is None else self._edit)(body, files)
        except CallError as error:
            if not files or error.kind not in REFUSING_FILES:
                raise
            self.state.uploads = False
            await self._send(card)
        else:
            if "attachments" in body:
                self.state.pictures = [one.name for one in files]

    async def _payload(self, card: Card) -> tuple[Json, list[File]]:
        wanted = [one.name for one in card.pictures]
        clicked = self.lent if self.lent and self.lent.message_id == self.state.message else None
        if clicked and self.state.pictures and not clicked.attachment_ids:
            self._forget_pictures()  # The click shows that the message has none, whatever was uploaded.
        if wanted == self.state.pictures:
            return payloads.message(card, wanted), []
        files = await payloads.draw_all(card.pictures, board=True) if self.state.uploads else []
        return payloads.with_files(card, files), files

    async def _edit(self, body: Json, files: list[File]) -> None:
        message, reply = self.state.message, self.lent
        assert message is not None
        body = body | {"flags": 0}  # This brings back embeds that a moderator has removed.
        if reply and reply.message_id == message and (answer := self._keeping_pictures(body, reply)):
            self.lent = None
            if await reply.update(answer, files):
                self.tokens.keep(reply.token)
                return
            await reply.finish()
            self.keep_token(reply)
        await self.release()
        if not await self.tokens.edit(message, body, files):
            await self.api.edit(self.channel_id, self.rank, message, body, files)

    def _keeping_pictures(self, body: Json, reply: Reply) -> Json | None:
        """List the kept pictures, which an answer to a click may otherwise drop. None if the click lacks their ids."""
        if "attachments" in body or not self.state.pictures:
            return body
        # A click made between two uploads of one name carries the id of a file that is gone.
        if self._uploaded_twice or reply.attachment_ids.keys() != set(self.state.pictures):
            return None
        return body | {"attachments": [{"id": str(one)} for one in reply.attachment_ids.values()]}

    async def _post(self, body: Json, files: list[File]) -> None:
        state, reply = self.state, self.lent
        in_doubt, self.may_have_sent = self.may_have_sent, True
        if reply and reply.unanswered and not state.latest and reply.channel_id == self.channel_id:
            self.lent = None
            message = await reply.post(body, files)
            if message is None:
                await reply.finish()
                raise CallError(ConnectionError("the first response failed"))
            self.tokens.keep(reply.token)
        else:
            await self.release()
            # An earlier send may still be on its way, and only its nonce can stop it from doubling this one.
            message = None if in_doubt else await self.tokens.post(body, files, after=state.latest, turn=self.turn)
            if message is None:
                nonce = self.nonce(state.start, state.reposts)
                message = await self.api.send(self.channel_id, self.rank, body, nonce, files)
        self._adopt(message)
        self.may_have_sent = in_doubt and self._no_history
        if in_doubt:  # The nonce may have brought back an older send.
            self._uploaded_twice = bool(files)
            await self._edit(body, files)

    def _adopt(self, message: int) -> None:
        self.state.message = self.state.latest = message
        self.state.posted_at = int(self._now())
        self.messages_below = 0
        self.repost_wanted = False

    async def _search(self, card: Card) -> None:
        """Look in the channel for a message whose send was never confirmed, and use it if it is there."""
        await self.release()
        try:
            found = await self.api.own_messages(self.channel_id, self.rank, self.state.latest)
        except CallError as error:
            if error.kind is not FailureKind.FORBIDDEN:
                raise
            self._no_history = True  # With no history to read, every later send stays in doubt.
            return
        self._no_history = not (found or self.reads_history)
        if own := next((one for one in found if self.recognises(one, card)), None):
            self._adopt(int(own["id"]))
            self.unconfirmed.found(int(own["id"]))
