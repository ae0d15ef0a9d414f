"""Messages as the fake stores them and as tests read them."""

import copy
import mimetypes
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.harness import limits
from tests.harness.faults import RefusedError, refuse_invalid

SUPPRESS_EMBEDS, EPHEMERAL, LOADING = 1 << 2, 1 << 6, 1 << 7
FILE_LIMIT = 10 * 1024 * 1024
DISCORD_EPOCH_MS = 1_420_070_400_000


def timestamp(snowflake):
    return datetime.fromtimestamp(((snowflake >> 22) + DISCORD_EPOCH_MS) / 1000, UTC).isoformat()


def _image_of(embed):
    return embed.get("image", {}).get("url", "")


@dataclass
class File:
    id: int
    name: str
    data: bytes = field(repr=False)
    size: int
    url: str
    alt: str | None = None

    @property
    def text(self):
        return self.data.decode()

    def payload(self):
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": self.size,
            "url": self.url,
            "proxy_url": self.url,
            "description": self.alt,
            "content_type": mimetypes.guess_type(self.name)[0],
        }


class Message:
    """A message that follows its edits; `snapshot()` gives one that does not."""

    def __init__(self, channel, author, flags=0):
        self.fake, self.channel, self.author, self.flags = channel.fake, channel, author, flags
        self.id = self.fake.snowflake()
        self.content, self.embeds, self.components, self.files = "", [], [], []
        self.pings = []
        self.nonce = self.cause = None
        self.edits = 0
        self.deleted = False
        self.live = self  # A snapshot keeps pointing at the message it was taken from.

    def __repr__(self):
        return f"<Message {self.text[:300]!r} {self.labels}>"

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def shown_embeds(self):
        return [] if self.flags & SUPPRESS_EMBEDS else self.embeds

    @property
    def text(self):
        """The content and the text of every embed, one part a line."""
        parts = [self._spoken, *(text for embed in self.shown_embeds for _, text, _ in limits.embed_texts(embed))]
        return "\n".join(part for part in parts if part)

    @property
    def mentions(self):
        """The members whom the content names, whether or not they were notified."""
        ids = dict.fromkeys(int(found) for found in re.findall(r"<@!?(\d+)>", self._spoken))
        return [self.fake.users[user_id] for user_id in ids if user_id in self.fake.users]

    @property
    def controls(self):
        """The JSON of each enabled button and select; links are left out."""
        return [part for part in limits.walk(self.components) if "custom_id" in part and not part.get("disabled")]

    @property
    def labels(self):
        """The labels of the enabled buttons."""
        return [part.get("label") or part["emoji"]["name"] for part in self.controls if part["type"] == limits.BUTTON]

    @property
    def links(self):
        return {part.get("label"): part["url"] for part in limits.walk(self.components) if "url" in part}

    @property
    def url(self):
        return f"https://discord.com/channels/{self.channel.guild.id}/{self.channel.id}/{self.id}"

    @property
    def _spoken(self):
        shown = [part["content"] for part in limits.walk(self.components) if part["type"] == limits.TEXT_DISPLAY]
        return "\n".join(shown) or self.content

    def button(self, label):
        """Find the enabled button with this label, or else the only one whose label contains it."""
        buttons = [part for part in self.controls if part["type"] == limits.BUTTON]
        named = list(zip(self.labels, buttons, strict=True))
        found = [b for name, b in named if name == label] or [b for name, b in named if label in name]
        assert len(found) == 1, f"{len(found)} enabled buttons match {label!r} on {self!r}"
        return found[0]

    def select(self, words=""):
        """Find the only enabled select whose placeholder contains these words, in any case."""
        selects = [part for part in self.controls if part["type"] in limits.SELECTS]
        found = [part for part in selects if words.lower() in part.get("placeholder", "").lower()]
        assert len(found) == 1, f"{len(found)} selects match {words!r} among {[s.get('placeholder') for s in selects]}"
        return found[0]

    def snapshot(self):
        # A shallow copy is enough, because an edit replaces the lists and never changes them.
        return copy.copy(self)

    def delete(self):
        """Remove the message, as a moderator would."""
        self.channel.remove(self)

    def remove_embeds(self):
        """Hide the embeds, as a moderator can."""
        self.flags |= SUPPRESS_EMBEDS

    def write(self, body, uploads):
        """Apply a request's fields, or refuse it and change nothing."""
        files = self._files_after(body, uploads)
        fields = {key: body.get(key, getattr(self, key)) for key in ("content", "embeds", "components")}
        flags = (self.flags & ~LOADING) | ((body.get("flags") or 0) & ~EPHEMERAL)
        if "flags" in body and not (body["flags"] or 0) & SUPPRESS_EMBEDS:
            flags &= ~SUPPRESS_EMBEDS
        attachments = [{"description": file.alt} for file in files]
        refuse_invalid(limits.problems(body | fields | {"flags": flags, "attachments": attachments}))
        known = {f"attachment://{file.name}" for file in files}
        shown = [url for url in map(_image_of, fields["embeds"] or []) if url.startswith("attachment://")]
        refuse_invalid([f"{url} is not attached" for url in shown if url not in known])
        if any(file.size > FILE_LIMIT for file in files):
            raise RefusedError(413, 40005, "Request entity too large")
        self.content = (fields["content"] or "").strip()
        self.embeds, self.components = fields["embeds"] or [], fields["components"] or []
        self.files, self.flags = files, flags

    def notify(self, allowed):
        """Work out whom posting this message pings: members, roles and the word "everyone"."""
        parse, spoken = allowed.get("parse") or [], self._spoken
        roles = [role for role in self.channel.guild.roles.values() if role.mention in spoken]
        for kind, named in (("users", self.mentions), ("roles", roles)):
            listed = {int(item) for item in allowed.get(kind) or []}
            self.pings += [target for target in named if kind in parse or target.id in listed]
        if "everyone" in parse and re.search("@everyone|@here", spoken):
            self.pings.append("everyone")

    def payload(self):
        readable = self.author is self.fake.bot_user
        # A file that an embed shows is not listed among the attachments. The embed has its address instead.
        files = {f"attachment://{file.name}": file for file in self.files}
        shown = {url: files.pop(url) for url in map(_image_of, self.embeds) if url in files}
        embeds = [
            embed | {"image": {"url": f"{file.url}?ex=0"}} if (file := shown.get(_image_of(embed))) else embed
            for embed in self.shown_embeds
        ]
        return {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "guild_id": str(self.channel.guild.id),
            "author": self.author.user_payload(),
            "content": self.content if readable else "",
            "embeds": embeds,
            "components": self.components,
            "attachments": [file.payload() for file in files.values()],
            "flags": self.flags,
            "nonce": self.nonce,
            "timestamp": timestamp(self.id),
            "edited_timestamp": timestamp(self.id) if self.edits else None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        } | (self.cause.signature() if self.cause else {})

    def _files_after(self, body, uploads):
        new = {key: self.fake.file(name, data, served=self.fake.keep_bodies) for key, (name, data) in uploads.items()}
        if "attachments" not in body:
            return [*self.files, *new.values()]
        old, kept = {str(file.id): file for file in self.files}, []
        for entry in body["attachments"] or []:
            key = str(entry["id"])
            if key in new:
                new[key].alt = entry.get("description")
            else:
                refuse_invalid([] if key in old else [f"attachment {key} is neither uploaded nor on the message"])
                kept.append(old[key])
        return [*kept, *new.values()]
