"""What the bot needs in a channel, by the names that Discord's settings use."""

import discord

from bot.render.text import listed

INVITE = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, read_message_history=True,
    create_public_threads=True, send_messages_in_threads=True,
)  # fmt: skip


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE, scopes=("bot", "applications.commands"))


def missing(allowed: discord.Permissions, *, thread: bool) -> list[str]:
    in_thread = "Send Messages in Threads", allowed.send_messages_in_threads
    sending = in_thread if thread else ("Send Messages", allowed.send_messages)
    needs = [("View Channel", allowed.view_channel), sending, ("Embed Links", allowed.embed_links)]
    return [] if allowed.administrator else [name for name, held in needs if not held]


def cached_missing(client: discord.Client, guild_id: int, channel_id: int) -> list[str]:
    """Name the permissions that are missing in a channel, if it is in the cache."""
    guild = client.get_guild(guild_id)
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    orphan = isinstance(channel, discord.Thread) and not channel.parent
    if guild is None or guild.me is None or channel is None or orphan:
        return []
    return missing(channel.permissions_for(guild.me), thread=isinstance(channel, discord.Thread))


def advice(names: list[str], place: str = "this channel") -> str:
    wanted = listed(names) if names else "View Channel, Send Messages and Embed Links"
    if len(names) == 1:
        return f"I need {wanted} in {place}. Ask a moderator to allow it for me."
    return f"I need {wanted} in {place}. Ask a moderator to allow them for me."
