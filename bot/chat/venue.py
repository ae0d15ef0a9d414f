"""Whether a game can be played in a place, and what to do if not."""

import discord

from bot.chat.transport import permissions
from bot.chat.transport.api import NETWORK_ERRORS
from bot.chat.transport.gateway import Gateway
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.language import later, tr
from bot.render.cards import Button, Card

DELETED = later("That channel has been deleted.")
HIDDEN = later("That channel is hidden from me. Ask a moderator to allow View Channel for me.")
OUTSIDE = later("I am not in this private thread. Mention me here to add me, and then try again.")
LOCKED = later("The thread is locked, so I cannot keep a board in it. Ask a moderator to unlock it, or play elsewhere.")


class LinkedRefusalError(RefusedError):
    """A refusal that a link puts right. `card` has the reason, the advice and the link."""

    def __init__(self, why: str, advice: str, link: str, label: str) -> None:
        super().__init__(why)
        self.card = Card(content=f"{why} {advice} <{link}>", rows=[[Button(link, label)]])


class NotInvitedError(LinkedRefusalError):
    """A server has the bot's commands, but not the bot."""

    def __init__(self, application_id: int) -> None:
        super().__init__(
            tr("Only my commands were added to this server, so I cannot post a game's board here."),
            tr("Ask someone with Manage Server to invite me:"),
            permissions.invite_link(application_id), tr("Invite Jester"),
        )  # fmt: skip


class Venues:
    """Judges channels from the cache, and asks Discord about those that the gateway does not send."""

    def __init__(self, client: discord.Client, gateway: Gateway) -> None:
        self._client, self._gateway = client, gateway
        self._empty_threads: set[int] = set()

    def note_empty_threads(self, guild: discord.Guild) -> None:
        """Remember the threads that the bot made and never used, as when it was killed before opening their tables.

        The cache knows a thread's last message only when the gateway has just described the server.
        """
        own = [one for one in guild.threads if self._client.user and one.owner_id == self._client.user.id]
        self._empty_threads.difference_update(one.id for one in own)
        self._empty_threads.update(one.id for one in own if not one.last_message_id)

    def message_posted(self, channel_id: int) -> None:
        self._empty_threads.discard(channel_id)

    def take_empty_thread(self, guild_id: int, parent_id: int, heading: str) -> int | None:
        """Return, only once, a thread that was made in a channel for such a game and left empty."""
        guild = self._client.get_guild(guild_id)
        for one in guild.threads if guild else ():
            fits = one.parent_id == parent_id and one.name.partition(" (")[0] == heading
            if one.id in self._empty_threads and fits and not one.locked:
                self._empty_threads.remove(one.id)
                return one.id
        return None

    def require_bot_user(self, guild_id: int) -> None:
        if self._gateway.has_left(guild_id):
            raise NotInvitedError(self._client.application_id or 0)

    async def require_playable(self, reply: Reply, *, new_thread: bool = False) -> None:
        """Refuse unless a board can be kept where the member is, or in a new thread there."""
        self.require_bot_user(reply.guild_id)
        allowed, voice = reply.allowed, reply.channel_type in permissions.VOICED
        lacking = permissions.missing(allowed, thread=new_thread or reply.in_thread, voice=voice)
        if new_thread and not (allowed.create_public_threads or allowed.administrator):
            lacking.append(later("Create Public Threads"))
        if lacking:
            raise RefusedError(permissions.advice(lacking))
        # An interaction's permissions come from a thread's parent, and say nothing of the thread itself.
        if reply.in_thread and (why := await self._barrier(reply.guild_id, reply.channel_id)):
            private = reply.channel_type is discord.ChannelType.private_thread
            raise RefusedError(OUTSIDE if private and why == HIDDEN else why)

    async def obstacle(self, guild_id: int, channel_id: int, *, threads: bool = False) -> str | None:
        """Say why a board cannot be kept in a channel, or with `threads` in threads of it too, if that is known."""
        if why := await self._barrier(guild_id, channel_id):
            return tr(why)
        if lacking := permissions.cached_missing(self._client, guild_id, channel_id):
            return permissions.advice(lacking, here=False)
        channel = permissions.cached(self._client, guild_id, channel_id) if threads else None
        return permissions.why_no_threads(channel.type, channel.permissions_for(channel.guild.me)) if channel else None

    def unusable(self, guild_id: int, channel_id: int) -> str | None:
        """Return whether a channel, which must not be a thread, is known to be DELETED or HIDDEN."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return None
        if (channel := guild.get_channel(channel_id)) is None:
            return DELETED
        unseen = guild.me and not channel.permissions_for(guild.me).view_channel
        return HIDDEN if unseen or permissions.obfuscated(channel) else None

    def require_pingable(self, reply: Reply, role: discord.Role, allowed: discord.Permissions) -> None:
        """Refuse a role unless both the member and the bot, which has the permissions `allowed`, could ping it."""
        if role.is_default():
            raise RefusedError("I do not ping everyone. Make a role that members can take, and name that.")
        if not role.mentionable and not (allowed.mention_everyone and reply.permissions.mention_everyone):
            raise RefusedError("I cannot ping that role. In its settings, allow anyone to mention it.")

    def role_is_gone(self, guild_id: int, role_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return guild is not None and not guild.unavailable and guild.get_role(role_id) is None

    def role_is_muted(self, guild_id: int, channel_id: int, role_id: int) -> bool:
        """Return whether a mention of a role in a channel is known to notify nobody."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.me is None or (role := guild.get_role(role_id)) is None or role.mentionable:
            return False
        channel = guild.get_channel(channel_id)
        return not (channel.permissions_for(guild.me) if channel else guild.me.guild_permissions).mention_everyone

    async def _barrier(self, guild_id: int, channel_id: int) -> str | None:
        """Return whether a channel or a thread is DELETED, HIDDEN or LOCKED."""
        guild = self._client.get_guild(guild_id)
        if guild and guild.get_channel(channel_id):
            return self.unusable(guild_id, channel_id)
        thread: object = guild.get_thread(channel_id) if guild else None
        if not (isinstance(thread, discord.Thread) and thread.parent):
            try:  # The cache has neither archived threads nor private ones that the bot is not in.
                thread = await self._client.fetch_channel(channel_id)
            except discord.NotFound:
                return DELETED
            except discord.Forbidden:
                return HIDDEN
            except NETWORK_ERRORS:
                return None
        return LOCKED if isinstance(thread, discord.Thread) and thread.locked else None
