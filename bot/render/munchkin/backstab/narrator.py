"""Backstab's entry in the registry of renderers."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.games.game import Event
from bot.games.munchkin.backstab.events import GameOver
from bot.games.munchkin.backstab.state import View
from bot.language import later
from bot.render.look import Look, Panel, Scene, Secrets
from bot.render.munchkin.backstab import guide, pages, table
from bot.render.munchkin.backstab.awards import awards
from bot.render.munchkin.backstab.hand import hand
from bot.render.munchkin.backstab.log import finale
from bot.render.munchkin.backstab.log.teller import Teller
from bot.render.munchkin.backstab.rescue import warning
from bot.render.munchkin.backstab.secrets import secrets
from bot.render.munchkin.backstab.summary import summary
from bot.render.munchkin.shared import COLOUR, describe_pick


class BackstabNarrator(Teller):
    """The log, with the table under it and each player's private card."""

    room = 2000

    def board(self, scene: Scene) -> Panel:
        return table.board(self.cast, scene, self.last_card, self.fights)

    def summary(self, event: Event) -> str:
        if isinstance(event, GameOver) and (event.timed_out or event.order[0] in self.forfeited):
            return finale.ending(self, event, self.fights).verdict
        return summary(self.cast, event)

    def awards(self, log: Sequence[Event]) -> Iterator[str]:
        yield from awards(self.cast, log, self.forfeited)
        yield from self.watcher.honours(self.forfeited)

    def details(self, scene: Scene) -> Panel:
        return table.details(self.cast, scene, self.fights)

    def private(self, view: View, seat: int, legal: Sequence[str]) -> Panel:
        return hand(self.cast, view, seat, legal)

    def secrets(self, view_of: Callable[[int], View], coming: Mapping[int, str]) -> Secrets:
        return secrets(self.cast, [view_of(seat) for seat in range(len(self.names))])


LOOK = Look(
    title="Munchkin",
    variant=later("Backstab"),
    emoji="🎴",
    colour=COLOUR,
    pitch=later("Help, heckle or betray your friends in every fight."),
    players="2–6",
    minutes="15",
    tip=(
        later(
            "🚪 Pick a door, and beat monsters for levels. The first to beat the boss wins.\n🤝 In a "
            "rival's fight, **Help** at a price or **Heckle**. In yours, haggle.\n🎭 **My hand** has "
            "your secret tricks. Everyone else has some too."
        )
    ),
    command="/munchkin start rules:backstab",
    topic="backstab",
    narrator=BackstabNarrator,
    rules=pages.first_page,
    more_rules=pages.other_pages,
    receipts=False,
    warning=warning,
    lobby=guide.lobby,
    describe=describe_pick,
)
