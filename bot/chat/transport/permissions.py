"""What the bot needs in a channel, by the names that Discord's settings use."""

import discord

from bot.language import later, tr, trn
from bot.render.text import listed

INVITE = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, read_message_history=True,
    create_public_threads=True, send_messages_in_threads=True, create_events=True,
)  # fmt: skip
VOICED = discord.ChannelType.voice, discord.ChannelType.stage_voice
THREADED = discord.ChannelType.text, discord.ChannelType.news
_SCOPES = "bot", "applications.commands"
_PLACEHOLDER_NAME = "___hidden___"  # Discord sets a flag too, but discord.py keeps no flags for most channels.


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE, scopes=_SCOPES)


def roles_link(application_id: int, guild_id: int) -> str:
    """Return an invite that adds Manage Roles, for the one server that has asked for a champion's role."""
    wanted, guild = INVITE | discord.Permissions(manage_roles=True), discord.Object(guild_id)
    return discord.utils.oauth_url(
        application_id, permissions=wanted, scopes=_SCOPES, guild=guild, disable_guild_select=True
    )


def missing(allowed: discord.Permissions, *, thread: bool, voice: bool = False) -> list[str]:
    """Name what a board needs and lacks. The chat of a voice or stage channel cannot be read without Connect."""
    in_thread = later("Send Messages in Threads"), allowed.send_messages_in_threads
    sending = in_thread if thread else (later("Send Messages"), allowed.send_messages)
    needs = [(later("View Channel"), allowed.view_channel), sending, (later("Embed Links"), allowed.embed_links)]
    if voice:
        needs.append((later("Connect"), allowed.connect))
    return [] if allowed.administrator else [name for name, held in needs if not held]


def why_no_threads(kind: discord.ChannelType | None, allowed: discord.Permissions) -> str | None:
    """Say why a competition could not open its tables in threads of a channel, if it could not."""
    if kind not in THREADED:
        return tr("A competition's tables are threads, and none can be made here. Use an ordinary text channel.")
    lacking = missing(allowed, thread=True)
    if not (allowed.create_public_threads or allowed.administrator):
        lacking.append(later("Create Public Threads"))
    if not lacking:
        return None
    return trn(
        "A competition's tables are threads. I need {permissions} in its channel. Ask a moderator to allow it for me.",
        "A competition's tables are threads. I need {permissions} in its channel. "
        "Ask a moderator to allow them for me.",
        len(lacking),
        permissions=listed(map(tr, lacking)),
    )


def obfuscated(channel: discord.abc.GuildChannel) -> bool:
    """Return whether a channel is hidden from the bot, so that its cached name and overwrites are placeholders."""
    return channel.name == _PLACEHOLDER_NAME


def cached(client: discord.Client, guild_id: int, channel_id: int) -> discord.abc.GuildChannel | discord.Thread | None:
    guild = client.get_guild(guild_id)
    channel = guild.get_channel_or_thread(channel_id) if guild and guild.me else None
    return None if isinstance(channel, discord.Thread) and not channel.parent else channel


def _missing_in(channel: discord.abc.GuildChannel | discord.Thread, allowed: discord.Permissions) -> list[str]:
    return missing(allowed, thread=isinstance(channel, discord.Thread), voice=channel.type in VOICED)


def cached_missing(client: discord.Client, guild_id: int, channel_id: int) -> list[str]:
    """Name the permissions that are missing in a channel, if it is in the cache."""
    if (channel := cached(client, guild_id, channel_id)) is None:
        return []
    return _missing_in(channel, channel.permissions_for(channel.guild.me))


def if_writable(client: discord.Client, guild_id: int, channel_id: int) -> discord.Permissions | None:
    """Return the bot's permissions in a channel, if the cache shows that it may keep a board there."""
    if (channel := cached(client, guild_id, channel_id)) is None:
        return None
    if isinstance(channel, discord.Thread) and (channel.archived or channel.locked):
        return None
    allowed = channel.permissions_for(channel.guild.me)
    return None if _missing_in(channel, allowed) else allowed


def reads_history(client: discord.Client, guild_id: int, channel_id: int) -> bool:
    """Return whether an empty list of a channel's messages can be believed. Without the permission, every list is."""
    channel = cached(client, guild_id, channel_id)
    return channel is not None and channel.permissions_for(channel.guild.me).read_message_history


def advice(names: list[str], *, here: bool = True) -> str:
    """Ask for permissions, given by their English names, in this channel or in one that was just mentioned."""
    names = names or missing(discord.Permissions.none(), thread=False)
    wanted = listed(map(tr, names))
    if here:
        return trn(
            "I need {permissions} in this channel. Ask a moderator to allow it for me.",
            "I need {permissions} in this channel. Ask a moderator to allow them for me.",
            len(names),
            permissions=wanted,
        )
    return trn(
        "I need {permissions} in that channel. Ask a moderator to allow it for me.",
        "I need {permissions} in that channel. Ask a moderator to allow them for me.",
        len(names),
        permissions=wanted,
    )
