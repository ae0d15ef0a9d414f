"""The Classic duel, turn by turn."""

from collections.abc import Iterator

from bot.games.duel.champions import Content
from bot.games.duel.classic import SEATS, State
from bot.games.duel.events import Attempt, Began, Blow, Decided, TurnPlayed, Unit
from bot.games.duel.odds import is_famous, knights_chance
from bot.games.game import Event
from bot.language import later, tr, translated, trn
from bot.render.art import face
from bot.render.duel import guide
from bot.render.duel.finale import duel_picture, duellist
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene
from bot.render.text import applicable, bar, escape, short_names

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
                yield Passage(title=tr("Duel · {first} against {second}", first=first, second=second))
                yield from self._figures(units, 0)
                situation = self.cast.voice.fitting("opening_odds", "opening") if self.famous else "opening"
                yield from self.jester(situation, first=first, second=second, odds=_odds(0))
            case TurnPlayed(number, attempts, blows, units):
                self.history.append([unit.hp + unit.shield for unit in units])
                for attempt in attempts:
                    self.luck[attempt.seat].append(attempt.worked)
                lines = [*map(self._attempt, attempts), *([self._blows(blows)] if blows else [])]
                yield Passage(tr("**Turn {number}**", number=number) + ("\n" if attempts else " · ") + lines[0])
                yield from map(Passage, lines[1:])
                yield from self._figures(units, number)
                yield from self._remark(event)
            case Decided():
                yield from self._verdict(event)

    def _attempt(self, attempt: Attempt) -> str:
        name, ability = self.names[attempt.seat], escape(translated(attempt.ability))
        if not attempt.worked:
            return tr("💨 {name}'s **{ability}** fails.", name=name, ability=ability)
        effects = self.content.abilities[attempt.ability].effects
        return tr(
            "✨ {name}'s **{ability}** works: {join}.",
            name=name,
            ability=ability,
            join=", ".join(map(guide.effect_words, effects, attempt.amounts)),
        )

    def _blows(self, blows: tuple[Blow, ...]) -> str:
        if len(blows) == len(SEATS) and all(blow.damage for blow in blows):
            first, second = (self.names[blow.seat] for blow in blows)
            return tr(
                "{first} hits for **{damage}**, {second} for **{damage2}**.",
                first=first,
                damage=blows[0].damage,
                second=second,
                damage2=blows[1].damage,
            )
        parts = [
            tr("{name} hits for **{damage}**", name=self.names[blow.seat], damage=blow.damage)
            if blow.damage
            else tr("{name} deals no damage", name=self.names[blow.seat])
            for blow in blows
        ]
        return ", ".join(parts) + "."

    def _figures(self, units: tuple[Unit, ...], turns: int) -> Iterator[Passage]:
        """Write out what the board shows, for a log file, which has no board."""
        for seat in SEATS if self.cast.whole else ():
            unit = units[seat]
            parts = [
                tr("{hp} HP", hp=unit.hp),
                tr("{shield} shield", shield=unit.shield),
                *self._cooldowns(seat, unit, turns),
                *_effects(unit),
            ]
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
        left = (
            tr("{hp} HP and {shield} shield", hp=standing.hp, shield=standing.shield)
            if standing.shield
            else tr("{hp} HP", hp=standing.hp)
        )
        lines = [
            trn(
                "🏆 **{winner}** wins on points after {count} turn, with {left} left.",
                "🏆 **{winner}** wins on points after {count} turns, with {left} left.",
                end.turns,
                winner=winner,
                left=left,
            )
            if beaten.hp
            else tr(
                "🏆 **{winner}** wins on turn {turns}, with {left} left.", winner=winner, turns=end.turns, left=left
            ),
            tr("🏳️ **{loser}** still stands, with {hp} HP.", loser=loser, hp=beaten.hp)
            if beaten.hp
            else tr("💀 **{loser}** has fallen.", loser=loser),
        ]
        sides = [
            duellist(
                self.cast,
                seat,
                tr("{hp} HP left", hp=end.units[seat].hp) if end.units[seat].hp else tr("Fallen"),
                self.history,
            )
            for seat in (end.winner, 1 - end.winner)
        ]
        upset = self.famous and end.winner == KNIGHT
        title = (
            trn("Duel · won on points after {count} turn", "Duel · won on points after {count} turns", end.turns)
            if beaten.hp
            else tr("Duel · won on turn {turns}", turns=end.turns)
        )
        if upset:
            title = tr("Duel · won on a {odds} chance", odds=_odds(0))
        picture = duel_picture(title, tr("HP and shield"), *sides)
        yield Passage("\n".join(lines), tr("Duel · {winner} wins", winner=winner), [picture], key=True)
        situation = "on_points" if beaten.hp else "victory"
        if self.famous:
            situation = self.cast.voice.fitting("knight_wins" if end.winner == KNIGHT else "orc_wins", situation)
        yield from self.jester(situation, key=True, name=winner, loser=loser, odds=_odds(0))

    def board(self, scene: Scene) -> Panel:
        state: State = scene.view
        names, leader = short_names(self.cast.names, _NAME_WIDTH), self._leader(state)
        heading = tr("After turn {turns}", turns=state.turns) if state.turns else tr("Before the first turn")
        lines = [f"### {heading}", *self._stakes(state, names), ""]
        for seat, (unit, one) in enumerate(zip(state.units, self.champions, strict=True)):
            mark, shield = "👑" if seat == leader else one.emoji, f" 🛡️{unit.shield}" if unit.shield else ""
            figures = [
                f"{escape(translated(one.weapon))} {one.damage}",
                *self._cooldowns(seat, unit, state.turns),
                *_effects(unit),
            ]
            lines.append(
                tr(
                    "{mark} **{name}** {bar} **{hp}** HP{shield}",
                    mark=mark,
                    name=names[seat],
                    bar=bar(unit.hp, one.hp, 5),
                    hp=unit.hp,
                    shield=shield,
                )
            )
            lines.append(f"-# {' · '.join(figures)}")
        lines.append("")
        art = face("duel", self.cast.picks[leader or 0].champion)
        return Panel(
            tr("call turn {turns}", turns=state.turns + 1),
            "\n".join(lines),
            footer=tr("Last one standing wins"),
            art=art,
        )

    def _leader(self, state: State) -> int | None:
        """Return the likelier winner where the odds are known, and otherwise whoever has more HP and shield."""
        if self.famous:
            return ORC if self.doomed or 2 * knights_chance(state.turns) < 1 else KNIGHT
        first, second = (unit.hp + unit.shield for unit in state.units)
        return None if first == second else int(second > first)

    def _stakes(self, state: State, names: list[str]) -> Iterator[str]:
        if self.famous:
            yield tr(
                "{name}'s chance to win: **{value}**",
                name=names[KNIGHT],
                value="0%" if self.doomed else _odds(state.turns),
            )
        for name, unit, one in zip(names, state.units, self.champions, strict=True):
            for ability, due in zip(one.abilities, unit.due, strict=True):
                if due == state.turns + 1:
                    yield tr(
                        "🎲 {name} tries **{ability}** next · {chance}%",
                        name=name,
                        ability=escape(translated(ability)),
                        chance=self.content.abilities[ability].chance,
                    )

    def _cooldowns(self, seat: int, unit: Unit, turns: int) -> list[str]:
        return [
            tr("{name} ready next turn", name=escape(translated(name)))
            if due == turns + 1
            else trn(
                "{name} ready in {count} turn",
                "{name} ready in {count} turns",
                due - turns,
                name=escape(translated(name)),
            )
            for name, due in zip(self.champions[seat].abilities, unit.due, strict=True)
        ]


def _effects(unit: Unit) -> list[str]:
    return applicable(
        (unit.multiplier > 1, tr("damage ×{multiplier}", multiplier=unit.multiplier)), (unit.stunned, tr("stunned"))
    )


LOOK = Look(
    title=later("Duel"),
    emoji="🤺",
    colour=guide.COLOUR,
    pitch=later("Watch a knight try his luck against an orc."),
    players="1",
    minutes="1",
    tip=later(
        "The two champions fight by themselves, so sit back.\nEach turn they try any ability that "
        "is ready, and then trade blows.\nA shield soaks up damage first. The last one standing "
        "wins."
    ),
    command="/duel start",
    topic="duel",
    narrator=ClassicNarrator,
    rules=guide.rules,
)
