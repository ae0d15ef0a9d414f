"""Backstab's log, card by card."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from bot.content.shipped import read
from bot.games.game import Event
from bot.games.munchkin.backstab import events
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.table import MERCHANT
from bot.language import later, tr, translated
from bot.render.look import Cast, Passage
from bot.render.munchkin.backstab.log import finale
from bot.render.munchkin.backstab.log.changes import piece_name, result, results
from bot.render.munchkin.backstab.log.door_remarks import ON_DOORS, DoorWatcher
from bot.render.munchkin.backstab.log.fights import Reporter, haggling
from bot.render.munchkin.backstab.log.lessons import lessons
from bot.render.munchkin.backstab.log.loot_remarks import LootWatcher
from bot.render.munchkin.backstab.log.remarks import COMMON, Watcher
from bot.render.munchkin.shared import icon, with_effects
from bot.render.munchkin.telling import Cue, MunchkinNarrator
from bot.render.text import applicable

_FATES = {
    "fell": later("👻 **{name}** falls, and haunts the table"),
    "caught": later("🧪 **{name}** is caught by a potion"),
    "rose": later("🌅 **{name}** spends the turn rising"),
}
_ASIDES = (events.Answered, events.Crowned, events.Climbed)
"""Events that share a turn with a fight, on which the Jester does not speak twice running."""
_FINDS = {
    "Treasure": later("{name} finds Treasure"),
    "Pitfall": later("{name} tumbles into a Pitfall"),
    "Barfight": later("{name} is caught in a Barfight"),
    "Fizzy Fountain": later("{name} drinks from a Fizzy Fountain"),
    "Bargain Tailor": later("{name} trusts a Bargain Tailor"),
}
_FINDS_AFTER_DETOUR = {
    "Treasure": later("{detour} and finds Treasure"),
    "Pitfall": later("{detour} and tumbles into a Pitfall"),
    "Barfight": later("{detour} and is caught in a Barfight"),
    "Fizzy Fountain": later("{detour} and drinks from a Fizzy Fountain"),
    "Bargain Tailor": later("{detour} and trusts a Bargain Tailor"),
}


@cache
def _earlier_lines() -> dict[str, list[str]]:
    return read("jester/earlier/backstab.toml", dict[str, list[str]])


def _watcher(cast: Cast, names: Sequence[str]) -> Watcher:
    if cast.content.doors:
        return DoorWatcher(cast, names)
    return LootWatcher(cast, names) if cast.content.loot else Watcher(cast.content, names)


def _quoted(lines: Sequence[str]) -> Iterator[Passage]:
    """Set lines off under the card that they belong to. Unlike an indent, a quote holds where a phone wraps it."""
    if lines:
        yield Passage("\n".join(f"> {line}" for line in lines))


class Teller(MunchkinNarrator):
    """Tells each event, then any rule that it is the first to need, and then lets the Jester speak."""

    common = COMMON

    def __init__(self, cast: Cast) -> None:
        # With loot he has more to say that cannot wait, so his lesser remarks are further apart.
        super().__init__(cast, lull=max(len(cast.names) - 1, 4 if cast.content.loot else 2))
        self.content: Content = cast.content
        self.reporter = Reporter(cast, self.names)
        self.watcher = _watcher(cast, self.names)
        if not self.content.doors:
            cast.voice.override(_earlier_lines())
        self.last_card = ""
        self.fights: list[events.Fought] = []
        self._door: events.DoorChosen | None = None
        self._floor = 1
        self._introduced = False

    def tell(self, event: Event) -> Iterator[Passage]:
        yield from self._report(event)
        yield from self.explain(*dict.fromkeys(lessons(self.content, event)))
        yield from self._comment(event)

    def _report(self, event: Event) -> Iterator[Passage]:
        match event:
            case events.RoundBegan(number):
                yield Passage(
                    title=" · ".join([tr("Backstab"), tr("Round {number}", number=number), *self._floor_name()])
                )
            case events.Entered():
                yield from self._entrance(event)
            case events.Climbed(floor):
                self._floor = floor
                yield Passage(
                    tr(
                        "🪜 **The party climbs to the {_floor_name}**: worse monsters, better gear.",
                        _floor_name=self._floor_name()[0],
                    )
                )
            case events.Crowned():
                yield Passage(self._coronation(event))
            case events.DoorChosen():
                self._door = event  # It is told in one line with what lay behind it.
            case events.BossTired(boss, force):
                yield Passage(
                    tr(
                        "🥱 **{card}** tires, and is down to force {force}.",
                        card=self.cast.card_name(boss),
                        force=force,
                    )
                )
            case events.GameOver():
                yield from finale.standings(self, event, finale.ending(self, event, self.fights))
                if self.cast.whole:  # In chat, they are among the recap's awards.
                    yield from (Passage(honour, key=True) for honour in self.watcher.honours(self.forfeited))
            case _:
                yield from self._report_card(event)

    def _report_card(self, event: Event) -> Iterator[Passage]:
        cast = self.cast
        match event:
            case events.Met():
                self.last_card = event.card
                yield Passage(self.reporter.meeting(event, self._door))
            case events.MerchantCalled(gear):
                self.last_card = MERCHANT
                yield Passage(
                    tr(
                        "{emoji} **The Merchant** calls, with {piece_name} for sale.",
                        emoji=icon(MERCHANT),
                        piece_name=piece_name(cast, gear),
                    )
                )
            case events.Answered():
                yield from _quoted(self.reporter.answers(event))
            case events.Countered() | events.Replied():
                yield from _quoted([haggling(self.names, event)])
            case events.Fought():
                self.fights.append(event)
                yield from _quoted(self.reporter.fight(event))
            case events.Fled():
                yield from _quoted(self.reporter.flight(event))
            case events.Found(seat, card, ignored, changes):
                self.last_card = card
                deed = self._find(seat, card, ignored=ignored)
                outcomes = [result(cast, change) for change in changes] or applicable(
                    (not ignored, tr("nothing happens"))
                )
                yield Passage(" → ".join([f"{icon(card)} {deed}", *outcomes]))
            case events.Yielded(changes=changes) | events.Traded(changes):
                yield from _quoted(results(cast, changes) or [tr("Nobody buys a thing.")])
            case events.Fate(kind, change):
                deed = tr(_FATES[kind], name=self.names[change.seat])
                yield Passage(with_effects(deed, result(cast, change)), key=kind == "fell")

    def _find(self, seat: int, card: str, *, ignored: bool) -> str:
        name = f"**{self.names[seat]}**"
        if not self._door:
            if ignored:
                return tr("{name} shrugs off a {card}", name=name, card=translated(card))
            return (
                tr(_FINDS[card], name=name)
                if card in _FINDS
                else tr("{name} meets a {card}", name=name, card=translated(card))
            )
        detour = self.reporter.detour(self._door, name)
        if ignored:
            return tr("{detour} and shrugs off a {card}", detour=detour, card=translated(card))
        return (
            tr(_FINDS_AFTER_DETOUR[card], detour=detour)
            if card in _FINDS_AFTER_DETOUR
            else tr("{detour} and meets a {card}", detour=detour, card=translated(card))
        )

    def _comment(self, event: Event) -> Iterator[Passage]:
        match event:
            case events.RoundBegan(number):
                self._introduced = False
                if number == 1:
                    yield from self.jester("opening")
            case events.Met():
                yield from self._introduce(event)
            case events.GameOver(order) if order[0] not in self.forfeited:
                situation, words, _ = self.watcher.last_word(event)
                if situation in ("kingmaker", "boss_beaten"):
                    situation = self.cast.voice.fitting(situation, "finale")
                yield from self.jester(situation, key=True, pause=0, **words)
            case _ if (remarks := self.watcher.notice(event)) is not None:
                if not self.content.loot:
                    yield from self.remark(remarks)
                elif self._silence or not isinstance(event, _ASIDES):
                    yield from self.remark(self._sayable(remarks))

    def _introduce(self, met: events.Met) -> Iterator[Passage]:
        """Let the Jester present the boss, and one other monster a round that stays to fight."""
        remarks = self._sayable(self.watcher.notice(met) or ())
        if met.jeers_count != "boss" and (self._introduced or met.gives_up):
            remarks = [remark for remark in remarks if remark.situation in ON_DOORS]
        if remarks:
            for passage in self.remark(remarks):
                self._introduced = True
                yield passage

    def _sayable(self, remarks: Iterable[Cue]) -> list[Cue]:
        """Keep the remarks that he has a line to spare for, so that one without does not cost him the chance."""
        return [remark for remark in remarks if self.cast.voice.fresh(remark.situation)]

    def _floor_name(self) -> list[str]:
        return [translated(self.content.loot.floors[self._floor - 1].name)] if self.content.loot else []

    def _entrance(self, entered: events.Entered) -> Iterator[Passage]:
        cast, boss = self.cast, entered.boss
        yield Passage(
            tr(
                "{card_face} **{card}** waits at the top. Reach level {goal}, and then beat this boss alone to win.",
                card_face=cast.card_face(boss, self.content.monsters[boss].emoji),
                card=cast.card_name(boss),
                goal=self.content.goal - 1,
            )
        )
        if changes := entered.changes:
            yield Passage(
                tr("🎁 Everyone starts at level {level}, with a piece of gear.", level=changes[0].after.level)
            )
            yield from _quoted([f"{self.names[one.seat]}: {piece_name(cast, one.gear)}" for one in changes])

    def _coronation(self, crowned: events.Crowned) -> str:
        seat, previous = (None if one is None else self.names[one] for one in (crowned.seat, crowned.previous))
        if seat is None:
            return tr("👑 **{previous}** loses the crown.", previous=previous)
        return (
            tr("👑 **{seat}** takes the crown.", seat=seat)
            if previous is None
            else tr("👑 **{seat}** takes the crown from {previous}.", seat=seat, previous=previous)
        )
