"""Who may look at a game from outside it."""

from bot.chat.delivery.events import Relaying
from bot.chat.house import House
from bot.chat.transport.reply import Reply


async def may_watch(house: House, reply: Reply, channel_id: int) -> bool:
    """Return whether the member can see a game's channel, or is in one that follows it."""
    followed = house.events.publish(Relaying(reply.guild_id, channel_id, reply.channel_id)).relayed
    return followed or await house.visibility.sees(reply.member(), reply.channel_id, reply.guild_id, channel_id)
