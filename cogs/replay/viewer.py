"""Opening a replay and turning its pages. A control names the game and the page, so every click is judged afresh."""

from bot.chat.house import Click, House
from bot.chat.transport.reply import Reply
from bot.render.boards import Additions
from bot.render.cards import Button
from cogs.replay import cards as viewer
from cogs.replay.choosing import asker_of, by_id, chosen
from cogs.replay.service import Replay, Replays


def page_number(click: Click, replay: Replay) -> int:
    """Read the page that a control asks for. A game that is worded afresh may have fewer pages than it had."""
    return min(int(click.value), len(replay.pages) - 1) if click.value.isdecimal() else 0


async def open_viewer(house: House, reply: Reply, typed: str) -> None:
    game = await chosen(house, asker_of(reply), typed.strip())
    replay = await house.service(Replays).of(game.id, reply)
    await reply.send(viewer.private_card(replay.session, replay.pages, 0))


async def _turn_to(house: House, click: Click) -> None:
    game = await by_id(house, asker_of(click.reply), click.control.session)
    replay = await house.service(Replays).of(game.id, click.reply)
    await click.reply.replace(viewer.private_card(replay.session, replay.pages, page_number(click, replay)))


VERBS = {viewer.TURN: _turn_to, viewer.JUMP: _turn_to}


def add_to_finale(_: House, finale: Additions) -> None:
    if not finale.session.live:
        finale.buttons.append(Button("replay", "Replay", emoji="🎞️"))
