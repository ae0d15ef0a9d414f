"""Whether a cup could be held where a manager asks for it."""

import discord

from bot.chat.house import House
from bot.chat.opening import preferences_of
from bot.chat.transport import permissions
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError


async def check(house: House, reply: Reply, channel: discord.TextChannel | None, role: discord.Role | None) -> None:
    allowed = channel.permissions_for(channel.guild.me) if channel else reply.allowed
    if lacking := permissions.missing(allowed, thread=not channel and reply.in_thread):
        raise RefusedError(permissions.advice(lacking, "the cup's channel"))
    places = (channel.id,) if channel else (reply.channel_id, reply.parent_id)
    if not (await preferences_of(house, reply)).allows(*places):
        raise RefusedError("Games may not start in that channel. Allow it first, with /settings channels add.")
    if role and role.is_default():
        raise RefusedError("I do not ping everyone. Make a role that members can take, and name that.")
    if role and not role.mentionable and not (allowed.mention_everyone and reply.permissions.mention_everyone):
        raise RefusedError("I cannot ping that role. In its settings, allow anyone to mention it.")
