"""The answer to one interaction: given once, within three seconds, whatever happens."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

import discord

from bot.chat.transport import payloads, permissions
from bot.chat.transport.api import NETWORK_ERRORS
from bot.chat.transport.interaction_token import CALLBACK, FOLLOW_UP, ORIGINAL, Token, path_of
from bot.chat.transport.payloads import EPHEMERAL, Json
from bot.chat.transport.people import person_of
from bot.chat.transport.private_message import PrivateMessage
from bot.errors import RefusedError
from bot.language import language, speaking, tr
from bot.render.cards import Card, File, Form
from bot.render.text import clip, escape
from bot.timing.scheduler import Scheduler

WATCHDOG_SECONDS = 1.5
QUICK_UPLOAD_BYTES = 128 * 1024
MESSAGE, THINKING, SILENT, UPDATE, MODAL = 4, 5, 6, 7, 9
_MODERATING = discord.Permissions(manage_messages=True, manage_guild=True, administrator=True).value
THREADS = discord.ChannelType.public_thread, discord.ChannelType.private_thread, discord.ChannelType.news_thread
log = logging.getLogger(__name__)
_LONGEST_CONTENT = 2000


def moderates(held: discord.Permissions) -> bool:
    return bool(held.value & _MODERATING)


class Reply:
    """Answers one interaction, and holds the few facts about it that handlers need.

    It defers by itself if nothing has answered in time. A failed call is logged and never raised, since the game
    does not depend on it. The interaction is not kept, because it holds a whole copy of the clicked message.

    Once it is `lent`, the answer is left to a board, whose redraw can then be the response.
    """

    def __init__(self, interaction: discord.Interaction, scheduler: Scheduler) -> None:
        channel, message, user = interaction.channel, interaction.message, interaction.user
        self.id = interaction.id
        self.language = language()
        self.token = Token(interaction, scheduler.steady)
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.channel_type = channel.type if channel else None
        self.in_thread = self.channel_type in THREADS
        self.parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        self.permissions = interaction.permissions
        self.allowed = interaction.app_permissions
        self.person = person_of(user.id, user.display_name, user.name, moderator=moderates(self.permissions))
        self._member = (
            user if isinstance(user, discord.Member) and interaction.client.get_guild(self.guild_id) else None
        )
        self.message_id = message.id if message else None
        self.from_private = bool(message and message.flags.ephemeral)
        self.attachment_ids = payloads.attachment_ids(message) if message else {}
        self.private_messages: list[tuple[PrivateMessage, Card]] = []
        self.notices: list[PrivateMessage] = []
        """The acknowledgement and the postscripts that have been sent."""
        self.lent = self.opened_form = False
        self._acknowledgement = tr("Done.")
        self._state: Literal["new", "thinking", "silent", "done"] = "new"
        self._lock = asyncio.Lock()
        self._finishing = asyncio.Lock()
        self._scheduler = scheduler
        self._postponed: list[tuple[str, Json, Sequence[File]]] = []
        self._answering: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._watchdog: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            WATCHDOG_SECONDS, lambda: scheduler.spawn(self.defer())
        )

    @property
    def unanswered(self) -> bool:
        return self._state == "new" and not self._lock.locked()

    def member(self) -> discord.Member | None:
        """Return the member with their roles, if their server is cached, to judge what they may do elsewhere."""
        return self._member

    def lacking(self) -> list[str]:
        """Name the permissions that a board needs in this channel, and that the bot lacks."""
        return permissions.missing(self.allowed, thread=self.in_thread, voice=self.channel_type in permissions.VOICED)

    async def _callback(self, kind: int, data: Json | None = None, files: Sequence[File] = (), **params: str) -> Any:
        """Send the first response, and return its result or True. After a failure, None."""
        if self._watchdog:
            self._watchdog.cancel()
            self._watchdog = None
            self._answering.set_result(None)
        body = {"type": kind} | ({"data": data} if data else {})
        try:
            result = await self.token.request("POST", CALLBACK, body, files, once=False, **params)
        except NETWORK_ERRORS as error:
            self._failed(error)
            if isinstance(error, discord.HTTPException) and error.code in (10062, 40060):
                self._state = "done"
            return None
        self._state = "thinking" if kind == THINKING else "silent" if kind == SILENT else "done"
        if kind in (SILENT, UPDATE) and not self.from_private:
            self.token.original = self.message_id
        return result or True

    def _failed(self, error: Exception) -> None:
        log.warning("guild %s channel %s: a reply failed: %s", self.guild_id, self.channel_id, error)

    async def _follow_up(self, method: str, body: Json, files: Sequence[File]) -> Any:
        """Write after the first response, and return the message or True. After a failure, None.

        A write that meets a long rate limit had no effect. It counts as done, and is made when the wait is over.
        """
        once = method == "POST" and not body.get("flags")  # With no nonce, a second try could double a public message.
        try:
            result = await self.token.request(method, ORIGINAL if method == "PATCH" else FOLLOW_UP, body, files, once)
        except discord.RateLimited as error:
            self._postponed.append((method, body, files))
            self._scheduler.after(self, error.retry_after, self._send_postponed)
            result = None
        except NETWORK_ERRORS as error:
            self._failed(error)
            return None
        self._state = "done"
        return result or True

    async def _send_postponed(self) -> None:
        async with self._lock:
            writes, self._postponed = self._postponed, []
            for write in writes:
                await self._follow_up(*write)

    def _wrote_privately(self, card: Card | str, message_id: int, path: str) -> None:
        message = PrivateMessage(message_id, self.token, path)
        self.private_messages.append((message, Card(content=card) if isinstance(card, str) else card))

    def acknowledge_with(self, text: str) -> None:
        """Set what a command is told if nothing else answers it."""
        self._acknowledgement = text

    async def answered(self) -> None:
        """Wait until the first response is on its way, so that whatever is sent next follows it."""
        await asyncio.shield(self._answering)

    async def defer(self) -> None:
        async with self._lock:
            if self._state == "new":
                await (self._callback(SILENT) if self.message_id else self._callback(THINKING, {"flags": EPHEMERAL}))

    async def finish(self) -> None:
        """See that the interaction ends answered: silently for a click, with a few words for a command."""
        if self.message_id:
            await self.defer()
            return
        async with self._finishing:  # A board and a tip may both ask at once.
            async with self._lock:  # A board that is on its way as the response needs no acknowledgement under it.
                state, written = self._state, len(self.private_messages)
            if state == "done":
                return
            await self.send(self._acknowledgement)
            self.notices += [message for message, _ in self.private_messages[written:]]
            if state == "thinking" and len(self.private_messages) == written:
                self.notices.append(PrivateMessage(0, self.token, ORIGINAL))

    async def conclude(self) -> None:
        """Finish after a handler, unless the interaction was lent to a board."""
        if not self.lent:
            await self.finish()

    async def _prepare(self, card: Card | str, *, private: bool) -> tuple[Json, list[File]]:
        card = Card(content=card) if isinstance(card, str) else card
        pictures = await payloads.draw_all(card.pictures) if private or self.allowed.attach_files else []
        if card.files or sum(len(one.data) for one in pictures) > QUICK_UPLOAD_BYTES:
            await self.defer()  # As the first response, the upload might not arrive within the three seconds.
        return payloads.with_files(card, pictures, card.files), [*pictures, *card.files]

    async def send(self, card: Card | str, *, public: bool = False) -> None:
        """Answer with a new message, which only the member sees unless it is public. Text is markdown."""
        body, files = await self._prepare(card, private=not public)
        flagged = body if public else body | {"flags": EPHEMERAL}
        async with self._lock:
            for again in (False, True):  # discord.py does not retry a reset connection.
                if self._state != "new":
                    break
                sent = await self._callback(MESSAGE, flagged, files, with_response="true")
                if isinstance(sent, dict) and not public:
                    self._wrote_privately(card, int(sent["resource"]["message"]["id"]), ORIGINAL)
                if sent or (again and self._state != "new"):  # If the second try is too late, the first arrived.
                    return
            if self._state == "thinking" and public:
                await self._publish(body, files)
            elif self._state == "thinking":
                await self._follow_up("PATCH", body, files)
            elif self._state != "new":
                sent = await self._follow_up("POST", flagged, files)
                if isinstance(sent, dict) and not public:
                    self._wrote_privately(card, int(sent["id"]), path_of(int(sent["id"])))

    async def _publish(self, body: Json, files: Sequence[File]) -> None:
        """Answer publicly after deferring privately. The deferral is filled in first, or a follow-up would fill it."""
        with speaking(self.language):
            notice = Card(content=tr("I am posting that now."))
        filled = await self._follow_up("PATCH", payloads.message(notice), ())
        if filled and await self._follow_up("POST", body, files):
            with suppress(*NETWORK_ERRORS):  # The member may have dismissed it.
                await self.token.request("DELETE", ORIGINAL, None)
        else:
            await self._follow_up("PATCH", body, files)

    async def postscript(self, card: Card) -> bool:
        """Add a private message after the first response, and say whether it arrived. No later answer replaces it."""
        body = payloads.message(card) | {"flags": EPHEMERAL}
        await self.answered()
        await self.finish()  # A follow-up would otherwise fill in a deferral.
        async with self._lock:
            sent = self._state != "new" and await self._follow_up("POST", body, ())
        if isinstance(sent, dict):
            self.notices.append(PrivateMessage(int(sent["id"]), self.token, path_of(int(sent["id"]))))
        return bool(sent)

    async def refuse(self, why: str) -> None:
        """Explain privately, in plain text that may quote what a user typed."""
        await self.send(clip(escape(why), _LONGEST_CONTENT))

    async def replace(self, card: Card | str) -> None:
        """Redraw the private message that was clicked, or else answer with a new one."""
        if not self.from_private:
            await self.send(card)
            return
        body, files = await self._prepare(card, private=True)
        if not await self.update(body, files):
            await self.defer()
            async with self._lock:
                if not await self._follow_up("PATCH", body, files):
                    return
        self._wrote_privately(card, self.message_id or 0, ORIGINAL)

    async def update(self, body: Json, files: Sequence[File]) -> bool:
        """Redraw the clicked message as the first response, if that is still to be given."""
        async with self._lock:
            return self._state == "new" and bool(await self._callback(UPDATE, body, files))

    async def post(self, body: Json, files: Sequence[File]) -> int | None:
        """Post publicly as the first response, if that is still to be given, and return the message's id."""
        async with self._lock:
            result = self._state == "new" and await self._callback(MESSAGE, body, files, with_response="true")
        if not isinstance(result, dict):
            return None
        self.token.original = int(result["resource"]["message"]["id"])
        return self.token.original

    async def form(self, form: Form) -> None:
        async with self._lock:
            if self._state == "new" and await self._callback(MODAL, payloads.modal(form)):
                self.opened_form = True
                return
        raise RefusedError("I was too slow to open the form. Please try again.")
