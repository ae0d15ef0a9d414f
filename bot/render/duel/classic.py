"""The Classic duel, turn by turn."""

from collections.abc import Iterator

from bot.games.duel.champions import Content
from bot.games.duel.classic import SEATS, State
from bot.games.duel.events import Attempt, Began, Blow, Decided, TurnPlayed, Unit
from bot.games.duel.odds import is_famous, knights_chance
from bot.games.game import Event
from bot.render.cards import Field
from bot.render.duel import guide
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene
from bot.render.text import applicable, bar, counted, escape

KNIGHT = 0


def _odds(turns_played: int) -> str:
    return f"{float(100 * knights_chance(turns_played)):g}%"


class ClassicNarrator(Narrator):
    """One chapter for the fight and one for the verdict. The Jester quotes odds only where he knows them."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.content: Content = cast.content
        self.champions = [self.content.champions[pick.champion] for pick in cast.picks]
        self.famous = is_famous(self.content, cast.picks)
        self.doomed = False
        self.shielded = [one.shield > 0 for one in self.champions]

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case Began(units):
                first, second = self.names
                yield Passage(title=f"Duel · {first} against {second}")
                yield from self._figures(units, 0)
                situation = self.cast.voice.fitting("opening_odds", "opening") if self.famous else "opening"
                yield from self.jester(situation, first=first, second=second, odds=_odds(0))
            case TurnPlayed(number, attempts, blows, units):
                lines = [*map(self._attempt, attempts), *([self._blows(blows)] if blows else [])]
                yield Passage(f"**Turn {number}**\n{lines[0]}" if attempts else f"**Turn {number}** · {lines[0]}")
                yield from map(Passage, lines[1:])
                yield from self._figures(units, number)
                yield from self._remark(event)
            case Decided():
                yield from self._verdict(event)

    def _attempt(self, attempt: Attempt) -> str:
        tried = f"{self.names[attempt.seat]}'s **{escape(attempt.ability)}**"
        if not attempt.worked:
            return f"💨 {tried} fails."
        effects = self.content.abilities[attempt.ability].effects
        return f"✨ {tried} works: {', '.join(map(guide.effect_words, effects, attempt.amounts))}."

    def _blows(self, blows: tuple[Blow, ...]) -> str:
        parts = []
        for blow in blows:
            verb = "for" if blow.seat and blows[0].damage else "hits for"
            deed = f"{verb} **{blow.damage}**" if blow.damage else "deals no damage"
            parts.append(f"{self.names[blow.seat]} {deed}")
        return ", ".join(parts) + "."

    def _figures(self, units: tuple[Unit, ...], turns: int) -> Iterator[Passage]:
        """Write out what the board shows, for a log file, which has no board."""
        for seat in SEATS if self.cast.whole else ():
            unit = units[seat]
            parts = [f"{unit.hp} HP", f"{unit.shield} shield", *self._cooldowns(seat, unit, turns), *_effects(unit)]
            yield Passage(f"  {self.names[seat]}: {' · '.join(parts)}")

    def _remark(self, turn: TurnPlayed) -> Iterator[Passage]:
        """Follow the knight's odds while they move; otherwise speak once of each kind of moment."""
        if self.famous and not self.doomed and turn.attempts:
            against = [attempt for attempt in turn.attempts if attempt.worked != (attempt.seat == KNIGHT)]
            self.doomed = bool(against)
            if against:
                yield from self.jester("doomed_by_stun" if against[-1].worked else "doomed_by_charge")
            else:
                outlook = "hope" if knights_chance(turn.number) < 1 else "certain"
                yield from self.jester(outlook, odds=_odds(turn.number))
            return
        moments = [("stunned", seat) for seat in SEATS if turn.units[seat].stunned]
        moments += [("shield_gone", seat) for seat in SEATS if self.shielded[seat] and not turn.units[seat].shield]
        self.shielded = [unit.shield > 0 for unit in turn.units]
        for situation, seat in moments:
            if all(unit.hp for unit in turn.units) and self.cast.voice.first_time(situation):
                yield from self.jester(situation, name=self.names[seat])
                return

    def _verdict(self, end: Decided) -> Iterator[Passage]:
        winner, loser = self.names[end.winner], self.names[1 - end.winner]
        standing, beaten = end.units[end.winner], end.units[1 - end.winner]
        when = f"on points after {counted(end.turns, 'turn')}" if beaten.hp else f"on turn {end.turns}"
        lines = [
            f"🏆 **{winner}** wins {when}.",
            *self._gauges(end.winner, standing),
            f"🏳️ **{loser}** still stands." if beaten.hp else f"💀 **{loser}** has fallen.",
            *self._gauges(1 - end.winner, beaten),
        ]
        yield Passage("\n".join(lines), f"Duel · {winner} wins", key=True)
        situation = "on_points" if beaten.hp else "victory"
        if self.famous:
            situation = self.cast.voice.fitting("knight_wins" if end.winner == KNIGHT else "orc_wins", situation)
        yield from self.jester(situation, key=True, name=winner, loser=loser, odds=_odds(0))

    def board(self, scene: Scene) -> Panel:
        state: State = scene.view
        fields = []
        for seat, (unit, one) in enumerate(zip(state.units, self.champions, strict=True)):
            lines = [
                *self._gauges(seat, unit),
                *(f"⏳ {cooldown}" for cooldown in self._cooldowns(seat, unit, state.turns)),
                f"✨ Effects: {', '.join(_effects(unit)) or 'none'}",
            ]
            title = f"{one.emoji} {self.names[seat]} · {escape(one.weapon)}, {one.damage} damage"
            fields.append(Field(title, "\n".join(lines)))
        footer = f"After turn {state.turns}" if state.turns else "Before the first turn"
        return Panel(f"call turn {state.turns + 1}", fields=fields, footer=footer)

    def _gauges(self, seat: int, unit: Unit) -> list[str]:
        one = self.champions[seat]
        return [
            f"❤️ {bar(unit.hp, one.hp)} **{unit.hp}**/{one.hp} HP",
            f"🛡️ {bar(unit.shield, max(one.shield, unit.shield, 1))} **{unit.shield}** shield",
        ]

    def _cooldowns(self, seat: int, unit: Unit, turns: int) -> list[str]:
        return [
            f"{escape(name)} ready next turn" if due == turns + 1 else f"{escape(name)} ready in {due - turns} turns"
            for name, due in zip(self.champions[seat].abilities, unit.due, strict=True)
        ]


def _effects(unit: Unit) -> list[str]:
    return applicable((unit.multiplier > 1, f"damage ×{unit.multiplier}"), (unit.stunned, "stunned"))


LOOK = Look(
    title="Duel",
    emoji="🤺",
    colour=guide.COLOUR,
    pitch="Watch two champions settle it, one turn at a time.",
    command="/duel start",
    topic="duel",
    narrator=ClassicNarrator,
    rules=guide.rules,
)
