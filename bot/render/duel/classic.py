"""The Classic duel, turn by turn."""

from collections.abc import Iterator

from bot.games.duel.champions import Content
from bot.games.duel.classic import SEATS, State
from bot.games.duel.events import Attempt, Began, Blow, Decided, TurnPlayed, Unit
from bot.games.duel.odds import is_famous, knights_chance
from bot.games.game import Event
from bot.render.art import face
from bot.render.duel import guide
from bot.render.duel.finale import duel_picture, duellist
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene
from bot.render.text import applicable, bar, counted, escape, short_names

KNIGHT, ORC = SEATS
_NAME_WIDTH, _LUCKLESS = 130, 3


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
        self.history = [[one.hp + one.shield for one in self.champions]]
        self.luck: tuple[list[bool], ...] = ([], [])

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case Began(units):
                first, second = self.names
                yield Passage(title=f"Duel · {first} against {second}")
                yield from self._figures(units, 0)
                situation = self.cast.voice.fitting("opening_odds", "opening") if self.famous else "opening"
                yield from self.jester(situation, first=first, second=second, odds=_odds(0))
            case TurnPlayed(number, attempts, blows, units):
                self.history.append([unit.hp + unit.shield for unit in units])
                for attempt in attempts:
                    self.luck[attempt.seat].append(attempt.worked)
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
        moments = [("luckless", seat) for seat in SEATS if self.luck[seat] == [False] * _LUCKLESS]
        if self.doomed and any(one.worked and one.seat == KNIGHT for one in turn.attempts):
            moments.append(("stunned" if turn.units[KNIGHT].stunned else "too_late", KNIGHT))
        moments += [("stunned", seat) for seat in SEATS if turn.units[seat].stunned]
        moments += [("shield_gone", seat) for seat in SEATS if self.shielded[seat] and not turn.units[seat].shield]
        self.shielded = [unit.shield > 0 for unit in turn.units]
        for situation, seat in moments:
            if all(unit.hp for unit in turn.units) and self.cast.voice.first_time(situation):
                fallbacks = applicable((("shield_gone", seat) in moments, "shield_gone"))
                yield from self.jester(situation, *fallbacks, name=self.names[seat])
                return

    def _verdict(self, end: Decided) -> Iterator[Passage]:
        winner, loser = self.names[end.winner], self.names[1 - end.winner]
        standing, beaten = end.units[end.winner], end.units[1 - end.winner]
        when = f"on points after {counted(end.turns, 'turn')}" if beaten.hp else f"on turn {end.turns}"
        left = f"{standing.hp} HP and {standing.shield} shield" if standing.shield else f"{standing.hp} HP"
        lines = [
            f"🏆 **{winner}** wins {when}, with {left} left.",
            f"🏳️ **{loser}** still stands, with {beaten.hp} HP." if beaten.hp else f"💀 **{loser}** has fallen.",
        ]
        sides = [
            duellist(self.cast, seat, f"{end.units[seat].hp} HP left" if end.units[seat].hp else "Fallen", self.history)
            for seat in (end.winner, 1 - end.winner)
        ]
        upset = self.famous and end.winner == KNIGHT
        title = f"Duel · won on a {_odds(0)} chance" if upset else f"Duel · won {when}"
        picture = duel_picture(title, "HP and shield", *sides)
        yield Passage("\n".join(lines), f"Duel · {winner} wins", [picture], key=True)
        situation = "on_points" if beaten.hp else "victory"
        if self.famous:
            situation = self.cast.voice.fitting("knight_wins" if end.winner == KNIGHT else "orc_wins", situation)
        yield from self.jester(situation, key=True, name=winner, loser=loser, odds=_odds(0))

    def board(self, scene: Scene) -> Panel:
        state: State = scene.view
        names, leader = short_names(self.cast.names, _NAME_WIDTH), self._leader(state)
        heading = f"After turn {state.turns}" if state.turns else "Before the first turn"
        lines = [f"### {heading}", *self._stakes(state, names), ""]
        for seat, (unit, one) in enumerate(zip(state.units, self.champions, strict=True)):
            mark, shield = "👑" if seat == leader else one.emoji, f" 🛡️{unit.shield}" if unit.shield else ""
            figures = [f"{escape(one.weapon)} {one.damage}", *self._cooldowns(seat, unit, state.turns), *_effects(unit)]
            lines.append(f"{mark} **{names[seat]}** {bar(unit.hp, one.hp, 5)} **{unit.hp}** HP{shield}")
            lines.append(f"-# {' · '.join(figures)}")
        lines.append("")
        art = face("duel", self.cast.picks[leader or 0].champion)
        return Panel(f"call turn {state.turns + 1}", "\n".join(lines), footer="Last one standing wins", art=art)

    def _leader(self, state: State) -> int | None:
        """Return the likelier winner where the odds are known, and otherwise whoever has more HP and shield."""
        if self.famous:
            return ORC if self.doomed or 2 * knights_chance(state.turns) < 1 else KNIGHT
        first, second = (unit.hp + unit.shield for unit in state.units)
        return None if first == second else int(second > first)

    def _stakes(self, state: State, names: list[str]) -> Iterator[str]:
        if self.famous:
            yield f"{names[KNIGHT]}'s chance to win: **{'0%' if self.doomed else _odds(state.turns)}**"
        for name, unit, one in zip(names, state.units, self.champions, strict=True):
            for ability, due in zip(one.abilities, unit.due, strict=True):
                if due == state.turns + 1:
                    yield f"🎲 {name} tries **{escape(ability)}** next · {self.content.abilities[ability].chance}%"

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
    pitch="Watch a knight try his luck against an orc.",
    players="1",
    minutes="1",
    tip="The two champions fight by themselves, so sit back.\n"
    "Each turn they try any ability that is ready, and then trade blows.\n"
    "A shield soaks up damage first. The last one standing wins.",
    command="/duel start",
    topic="duel",
    narrator=ClassicNarrator,
    rules=guide.rules,
)
