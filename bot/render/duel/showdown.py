"""Showdown, clash by clash."""

from collections.abc import Iterator, Sequence

from bot.games.duel.clash import ABILITY, GUARD, MOVES, STRIKE, Stance
from bot.games.duel.classic import SEATS
from bot.games.duel.showdown import Clashed, Faced, View, Won, matchups_of, victor_of
from bot.games.game import Event
from bot.render.cards import BLUE, Button, Field
from bot.render.duel import showdown_guide as guide
from bot.render.duel.guide import COLOUR
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene
from bot.render.text import INDENT, applicable, bar, escape, listed

SUDDEN_DEATH = "☠️ **Sudden death:** the first move to beat the other wins."
STREAK = 3


def _buttons(legal: Sequence[str]) -> list[Button]:
    return [Button(f"move:{move}", move.title(), BLUE, guide.ICONS[move], move not in legal) for move in MOVES]


class ShowdownNarrator(Narrator):
    """Reveals both moves of a turn at once. The Jester speaks once of each kind of moment."""

    room = 900
    """Short chapters keep the last clash, the standings and the buttons on one phone screen."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.matchups = matchups_of(cast.content, cast.picks)
        self.champions = [matchup.own for matchup in self.matchups]
        self.victors: list[int | None] = []

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case Faced():
                first, second = self.names
                yield Passage(title=f"Showdown · {first} against {second}")
                if self.cast.whole:
                    yield Passage(" against ".join(map(self._billing, SEATS)))
                yield from self.jester("opening", first=first, second=second)
            case Clashed():
                yield Passage("\n".join(self._clash(event)))
                yield from self._remark(event)
            case Won():
                yield from self._verdict(event)

    def _billing(self, seat: int) -> str:
        return f"{self.champions[seat].emoji} {self.names[seat]} the {escape(self.cast.picks[seat].champion)}"

    def _move(self, seat: int, move: str) -> str:
        return f"{self.names[seat]}'s {guide.move_name(self.champions[seat], move)}"

    def _clash(self, clash: Clashed) -> Iterator[str]:
        moves, victor = clash.moves, victor_of(clash.moves)
        landed = [seat for seat in SEATS if self.matchups[seat].lands(moves[seat], moves[1 - seat])]
        fighting = any(stance.hp for stance in clash.before)
        lead, verb = victor or 0, "meets" if victor is None else "beats"
        if fighting and victor is None and len(landed) == 1:
            lead, verb = landed[0], "cancels"
        yield f"**Turn {clash.turn}** · {self._move(lead, moves[lead])} {verb} {self._move(1 - lead, moves[1 - lead])}."
        if not fighting:
            return
        for seat in (1 - lead, lead):
            if changes := list(self._changes(clash, seat, hit=1 - seat in landed)):
                yield f"{INDENT}{self.names[seat]} {listed(changes)}."
        if self.cast.whole:
            yield INDENT + " · ".join(f"{self.names[seat]}: {clash.after[seat].hp} HP" for seat in SEATS)
        if not any(stance.hp for stance in clash.after):
            yield SUDDEN_DEATH

    def _changes(self, clash: Clashed, seat: int, *, hit: bool) -> Iterator[str]:
        before, after, foe = clash.before[seat], clash.after[seat], self.matchups[1 - seat]
        if hit:
            move, poised = clash.moves[1 - seat], clash.before[1 - seat].poised
            damage = foe.force(move, poised=poised)
            absorbed = min(damage, before.shield) if move == STRIKE else 0
            notes = ", ".join(applicable((poised, "doubled"), (absorbed > 0, f"{absorbed} on the shield")))
            yield f"takes **{damage}** ({notes})" if notes else f"takes **{damage}**"
        if clash.moves == (GUARD, GUARD):
            yield f"is pelted for **{foe.pelt}**"
        if before.cursed or after.cursed or (hit and clash.moves[1 - seat] == ABILITY and foe.own.curse):
            yield f"is drained of {foe.own.curse} HP"
        if after.shield > before.shield:
            yield f"mends {after.shield - before.shield} shield"
        if after.poised and not before.poised:
            yield "will deal double"
        if not after.hp:
            yield "falls"

    def _remark(self, clash: Clashed) -> Iterator[Passage]:
        victor = victor_of(clash.moves)
        self.victors.append(victor)
        standing = sum(stance.hp > 0 for stance in clash.after)
        if standing == 1:
            return
        shared = applicable((standing == 0, "sudden_death"), (clash.moves == (GUARD, GUARD), "pelted"))
        moments = [(situation, 0) for situation in shared]
        if victor is not None and self.victors[-STREAK:] == [victor] * STREAK:
            moments.append(("streak", victor))
        moments += [("brink", seat) for seat in SEATS if 0 < clash.after[seat].hp <= self.champions[1 - seat].strike]
        for situation, seat in moments if standing else moments[:1]:
            if self.cast.voice.first_time(situation):
                yield from self.jester(situation, name=self.names[seat])
                return

    def _verdict(self, end: Won) -> Iterator[Passage]:
        winner, loser, stance = self.names[end.winner], self.names[1 - end.winner], end.stances[end.winner]
        champion = self._billing(end.winner)
        if end.tossed:
            verdict = f"🏆 **{champion}** wins on turn {end.turns} by the toss of a coin."
        elif stance.hp:
            verdict = f"🏆 **{champion}** wins on turn {end.turns}."
        else:
            verdict = f"🏆 **{champion}** wins on turn {end.turns} in sudden death."
        lines = [verdict, self._gauge(end.winner, stance)] if stance.hp > 0 else [verdict]
        lines.append(f"💀 **{self._billing(1 - end.winner)}** has fallen.")
        yield Passage("\n".join(lines), f"Showdown · {winner} wins", key=True)
        narrow = stance.hp <= self.champions[1 - end.winner].strike
        yield from self.jester("narrow_victory" if narrow else "victory", key=True, name=winner, loser=loser)

    def board(self, scene: Scene) -> Panel:
        view: View = scene.view
        fields = []
        for seat in SEATS:
            status = "✅ Has chosen" if view.decided[seat] else "💭 Choosing"
            lines = [*self._standing(view, seat), *map(escape, guide.traits(self.champions[seat])), status]
            fields.append(Field(self._billing(seat) + scene.tags[seat], "\n".join(lines)))
        fields.append(Field("What beats what", guide.TRIANGLE))
        return Panel(
            "choose your move in secret",
            fields=fields,
            rows=[_buttons(MOVES)],
            footer=f"Turn {view.turns + 1} · Each move deals the damage shown; a Guard only when it wins. "
            "A beaten move does nothing, and is locked for a turn.",
        )

    def private(self, view: View, seat: int, legal: Sequence[str]) -> Panel:
        own, foe = self.champions[seat], self.names[1 - seat]
        if view.choice:
            return Panel(text=f"You chose **{guide.move_name(own, view.choice)}**. It is secret until {foe} chooses.")
        lines = []
        if view.last:
            ours, theirs = (guide.move_name(self.champions[one], view.last[one]) for one in (seat, 1 - seat))
            lines.append(f"Turn {view.turns}: you chose **{ours}**, and {foe} chose **{theirs}**.")
        if not legal:
            return Panel(text="\n".join([*lines, "The duel is over."]))
        lines.append(f"Choose for turn {view.turns + 1}, here or on the board.")
        fields = [Field(self._billing(one), "\n".join(self._standing(view, one))) for one in (seat, 1 - seat)]
        return Panel(text="\n".join(lines), fields=fields, rows=[_buttons(legal)])

    def _gauge(self, seat: int, stance: Stance) -> str:
        one = self.champions[seat]
        health = f"❤️ {bar(stance.hp, one.hp)} **{stance.hp}**/{one.hp}"
        return f"{health} · {stance.shield} shield" if one.shield > 0 else health

    def _standing(self, view: View, seat: int) -> Iterator[str]:
        stance, matchup = view.stances[seat], self.matchups[seat]
        if stance.hp:
            yield self._gauge(seat, stance)
            yield " · ".join(
                f"{guide.move_name(matchup.own, move)} {matchup.force(move, poised=stance.poised)}" for move in MOVES
            )
        else:
            yield "☠️ Sudden death: win one clash"
        if locked := view.locked[seat]:
            yield f"🔒 **{locked.title()} is locked** this turn"
        if stance.poised:
            yield "🎯 Next damage doubled, as shown"
        if stance.cursed:
            yield f"🕸️ Loses {matchup.foe.curse} HP every turn"


LOOK = Look(
    title="Duel",
    variant="Showdown",
    emoji="🤺",
    colour=COLOUR,
    pitch="Pick a champion and outguess your foe: secret moves, revealed together.",
    command="/duel challenge",
    topic="showdown",
    narrator=ShowdownNarrator,
    rules=guide.rules,
    lobby=guide.lobby,
    describe=guide.describe,
)
