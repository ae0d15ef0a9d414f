"""Words and pictures that both Munchkin rulesets use."""

from collections.abc import Callable, Iterable, Sequence

from bot.games.munchkin import events
from bot.games.munchkin.backstab import state
from bot.games.munchkin.table import Pick
from bot.render.art import face
from bot.render.cards import Button, Choice, Picture, Select
from bot.render.look import Lobby, Narrator, Passage
from bot.render.pictures.finale import NO_OUTFIT, Outfit, Placing
from bot.render.text import applicable, counted, escape, ordinal, place

COLOUR = 0xC77D2E
FINDS = {"Treasure": "finds Treasure", "Pitfall": "tumbles into a Pitfall", "Barfight": "is caught in a Barfight"}
AUTO_DRAW = Button("auto", "Auto-draw", emoji="⏩")


def icon(card: str) -> str:
    return face("munchkin", card)


def describe_pick(_: Lobby, pick: Pick) -> str:
    return f"{icon(pick.calling)} {pick.calling}"


def class_select(callings: Iterable[str], gift: Callable[[str], str]) -> Select:
    return Select("pick", "Choose your class", [Choice(name, name, gift(name)[:100], icon(name)) for name in callings])


def find_effects(coins: int, damage: int, heal: int) -> list[str]:
    return applicable((coins, f"+{coins} coins"), (damage, f"−{damage} HP"), (heal, f"+{heal} HP"))


def signed(step: int) -> str:
    return f"{step:+}".replace("-", "−")


def with_effects(deed: str, effects: str) -> str:
    return f"{deed} → {effects}" if effects else deed


def leaderboard(
    narrator: Narrator,
    title: str,
    order: Sequence[int],
    players: Sequence[events.Player | state.Player],
    fallen: str,
    outfit: Outfit = NO_OUTFIT,
) -> Passage:
    """Open the last chapter, with its podium. `fallen` stands in for the HP of a player who has none.

    The winner is drawn in the `outfit`.
    """
    cast, placings, lines = narrator.cast, [], []
    for nth, seat in enumerate(order, 1):
        player, name, calling = players[seat], cast.names[seat], cast.picks[seat].calling
        stood_in = seat in narrator.stand_ins
        caption = f"Level {player.level}, by a bot" if stood_in else f"Level {player.level} {calling}"
        fallback, worn = cast.username(seat) or f"Seat {seat + 1}", outfit if nth == 1 else NO_OUTFIT
        placings.append(Placing(name, fallback, caption, player.hp == 0, outfit=worn))
        tag = " 🤖" if stood_in else ""
        health = f"{player.hp} HP" if player.hp else fallen
        lines.append(
            f"{place(nth)} **{escape(name)}**{tag} · level {player.level} {calling}\n"
            f"-# force {player.force} · {health} · {counted(player.coins, 'coin')}"
        )

    def draw() -> bytes:
        from bot.render.pictures.podium import podium

        return podium(title, placings)

    places = "; ".join(f"{ordinal(nth)} {one.name}, {one.caption}" for nth, one in enumerate(placings, 1))
    picture = Picture("podium.png", f"A podium with each player's coat of arms: {places}.", draw)
    return Passage("\n".join(lines), f"{title} · Final leaderboard", [picture], key=True)
