"""Servers, their roles and their channels."""

from dataclasses import dataclass

from discord import Permissions

from bot.language import ENGLISH, nearest, speaking, tr
from tests.harness.faults import RefusedError
from tests.harness.gateway import GUILD_EXPRESSIONS, GUILD_MESSAGES
from tests.harness.messages import Message, timestamp

TEXT, VOICE, THREAD, PRIVATE_THREAD, FORUM = 0, 2, 11, 12, 15


def bits(*names):
    return Permissions(**dict.fromkeys(names, True)).value


VIEW, SEND, SEND_IN_THREADS = bits("view_channel"), bits("send_messages"), bits("send_messages_in_threads")
EMBED, ATTACH, HISTORY = bits("embed_links"), bits("attach_files"), bits("read_message_history")
CREATE_THREADS = bits("create_public_threads")
ROLES = bits("manage_roles")
ORDINARY = VIEW | SEND | SEND_IN_THREADS | EMBED | ATTACH | HISTORY | CREATE_THREADS
ORDINARY |= bits("use_application_commands", "connect")
MODERATING = bits("manage_guild", "manage_messages")


@dataclass
class Role:
    id: int
    name: str
    permissions: int = 0
    position: int = 0
    managed: bool = False
    mentionable: bool = True

    @property
    def mention(self):
        return f"<@&{self.id}>"

    def payload(self):
        data = {"id": str(self.id), "name": self.name, "permissions": str(self.permissions)}
        return data | {"position": self.position, "managed": self.managed, "mentionable": self.mentionable}


class Guild:
    def __init__(self, fake, guild_id, name):
        self.locale = "en-US"
        self.fake, self.id, self.name = fake, guild_id, name
        self.roles = {guild_id: Role(guild_id, "@everyone", ORDINARY)}
        self.channels, self.emojis = {}, {}
        self.moderators = Role(fake.snowflake(), "Moderators", MODERATING)
        self.roles[self.moderators.id] = self.moderators
        self.removed, self.departed = False, set()
        self.requires_2fa = False
        self.events = {}
        self.emit("GUILD_CREATE", self.payload())

    def emit(self, event, data, **options):
        self.fake.gateway.emit(self.id, event, data, **options)

    def channel(self, name="hall", kind=TEXT):
        return Channel(self, name, kind)

    def voice(self, name="lounge"):
        return Channel(self, name, VOICE)

    def forum_post(self, name="post"):
        return Channel(self, "forum", FORUM).thread(name)

    def role(self, name, *permissions, position=1, managed=False):
        role = Role(self.fake.snowflake(), name, bits(*permissions), position, managed)
        self.roles[role.id] = role
        self.emit("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def edit_role(self, role, **changes):
        vars(role).update(changes)
        self.emit("GUILD_ROLE_UPDATE", {"guild_id": str(self.id), "role": role.payload()})

    def delete_role(self, role):
        del self.roles[role.id]
        self.emit("GUILD_ROLE_DELETE", {"guild_id": str(self.id), "role_id": str(role.id)})

    def let_bot_manage_roles(self, position=5):
        """Give the bot a role of its own that can give those below it, and return that role."""
        return self.give_bot(self.role("Jester", "manage_roles", position=position, managed=True))

    def give_bot(self, role):
        bot = self.fake.bot_user
        bot.roles.append(role)
        self.emit("GUILD_MEMBER_UPDATE", bot.member_payload(self) | {"guild_id": str(self.id)})
        return role

    def emoji(self, name, *, available=True):
        """Add an emoji to the server, and give its markup."""
        made = {"id": str(self.fake.snowflake()), "name": name, "roles": [], "available": available}
        self.emojis[markup := f"<:{name}:{made['id']}>"] = made
        self._emojis_changed()
        return markup

    def delete_emoji(self, markup):
        del self.emojis[markup]
        self._emojis_changed()

    def _emojis_changed(self):
        event = {"guild_id": str(self.id), "emojis": [*self.emojis.values()]}
        self.emit("GUILD_EMOJIS_UPDATE", event, intent=GUILD_EXPRESSIONS)

    def kick_bot(self):
        self.removed = True
        self.emit("GUILD_DELETE", {"id": str(self.id)})

    def begin_outage(self):
        self.emit("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    def end_outage(self):
        self.emit("GUILD_CREATE", self.payload() | {"unavailable": False})

    def payload(self):
        channels = self.channels.values()
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": "1",
            "member_count": len(self.fake.users),
            "preferred_locale": self.locale,
            "roles": [role.payload() for role in self.roles.values()],
            "emojis": [*self.emojis.values()],
            "members": [self.fake.bot_user.member_payload(self)],
            "channels": [channel.payload() for channel in channels if not channel.parent],
            "threads": [channel.payload() for channel in channels if channel.parent and not channel.archived],
        }


class Channel:
    """A text channel, a voice channel's chat or a thread."""

    def __init__(self, guild, name, kind, parent=None, channel_id=None):
        self.fake, self.guild, self.name, self.kind, self.parent = guild.fake, guild, name, kind, parent
        self.id = channel_id or self.fake.snowflake()
        self.archived = self.locked = self.deleted = self.nsfw = False
        self.threads, self.thread_members, self.pings = [], [], []
        self.posted, self.nonces = {}, {}
        self._with_controls, self._denied, self._sights, self._granted = {}, {}, {}, {}
        guild.channels[self.id] = self.fake.channels[self.id] = self
        self._announce("CREATE", newly_created=True)

    def __repr__(self):
        return f"<Channel {self.name}>"

    @property
    def mention(self):
        return f"<#{self.id}>"

    @property
    def messages(self):
        """The public messages that still exist, oldest first."""
        return list(self.posted.values())

    @property
    def text(self):
        return "\n".join(message.text for message in self.posted.values())

    @property
    def boards(self):
        """Leaves out finales, and the mirror of another channel's board, which has no moves."""
        armed = self._with_controls.values()
        rematch = self._worded("Rematch")
        idle = self._worded("Watch", "Replay", "Recap")
        return [message for message in armed if rematch.isdisjoint(message.labels) and not set(message.labels) <= idle]

    @property
    def board(self):
        """The one public message with enabled controls and no Rematch button, if there is one."""
        boards = self.boards
        assert len(boards) <= 1, f"{self!r} has several boards: {boards}"
        return boards[0] if boards else None

    @property
    def finale(self):
        rematch = self._worded("Rematch")
        finales = [message for message in self._with_controls.values() if rematch & set(message.labels)]
        return max(finales, key=lambda message: message.id, default=None)

    def _worded(self, *labels):
        """Return labels in English and in the language of the server's locale."""
        with speaking(nearest(self.guild.locale) or ENGLISH):
            return {*labels, *map(tr, labels)}

    def thread(self, name="thread", thread_id=None, *, private=False):
        self.threads.append(Channel(self.guild, name, PRIVATE_THREAD if private else THREAD, self, thread_id))
        return self.threads[-1]

    def deny(self, *permissions, member=None):
        """Withdraw permissions, by their discord.py names, from the bot or a member; a thread uses its parent's."""
        self._overwrite(member, lambda denied: denied | bits(*permissions))

    def allow(self, *permissions, member=None):
        """Give these permissions back, or all of them when none is named."""
        self._overwrite(member, lambda denied: denied & ~bits(*permissions) if permissions else 0)

    def grant(self, role, *permissions):
        """Allow a role more here. Only the channel's description shows it: `permissions` takes no notice."""
        self._granted[role.id] = bits(*permissions)
        self._announce("UPDATE")

    def keep_to(self, *roles):
        """Hide the channel from all but these roles and the bot."""
        self._sights = {self.guild.id: False} | {holder.id: True for holder in (*roles, self.fake.bot_user)}
        self._announce("UPDATE")

    def obfuscate(self):
        """Describe the channel as Discord does one that is hidden from the bot, until its next change."""
        nobody = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": str(VIEW)}
        self._announce("UPDATE", name="___hidden___", flags=1 << 17, permission_overwrites=[nobody])

    def restrict_by_age(self):
        self.nsfw = True
        self._announce("UPDATE")

    def archive(self):
        self.set_state(archived=True, locked=self.locked)

    def lock(self, archived=True):
        self.set_state(archived=archived, locked=True)

    def reopen(self):
        self.set_state(archived=False, locked=False)

    def set_state(self, *, archived, locked):
        assert self.parent, "only a thread can be archived or locked"
        self.archived, self.locked = archived, locked
        self._announce("UPDATE")

    def delete(self):
        # Discord sends no event for the threads that go with their parent.
        for channel in (self, *self.threads):
            channel.deleted = True
            self.guild.channels.pop(channel.id, None)
        self._announce("DELETE")

    def permissions(self, member):
        home, held = self.parent or self, ORDINARY
        roles = [*member.roles, *[self.guild.moderators] * member.moderator]
        for role in roles:
            held |= role.permissions
        if home._sights and not any(home._sights.get(holder.id) for holder in (member, *roles)):
            return 0
        held &= ~home._denied.get(member.id, 0)
        if not held & (SEND_IN_THREADS if self.parent else SEND):
            held &= ~(EMBED | ATTACH)
        return held if held & VIEW else 0

    def require(self, needed=0):
        """Refuse the bot's call unless it has these permissions here."""
        held = self.permissions(self.fake.bot_user)
        if self.guild.removed or not held:
            raise RefusedError(403, 50001, "Missing Access")
        if needed & ~held:
            raise RefusedError(403, 50013, "Missing Permissions")

    def require_open(self, *, reopening=False):
        if self.archived and not reopening:
            raise RefusedError(400, 50083, "Thread is archived")
        if self.locked:
            raise RefusedError(403, 160005, "Thread is locked")

    def create(self, body, uploads, parse, cause=None):
        """Post a message of the bot's; `parse` is what pings when the request does not say."""
        message = Message(self, self.fake.bot_user, body.get("flags") or 0)
        message.write(body, uploads)
        message.nonce, message.cause = body.get("nonce"), cause
        if not message.private:
            self.require_open(reopening=True)
            allowed = body.get("allowed_mentions")
            message.notify({"parse": parse} if allowed is None else allowed)
            self.add(message)
        return message

    def add(self, message):
        if self.archived:
            self.set_state(archived=False, locked=self.locked)
        self.posted[message.id] = message
        self.pings += message.pings
        self._changed("MESSAGE_CREATE", message)

    def edit(self, message, body, uploads):
        if not message.private:
            self.require_open()
        message.write(body, uploads)
        message.edits += 1
        if not message.private:
            self._changed("MESSAGE_UPDATE", message)

    def remove(self, message):
        message.deleted = True
        self._with_controls.pop(message.id, None)
        if self.posted.pop(message.id, None):
            ids = {"id": message.id, "channel_id": self.id, "guild_id": self.guild.id}
            self._emit_message("MESSAGE_DELETE", {key: str(value) for key, value in ids.items()})

    def payload(self):
        data = {"id": str(self.id), "guild_id": str(self.guild.id), "type": self.kind, "name": self.name}
        data["last_message_id"] = str(next(reversed(self.posted))) if self.posted else None
        if not self.parent:
            overwrites = [self._overwrite_payload(holder) for holder in self._denied | self._sights | self._granted]
            data |= {"position": 0, "permission_overwrites": overwrites, "nsfw": self.nsfw}
            return data | {"bitrate": 64000, "user_limit": 0}
        return data | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.fake.bot_user.id),
            "message_count": len(self.posted),
            "member_count": len(self.thread_members),
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(self.id),
            },
        }

    def _overwrite_payload(self, holder):
        sees = self._sights.get(holder)
        deny = self._denied.get(holder, 0) | VIEW * (sees is False)
        allow = (VIEW & ~deny if sees else 0) | self._granted.get(holder, 0)
        return {"id": str(holder), "type": int(holder not in self.guild.roles), "allow": str(allow), "deny": str(deny)}

    def _overwrite(self, member, change):
        owner, member_id = self.parent or self, (member or self.fake.bot_user).id
        owner._denied[member_id] = change(owner._denied.get(member_id, 0))
        owner._announce("UPDATE")

    def _announce(self, change, **extra):
        self.guild.emit(f"{'THREAD' if self.parent else 'CHANNEL'}_{change}", self.payload() | extra)

    def _changed(self, event, message):
        if message.controls:
            self._with_controls[message.id] = message
        else:
            self._with_controls.pop(message.id, None)
        self._emit_message(event, message.payload())
        for watcher in self.fake.watchers:
            watcher(message)

    def _emit_message(self, event, data):
        if self.permissions(self.fake.bot_user):
            self.guild.emit(event, data, intent=GUILD_MESSAGES)
