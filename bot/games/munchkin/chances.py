"""Classic Munchkin's chances, from how each player would fare if every card were the deck's average."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import log, sqrt
from typing import NamedTuple

from bot.games.chances.forecaster import Forecaster
from bot.games.chances.model import Features
from bot.games.dice import Dice
from bot.games.munchkin.cards import Calling, Card, Gang, Monster, Potion, deck_of
from bot.games.munchkin.classic import View, attack_of
from bot.games.munchkin.events import Player
from bot.games.munchkin.table import MERCHANT

MOST_CARDS = 150
"""A larger deck is judged by a sample of this many, to bound the work."""
MOST_TURNS = 100


class Road(NamedTuple):
    """What the deck holds for one class. `fights` has each one's share of the deck; finds are per turn."""

    fights: tuple[tuple[float, tuple[Monster, ...]], ...]
    merchants: float
    found_coins: float
    found_hp: float
    calling: Calling
    potion: Potion
    edge: int
    goal: int


class Turn(NamedTuple):
    """What the fights of an average turn bring. `death` is the chance of a monster that takes all of a loser's HP."""

    levels: float
    coins: float
    damage: float
    drain: float
    death: float


class Journey(NamedTuple):
    """A player's average way to the last level: its turns and their variance, the HP lost, and the risk of `death`."""

    turns: float
    variance: float
    damage: float
    death: float
    first: Turn


@lru_cache(maxsize=256)
def _turn(road: Road, attack: int) -> Turn:
    levels = coins = damage = drain = death = 0.0
    for share, gang in road.fights:
        beaten = next((nth for nth, one in enumerate(gang) if attack + road.edge <= one.force), len(gang))
        levels += share * (beaten == len(gang))
        coins += share * road.calling.coins * sum(one.loot for one in gang[:beaten])
        damage += share * sum(one.damage or 0 for one in gang[beaten:])
        drain += share * sum(one.drain for one in gang[beaten:])
        death += share * any(one.damage is None for one in gang[beaten:])
    return Turn(levels, coins, damage, drain, death)


@lru_cache(maxsize=256)
def _journey(road: Road, player: Player) -> Journey:
    level, force, coins = float(player.level), float(player.force), float(player.coins)
    turns = variance = damage = death = 0.0
    met: dict[int, Turn] = {}
    while level < road.goal - 1e-6 and turns < MOST_TURNS:
        # A part of a level wins no fight, so the attack is rounded up only when it is nearly there.
        attack = int(road.calling.force * force + level + 0.25)
        turn = met.get(attack) or met.setdefault(attack, _turn(road, attack))
        part = min((road.goal - level) / turn.levels, 1) if turn.levels else 1
        bought = road.merchants * min(coins / (road.potion.price or 1), 1) ** 2
        level += turn.levels
        force = max(force + bought * road.potion.gain - turn.drain, 0)
        coins = max(coins + turn.coins + road.found_coins - bought * road.potion.price, 0)
        turns += part
        variance += part * (1 - turn.levels) / max(turn.levels, 0.15)
        damage += part * (turn.damage - road.found_hp)
        death += part * turn.death
    return Journey(turns, variance, damage, death, _turn(road, attack_of(player, road.calling)))


class ClassicForecaster(Forecaster[View]):
    """Compares the players' journeys. It reads the deck's make-up, and counts no cards."""

    def features(self) -> Mapping[int, Features]:
        state = self.view.state
        running = state.winners[:1] or [seat for seat in range(len(state.players)) if seat not in state.fallen]
        if len(running) == 1:
            return {running[0]: {}}
        shares = self._shares()
        roads = {name: self._road(shares, name) for name in {self.picks[seat].calling for seat in running}}
        journeys = {seat: _journey(roads[self.picks[seat].calling], state.players[seat]) for seat in running}
        order = sorted(running, key=lambda seat: (seat - (state.turn or 0)) % len(state.players))
        arrivals = {seat: journeys[seat].turns + nth / len(order) for nth, seat in enumerate(order)}
        return {seat: self._describe(seat, journeys, arrivals) for seat in running}

    def _describe(self, seat: int, journeys: Mapping[int, Journey], arrivals: Mapping[int, float]) -> Features:
        content, state = self.view.content, self.view.state
        player, journey = state.players[seat], journeys[seat]
        rival = min((other for other in arrivals if other != seat), key=arrivals.__getitem__)
        shopping = state.shopping and state.turn == seat
        return {
            "log_turns": log(arrivals[seat] + 1),
            "rival_log_turns": log(arrivals[rival] + 1),
            "lead": (arrivals[rival] - arrivals[seat]) / sqrt(journey.variance + journeys[rival].variance + 0.25),
            "log_levels_left": log(max(content.goal - player.level, 1)),
            "level_rate": journey.first.levels,
            "log_hp": log(player.hp / content.hp),
            "hp_to_spare": (player.hp - journey.damage) / content.hp,
            "peril": min(journey.damage / player.hp, 4),
            "peril_now": min(journey.first.damage / player.hp, 1),
            "death": min(journey.death, 3),
            "drain": journey.first.drain,
            "potions": min(player.coins / (content.force_potion.price or 1), 4),
            "buying": shopping and player.coins >= content.force_potion.price,
            "shopping": shopping,
            "one_in": 1 / len(arrivals),
        }

    def _shares(self) -> Mapping[Card, float]:
        deck = deck_of(self.view.content, self.options)
        if len(deck) > MOST_CARDS:
            dice = Dice("chances", "sample")
            deck = [dice.pick(deck) for _ in range(MOST_CARDS)]
        return {card: copies / len(deck) for card, copies in Counter(deck).items()}

    def _road(self, shares: Mapping[Card, float], name: str) -> Road:
        content = self.view.content
        calling, fights, coins, hp = content.classes[name], [], 0.0, 0.0
        for card, share in shares.items():
            if isinstance(card, Gang):
                fights.append((share, tuple(content.monsters[one] for one in card.gang)))
            elif card in content.monsters:
                fights.append((share, (content.monsters[card],)))
            elif (find := content.finds.get(card)) and card not in calling.ignores and find.only in (None, name):
                coins += share * find.coins * calling.coins
                hp += share * (find.heal * calling.healing - find.damage)
        merchants, edge = shares.get(MERCHANT, 0), self.options.ties == "player"
        return Road(tuple(fights), merchants, coins, hp, calling, content.force_potion, edge, content.goal)
