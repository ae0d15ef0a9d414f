"""The last chapter: how the game was won, and the standings, with the winner dressed as they finished."""

from collections.abc import Iterator, Sequence

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Fought, GameOver
from bot.language import tr, trn
from bot.render.look import Narrator, Passage
from bot.render.munchkin.backstab.log.changes import piece_name
from bot.render.munchkin.shared import Ending, ending_of, leaderboard
from bot.render.pictures.finale import Outfit
from bot.render.text import listed


def ending(narrator: Narrator, over: GameOver, fights: Sequence[Fought]) -> Ending:
    """Sum up a game. One that did not time out was won by the last of its `fights`."""
    content: Content = narrator.cast.content
    winner = narrator.names[over.order[0]]
    if over.timed_out or not fights:
        rounds = trn("{count} round", "{count} rounds", content.rounds)
        verdict = _by_margin(over, winner, rounds)
    else:
        last_fight = fights[-1]
        monster, score = (
            narrator.cast.card_name(last_fight.monster),
            tr("{attack} to {against}", attack=last_fight.attack, against=last_fight.against),
        )
        if content.loot:
            verdict = tr(
                "🏆 **{winner}** wins by beating the boss, {monster}, {score}.",
                winner=winner,
                monster=monster,
                score=score,
            )
        else:
            verdict = tr(
                "🏆 **{winner}** wins by reaching level {goal}, in a fight won {score} ({monster}).",
                winner=winner,
                goal=content.goal,
                score=score,
                monster=monster,
            )
    return ending_of(narrator, over.order, verdict, won=True)


def standings(narrator: Narrator, over: GameOver, end: Ending) -> Iterator[Passage]:
    content: Content = narrator.cast.content
    worn = [] if end.winner is None else over.players[end.winner].gear
    outfit = Outfit(**{content.gear[piece].slot: content.gear[piece].emoji for piece in worn})
    yield leaderboard(narrator, tr("Backstab"), end, over.players, tr("👻 ghost"), outfit)
    if worn and narrator.cast.whole:  # In chat, the podium shows it.
        pieces = listed(piece_name(narrator.cast, piece) for piece in worn)
        yield Passage(tr("✨ **{name}** wins in {pieces}.", name=narrator.names[end.order[0]], pieces=pieces), key=True)


def _by_margin(over: GameOver, winner: str, rounds: str) -> str:
    """Name what parted the first two at the limit on rounds."""
    first, second = (over.players[seat] for seat in over.order[:2])
    if first.level != second.level:
        return tr(
            "⌛ **{winner}** wins with the highest level, as the dungeon closes after {rounds}.",
            winner=winner,
            rounds=rounds,
        )
    if first.coins != second.coins:
        return tr(
            "⌛ **{winner}** wins a tie on level with the most coins, as the dungeon closes after {rounds}.",
            winner=winner,
            rounds=rounds,
        )
    if first.hp != second.hp:
        return tr(
            "⌛ **{winner}** wins a tie on level and coins with the most HP, as the dungeon closes after {rounds}.",
            winner=winner,
            rounds=rounds,
        )
    return tr(
        "⌛ **{winner}** wins a dead heat as the later seat, as the dungeon closes after {rounds}.",
        winner=winner,
        rounds=rounds,
    )
