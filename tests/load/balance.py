"""Backstab's balance, from games between bots: python -m tests.load.balance [PART ...] [--games N]

The parts are `tables`, for two to six players, and `habits`, for one way of playing against two bots.
Classes and habits move round the seats. docs/backstab-balance.md has the targets.
"""

import statistics
from collections import Counter, defaultdict
from itertools import permutations

import click

from bot.content.shipped import content_of
from bot.games.autoplay import at_random, play_on
from bot.games.dice import Dice
from bot.games.munchkin.backstab import events, fight
from bot.games.munchkin.backstab.cards import Options
from bot.games.munchkin.backstab.gear import sets_worn
from bot.games.munchkin.backstab.moves import offer
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.backstab.state import PRICES
from bot.games.munchkin.table import Pick


def dealt(content, seats, nth):
    orders = list(permutations(content.classes))
    order = orders[nth % len(orders)]
    return Backstab(f"balance {seats} {nth}", content, Options(), [Pick(order[n % len(order)]) for n in range(seats)])


class Tally:
    """Each figure's observations over the games at one size of table. A figure is their mean."""

    def __init__(self):
        self.seen, self.rounds, self.last_met = defaultdict(list), [], set()

    def play(self, game):
        dice, prompts, levels = Dice(game.seed, "policy"), {}, {}
        while prompt := game.prompt():
            table = game.state.table
            prompts.setdefault(game.number, prompt)
            levels.setdefault(table.round, [player.level for player in table.players])
            moves = game.moves(prompt.seats[0])
            self.seen["% of moves forced"].append(len(moves) == 1)
            if table.phase == "hero" and table.card == table.boss:
                hopeless = not fight.odds(game.view(None)).chance
                self.seen["% of boss fights at 0%, with no way out"].append(hopeless and "flee" not in moves)
            play_on(game, {}, dice)
        self.seen["prompts"].append(len(prompts))
        windows = [prompt for prompt in prompts.values() if prompt.clock == "window"]
        self.seen["windows"].append(len(windows))
        self.seen["answers asked"].append(sum(len(window.seats) for window in windows))
        self._count_outcome(game, levels)
        self._count_deals(game.events)
        self._count_cards(game)
        self._count_choices(game)

    def _count_outcome(self, game, levels):
        outcome, seen = game.outcome(), self.seen
        self.rounds.append(outcome.rounds)
        seen["% reach the limit"].append(outcome.capped)
        for name in game.content.classes:
            seen[f"% won by {name}"].append(outcome.victor == name)
        for seat in range(len(game.picks)):
            seen[f"% won by seat {seat}"].append(seat in outcome.winners)
        half = levels.get(outcome.rounds // 2 + 1)
        if half and half.count(max(half)) == 1:
            seen["% won by the sole half-time leader"].append(half.index(max(half)) in outcome.winners)

    def _count_deals(self, log):
        offers = 0
        for event in log:
            if isinstance(event, events.Answered):
                offers = len(event.helpers)
            elif isinstance(event, events.Yielded):
                self.seen["% of fights with a helper"].append(False)
            elif isinstance(event, events.Fought | events.Fled):
                hired = isinstance(event, events.Fought) and event.helper is not None
                self.seen["% of offers taken"] += [hired and nth == 0 for nth in range(offers)]
                if isinstance(event, events.Fought):
                    self.seen["% of fights with a helper"].append(hired)
                    self.seen["% of rolled fights with a helper"].append(hired)
                for price in PRICES * hired:
                    self.seen[f"% of deals: {price}"].append(event.price == price)

    def _count_choices(self, game):
        doors = [one for one in game.events if isinstance(one, events.DoorChosen)]
        replies = [one.accepted for one in game.events if isinstance(one, events.Replied)]
        self.seen["% of doors open, below level 9"] += [
            one.opened for one in doors if one.card != game.state.table.boss
        ]
        self.seen["counter-offers"].append(len(replies))
        self.seen["% of counter-offers accepted"] += replies

    def _count_cards(self, game):
        for player in game.state.table.players:
            most = max(sets_worn(game.content, player).values(), default=0)
            self.seen["pieces of gear at the end"].append(len(player.gear))
            self.seen["% end with a set bonus"].append(most > 1)
            self.seen["% end with a full set"].append(most > 2)
        met = {event.card for event in game.events if isinstance(event, events.Met)}
        if self.last_met:
            self.seen["% of monsters met in the last game"] += [card in self.last_met for card in met]
        self.last_met = met

    def figures(self):
        means = {name: statistics.fmean(seen) for name, seen in self.seen.items() if seen}
        scaled = {name: mean * 100 if name.startswith("%") else mean for name, mean in means.items()}
        return {"median rounds": statistics.median_low(self.rounds), **scaled}


def show_tables(content, games, sizes):
    columns = []
    for seats in sizes:
        tally = Tally()
        for nth in range(games):
            tally.play(dealt(content, seats, nth))
        columns.append(tally.figures())
    click.echo(f"{'players':<40}" + "".join(f"{seats:>7}" for seats in sizes))
    for name in sorted(set().union(*columns)):
        click.echo(f"{name:<40}" + "".join(f"{one[name]:>7.1f}" if name in one else " " * 7 for one in columns))


def at_one_price(price):
    """Offer help when the bot would, but always at this price."""

    def policy(game, seat, _):
        move = game.bot_move(seat)
        return offer(price) if move.startswith("help") and offer(price) in game.moves(seat) else move

    return policy


def only_by_counter_offer(game, seat, _):
    return game.best_of(seat, [move for move in game.moves(seat) if not move.startswith("team")])


def share_won(content, games, own, others=None):
    """Give the share of games of three won by the seat that plays as `own`. None plays as the bot."""
    wins = Counter()
    for nth in range(games):
        game, seat = dealt(content, 3, nth), nth // 6 % 3
        policies = {one: own if one == seat else others for one in range(3)}
        dice = Dice(game.seed, "policy")
        while play_on(game, policies, dice):
            pass
        wins[seat in game.outcome().winners] += 1
    return wins[True] / games


def show_habits(content, games):
    policies = {**Backstab.habits, **{f"one price: {price}": at_one_price(price) for price in PRICES}}
    policies["help only by counter-offer"] = only_by_counter_offer
    for name, policy in policies.items():
        click.echo(f"{name:<38}{share_won(content, games, policy):>7.1%}")
    click.echo(f"{'a bot against two random players':<38}{share_won(content, games, None, at_random):>7.1%}")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["tables", "habits"]))
@click.option("--games", type=click.IntRange(1, 100_000), default=900, show_default=True, help="For each figure.")
@click.option("--seats", type=click.IntRange(2, 6), multiple=True, default=range(2, 7), help="Only this table.")
def main(parts, games, seats):
    content = content_of(Backstab)
    if not parts or "tables" in parts:
        show_tables(content, games, seats)
    if not parts or "habits" in parts:
        show_habits(content, games)


if __name__ == "__main__":
    main()
