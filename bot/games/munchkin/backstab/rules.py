"""Backstab: everyone has a hand in every fight, and the first to the last level wins."""

from collections.abc import Iterable, Sequence

from bot.games.dice import Dice
from bot.games.game import Event, Feat, Game, Outcome, Prompt, Types, ranked
from bot.games.munchkin.backstab import doors, events, fight
from bot.games.munchkin.backstab.cards import Content, Options
from bot.games.munchkin.backstab.encounter import Encounter
from bot.games.munchkin.backstab.feats import feats_in
from bot.games.munchkin.backstab.loot import Loot
from bot.games.munchkin.backstab.moves import Plan, affordable, answer_of, exclusion_of, moves_of, objection_to, plan_of
from bot.games.munchkin.backstab.party import Party
from bot.games.munchkin.backstab.piles import Piles
from bot.games.munchkin.backstab.state import CounterOffer, Player, State, Table, View
from bot.games.munchkin.backstab.tactics.choice import choose
from bot.games.munchkin.backstab.tactics.habits import HABITS
from bot.games.munchkin.table import MERCHANT, MunchkinSeating, Pick

_FIRST_FIGURES = ("level", "force", "hp", "coins", "potion")
"""All that a result of version 1 has for a player."""


class BackstabSeating(MunchkinSeating):
    """Munchkin's seats. A lone player gets three rivals, since a table of two has no sides to take."""

    def company(self) -> int:
        return 4


class Backstab(Game[Content, Options, Pick, State, View]):
    """The Backstab rules. The content's `loot` switches on all that version 2 adds, and its `doors` version 3."""

    game = "munchkin"
    rules = "backstab"
    version = 3
    rated = True
    types = Types(Content, Options, Pick, State, events.EVENTS)
    seating = BackstabSeating
    habits = HABITS

    @classmethod
    def version_of(cls, content: Content, options: Options) -> int:
        return 3 if content.doors else 2 if content.loot else 1

    def begin(self) -> State:
        content = self.content
        self.classes = [pick.calling for pick in self.picks]
        self.callings = [content.classes[name] for name in self.classes]
        force = content.force + content.pair_force * (len(self.picks) == 2)
        players = [Player(1, force, content.hp, calling.purse) for calling in self.callings]
        self.state = State(Table(players), [[] for _ in players])
        party = self._party()
        for seat in range(len(players)):
            party.deal(seat, content.first_tricks)
        self.events.append(events.RoundBegan(1))
        if content.loot:
            self._enter(content.loot)
        return self.state

    def prompt(self) -> Prompt | None:
        table = self.state.table
        if table.waiting:
            return Prompt("window", tuple(table.waiting), self.content.window, together=table.phase != "counter")
        return None if table.phase == "over" else Prompt("turn", (table.hero,))

    def turn_number(self) -> int:
        return self.state.table.round * len(self.picks) + self.state.table.hero

    def moves(self, seat: int) -> Sequence[str]:
        return moves_of(self.view(seat), seat)

    def objection(self, seat: int, move: str) -> str | None:
        return objection_to(self.view(seat), seat, move)

    def exclusion(self, seat: int) -> str | None:
        return exclusion_of(self.view(seat), seat)

    def apply(self, seat: int, move: str) -> bool:
        table = self.state.table
        if table.phase == "draw":
            self._go_through(seat, move)
        elif table.phase == "hero":
            self._decide(plan_of(move))
        elif table.counter:
            self._reply(table.counter, accepted=move == "accept")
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
        hand, answer = ((), "") if seat is None else (state.hands[seat], state.answers.get(seat, ""))
        trick = state.counter_trick if seat == state.table.hero else ""
        return View(self.content, self.callings, self.classes, state.table, hand, answer, trick)

    @staticmethod
    def bot(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
        return choose(view, seat, legal, dice)

    def timeout_move(self, seat: int) -> str:
        """Spend nobody's coins or tricks for them, and where help has a price, agree to none."""
        if self.state.table.waiting:
            return "refuse" if self.state.table.phase == "counter" else "pass"
        if self.state.table.phase == "draw":
            return self.bot_move(seat)
        plans = {move: plan_of(move) for move in self.moves(seat)}
        priced = self.state.table.prices
        return self.best_of(seat, [move for move, one in plans.items() if not one.trick and one.helper not in priced])

    def feats(self, events: Sequence[Event]) -> Iterable[Feat]:
        return feats_in(self.content, events, self.forfeited)

    def outcome(self) -> Outcome:
        order, table = self._order(), self.state.table
        places = [order.index(seat) + 1 for seat in range(len(order))]
        return Outcome(places, order[:1], self.picks[order[0]].calling, table.round, capped=not self._won())

    def result(self, names: Sequence[str]) -> dict[str, object]:
        players = self.state.table.players
        keys = Player.__struct_fields__ if self.content.loot else _FIRST_FIGURES
        figures = [{key: getattr(player, key) for key in keys} for player in players]
        order = ranked(self._order(), self.forfeited)
        return {"standings": [{"name": names[seat], **figures[seat]} for seat in order]}

    def _won(self) -> bool:
        return any(player.level >= self.content.goal for player in self.state.table.players)

    def _order(self) -> list[int]:
        """Rank by level, coins and HP, and then the later seat first, so that no place is shared."""
        ranks = [(one.level, one.coins, one.hp, seat) for seat, one in enumerate(self.state.table.players)]
        return [rank[-1] for rank in sorted(ranks, reverse=True)]

    def _party(self) -> Party:
        return Party(self.seed, self.content, self.classes, self.state)

    def _piles(self) -> Piles:
        return Piles(self.seed, self.content, self.state)

    def _enter(self, loot: Loot) -> None:
        table, party, piles = self.state.table, self._party(), self._piles()
        table.boss = piles.boss()
        if len(self.picks) >= loot.head_start_from:
            for seat in self.playing():
                party.sneak_up(seat, loot.head_start_level - 1)
                party.give(seat, piles.gear())
        self.events.append(events.Entered(table.boss, party.changes()))
        if self.content.doors:
            table.open_card, table.open_gear = piles.monster_with_gear()

    def _go_through(self, hero: int, door: str) -> None:
        table, view = self.state.table, self.view(None)
        if self.content.doors:
            self.events.append(doors.note_choice(view, opened=door == doors.OPEN))
        doors.reveal(view, self._piles(), door)
        if table.card in self.content.monsters:
            self._meet(hero)
        elif table.card == MERCHANT:
            self.events.append(events.Met(hero, MERCHANT))
            self._open_stall()
        else:
            self._find(hero, table.card)

    def _meet(self, hero: int) -> None:
        table, view = self.state.table, self.view(None)
        underdog = fight.underdog_force(view)
        if fight.gives_up(view):
            self.events.append(events.Met(hero, table.card, table.gear, gives_up=True, underdog=underdog))
            self.events.append(Encounter(self._party(), view, self.dice).accept_surrender())
            self._end_turn()
        else:
            neighbours, jeers_count = fight.neighbours_only(view), fight.why_jeers_count(view)
            self.events.append(events.Met(hero, table.card, table.gear, neighbours, jeers_count, underdog=underdog))
            table.phase, table.waiting = "rivals", fight.asked(view)

    def _open_stall(self) -> None:
        table, view = self.state.table, self.view(None)
        table.phase, table.card = "merchant", MERCHANT
        table.waiting = [seat for seat in self.playing() if affordable(view, seat)]
        if not table.waiting:
            self._trade()

    def _find(self, seat: int, card: str) -> None:
        find, calling, party = self.content.finds[card], self.callings[seat], self._party()
        ignored = card in calling.ignores
        if not ignored:
            party.change(seat, hp=find.heal * calling.healing - find.damage, coins=find.coins * calling.coins)
            party.deal(seat, find.tricks * (find.favours in (None, self.classes[seat])))
            party.suffer(seat, find.bad)
        changes = party.changes()
        self.events += [events.Found(seat, card, ignored, changes), *party.falls(changes)]
        self._end_turn()

    def _trade(self) -> None:
        party, wares, loot = self._party(), self.content.wares, self.content.loot
        for seat, move in sorted(self.state.answers.items()):
            if move == "buy-force":
                party.change(seat, force=wares.force_for(self.callings[seat]), coins=-wares.force.price)
            elif move == "buy-potion":
                party.change(seat, potion=True, coins=-wares.potion.price)
            elif move == "buy-trick":
                party.change(seat, coins=-wares.trick.price)
                party.deal(seat, wares.trick.gain)
            elif move == "buy-gear" and loot:
                party.change(seat, coins=-loot.gear_price)
                party.give(seat, self.state.table.gear)
        self.events.append(events.Traded(party.changes()))
        self._end_turn()

    def _close_window(self) -> None:
        table = self.state.table
        for seat, move in sorted(self.state.answers.items()):
            verb, trick, price = answer_of(move)
            if verb == "help" or (trick and self.content.tricks[trick].effect == "betray"):
                table.helpers.append(seat)
                if self.content.loot:
                    table.prices[seat] = price
            elif verb != "pass":
                table.jeerers.append(seat)
        table.phase = "hero"
        self.events.append(events.Answered(list(table.helpers), list(table.jeerers), dict(table.prices)))

    def _decide(self, plan: Plan) -> None:
        table = self.state.table
        if plan.helper is None or plan.counter is None:
            self._face(plan)
            return
        table.phase, table.waiting = "counter", [plan.helper]
        table.counter = CounterOffer(plan.helper, plan.counter)
        self.state.counter_trick = plan.trick
        self.events.append(events.Countered(table.hero, plan.helper, table.price(plan.helper), plan.counter))

    def _reply(self, counter: CounterOffer, *, accepted: bool) -> None:
        table, helper, trick = self.state.table, counter.helper, self.state.counter_trick
        self.events.append(events.Replied(table.hero, helper, table.price(helper), counter.price, accepted))
        table.phase, table.waiting = "hero", []
        self.state.counter_trick = ""
        if accepted:
            table.prices[helper] = counter.price
            self._face(Plan(flees=False, helper=helper, trick=trick))
        else:
            table.helpers.remove(helper)
            del table.prices[helper]

    def _face(self, plan: Plan) -> None:
        party = self._party()
        encounter = Encounter(party, self.view(None), self.dice)
        event = encounter.flee(plan.trick) if plan.flees else encounter.fight(plan.helper, plan.trick)
        self.events += [event, *party.falls(event.changes)]
        self._end_turn()

    def _end_turn(self) -> None:
        """Pass the turn on, past any ghosts, who spend theirs rising."""
        table = self.state.table
        shopped, last = table.phase == "merchant", len(self.picks) - 1
        table.phase, table.card, table.gear = "draw", "", ""
        table.helpers, table.jeerers, table.prices, self.state.answers = [], [], {}, {}
        table.counter = None
        self._tire_boss()
        self._pass_crown()
        while not self._won() and (table.hero, table.round) != (last, self.content.rounds):
            if table.hero == last and not shopped and (loot := self.content.loot):
                self._climb(loot)
                if table.round % loot.merchant_every == 0:
                    table.gear = self._piles().gear()
                    self.events.append(events.MerchantCalled(table.gear))
                    self._open_stall()
                    return
            shopped = False
            table.hero = (table.hero + 1) % len(self.picks)
            if table.hero == 0:
                table.round += 1
                self.events.append(events.RoundBegan(table.round))
            if table.players[table.hero].hp:
                return
            party = self._party()
            party.change(table.hero, hp=self.content.rise)
            self.events.append(events.Fate("rose", *party.changes()))
        table.phase = "over"
        self.events.append(events.GameOver(self._order(), list(table.players), timed_out=not self._won()))

    def _tire_boss(self) -> None:
        table, loot = self.state.table, self.content.loot
        if loot and table.tiring and not self._won():
            table.boss_fatigue += loot.boss_wound
            force = fight.monster_force(doors.boss_fight(self.view(None), table.hero))
            self.events.append(events.BossTired(table.boss, force))
        table.tiring = False

    def _pass_crown(self) -> None:
        state = self.state
        if (seat := fight.crown(self.content, state.table.players)) != state.crowned and not self._won():
            self.events.append(events.Crowned(seat, state.crowned))
            state.crowned = seat

    def _climb(self, loot: Loot) -> None:
        table = self.state.table
        average = sum(player.level for player in table.players) / len(table.players)
        reached = max((nth for nth, floor in enumerate(loot.floors, 1) if average >= floor.level), default=1)
        if reached > table.floor:
            table.floor = reached
            self.events.append(events.Climbed(reached))
