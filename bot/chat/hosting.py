"""Showing a member the tables that they host, when they may open no more."""

from bot.chat.transport.reply import Reply
from bot.chat.visibility import ChannelVisibility
from bot.sessions.live.quotas import HostingError

MOST_LISTED = 15
"""Tables that others pass on can take a host far past their share, and a message has only so much room."""


async def refuse_host(sight: ChannelVisibility, reply: Reply, error: HostingError) -> None:
    seen = await sight.seen(reply, error.channel_ids, inside=True)
    tables = [
        f"- https://discord.com/channels/{reply.guild_id}/{one}" if one in seen else "- A channel that you cannot see"
        for one in error.channel_ids
    ]
    await reply.send("\n".join([str(error), *tables[:MOST_LISTED]]))
