"""Classic Munchkin: draw a card, live with it, and be first to the last level."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from bot.games.dice import Dice
from bot.games.game import Event, Feat, Game, Outcome, Prompt, Types, ranked
from bot.games.munchkin.cards import Calling, ClassicSeating, Content, Gang, Options, deck_of
from bot.games.munchkin.events import EVENTS, Clash, Fell, Fought, Found, GameOver, Player, RoundBegan, Traded, Won
from bot.games.munchkin.table import MERCHANT, Pick


class State(Struct, array_like=True):
    """The table. `turn` is a seat, or None at the end; the deck's order is not here, so all of this is public."""

    players: list[Player]
    turn: int | None = 0
    round: int = 1
    drawn: int = 0
    shopping: bool = False
    winners: list[int] = []
    fallen: list[int] = []


class View(Struct, frozen=True):
    """All but the order of the deck."""

    content: Content
    state: State


def attack_of(player: Player, calling: Calling) -> int:
    return calling.force * player.force + player.level


def healing_of(content: Content, player: Player, calling: Calling) -> int:
    """Return the HP that a health potion would restore."""
    return min(content.health_potion.gain * calling.healing, content.hp - player.hp)


class Classic(Game[Content, Options, Pick, State, View]):
    """The Classic rules."""

    game = "munchkin"
    types = Types(Content, Options, Pick, State, EVENTS)
    seating = ClassicSeating

    def begin(self) -> State:
        deck = deck_of(self.content, self.options)
        self.deck = Dice(self.seed, "deck").shuffled(deck) if self.options.shuffle else deck
        self.callings = [self.content.classes[pick.calling] for pick in self.picks]
        self.events.append(RoundBegan(1))
        return State([Player(1, self.content.force, self.content.hp, self.content.coins)] * len(self.picks))

    def prompt(self) -> Prompt | None:
        return None if self.state.turn is None else Prompt("turn", (self.state.turn,))

    def turn_number(self) -> int:
        return self.state.round * len(self.picks) + (self.state.turn or 0)

    def moves(self, seat: int) -> Sequence[str]:
        return [*self._affordable(seat), "pass"] if self.state.shopping else ("draw",)

    def apply(self, seat: int, move: str) -> bool:
        if move == "draw":
            self._draw(seat)
        else:
            self._trade(seat, move)
        if not self.state.shopping:
            self._end_turn(seat)
        return True

    def playing(self) -> Sequence[int]:
        state = self.state
        return [seat for seat in range(len(state.players)) if seat not in state.winners and seat not in state.fallen]

    def view(self, seat: int | None) -> View:
        return View(self.content, self.state)

    @staticmethod
    def bot(view: View, seat: int, legal: Sequence[str], dice: Dice) -> str:
        """Buy force, or save for it: a health potion is worth a tenth of one lost fight."""
        return "buy-force" if "buy-force" in legal else "pass"

    def timeout_move(self, seat: int) -> str:
        """Spend nobody's coins for them."""
        return "pass" if self.state.shopping else "draw"

    def standard(self) -> bool:
        return self.options.deck is None and self.options.shuffle

    def feats(self, events: Sequence[Event]) -> Iterable[Feat]:
        buyers = set()
        winner = None
        for event in events:
            match event:
                case Fought(gang=True) if all(clash.end == "won" for clash in event.clashes):
                    yield event.seat, "gang_buster"
                case Traded(deal="buy-health" | "buy-force"):
                    buyers.add(event.seat)
                case Won(seat, 1):
                    winner = seat
                case GameOver() if winner is not None:
                    if winner not in buyers:
                        yield winner, "miser"
                    if event.players[winner].hp * 2 <= self.content.hp:
                        yield winner, "close_shave"

    def outcome(self) -> Outcome:
        order, winners = self._order(), self.state.winners[:1]
        victor = self.picks[winners[0]].calling if winners else None
        places = [order.index(seat) + 1 for seat in range(len(order))]
        return Outcome(places, winners, victor, self.state.round, capped=bool(self.playing()))

    def result(self, names: Sequence[str]) -> dict[str, object]:
        players = self.state.players
        order = ranked(self._order(), self.forfeited)
        return {"standings": [{"name": names[seat], **structs.asdict(players[seat])} for seat in order]}

    def _order(self) -> list[int]:
        return [*self.state.winners, *self.playing(), *reversed(self.state.fallen)]

    def _affordable(self, seat: int) -> list[str]:
        wares = (("buy-health", self.content.health_potion), ("buy-force", self.content.force_potion))
        return [move for move, potion in wares if potion.price <= self.state.players[seat].coins]

    def _change(self, seat: int, level: int = 0, force: int = 0, hp: int = 0, coins: int = 0) -> tuple[Player, Player]:
        was = self.state.players[seat]
        health = min(max(was.hp + hp, 0), self.content.hp)
        now = self.state.players[seat] = Player(was.level + level, max(was.force + force, 0), health, was.coins + coins)
        return was, now

    def _draw(self, seat: int) -> None:
        card = self.deck[self.state.drawn % len(self.deck)]
        self.state.drawn += 1
        if isinstance(card, Gang):
            self._fight(seat, card.gang, gang=True)
        elif card in self.content.monsters:
            self._fight(seat, (card,), gang=False)
        elif card != MERCHANT:
            self._find(seat, card)
        elif self._affordable(seat):
            self.state.shopping = True
        else:
            self.events.append(Traded(seat, *self._change(seat), "broke"))

    def _fight(self, seat: int, monsters: Sequence[str], *, gang: bool) -> None:
        calling = self.callings[seat]
        attack = attack_of(self.state.players[seat], calling)
        edge = self.options.ties == "player"
        clashes, loot, damage, drain, winning = [], 0, 0, 0, True
        for name in monsters:
            monster = self.content.monsters[name]
            if winning and attack + edge > monster.force:
                clashes.append(Clash(name, "won"))
                loot += monster.loot * calling.coins
            else:
                clashes.append(Clash(name, "lost" if winning else "unfought"))
                damage += self.content.hp if monster.damage is None else monster.damage
                drain += monster.drain
                winning = False
        self.events.append(
            Fought(seat, *self._change(seat, int(winning), -drain, -damage, loot), attack, clashes, gang)
        )

    def _find(self, seat: int, card: str) -> None:
        find, calling = self.content.finds[card], self.callings[seat]
        ignored = card in calling.ignores or find.only not in (None, self.picks[seat].calling)
        hp, coins = (0, 0) if ignored else (find.heal * calling.healing - find.damage, find.coins * calling.coins)
        self.events.append(Found(seat, *self._change(seat, hp=hp, coins=coins), card, ignored))

    def _trade(self, seat: int, move: str) -> None:
        self.state.shopping = False
        if move == "buy-health":
            healing = healing_of(self.content, self.state.players[seat], self.callings[seat])
            change = self._change(seat, hp=healing, coins=-self.content.health_potion.price)
            self.events.append(Traded(seat, *change, "buy-health"))
        elif move == "buy-force":
            potion = self.content.force_potion
            self.events.append(Traded(seat, *self._change(seat, force=potion.gain, coins=-potion.price), "buy-force"))
        else:
            self.events.append(Traded(seat, *self._change(seat), "pass"))

    def _end_turn(self, seat: int) -> None:
        state, player = self.state, self.state.players[seat]
        if player.level >= self.content.goal:
            state.winners.append(seat)
            self.events.append(Won(seat, len(state.winners)))
        elif player.hp == 0:
            state.fallen.append(seat)
            self.events.append(Fell(seat))
        playing = self.playing()
        state.turn = next((other for other in playing if other > seat), None)
        if state.turn is not None:
            return
        if playing and state.round < self.content.rounds:
            state.turn, state.round = playing[0], state.round + 1
            self.events.append(RoundBegan(state.round))
        else:
            self.events.append(GameOver(self._order(), list(state.players), timed_out=bool(playing)))
