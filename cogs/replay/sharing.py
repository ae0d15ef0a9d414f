"""Sharing a page of a replay, with nobody who could not open the replay themselves."""

from bot.chat.house import Click, House
from bot.chat.opening import preferences_of
from bot.chat.transport import audience, permissions
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from cogs.replay import cards as viewer
from cogs.replay.choosing import asker_of, by_id
from cogs.replay.service import Replays
from cogs.replay.store import Played
from cogs.replay.viewer import page_number

_SHARE_THERE = "Share it where it was played."


async def _check_audience(house: House, reply: Reply, game: Played) -> None:
    if reply.channel_id in (game.channel_id, game.venue_id):
        return
    if not (reply.person.moderator or (await preferences_of(house, reply)).allows(reply.channel_id, reply.parent_id)):
        raise RefusedError(f"This server keeps its games to other channels. {_SHARE_THERE}")
    source = await house.visibility.place(reply.guild_id, game.venue_id)
    target = await house.visibility.place(reply.guild_id, reply.parent_id or reply.channel_id)
    if source is None or target is None or source.private or audience.wider(source.home, target.home):
        raise RefusedError(f"Not everyone here may be able to see the channel of that game. {_SHARE_THERE}")


async def _share(house: House, click: Click) -> None:
    reply = click.reply
    game = await by_id(house, asker_of(reply), click.control.session)
    if not (reply.permissions.send_messages_in_threads if reply.in_thread else reply.permissions.send_messages):
        raise RefusedError("You cannot send messages in this channel, so you cannot share a replay here.")
    if lacking := permissions.missing(reply.allowed, thread=reply.in_thread):
        raise RefusedError(permissions.advice(lacking))
    await _check_audience(house, reply, game)
    session, pages = replay = await house.service(Replays).of(game.id, reply)
    house.limits.check("share", reply)
    await reply.send(viewer.shared_card(session, pages, page_number(click, replay), reply.person.name), public=True)


VERBS = {viewer.SHARE: _share}
