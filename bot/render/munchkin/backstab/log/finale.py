"""The last chapter's standings, with the winner dressed as they finished."""

from collections.abc import Iterator

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import GameOver
from bot.render.look import Narrator, Passage
from bot.render.munchkin.backstab.log.changes import piece_name
from bot.render.munchkin.shared import leaderboard
from bot.render.pictures.finale import Outfit
from bot.render.text import counted, listed


def standings(narrator: Narrator, over: GameOver) -> Iterator[Passage]:
    content: Content = narrator.cast.content
    winner, worn = narrator.names[over.order[0]], over.players[over.order[0]].gear
    outfit = Outfit(**{content.gear[piece].slot: content.gear[piece].emoji for piece in worn})
    yield leaderboard(narrator, "Backstab", over.order, over.players, "👻 ghost", outfit)
    if over.timed_out:
        ranking = "Level decides, then coins, HP and the later seat."
        yield Passage(f"⌛ The dungeon closes after {counted(content.rounds, 'round')}. {ranking}", key=True)
    if worn:
        yield Passage(
            f"✨ **{winner}** wins in {listed(piece_name(narrator.cast, piece) for piece in worn)}.", key=True
        )
