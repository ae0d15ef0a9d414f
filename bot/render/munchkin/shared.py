"""Words and pictures that both Munchkin rulesets use."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.games.game import ranked
from bot.games.munchkin import events
from bot.games.munchkin.backstab import state
from bot.games.munchkin.table import Pick
from bot.language import tr, translated, trn
from bot.render.art import face
from bot.render.cards import Button, Choice, Select
from bot.render.look import Lobby, Narrator, Passage
from bot.render.pictures.finale import NO_OUTFIT, Outfit, Placing, finale_picture
from bot.render.text import applicable, escape, ordinal, place

COLOUR = 0xC77D2E


def auto_draw() -> Button:
    return Button("auto", tr("Auto-draw"), emoji="⏩")


def icon(card: str) -> str:
    return face("munchkin", card)


def card_word(card: str) -> str:
    """Translate a card's name, including the two that the rules name and `data/` does not."""
    return {"Gang": tr("Gang"), "Merchant": tr("Merchant")}.get(card) or translated(card)


def describe_pick(_: Lobby, pick: Pick) -> str:
    return f"{icon(pick.calling)} {translated(pick.calling)}"


def class_select(callings: Iterable[str], gift: Callable[[str], str]) -> Select:
    return Select(
        "pick",
        tr("Choose your class"),
        [Choice(name, translated(name), gift(name)[:100], icon(name)) for name in callings],
    )


def find_effects(coins: int, damage: int, heal: int) -> list[str]:
    return applicable(
        (coins, trn("+{count} coin", "+{count} coins", coins)),
        (damage, tr("−{damage} HP", damage=damage)),
        (heal, tr("+{heal} HP", heal=heal)),
    )


def signed(step: int) -> str:
    return f"{step:+}".replace("-", "−")


def with_effects(deed: str, effects: str) -> str:
    return f"{deed} → {effects}" if effects else deed


def no_monster(name: str, card: str, effects: str) -> str:
    """Sum up a turn without a fight. It wins no level, which often moves the chances more than the card does."""
    if not effects:
        return tr("🚪 **{name}** draws no monster, so the turn passes with no level won.", name=name)
    return tr(
        "{emoji} **{name}** draws {card} ({effects}), and wins no level this turn.",
        emoji=icon(card),
        name=name,
        card=card_word(card),
        effects=effects,
    )


class Ending(NamedTuple):
    """How a game ended: the seats best first, the one that won if any did, and a sentence on how."""

    order: Sequence[int]
    winner: int | None
    verdict: str


def ending_of(narrator: Narrator, order: Sequence[int], verdict: str, *, won: bool) -> Ending:
    """Apply the forfeits to the rules' own `order` and `verdict`. `won` says that the rules found a winner."""
    final = ranked(order, narrator.forfeited)
    if not won or order[0] not in narrator.forfeited:
        return Ending(final, order[0] if won else None, verdict)
    if final[0] in narrator.forfeited:
        return Ending(final, None, tr("🏳️ **Nobody won**, because no player stayed to the end."))
    # The note that follows the standings says who forfeited.
    return Ending(
        final, final[0], tr("🏆 **{name}** wins, as the best of those who stayed.", name=narrator.names[final[0]])
    )


def leaderboard(
    narrator: Narrator,
    title: str,
    ending: Ending,
    players: Sequence[events.Player | state.Player],
    fallen: str,
    outfit: Outfit = NO_OUTFIT,
) -> Passage:
    """Open the last chapter, with the verdict and a podium. `fallen` stands in for the HP of a player who has none.

    The winner is drawn in the `outfit`. No medal goes to a forfeited seat, or to anyone if nobody won.
    """
    cast, placings, lines = narrator.cast, [], [ending.verdict]
    won = ending.winner is not None
    for nth, seat in enumerate(ending.order, 1):
        player, name, calling = players[seat], cast.names[seat], cast.picks[seat].calling
        stood_in, forfeited = seat in narrator.stand_ins, seat in narrator.forfeited
        caption = (
            tr("Level {level}, by a bot", level=player.level)
            if stood_in
            else tr("Level {level} {calling}", level=player.level, calling=translated(calling))
        )
        fallback, worn = cast.username(seat) or tr("Seat {seat}", seat=seat + 1), outfit if nth == 1 else NO_OUTFIT
        if not (won and forfeited):
            placings.append(Placing(name, fallback, caption, player.hp == 0, outfit=worn, arms=cast.regalia(seat).arms))
        rank = place(nth) if won and not forfeited else f"**{ordinal(nth)}**"
        tag = " 🤖" if stood_in else ""
        health = tr("{hp} HP", hp=player.hp) if player.hp else fallen
        lines.append(
            tr(
                "{rank} **{name}**{tag} · level {level} {calling}",
                rank=rank,
                name=escape(name),
                tag=tag,
                level=player.level,
                calling=translated(calling),
            )
        )
        if cast.whole:
            lines.append(
                trn(
                    "-# force {force} · {health} · {count} coin",
                    "-# force {force} · {health} · {count} coins",
                    player.coins,
                    force=player.force,
                    health=health,
                )
            )
    picture = finale_picture(title, placings, verdict="" if won else tr("Nobody won"), ranked=won)
    return Passage("\n".join(lines), tr("{title} · Final leaderboard", title=title), [picture], key=True)


def find_deed(name: str, card: str) -> str:
    """Say that a player has drawn a card that needs no fight."""
    deeds = {
        "Treasure": tr("{name} finds Treasure", name=name),
        "Pitfall": tr("{name} tumbles into a Pitfall", name=name),
        "Barfight": tr("{name} is caught in a Barfight", name=name),
    }
    return deeds.get(card, tr("{name} draws {card}", name=name, card=card_word(card)))
