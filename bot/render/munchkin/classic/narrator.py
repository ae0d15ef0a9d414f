"""Classic Munchkin's log, turn by turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.games.game import Event
from bot.games.munchkin.cards import Content
from bot.games.munchkin.events import Clash, Fell, Fought, Found, GameOver, RoundBegan, Traded, Turn, Won
from bot.games.munchkin.table import MERCHANT
from bot.language import later, tr, translated, trn
from bot.render.look import Cast, Look, Panel, Passage, Scene
from bot.render.munchkin.classic import guide, table
from bot.render.munchkin.classic.awards import awards
from bot.render.munchkin.classic.remarks import COMMON, Watcher
from bot.render.munchkin.shared import (
    COLOUR,
    Ending,
    describe_pick,
    ending_of,
    find_deed,
    icon,
    leaderboard,
    no_monster,
    signed,
    with_effects,
)
from bot.render.munchkin.telling import Cue, MunchkinNarrator
from bot.render.text import applicable, listed, ordinal


def _effects(turn: Turn) -> str:
    was, now = turn.before, turn.after
    hp, force, coins = now.hp - was.hp, now.force - was.force, now.coins - was.coins
    changes = [
        (hp, tr("{hp} HP", hp=signed(hp))),
        (force, tr("{force} force", force=signed(force))),
        (coins, tr("{coins} coins", coins=signed(coins))),
    ]
    return ", ".join(applicable((now.level != was.level, tr("**level {level}**", level=now.level)), *changes))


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
                yield Passage(title=tr("Munchkin · Round {number}", number=number))
                if number == 1:
                    yield from self.jester("opening")
            case Turn():
                self.last_card = _card(event)
                yield Passage(with_effects(f"{icon(self.last_card)} {self._deed(event)}", _effects(event)))
                if isinstance(event, Fought):
                    yield from self.explain(*self._rules_of(event))
                yield from self.remark(self.watcher.turn(event))
            case Won(seat) if seat in self.stand_ins:
                yield Passage(
                    tr(
                        "🤖 A bot reaches level {goal} in **{name}**'s seat.",
                        goal=self.content.goal,
                        name=self.names[seat],
                    ),
                    key=True,
                )
            case Won(seat, nth):
                news = tr(
                    "🏆 **{name}** reaches level {goal} and finishes {nth}!",
                    name=self.names[seat],
                    goal=self.content.goal,
                    nth=ordinal(nth),
                )
                yield Passage(news, key=True)
                situation = "first_winner" if nth == 1 else "later_winner"
                yield from self.remark([Cue(situation, {"name": self.names[seat]}, great=True)])
            case Fell(seat):
                yield Passage(tr("💀 **{name}** has fallen.", name=self.names[seat]), key=True)
            case GameOver():
                yield from self._finale(event)

    def _deed(self, turn: Turn) -> str:
        name = f"**{self.names[turn.seat]}**"
        if isinstance(turn, Fought):
            return self._fight(turn, name)
        if isinstance(turn, Traded):
            return {
                "buy-health": tr("{name} buys a health potion", name=name),
                "buy-force": tr("{name} buys a force potion", name=name),
                "pass": tr("{name} leaves the Merchant empty-handed", name=name),
                "broke": tr("{name} cannot afford the Merchant's prices", name=name),
            }[turn.deal]
        assert isinstance(turn, Found)
        if turn.ignored:
            shrugs = {
                "Pitfall": tr("{name} steps neatly around a Pitfall", name=name),
                "Barfight": tr("{name} enjoys a Barfight, unhurt", name=name),
                "Fairy": tr("{name} meets a Fairy, who helps only Wizards", name=name),
            }
            return shrugs.get(turn.card, tr("{name} ignores {card}", name=name, card=translated(turn.card)))
        deed = tr("{name} meets a Fairy", name=name) if turn.card == "Fairy" else find_deed(name, turn.card)
        return (
            tr("{deed}, already at full health", deed=deed)
            if self.content.finds[turn.card].heal and not _effects(turn)
            else deed
        )

    def _fight(self, fight: Fought, name: str) -> str:
        if fight.gang:
            parts = [self._clash(clash, len(list(run))) for clash, run in groupby(fight.clashes)]
            return tr(
                "{name} meets a Gang with attack {attack}: {items}", name=name, attack=fight.attack, items=listed(parts)
            )
        monster = fight.clashes[0].monster
        force = self.content.monsters[monster].force
        if fight.clashes[0].end == "won":
            return tr(
                "{name} beats a {monster}, {attack} to {force}",
                name=name,
                monster=translated(monster),
                attack=fight.attack,
                force=force,
            )
        return tr(
            "{name} loses to a {monster}, {attack} to {force}",
            name=name,
            monster=translated(monster),
            attack=fight.attack,
            force=force,
        )

    def _rules_of(self, fight: Fought) -> list[str]:
        met = [self.content.monsters[clash.monster] for clash in fight.clashes if clash.end != "unfought"]
        return applicable(
            (not fight.gang, tr("Attack comes from force and level. Top a monster's force to gain a level.")),
            (fight.gang, tr("Beat a whole Gang for one level. After a loss, the rest of it strikes unopposed.")),
            (any(one.force == fight.attack for one in met), guide.tie_rule(self.cast.options)),
        )

    def _clash(self, clash: Clash, count: int) -> str:
        whom = (
            tr("a {monster}", monster=translated(clash.monster))
            if count == 1
            else trn("{count} {monster}", "{count} {monster}s", count, monster=translated(clash.monster))
        )
        if clash.end == "unfought":
            return tr("is struck by {whom}", whom=whom)
        force = self.content.monsters[clash.monster].force
        return (
            tr("beats {whom} (force {force})", whom=whom, force=force)
            if clash.end == "won"
            else tr("loses to {whom} (force {force})", whom=whom, force=force)
        )

    def _ending(self, over: GameOver) -> Ending:
        content, first = self.content, over.order[0]
        won = over.players[first].level >= content.goal
        if won:
            verdict = tr(
                "🏆 **{name}** wins, as the first to reach level {goal}.", name=self.names[first], goal=content.goal
            )
        elif over.timed_out:
            verdict = trn(
                "⌛ **Nobody won**: nobody reached level {goal} in {count} round.",
                "⌛ **Nobody won**: nobody reached level {goal} in {count} rounds.",
                content.rounds,
                goal=content.goal,
            )
        else:
            verdict = tr("💀 **Nobody won**: every player has fallen.")
        return ending_of(self, over.order, verdict, won=won)

    def _finale(self, over: GameOver) -> Iterator[Passage]:
        ending = self._ending(over)
        yield leaderboard(self, "Munchkin", ending, over.players, tr("💀 fallen"))
        if over.timed_out:
            ranking = tr(
                "Those still playing rank in turn order, whatever their level, below any winner and above the fallen."
            )
            yield Passage(
                trn(
                    "⌛ The dungeon closes after {count} round. {ranking}",
                    "⌛ The dungeon closes after {count} rounds. {ranking}",
                    self.content.rounds,
                    ranking=ranking,
                ),
                key=True,
            )
        if ending.winner is None and not self.forfeited:
            yield from self.jester("round_limit" if over.timed_out else "finale_no_winner", key=True)
        elif ending.winner == over.order[0]:
            yield from self.jester("finale", key=True, name=self.names[over.order[0]])


LOOK = Look(
    title="Munchkin",
    emoji="🎴",
    colour=COLOUR,
    pitch=later("Draw cards, beat monsters and race to the top level."),
    players="2–6",
    minutes="10",
    tip=(
        later(
            "🎴 Press **Draw** on your turn, or let **Auto-draw** do it.\n⚔️ Beat a monster to gain a "
            "level. The first to the top wins.\n💪 Spend your coins on force when the Merchant calls."
        )
    ),
    command="/munchkin start",
    topic="munchkin",
    narrator=ClassicNarrator,
    rules=guide.rules,
    lobby=guide.lobby,
    describe=describe_pick,
)
