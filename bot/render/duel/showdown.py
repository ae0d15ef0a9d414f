"""Showdown, clash by clash."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.games.duel.clash import ABILITY, GUARD, STRIKE, move_label
from bot.games.duel.classic import SEATS
from bot.games.duel.showdown import Clashed, Faced, View, Won, matchups_of, victor_of
from bot.games.game import Event
from bot.language import later, tr, translated, trn
from bot.render.duel import showdown_board as board
from bot.render.duel import showdown_guide as guide
from bot.render.duel import showdown_remarks as remarks
from bot.render.duel.finale import duel_picture, duellist
from bot.render.duel.guide import COLOUR
from bot.render.duel.showdown_remarks import awards
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene, Secrets
from bot.render.text import INDENT, applicable, escape, listed

SUDDEN_DEATH = later("☠️ **Sudden death:** the first move to beat the other wins.")
LOCK = later("🔒 A beaten move does nothing, and its owner cannot choose it next turn.")


class ShowdownNarrator(Narrator):
    """Reveals both moves of a turn at once. The Jester speaks once of each kind of moment."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.matchups = matchups_of(cast.content, cast.picks)
        self.champions = [matchup.own for matchup in self.matchups]
        self.clashes: list[Clashed] = []
        self.spoke_on = 0

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case Faced():
                first, second = self.names
                yield Passage(
                    tr("{first} against {second}", first=self._billing(0), second=self._billing(1)),
                    tr("Showdown · {first} against {second}", first=first, second=second),
                )
                yield from self.jester("opening", first=first, second=second)
            case Clashed():
                self.clashes.append(event)
                yield Passage("\n".join(self._clash(event)))
                yield from self._remark(event)
            case Won(winner) if winner in self.forfeited:
                yield Passage(
                    tr("{billing} is left standing.", billing=self._billing(winner)),
                    tr("Showdown · Game over"),
                    key=True,
                )
            case Won():
                yield from self._verdict(event)

    def _billing(self, seat: int) -> str:
        return tr(
            "{emoji} {name} the {champion}",
            emoji=self.champions[seat].emoji,
            name=self.names[seat],
            champion=escape(translated(self.cast.picks[seat].champion)),
        )

    def _move(self, seat: int, move: str) -> str:
        return tr("{name}'s {move}", name=self.names[seat], move=guide.move_name(self.champions[seat], move))

    def _clash(self, clash: Clashed) -> Iterator[str]:
        moves, victor = clash.moves, victor_of(clash.moves)
        landed = [seat for seat in SEATS if self.matchups[seat].lands(moves[seat], moves[1 - seat])]
        fighting = any(stance.hp for stance in clash.before)
        lead = victor or 0
        line = (
            later("**Turn {turn}** · {ours} meets {theirs}.")
            if victor is None
            else later("**Turn {turn}** · {ours} beats {theirs}.")
        )
        if fighting and victor is None and len(landed) == 1:
            lead = landed[0]
            line = later("**Turn {turn}** · {ours} cancels {theirs}.")
        if moves[0] == moves[1] != ABILITY:
            yield tr(
                "**Turn {turn}** · Both {move_name}.",
                turn=clash.turn,
                move_name=guide.move_name(self.champions[0], moves[0]),
            )
        else:
            ours, theirs = (self._move(seat, moves[seat]) for seat in (lead, 1 - lead))
            yield tr(line, turn=clash.turn, ours=ours, theirs=theirs)
        if not fighting:
            return
        changes = [listed(self._changes(clash, seat, hit=1 - seat in landed)) for seat in SEATS]
        if changes[0] == changes[1]:
            # Translators: {changes} lists what befalls one duellist, such as "takes 5 and falls".
            yield INDENT + tr("Each {changes}.", changes=changes[0])
        else:
            yield from (f"{INDENT}{self.names[seat]} {changes[seat]}." for seat in (1 - lead, lead) if changes[seat])
        if self.cast.whole:
            yield INDENT + " · ".join(
                tr("{name}: {hp} HP", name=self.names[seat], hp=clash.after[seat].hp) for seat in SEATS
            )
        if not any(stance.hp for stance in clash.after):
            yield tr(SUDDEN_DEATH)
        elif victor is not None and self.cast.voice.first_time("lock"):
            yield tr(LOCK)

    def _changes(self, clash: Clashed, seat: int, *, hit: bool) -> Iterator[str]:
        before, after, foe = clash.before[seat], clash.after[seat], self.matchups[1 - seat]
        if hit:
            move, poised = clash.moves[1 - seat], clash.before[1 - seat].poised
            damage = foe.force(move, poised=poised)
            absorbed = min(damage, before.shield) if move == STRIKE else 0
            notes = ", ".join(
                applicable((poised, tr("doubled")), (absorbed > 0, tr("{absorbed} on the shield", absorbed=absorbed)))
            )
            yield (
                tr("takes **{damage}** ({notes})", damage=damage, notes=notes)
                if notes
                else tr("takes **{damage}**", damage=damage)
            )
        if clash.moves == (GUARD, GUARD):
            yield tr("is pelted for **{pelt}**", pelt=foe.pelt)
        if after.cursed and not before.cursed:
            yield tr("is cursed to lose {curse} HP every turn", curse=foe.own.curse)
        elif not after.hp and (before.cursed or (hit and clash.moves[1 - seat] == ABILITY and foe.own.curse)):
            yield tr("is drained of {curse} HP", curse=foe.own.curse)
        if after.shield > before.shield:
            yield tr("mends {shield} shield", shield=after.shield - before.shield)
        if after.poised and not before.poised:
            yield tr("will deal double")
        if not after.hp:
            yield tr("falls")

    def _remark(self, clash: Clashed) -> Iterator[Passage]:
        standing = sum(stance.hp > 0 for stance in clash.after)
        moments = [] if standing else [("sudden_death", 0)]
        # He rests for a turn after each remark, so that the clashes stay easy to follow.
        if standing == len(SEATS) and (not self.spoke_on or clash.turn > self.spoke_on + 1):
            moments += remarks.moments(self.clashes, self.champions)
        for situation, seat in moments:
            if self.cast.voice.first_time(situation):
                self.spoke_on, move = clash.turn, move_label(clash.moves[seat])
                yield from self.jester(situation, name=self.names[seat], foe=self.names[1 - seat], move=move)
                return

    def _verdict(self, end: Won) -> Iterator[Passage]:
        seats = end.winner, 1 - end.winner
        winner, loser = (self.names[seat] for seat in seats)
        left = end.stances[end.winner].hp
        name = self._billing(end.winner)
        if end.tossed:
            verdict = tr("🏆 **{name}** wins on turn {turns} by the toss of a coin.", name=name, turns=end.turns)
            title = tr("Showdown · won by the toss of a coin")
        elif left:
            verdict = tr(
                "🏆 **{name}** wins on turn {turns} with {left} HP left.", name=name, turns=end.turns, left=left
            )
            title = tr("Showdown · won with {left} HP left", left=left)
        else:
            verdict = tr("🏆 **{name}** wins on turn {turns} in sudden death.", name=name, turns=end.turns)
            title = tr("Showdown · won in sudden death")
        victors = [victor_of(clash.moves) for clash in self.clashes]
        won = [victors.count(seat) for seat in seats]
        lines = [
            verdict,
            tr("💀 **{billing}** has fallen.", billing=self._billing(1 - end.winner)),
            tr("Clashes: {won} won, {won2} lost, {count} tied.", won=won[0], won2=won[1], count=victors.count(None)),
        ]
        history = [[one.hp for one in self.champions], *([one.hp for one in clash.after] for clash in self.clashes)]
        sides = [
            duellist(
                self.cast,
                seat,
                trn(
                    "{champion} · won {count} clash",
                    "{champion} · won {count} clashes",
                    n,
                    champion=translated(self.cast.picks[seat].champion),
                ),
                history,
            )
            for seat, n in zip(seats, won, strict=True)
        ]
        picture = duel_picture(title, tr("HP"), *sides)
        yield Passage("\n".join(lines), tr("Showdown · {winner} wins", winner=winner), [picture], key=True)
        yield from self.jester(*remarks.ending(self.clashes, self.champions, end), key=True, name=winner, loser=loser)

    def awards(self, log: Sequence[Event]) -> Iterator[str]:
        return awards(self.names, self.clashes)

    def board(self, scene: Scene) -> Panel:
        return board.table(self.cast, scene)

    def details(self, scene: Scene) -> Panel:
        return board.details(self.cast, scene.view, [clash.moves for clash in self.clashes])

    def private(self, view: View, seat: int, legal: Sequence[str]) -> Panel:
        return board.own_card(self.cast, view, seat, legal)

    def secrets(self, view_of: Callable[[int], View], coming: Mapping[int, str]) -> Secrets:
        choices = [coming.get(seat) or view_of(seat).choice for seat in SEATS]
        sides = zip(self.names, self.champions, choices, strict=True)
        return Secrets(
            [
                tr("{name} chooses **{move_name}**.", name=name, move_name=guide.move_name(one, move))
                for name, one, move in sides
                if move
            ]
        )


LOOK = Look(
    title=later("Duel"),
    variant=later("Showdown"),
    emoji="🤺",
    colour=COLOUR,
    pitch=later("Outguess one foe with secret moves."),
    players="1–2",
    minutes="3",
    tip=later(
        "Each turn you both pick a move in secret. Bring your foe to 0 HP.\n🛡️ Guard beats ⚔️ "
        "Strike, Strike beats ✨ Ability, and Ability beats Guard.\nA beaten move is locked for a "
        "turn, so watch what your foe cannot play."
    ),
    command="/duel challenge",
    topic="showdown",
    narrator=ShowdownNarrator,
    rules=guide.rules,
    lobby=guide.lobby,
    describe=guide.describe,
)
