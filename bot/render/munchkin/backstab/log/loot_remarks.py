"""What the Jester notices where there is loot: the cards themselves, bargains, outfits, the crown and the boss."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.games.game import Event
from bot.games.munchkin.backstab.events import (
    Answered,
    Change,
    Climbed,
    Crowned,
    Entered,
    Fled,
    Fought,
    Found,
    GameOver,
    Met,
    Traded,
    Yielded,
)
from bot.games.munchkin.backstab.loot import SLOTS
from bot.language import translated
from bot.render.look import Cast
from bot.render.munchkin.backstab.causes import blame
from bot.render.munchkin.backstab.log.changes import caught_curse, grown_set, lost_piece
from bot.render.munchkin.backstab.log.remarks import Watcher
from bot.render.munchkin.telling import Cue

CROWD = 3
_DEALS = {"free": "charity", "coins": "teamwork", "gear": "paid_in_gear", "level": "gouged"}


def situation_of(card: str) -> str:
    """Name the situation that has a card's own lines: "Off-Duty Sloth" is `off_duty_sloth`."""
    return "_".join(re.findall(r"\w+", card.lower()))


class LootWatcher(Watcher):
    """Adds the remarks of version 2. A card's own lines are left unsaid once a server has renamed it."""

    def __init__(self, cast: Cast, names: Sequence[str]) -> None:
        super().__init__(cast.content, names)
        self._cast = cast
        self._met = Met(0, "")
        self._last_crowned: int | None = None

    def notice(self, event: Event) -> list[Cue] | None:
        match event:
            case Entered(changes=changes):
                for change in changes:
                    self._race.levels[change.seat] = change.after.level
            case Met(seat, card):
                self._met, renamed = event, self._cast.card_label(card) != card
                return [self._on_card("local_monster" if renamed else situation_of(card), seat, great=True)]
            case Answered(helpers) if len(helpers) >= CROWD:
                super().notice(event)
                return [self._about("bidding_war", self._met.seat)]
            case Yielded(seat, _, changes):
                self._flights[seat] = self._losses[seat] = 0
                return [*self._sets(changes), *self._levels(changes), self._about("gave_up", seat)]
            case Found(changes=changes) | Traded(changes):
                return [*self._sets(changes), *self._misfortunes(changes)]
            case Crowned():
                return self._crown(event)
            case Climbed():
                return [Cue("climbed", {}, great=True)]
        return super().notice(event)

    def fight(self, fight: Fought) -> list[Cue]:
        usual = super().fight(fight)
        if fight.attack > fight.against and self._content.monsters[fight.monster].boss:
            return []
        remarks = [*self._sets(fight.changes), *self._setbacks(fight), *usual, *self._misfortunes(fight.changes)]
        return sorted(remarks, key=lambda remark: not remark.great)

    def flight(self, fled: Fled) -> list[Cue]:
        return [*self._misfortunes(fled.changes), *super().flight(fled)]

    def last_word(self, over: GameOver) -> Cue:
        return super().last_word(over) if over.timed_out else self._on_card("boss_beaten", over.order[0])

    def _misfortunes(self, changes: Iterable[Change]) -> Iterator[Cue]:
        for change in changes:
            if curse := caught_curse(change):
                yield self._about(situation_of(curse), change.seat)
            if piece := lost_piece(change):
                yield Cue(
                    "stripped", {"name": self._names[change.seat], "gear": self._cast.card_name(piece)}, great=True
                )

    def _crown(self, crowned: Crowned) -> list[Cue]:
        seat, last = crowned.seat, self._last_crowned
        remarks = [] if crowned.previous is None else [self._about("crown_fell", crowned.previous)]
        if seat is not None and seat != last:
            remarks.append(self._about("crowned" if last is None else "takes_lead", seat, last))
            self._last_crowned = seat
        return remarks

    def _on_card(self, situation: str, seat: int, *, great: bool = False) -> Cue:
        return Cue(situation, {"name": self._names[seat], "monster": self._cast.card_name(self._met.card)}, great)

    def _sets(self, changes: Iterable[Change]) -> Iterator[Cue]:
        for change in changes:
            name, worn = grown_set(self._content, change)
            words = {"name": self._names[change.seat], "set": translated(name)}
            if worn == len(SLOTS):
                if all(self._cast.card_label(piece) == piece for piece in change.after.gear):
                    yield Cue(situation_of(f"{name} set"), words, great=True)
                yield Cue("full_set", words, great=True)
            elif worn:
                yield Cue("matching", words)

    def _setbacks(self, fight: Fought) -> Iterator[Cue]:
        for traitor in self._culprits(fight, "betray"):
            if self._feuds[frozenset((fight.seat, traitor))] == 1:  # A second blow has better remarks than its price.
                yield self._about("free_betrayal" if fight.price == "free" else "paid_betrayal", fight.seat, traitor)
        if self._content.monsters[fight.monster].boss:
            yield self._on_card("boss_won", fight.seat, great=True)
        if blame(self._content, fight).jeers:
            yield self._about("shouted_down", fight.seat)

    def _levels(self, changes: Iterable[Change]) -> Iterator[Cue]:
        # The lead is remarked on when the crown passes, which the table can see.
        return (remark for remark in super()._levels(changes) if remark.situation != "takes_lead")

    def _deal(self, fight: Fought, friend: int) -> Cue:
        remark = self._about(_DEALS[fight.price or "coins"], fight.seat, friend)
        return remark._replace(words={**remark.words, "gear": self._cast.card_name(self._met.gear)})
