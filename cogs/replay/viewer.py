"""Opening a replay and turning its pages. A control names the game and the page, so every click is judged afresh."""

from bot.chat.house import Click, House
from bot.chat.replays import Replay
from bot.chat.transport.reply import Reply
from bot.render.replay import viewer
from bot.store.played import Played
from cogs.replay.choosing import asker_of, by_id, chosen


async def replay_for(house: House, reply: Reply, game: Played) -> Replay:
    replay = await house.replays.of(game.id, reply)
    await house.refuse_spoiler(replay.session, reply)
    return replay


def page_number(click: Click, replay: Replay) -> int:
    """Read the page that a control asks for. A game that is worded afresh may have fewer pages than it had."""
    return min(int(click.value), len(replay.pages) - 1) if click.value.isdecimal() else 0


async def open_viewer(house: House, reply: Reply, typed: str) -> None:
    replay = await replay_for(house, reply, await chosen(house, asker_of(reply), typed.strip()))
    await reply.send(viewer.private_card(replay.session, replay.pages, 0))


async def _turn_to(house: House, click: Click) -> None:
    replay = await replay_for(house, click.reply, await by_id(house, asker_of(click.reply), click.control.session))
    await click.reply.replace(viewer.private_card(replay.session, replay.pages, page_number(click, replay)))


VERBS = {viewer.TURN: _turn_to, viewer.JUMP: _turn_to}
