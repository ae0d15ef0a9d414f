"""What a player's gear, curse and level come to. `calling` is the name of the player's class."""

from collections import Counter

from msgspec.structs import replace

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.loot import NO_EFFECTS, Effects, Gear
from bot.games.munchkin.backstab.state import Player


def effects_on(content: Content, player: Player, quirk: Effects = NO_EFFECTS) -> list[Effects]:
    """List the effects of a monster's quirk, the player's curse, and the pieces that neither of those numbs."""
    imposed = _imposed(content, player, quirk)
    return imposed + [piece.effects for piece in _working(content, player, imposed)]


def added_force(content: Content, calling: str, player: Player, quirk: Effects = NO_EFFECTS) -> int:
    """Return the force that comes from effects, sets and levels. With no quirk, `Player.force` includes it."""
    if not (loot := content.loot):
        return 0
    # Plain loops, because a bot asks this many times for each move.
    imposed, force, sets = _imposed(content, player, quirk), 0, set()
    for one in imposed:
        force += one.force + one.suits.get(calling, 0)
    for piece in _working(content, player, imposed):
        force += piece.effects.force + piece.effects.suits.get(calling, 0) + loot.set_force * (piece.set in sets)
        if piece.set:
            sets.add(piece.set)
    for level in loot.force_levels:
        force += player.level >= level
    return force


def sets_worn(content: Content, player: Player) -> Counter[str]:
    """Count the pieces that the player wears of each set."""
    return Counter(name for piece in player.gear if (name := content.gear[piece].set))


def sets_working(content: Content, player: Player) -> Counter[str]:
    """Count the pieces of each set that the player's curse leaves working."""
    return Counter(piece.set for piece in _working(content, player, _imposed(content, player, NO_EFFECTS)) if piece.set)


def wearing(content: Content, player: Player, piece: str) -> Player:
    """Return the player with this piece in its slot, and their figures as they were."""
    return replace(player, **{content.gear[piece].slot: piece})


def force_gain(content: Content, calling: str, player: Player, piece: str) -> int:
    """Return the force that wearing this piece would add, or below zero take away. A curse passes, so is left out."""
    player = replace(player, curse="")
    return added_force(content, calling, wearing(content, player, piece)) - added_force(content, calling, player)


def would_wear(content: Content, calling: str, player: Player, piece: str) -> bool:
    worn = player.piece(content.gear[piece].slot)
    return not worn or replaces(content, piece, worn, force_gain(content, calling, player, piece))


def replaces(content: Content, piece: str, worn: str, gain: int) -> bool:
    """Return whether a piece puts itself on: in an empty slot, for more force, or on a tie for its higher floor."""
    return not worn or (gain, content.gear[piece].floor) > (0, content.gear[worn].floor)


def spare_price(content: Content, piece: str) -> int:
    return content.gear[piece].floor * content.loot.spare_coins if content.loot else 0


def _imposed(content: Content, player: Player, quirk: Effects) -> list[Effects]:
    return [quirk, content.curses[player.curse].effects] if player.curse else [quirk]


def _working(content: Content, player: Player, imposed: list[Effects]) -> list[Gear]:
    numb = (imposed[0].numb, imposed[-1].numb)  # The quirk's, and that of any curse.
    worn = (player.hat, player.weapon, player.boots)
    return [piece for name in worn if name and (piece := content.gear[name]).slot not in numb]
