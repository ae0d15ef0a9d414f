"""Classic Munchkin's log, turn by turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.games.game import Event
from bot.games.munchkin.cards import Content
from bot.games.munchkin.events import Clash, Fell, Fought, Found, GameOver, RoundBegan, Traded, Turn, Won
from bot.games.munchkin.table import MERCHANT
from bot.render.look import Cast, Look, Panel, Passage, Scene
from bot.render.munchkin.classic import guide, table
from bot.render.munchkin.classic.awards import awards
from bot.render.munchkin.classic.remarks import COMMON, Watcher
from bot.render.munchkin.shared import (
    COLOUR,
    FINDS,
    Ending,
    describe_pick,
    ending_of,
    icon,
    leaderboard,
    no_monster,
    signed,
    with_effects,
)
from bot.render.munchkin.telling import Cue, MunchkinNarrator
from bot.render.text import applicable, counted, listed, ordinal

_SHRUGS = {
    "Pitfall": "steps neatly around a Pitfall",
    "Barfight": "enjoys a Barfight, unhurt",
    "Fairy": "meets a Fairy, who helps only Wizards",
}
_FINDS = FINDS | {"Fairy": "meets a Fairy"}
_DEALS = {
    "buy-health": "buys a health potion",
    "buy-force": "buys a force potion",
    "pass": "leaves the Merchant empty-handed",
    "broke": "cannot afford the Merchant's prices",
}


def _effects(turn: Turn) -> str:
    was, now = turn.before, turn.after
    steps = {"HP": now.hp - was.hp, "force": now.force - was.force, "coins": now.coins - was.coins}
    changes = [(step, f"{signed(step)} {label}") for label, step in steps.items()]
    return ", ".join(applicable((now.level != was.level, f"**level {now.level}**"), *changes))


def _card(turn: Turn) -> str:
    if isinstance(turn, Fought):
        return "Gang" if turn.gang else turn.clashes[0].monster
    return turn.card if isinstance(turn, Found) else MERCHANT


class ClassicNarrator(MunchkinNarrator):
    """One line a turn, and the Jester on the big moments."""

    common = COMMON

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast, lull=3 * len(cast.names))
        self.content: Content = cast.content
        self.watcher = Watcher(self.content, self.names)
        self.last_card = ""

    def board(self, scene: Scene) -> Panel:
        return table.board(self.cast, scene, self.last_card)

    def details(self, scene: Scene) -> Panel:
        return table.details(self.cast, scene)

    def summary(self, event: Event) -> str:
        if isinstance(event, Found | Traded):
            return no_monster(self.names[event.seat], _card(event), _effects(event))
        if isinstance(event, GameOver) and (event.timed_out or self.forfeited):
            return self._ending(event).verdict
        return ""

    def awards(self, log: Sequence[Event]) -> Iterator[str]:
        return awards(self.cast, log, self.forfeited)

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case RoundBegan(number):
                yield Passage(title=f"Munchkin · Round {number}")
                if number == 1:
                    yield from self.jester("opening")
            case Turn():
                self.last_card = _card(event)
                yield Passage(with_effects(f"{icon(self.last_card)} {self._deed(event)}", _effects(event)))
                if isinstance(event, Fought):
                    yield from self.explain(*self._rules_of(event))
                yield from self.remark(self.watcher.turn(event))
            case Won(seat) if seat in self.stand_ins:
                yield Passage(f"🤖 A bot reaches level {self.content.goal} in **{self.names[seat]}**'s seat.", key=True)
            case Won(seat, nth):
                news = f"🏆 **{self.names[seat]}** reaches level {self.content.goal} and finishes {ordinal(nth)}!"
                yield Passage(news, key=True)
                situation = "first_winner" if nth == 1 else "later_winner"
                yield from self.remark([Cue(situation, {"name": self.names[seat]}, great=True)])
            case Fell(seat):
                yield Passage(f"💀 **{self.names[seat]}** has fallen.", key=True)
            case GameOver():
                yield from self._finale(event)

    def _deed(self, turn: Turn) -> str:
        name = f"**{self.names[turn.seat]}**"
        if isinstance(turn, Fought):
            return self._fight(turn, name)
        if isinstance(turn, Traded):
            return f"{name} {_DEALS[turn.deal]}"
        assert isinstance(turn, Found)
        if turn.ignored:
            return f"{name} {_SHRUGS.get(turn.card, f'ignores {turn.card}')}"
        deed = f"{name} {_FINDS.get(turn.card, f'draws {turn.card}')}"
        return f"{deed}, already at full health" if self.content.finds[turn.card].heal and not _effects(turn) else deed

    def _fight(self, fight: Fought, name: str) -> str:
        if fight.gang:
            parts = [self._clash(clash, len(list(run))) for clash, run in groupby(fight.clashes)]
            return f"{name} meets a Gang with attack {fight.attack}: {listed(parts)}"
        monster = fight.clashes[0].monster
        force = self.content.monsters[monster].force
        deed = "beats" if fight.clashes[0].end == "won" else "loses to"
        return f"{name} {deed} a {monster}, {fight.attack} to {force}"

    def _rules_of(self, fight: Fought) -> list[str]:
        met = [self.content.monsters[clash.monster] for clash in fight.clashes if clash.end != "unfought"]
        return applicable(
            (not fight.gang, "Attack comes from force and level. Top a monster's force to gain a level."),
            (fight.gang, "Beat a whole Gang for one level. After a loss, the rest of it strikes unopposed."),
            (any(one.force == fight.attack for one in met), f"A tie goes to the {self.cast.options.ties}."),
        )

    def _clash(self, clash: Clash, count: int) -> str:
        whom = f"a {clash.monster}" if count == 1 else counted(count, clash.monster)
        if clash.end == "unfought":
            return f"is struck by {whom}"
        force = self.content.monsters[clash.monster].force
        return f"beats {whom} (force {force})" if clash.end == "won" else f"loses to {whom} (force {force})"

    def _ending(self, over: GameOver) -> Ending:
        content, first = self.content, over.order[0]
        won = over.players[first].level >= content.goal
        if won:
            verdict = f"🏆 **{self.names[first]}** wins, as the first to reach level {content.goal}."
        elif over.timed_out:
            verdict = f"⌛ **Nobody won**: nobody reached level {content.goal} in {counted(content.rounds, 'round')}."
        else:
            verdict = "💀 **Nobody won**: every player has fallen."
        return ending_of(self, over.order, verdict, won=won)

    def _finale(self, over: GameOver) -> Iterator[Passage]:
        ending = self._ending(over)
        yield leaderboard(self, "Munchkin", ending, over.players, "💀 fallen")
        if over.timed_out:
            ranking = (
                "Those still playing rank in turn order, whatever their level, below any winner and above the fallen."
            )
            yield Passage(f"⌛ The dungeon closes after {counted(self.content.rounds, 'round')}. {ranking}", key=True)
        if ending.winner is None and not self.forfeited:
            yield from self.jester("round_limit" if over.timed_out else "finale_no_winner", key=True)
        elif ending.winner == over.order[0]:
            yield from self.jester("finale", key=True, name=self.names[over.order[0]])


LOOK = Look(
    title="Munchkin",
    emoji="🎴",
    colour=COLOUR,
    pitch="Draw cards, beat monsters and race to the top level.",
    players="2–6",
    minutes="10",
    tip=(
        "🎴 Press **Draw** on your turn, or let **Auto-draw** do it.\n"
        "⚔️ Beat a monster to gain a level. The first to the top wins.\n"
        "💪 Spend your coins on force when the Merchant calls."
    ),
    command="/munchkin start",
    topic="munchkin",
    narrator=ClassicNarrator,
    rules=guide.rules,
    lobby=guide.lobby,
    describe=describe_pick,
)
