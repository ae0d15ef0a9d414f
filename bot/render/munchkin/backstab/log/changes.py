"""What a card did to the players, in a few words each."""

from collections import defaultdict
from collections.abc import Iterable

from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Change
from bot.games.munchkin.backstab.gear import sets_worn
from bot.games.munchkin.backstab.loot import SLOTS
from bot.language import tr, translated, trn
from bot.render.look import Cast
from bot.render.munchkin.shared import signed
from bot.render.text import applicable, escape, listed


def piece_name(cast: Cast, piece: str) -> str:
    """Return a piece of gear's face and name, as this server has them."""
    return f"{cast.card_face(piece, cast.content.gear[piece].emoji)} {cast.card_name(piece)}"


def lost_piece(change: Change) -> str:
    """Name the piece that bad stuff took, if any."""
    return next(
        (change.before.piece(slot) for slot in SLOTS if change.before.piece(slot) and not change.after.piece(slot)), ""
    )


def put_on(change: Change) -> str:
    """Name the piece that the player put on, if any."""
    return change.gear if change.gear != change.sold else ""


def caught_curse(change: Change) -> str:
    return change.after.curse if change.after.curse != change.before.curse else ""


def grown_set(content: Content, change: Change) -> tuple[str, int]:
    """Return the set that a new piece has added to, and how many of it are worn. A first piece makes no set."""
    before = sets_worn(content, change.before)
    grown = [(name, worn) for name, worn in sets_worn(content, change.after).items() if worn > max(before[name], 1)]
    return grown[0] if grown else ("", 0)


def result(cast: Cast, change: Change) -> str:
    content: Content = cast.content
    was, now = change.before, change.after
    force, hp, coins = now.force - was.force, now.hp - was.hp, now.coins - was.coins
    fell_back = content.loot and now.level < was.level
    changed = applicable(
        (
            now.level != was.level,
            tr("**down to level {level}**", level=now.level) if fell_back else tr("**level {level}**", level=now.level),
        ),
        (now.potion > was.potion, tr("a potion")),
    )
    changed += _belongings(cast, change)
    changed += applicable(
        (force, tr("{force} force", force=signed(force))),
        (hp, tr("{hp} HP", hp=signed(hp))),
        (coins, trn("{change} coin", "{change} coins", abs(coins), change=signed(coins))),
        (change.lost_tricks, tr("loses all tricks")),
        (change.tricks, f"+{trn('{count} trick', '{count} tricks', change.tricks)}"),
    )
    return ", ".join(changed)


def results(cast: Cast, changes: Iterable[Change], sign: str = "→") -> list[str]:
    """Return a line for each different result, shared by all who had it."""
    alike = defaultdict(list)
    for change in changes:
        alike[result(cast, change)].append(escape(cast.names[change.seat]))
    return [f"{sign} {listed(names)}: {outcome}" for outcome, names in alike.items() if outcome]


def _belongings(cast: Cast, change: Change) -> list[str]:
    """Word the gear and the curses that came and went."""
    content: Content = cast.content
    phrases = []
    if put_on(change):
        phrases.append(piece_name(cast, change.gear))
    elif change.gear:
        phrases.append(tr("sells {piece_name}", piece_name=piece_name(cast, change.gear)))
    name, worn = grown_set(content, change)
    if name:
        phrases.append(
            tr("**the full {name} set**", name=translated(name))
            if worn == len(SLOTS)
            else tr("{name} set {worn} of {slots}", name=translated(name), worn=worn, slots=len(SLOTS))
        )
    if piece := lost_piece(change):
        phrases.append(tr("loses {piece_name}", piece_name=piece_name(cast, piece)))
    if curse := caught_curse(change):
        caught = tr("catches {emoji} {curse}", emoji=content.curses[curse].emoji, curse=translated(curse))
        phrases.append(
            tr("{caught} in place of {curse}", caught=caught, curse=translated(change.before.curse))
            if change.before.curse
            else caught
        )
    elif change.before.curse and not change.after.curse:
        phrases.append(tr("curse lifted"))
    return phrases
