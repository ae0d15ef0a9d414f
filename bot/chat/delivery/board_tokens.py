"""Writes a board through the tokens of recent interactions, to spare the rate limit that all games share."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

import discord

from bot.chat.delivery.unconfirmed import UnconfirmedWrites
from bot.chat.transport import permissions
from bot.chat.transport.api import NETWORK_ERRORS, CallError, FailureKind
from bot.chat.transport.interaction_token import FOLLOW_UP, ORIGINAL, Token, path_of
from bot.chat.transport.payloads import Json
from bot.render.cards import File

REST_SECONDS = 30
"""How long tokens go unused after a call with no clear outcome, so that an outage of theirs delays a board once."""
MOST_IN_A_ROW = 5
"""The follow-ups after which a board goes through the channel, where Discord itself judges whether the bot may post."""
log = logging.getLogger(__name__)


class BoardTokens:
    """Holds one token that can edit the board, and one that can post the next. Each call is tried once.

    A token can edit only its original message and its own follow-ups. Clients show a follow-up as a reply to the
    original, so the token that posts is one whose original stays in the channel, as an earlier chapter.

    Tokens work whatever a moderator has denied the bot, so they are used only where the channel's route would work.
    """

    def __init__(
        self,
        client: discord.Client,
        guild_id: int,
        channel_id: int,
        unconfirmed: UnconfirmedWrites,
        now: Callable[[], float],
    ) -> None:
        self._client, self._guild_id, self._channel_id, self._now = client, guild_id, channel_id, now
        self._editor: Token | None = None
        self._poster: Token | None = None
        self._unconfirmed = unconfirmed
        self._in_a_row = 0
        self._resting_until = 0.0

    @property
    def can_edit(self) -> bool:
        return self._editor is not None and self._editor.live

    def keep(self, token: Token) -> None:
        """Take a token whose original message is the board."""
        self._editor = token

    def board_left_behind(self) -> None:
        self._poster, self._editor = self._editor or self._poster, None

    def board_deleted(self) -> None:
        self._editor = None

    async def edit(self, message: int, body: Json, files: Sequence[File]) -> bool:
        """Edit the board, or return False if the channel's route must."""
        return await self._change("PATCH", message, body, files)

    async def delete(self, message: int) -> bool:
        """Delete the board, or return False if the channel's route must."""
        return await self._change("DELETE", message, None, ())

    async def post(self, body: Json, files: Sequence[File], *, after: int, turn: bool) -> int | None:
        """Post below the message `after` and return the new one's id, or None if the channel's route must.

        A follow-up has no nonce. One that may have arrived raises, and must be looked for in the channel's history.
        Only a board that asks for a `turn` is left to the channel on purpose, since its click brings a new token.
        """
        if turn and self._in_a_row >= MOST_IN_A_ROW:
            self._poster = None
        token, in_a_row, self._in_a_row = self._poster, self._in_a_row, 0
        if token is None or not self._usable(token, files, history=True):
            return None
        self._unconfirmed.follow_up_sent(token.id, after)  # The gateway may tell of it before the call fails.
        try:
            message = await self._call(token, "POST", FOLLOW_UP, body, files)
        except CallError as error:
            if error.kind is FailureKind.FILTERED:
                self._unconfirmed.follow_up_settled(token.id)
            raise
        self._unconfirmed.follow_up_settled(token.id)
        if not message:
            return None
        self._editor, self._in_a_row = token, in_a_row + 1
        return int(message["id"])

    async def _change(self, method: str, message: int, body: Json | None, files: Sequence[File]) -> bool:
        if (token := self._editor) is None or not self._usable(token, files):
            return False
        path = ORIGINAL if token.original == message else path_of(message)
        try:
            return bool(await self._call(token, method, path, body, files))
        except CallError as error:
            if error.kind is FailureKind.FILTERED:
                raise
            # Either call may be made twice, but an edit must not be the last to land.
            self._unconfirmed.edit_unconfirmed(message)
            return False

    def _usable(self, token: Token, files: Sequence[File], *, history: bool = False) -> bool:
        if not token.live or token.wait or self._now() < self._resting_until:
            return False
        allowed = permissions.if_writable(self._client, self._guild_id, self._channel_id)
        if allowed is None:
            return False
        return (allowed.attach_files or not files) and (allowed.read_message_history or not history)

    async def _call(self, token: Token, method: str, path: str, body: Json | None, files: Sequence[File]) -> Any:
        """Return the result or True, or None if refused. Raise if AutoMod refused it, or if it may have arrived."""
        try:
            return await token.attempt(method, path, body, files, once=True) or True
        except NETWORK_ERRORS as error:
            failure = CallError(error)
            limited = isinstance(error, discord.RateLimited)
            refused = limited or (isinstance(error, discord.HTTPException) and error.status < 500)
        if failure.kind is FailureKind.FILTERED:  # AutoMod's verdict is on the text, whichever route it takes.
            raise failure
        log.info("guild %s channel %s: a call with a token failed: %s", self._guild_id, self._channel_id, failure)
        self._editor = None
        if self._poster is token:
            self._poster = None
        if refused:
            self._resting_until = self._now() + failure.retry_after  # A channel's tokens share one of the limits.
            return None
        self._resting_until = self._now() + REST_SECONDS
        raise CallError(ConnectionError("a call with a token was not confirmed"))
