"""What the Jester notices where there are two doors: who avoids what, and how the haggling goes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.games.game import Event
from bot.games.munchkin.backstab.events import DoorChosen, Fled, Fought, Found, Met, Replied
from bot.language import with_article
from bot.render.look import Cast
from bot.render.munchkin.backstab.log.loot_remarks import LootWatcher
from bot.render.munchkin.telling import Cue

ON_DOORS = frozenset({"ducked_boss", "dodged_by_all", "dared", "ducked_into_worse"})
"""Situations that are about the choice of a door, and so are not limited to one monster a round."""
_MUCH_STRONGER = 2


class DoorWatcher(LootWatcher):
    """Adds the remarks of version 3."""

    def __init__(self, cast: Cast, names: Sequence[str]) -> None:
        super().__init__(cast, names)
        self._door: DoorChosen | None = None
        self._reply: Replied | None = None

    def notice(self, event: Event) -> list[Cue] | None:
        match event:
            case DoorChosen():
                self._door = event
                self._reply = None
            case Met() | Found() if self._door:
                return [*self._choice(self._door, event), *(super().notice(event) or ())]
            case Replied(seat, helper, accepted=accepted):
                self._reply = event
                if not accepted:
                    others = [one for one in self._answered.helpers if one != helper]
                    self._answered = replace(self._answered, helpers=others)
                    return [self._about("no_deal", seat, helper)]
        return super().notice(event)

    def flight(self, fled: Fled) -> list[Cue]:
        usual = super().flight(fled)
        if self._content.monsters[fled.monster].boss:
            return [self._on_card("fled_boss", fled.seat, great=True), *usual]
        return usual

    def _choice(self, door: DoorChosen, behind: Met | Found) -> Iterator[Cue]:
        monsters = self._content.monsters
        words = {"name": self._names[door.seat], "monster": self._title(door.card)}
        shunned = len(door.dodgers) == len(self._names)
        if door.opened:
            if shunned and isinstance(behind, Met) and not behind.gives_up:
                yield Cue("dared", words, great=True)
            return
        if shunned:
            yield Cue("dodged_by_all", words, great=True)
        if monsters[door.card].boss:
            yield Cue("ducked_boss", words, great=True)
        elif isinstance(behind, Found):
            yield Cue("ducked", words, great=True)
        elif monsters[behind.card].force >= monsters[door.card].force + _MUCH_STRONGER:
            yield Cue("ducked_into_worse", words, great=True)

    def _title(self, monster: str) -> str:
        """Name a monster as a boss is named, so that it can begin a sentence. A server's own name takes no article."""
        name = self._cast.card_name(monster)
        bare = self._content.monsters[monster].boss or self._cast.own_cards.names.get(monster, monster) != monster
        if bare:
            return name
        subject = with_article(monster)
        return subject[:1].upper() + subject[1:]

    def _setbacks(self, fight: Fought) -> Iterator[Cue]:
        if reply := self._reply:
            if reply.accepted and self._culprits(fight, "betray"):
                yield self._about("cut_price_betrayal", fight.seat, reply.helper)
            elif fight.helper is None and fight.attack <= fight.against:
                yield self._about("false_economy", fight.seat, reply.helper)
        yield from super()._setbacks(fight)

    def _deal(self, fight: Fought, friend: int) -> Cue:
        if self._reply and self._reply.accepted:
            return self._about("beaten_to_nothing" if fight.price == "free" else "beaten_down", fight.seat, friend)
        return super()._deal(fight, friend)
