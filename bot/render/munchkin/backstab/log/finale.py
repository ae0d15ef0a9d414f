"""The last chapter: how the game was won, and the standings, with the winner dressed as they finished."""

from collections.abc import Iterator, Sequence

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Fought, GameOver
from bot.render.look import Narrator, Passage
from bot.render.munchkin.backstab.log.changes import piece_name
from bot.render.munchkin.shared import Ending, ending_of, leaderboard
from bot.render.pictures.finale import Outfit
from bot.render.text import counted, listed


def ending(narrator: Narrator, over: GameOver, fights: Sequence[Fought]) -> Ending:
    """Sum up a game. One that did not time out was won by the last of its `fights`."""
    content: Content = narrator.cast.content
    winner = narrator.names[over.order[0]]
    if over.timed_out or not fights:
        verdict = (
            f"⌛ **{winner}** wins {_margin(over)}, as the dungeon closes after {counted(content.rounds, 'round')}."
        )
    else:
        last_fight = fights[-1]
        monster, score = narrator.cast.card_name(last_fight.monster), f"{last_fight.attack} to {last_fight.against}"
        if content.loot:
            verdict = f"🏆 **{winner}** wins by beating the boss, {monster}, {score}."
        else:
            verdict = f"🏆 **{winner}** wins by reaching level {content.goal}, in a fight won {score} ({monster})."
    return ending_of(narrator, over.order, verdict, won=True)


def standings(narrator: Narrator, over: GameOver, end: Ending) -> Iterator[Passage]:
    content: Content = narrator.cast.content
    worn = [] if end.winner is None else over.players[end.winner].gear
    outfit = Outfit(**{content.gear[piece].slot: content.gear[piece].emoji for piece in worn})
    yield leaderboard(narrator, "Backstab", end, over.players, "👻 ghost", outfit)
    if worn and narrator.cast.whole:  # In chat, the podium shows it.
        pieces = listed(piece_name(narrator.cast, piece) for piece in worn)
        yield Passage(f"✨ **{narrator.names[end.order[0]]}** wins in {pieces}.", key=True)


def _margin(over: GameOver) -> str:
    """Name what parted the first two at the limit on rounds."""
    first, second = (over.players[seat] for seat in over.order[:2])
    if first.level != second.level:
        return "with the highest level"
    if first.coins != second.coins:
        return "a tie on level with the most coins"
    return "a tie on level and coins with the most HP" if first.hp != second.hp else "a dead heat as the later seat"
