"""Notices that a channel has gone further than the database, as it has after a backup is restored."""

from contextlib import suppress

from bot.chat.delivery.board_message import BoardMessage
from bot.chat.transport import custom_ids, permissions
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.payloads import NO_CONTROLS, Json


def _session_of(message: Json) -> int:
    """Return the session whose controls a message has, or 0."""
    parts = (part for row in message.get("components", ()) for part in row.get("components", ()))
    controls = (custom_ids.parse(part.get("custom_id", "")) for part in parts)
    return next((control.session for control in controls if control), 0)


class RestoreCheck:
    """Looks once, after a start, for boards newer than the stored one.

    A copy of a database cannot tell that it is one. But the gateway names each channel's last message unasked, so
    only a channel with a message that the database never heard of costs a call.
    """

    def __init__(self, board: BoardMessage) -> None:
        self._board, self._state, self._api = board, board.state, board.api
        self.pending = False

    def due(self) -> bool:
        """Return whether the channel must be searched. Until the gateway has described it, that stays open."""
        board, state = self._board, self._state
        if self.pending and (channel := permissions.cached(self._api.client, board.guild_id, board.channel_id)):
            last = getattr(channel, "last_message_id", None) or 0
            self.pending = last > max(state.latest, state.heard) > 0
            return self.pending
        return False

    async def run(self) -> None:
        """Take newer boards out of play, and have the live one posted below them."""
        board = self._board
        try:
            newer = await self._api.own_messages(board.channel_id, board.rank, self._state.latest)
        except CallError as error:
            if error.kind is not FailureKind.FORBIDDEN:
                raise
            newer = []
        self.pending = False
        for message in filter(_session_of, newer):
            board.overtaken(int(newer[-1]["id"]))
            with suppress(CallError):  # A click on it will remove its controls.
                if _session_of(message) == board.session_id:
                    await self._api.delete(board.channel_id, board.rank, int(message["id"]))
                else:
                    await self._api.edit(board.channel_id, board.rank, int(message["id"]), NO_CONTROLS)
