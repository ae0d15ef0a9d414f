"""Backstab: everyone has a hand in every fight, and the first to the last level wins."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import structs

from bot.games.dice import Dice
from bot.games.game import Event, Feat, Game, Outcome, Prompt, Types
from bot.games.munchkin.backstab import tactics
from bot.games.munchkin.backstab.cards import Content, Options
from bot.games.munchkin.backstab.encounter import Encounter
from bot.games.munchkin.backstab.events import EVENTS, Answered, Fate, Found, GameOver, Met, RoundBegan, Traded
from bot.games.munchkin.backstab.feats import feats_in
from bot.games.munchkin.backstab.moves import affordable, moves_of, plan_of
from bot.games.munchkin.backstab.party import Party
from bot.games.munchkin.backstab.state import Player, State, Table, View
from bot.games.munchkin.table import MERCHANT, MunchkinSeating, Pick

Habit = Callable[[Any, int, Dice], str]


def _always(move: str) -> Habit:
    return lambda game, seat, _: move if move in game.moves(seat) else game.bot_move(seat)


def _never(verb: str) -> Habit:
    return lambda game, seat, _: game.best_of(seat, [move for move in game.moves(seat) if not move.startswith(verb)])


class BackstabSeating(MunchkinSeating):
    """Munchkin's seats. A lone player gets three rivals, since a table of two has no sides to take."""

    def company(self) -> int:
        return 4


class Backstab(Game[Content, Options, Pick, State, View]):
    """The Backstab rules."""

    game = "munchkin"
    rules = "backstab"
    rated = True
    types = Types(Content, Options, Pick, State, EVENTS)
    seating = BackstabSeating
    habits: ClassVar[Mapping[str, Habit]] = {
        "always-help": _always("help"),
        "always-heckle": _always("heckle"),
        "never-flee": _never("flee"),
        "never-buy": _never("buy"),
    }

    def begin(self) -> State:
        content = self.content
        self.callings = [content.classes[pick.calling] for pick in self.picks]
        force = content.force + content.pair_force * (len(self.picks) == 2)
        players = [Player(1, force, content.hp, calling.purse) for calling in self.callings]
        state = State(Table(players), [[] for _ in players])
        party = Party(self.seed, content, self.callings, state)
        for seat in range(len(players)):
            party.deal(seat, content.first_tricks)
        self.events.append(RoundBegan(1))
        return state

    def prompt(self) -> Prompt | None:
        table = self.state.table
        if table.waiting:
            return Prompt("window", tuple(table.waiting), self.content.window, together=True)
        return None if table.phase == "over" else Prompt("turn", (table.hero,))

    def turn_number(self) -> int:
        return self.state.table.round * len(self.picks) + self.state.table.hero

    def moves(self, seat: int) -> Sequence[str]:
        return moves_of(self.view(seat), seat)

    def objection(self, seat: int, move: str) -> str | None:
        phase = self.state.table.phase
        if (phase, move) == ("rivals", "help"):
            return "A ghost cannot help. You can still heckle, lay a trick or pass."
        if phase == "merchant" and move.startswith("buy-"):
            carried = move == "buy-potion" and self.state.table.players[seat].potion
            why = "You already carry a potion" if carried else "You have too few coins for that"
            return f"{why}. Buy something else, or pass."
        return None

    def apply(self, seat: int, move: str) -> bool:
        table = self.state.table
        if table.phase == "draw":
            self._draw(seat)
        elif table.phase == "hero":
            self._face(move)
        else:
            self.state.answers[seat] = move
            table.waiting.remove(seat)
            if table.waiting:
                return False
            if table.phase == "rivals":
                self._close_window()
            else:
                self._trade()
        return True

    def playing(self) -> Sequence[int]:
        return () if self.state.table.phase == "over" else range(len(self.picks))

    def view(self, seat: int | None) -> View:
        state = self.state
        if seat is None:
            return View(self.content, self.callings, state.table)
        return View(self.content, self.callings, state.table, state.hands[seat], state.answers.get(seat, ""))

    @staticmethod
    def bot(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
        return tactics.choose(view, seat, legal, dice)

    def timeout_move(self, seat: int) -> str:
        """Spend nobody's coins or tricks for them."""
        if self.state.table.waiting:
            return "pass"
        return self.best_of(seat, [move for move in self.moves(seat) if not plan_of(move).trick])

    def feats(self, events: Sequence[Event]) -> Iterable[Feat]:
        return feats_in(self.content, events)

    def outcome(self) -> Outcome:
        order, table = self._order(), self.state.table
        places = [order.index(seat) + 1 for seat in range(len(order))]
        return Outcome(places, order[:1], self.picks[order[0]].calling, table.round, capped=not self._won())

    def result(self, names: Sequence[str]) -> dict[str, object]:
        players = self.state.table.players
        return {"standings": [{"name": names[seat], **structs.asdict(players[seat])} for seat in self._order()]}

    def _won(self) -> bool:
        return any(player.level >= self.content.goal for player in self.state.table.players)

    def _order(self) -> list[int]:
        """Rank by level, coins and HP, and then the later seat first, so that no place is shared."""
        ranks = [(one.level, one.coins, one.hp, seat) for seat, one in enumerate(self.state.table.players)]
        return [rank[-1] for rank in sorted(ranks, reverse=True)]

    def _party(self) -> Party:
        return Party(self.seed, self.content, self.callings, self.state)

    def _draw(self, hero: int) -> None:
        state, table = self.state, self.state.table
        if not state.deck:
            state.shuffles += 1
            state.deck = Dice(self.seed, f"deck {state.shuffles}").shuffled(self.content.deck())
        card = table.card = state.deck.pop()
        if card in self.content.monsters:
            self.events.append(Met(hero, card))
            table.phase, table.waiting = "rivals", [seat for seat in self.playing() if seat != hero]
        elif card == MERCHANT:
            self.events.append(Met(hero, card))
            table.phase = "merchant"
            table.waiting = [seat for seat, player in enumerate(table.players) if affordable(self.content, player)]
            if not table.waiting:
                self._trade()
        else:
            self._find(hero, card)

    def _find(self, seat: int, card: str) -> None:
        find, calling, party = self.content.finds[card], self.callings[seat], self._party()
        ignored = card in calling.ignores
        if not ignored:
            party.change(seat, hp=find.heal * calling.healing - find.damage, coins=find.coins * calling.coins)
            party.deal(seat, find.tricks * (find.favours in (None, self.picks[seat].calling)))
        changes = party.changes()
        self.events += [Found(seat, card, ignored, changes), *party.falls(changes)]
        self._end_turn()

    def _trade(self) -> None:
        party, wares = self._party(), self.content.wares
        for seat, move in sorted(self.state.answers.items()):
            if move == "buy-force":
                party.change(seat, force=wares.force.gain * self.callings[seat].force, coins=-wares.force.price)
            elif move == "buy-potion":
                party.change(seat, potion=True, coins=-wares.potion.price)
            elif move == "buy-trick":
                party.change(seat, coins=-wares.trick.price)
                party.deal(seat, wares.trick.gain)
        self.events.append(Traded(party.changes()))
        self._end_turn()

    def _close_window(self) -> None:
        table = self.state.table
        for seat, move in sorted(self.state.answers.items()):
            verb, _, trick = move.partition(":")
            if verb == "help" or (trick and self.content.tricks[trick].effect == "betray"):
                table.helpers.append(seat)
            elif verb != "pass":
                table.jeerers.append(seat)
        table.phase = "hero"
        self.events.append(Answered(list(table.helpers), list(table.jeerers)))

    def _face(self, move: str) -> None:
        party, plan = self._party(), plan_of(move)
        encounter = Encounter(party, self.dice)
        event = encounter.flee(plan.trick) if plan.flees else encounter.fight(plan.helper, plan.trick)
        self.events += [event, *party.falls(event.changes)]
        self._end_turn()

    def _end_turn(self) -> None:
        """Pass the turn on, past any ghosts, who spend theirs rising."""
        table = self.state.table
        table.phase, table.card, table.helpers, table.jeerers, self.state.answers = "draw", "", [], [], {}
        last = len(self.picks) - 1
        while not self._won() and (table.hero, table.round) != (last, self.content.rounds):
            table.hero = (table.hero + 1) % len(self.picks)
            if table.hero == 0:
                table.round += 1
                self.events.append(RoundBegan(table.round))
            if table.players[table.hero].hp:
                return
            party = self._party()
            party.change(table.hero, hp=self.content.rise)
            self.events.append(Fate("rose", *party.changes()))
        table.phase = "over"
        self.events.append(GameOver(self._order(), list(table.players), timed_out=not self._won()))
