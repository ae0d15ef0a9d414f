"""An interaction, and everything that the bot says in answer to it."""

import asyncio
import time

from tests.harness import limits
from tests.harness.faults import RefusedError, refuse_invalid
from tests.harness.messages import EPHEMERAL, FILE_LIMIT, LOADING, Message

COMMAND, COMPONENT, AUTOCOMPLETE, FORM_SUBMIT = 2, 3, 4, 5
REPLY, THINK, ACKNOWLEDGE, UPDATE, SUGGEST, OPEN_FORM = 4, 5, 6, 7, 8, 9
TOKEN_SECONDS = 15 * 60


class Answer:
    """An interaction that is sent when made; awaiting it waits for the bot and gives it back."""

    def __init__(self, member, channel, kind, data, source=None):
        self.fake, self.member, self.channel, self.kind, self.data = channel.fake, member, channel, kind, data
        self.id = self.fake.snowflake()
        self.token = f"interaction-{self.id}"
        self.source = source and source.live
        self.response = self.original = self.form = self.choices = self.seconds = None
        self.messages = []
        self.expires_at = self.fake.now() + TOKEN_SECONDS
        self._sent_at, self._acknowledged = time.monotonic(), asyncio.Event()
        self.fake.answers[self.token] = self
        if self.fake.gateway.emit(channel.guild.id, "INTERACTION_CREATE", self._payload(source), intent=0):
            self.fake.awaited[self.token] = self

    def __await__(self):
        yield from self.fake.wait_for(self).__await__()
        return self

    def __repr__(self):
        what = self.data.get("name") or self.data.get("custom_id")
        return f"<Answer to {self.member.name}'s {what!r}: callback {self.response}, {self.messages}>"

    @property
    def private(self):
        """The text that only the member sees, or an empty string."""
        return "\n".join(message.text for message in self.messages if message.private)

    @property
    def public(self):
        return "\n".join(message.text for message in self.messages if not message.private)

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def message(self):
        """The last message that the answer made or changed."""
        assert self.messages, f"no message in {self!r}"
        return self.messages[-1]

    @property
    def panel(self):
        """The last private message with enabled controls, if there is one."""
        return next((message for message in reversed(self.messages) if message.private and message.controls), None)

    @property
    def files(self):
        return [file for message in self.messages for file in message.files]

    @property
    def inputs(self):
        """The JSON of the form's inputs, by custom_id."""
        assert self.form, f"no form in {self!r}"
        return {part["custom_id"]: part for part in limits.walk(self.form["components"]) if "custom_id" in part}

    @property
    def complete(self):
        """Whether the member has had a response that is more than "thinking"."""
        return self.response is not None and not any(message.loading for message in self.messages)

    async def acknowledged(self):
        """Wait for the first response only."""
        await asyncio.wait_for(self._acknowledged.wait(), self.fake.patience)
        return self

    def expire(self):
        self.expires_at = float("-inf")
        self.excuse()

    def excuse(self):
        """Stop expecting an answer."""
        self.fake.awaited.pop(self.token, None)

    def respond(self, kind, data, uploads):
        if self.fake.now() >= self.expires_at:
            raise RefusedError(404, 10062, "Unknown interaction")
        if self.response is not None:
            raise RefusedError(400, 40060, "Interaction has already been acknowledged")
        refuse_invalid([] if kind in self._allowed() else [f"callback {kind} cannot answer interaction {self.kind}"])
        if kind == REPLY:
            self.original = self._post(data, uploads)
        elif kind == THINK:
            self.original = Message(self.channel, self.fake.bot_user, (data.get("flags") or 0) & EPHEMERAL | LOADING)
            self.messages.append(self.original)
            if not self.original.private:
                self.channel.add(self.original)
        elif kind in (ACKNOWLEDGE, UPDATE):
            self.original = self.source
            if kind == UPDATE:
                self.edit(self.find("@original"), data, uploads)
        elif kind == SUGGEST:
            refuse_invalid(limits.command_problems({"name": "suggestions", "description": "-"} | data))
            self.choices = data["choices"]
        else:
            refuse_invalid(limits.form_problems(data))
            self.form = data
        self.response, self.seconds = kind, time.monotonic() - self._sent_at
        self._acknowledged.set()
        self._note_progress()

    def signature(self):
        """Give the fields that mark a message as this interaction's."""
        metadata = {"id": str(self.id), "type": self.kind, "user": self.member.user_payload()}
        return {"webhook_id": str(self.fake.bot_user.id), "interaction_metadata": metadata}

    def follow_up(self, body, uploads):
        if self.response == THINK and self.original.loading and not self.original.deleted:
            return self.edit(self.original, body, uploads)
        return self._post(body, uploads)

    def find(self, key):
        message = self.original if key == "@original" else next((m for m in self.messages if str(m.id) == key), None)
        if message is None or message.deleted:
            raise RefusedError(404, 10008, "Unknown Message")
        return message

    def edit(self, message, body, uploads):
        self.channel.edit(message, body, uploads)
        if message not in self.messages:
            self.messages.append(message)
        self._note_progress()
        return message

    def delete(self, message):
        self.channel.remove(message)
        self.messages = [kept for kept in self.messages if kept is not message]
        self._note_progress()

    def _post(self, body, uploads):
        if self.channel.deleted:
            self.excuse()
            raise RefusedError(404, 10003, "Unknown Channel")
        self.messages.append(self.channel.create(body, uploads, parse=["users"], cause=self))
        return self.messages[-1]

    def _note_progress(self):
        if self.complete:
            self.excuse()

    def _allowed(self):
        if self.kind == AUTOCOMPLETE:
            return {SUGGEST}
        on_message = {ACKNOWLEDGE, UPDATE} if self.source else set()
        return {REPLY, THINK} | on_message | (set() if self.kind == FORM_SUBMIT else {OPEN_FORM})

    def _payload(self, source):
        channel, guild = self.channel, self.channel.guild
        return {
            "id": str(self.id),
            "application_id": str(self.fake.bot_user.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "member": self.member.member_payload(guild) | {"permissions": str(channel.permissions(self.member))},
            "app_permissions": str(channel.permissions(self.fake.bot_user)),
            "attachment_size_limit": FILE_LIMIT,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "context": 0,
            "locale": self.member.locale,
        } | ({"message": source.payload()} if source else {})
