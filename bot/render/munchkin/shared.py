"""Words and pictures that both Munchkin rulesets use."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.games.munchkin import events
from bot.games.munchkin.backstab import state
from bot.games.munchkin.table import Pick
from bot.render.cards import Choice, Picture, Select
from bot.render.look import Cast, Lobby, Passage
from bot.render.text import INDENT, counted, escape, ordinal, place

COLOUR = 0xC77D2E
_ICONS = {
    "Rogue": "🗡️", "Wizard": "🧙", "Fighter": "🛡️", "Goblin": "👺", "Vampire": "🧛", "Dragon": "🐉", "Gang": "👥",
    "Merchant": "🛒", "Treasure": "💰", "Pitfall": "🕳️", "Barfight": "🍺", "Fairy": "🧚",
}  # fmt: skip


class Finisher(NamedTuple):
    """A line of the final leaderboard."""

    seat: int
    name: str
    caption: str
    fallen: bool


def icon(name: str) -> str:
    return _ICONS.get(name, "🎴")


def describe_pick(_: Lobby, pick: Pick) -> str:
    return f"{icon(pick.calling)} {pick.calling}"


def class_select(callings: Iterable[str], gift: Callable[[str], str]) -> Select:
    return Select("pick", "Choose your class", [Choice(name, name, gift(name)[:100], icon(name)) for name in callings])


def podium_picture(title: str, finishers: Sequence[Finisher]) -> Picture:
    def draw() -> bytes:
        from bot.render.pictures.podium import Placing, podium

        return podium(title, [Placing(one.name, f"Seat {one.seat + 1}", one.caption, one.fallen) for one in finishers])

    places = "; ".join(f"{ordinal(nth)} {one.name}, {one.caption}" for nth, one in enumerate(finishers, 1))
    return Picture("podium.png", f"A podium with each player's coat of arms: {places}.", draw)


def leaderboard(
    cast: Cast, title: str, order: Sequence[int], players: Sequence[events.Player | state.Player], fallen: str
) -> Passage:
    """Open the last chapter, with its podium. `fallen` stands in for the HP of a player who has none."""
    finishers, lines = [], []
    for nth, seat in enumerate(order, 1):
        player, name, calling = players[seat], cast.names[seat], cast.picks[seat].calling
        finishers.append(Finisher(seat, name, f"Level {player.level} {calling}", player.hp == 0))
        health = f"{player.hp} HP" if player.hp else fallen
        lines.append(
            f"{place(nth)} **{escape(name)}** · level {player.level} {calling}\n"
            f"{INDENT}force {player.force} · {health} · {counted(player.coins, 'coin')}"
        )
    return Passage("\n".join(lines), f"{title} · Final leaderboard", [podium_picture(title, finishers)], key=True)
