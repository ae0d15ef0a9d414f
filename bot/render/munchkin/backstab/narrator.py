"""Backstab's log, card by card."""

from collections.abc import Iterator, Sequence

from bot.games.game import Event
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import Answered, Fate, Fled, Fought, Found, GameOver, Met, RoundBegan, Traded
from bot.games.munchkin.backstab.state import View
from bot.games.munchkin.table import MERCHANT
from bot.render.look import Cast, Look, Panel, Passage, Scene
from bot.render.munchkin.backstab import guide, pages, table
from bot.render.munchkin.backstab.fights import Reporter, effects
from bot.render.munchkin.backstab.hand import hand
from bot.render.munchkin.backstab.remarks import COMMON, Watcher
from bot.render.munchkin.shared import COLOUR, FINDS, describe_pick, icon, leaderboard, with_effects
from bot.render.munchkin.telling import MunchkinNarrator
from bot.render.text import applicable, counted

_FATES = {
    "fell": ("👻", "falls, and haunts the table"),
    "caught": ("🧪", "is caught by a potion"),
    "rose": ("🌅", "spends the turn rising"),
}


def _quoted(lines: Sequence[str]) -> Passage:
    """Set lines off under the card that they belong to. Unlike an indent, a quote holds where a phone wraps it."""
    return Passage("\n".join(f"> {line}" for line in lines))


class BackstabNarrator(MunchkinNarrator):
    """Tells each card and what came of it."""

    room = 2000
    common = COMMON

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast, lull=max(len(cast.names) - 1, 2))
        self.content: Content = cast.content
        self.reporter, self.watcher = Reporter(self.content, self.names), Watcher(self.content, self.names)
        self.last_card = ""

    def board(self, scene: Scene) -> Panel:
        return table.board(self.cast, scene, self.last_card)

    def details(self, scene: Scene) -> Panel:
        return table.details(self.cast, scene)

    def private(self, view: View, seat: int, legal: Sequence[str]) -> Panel:
        return hand(self.cast, view, seat, legal)

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case RoundBegan(number):
                yield Passage(title=f"Backstab · Round {number}")
                if number == 1:
                    yield from self.jester("opening")
            case Met():
                yield from self._meeting(event)
            case Answered():
                yield from self._answers(event)
            case Fought():
                yield _quoted(self.reporter.fight(event))
                yield from self.explain(*applicable((event.attack == event.against, "A tie goes to the monster.")))
                yield from self.remark(self.watcher.fight(event))
            case Fled():
                yield _quoted(self.reporter.flight(event))
                yield from self.remark(self.watcher.flight(event))
            case Found(seat, card, ignored, changes):
                self.last_card = card
                deed = f"shrugs off a {card}" if ignored else FINDS.get(card, f"meets a {card}")
                yield Passage(" → ".join([f"{icon(card)} **{self.names[seat]}** {deed}", *map(effects, changes)]))
            case Traded(changes):
                yield _quoted(self.reporter.changes(changes) or ["Nobody buys a thing."])
            case Fate():
                yield from self._fate(event)
            case GameOver():
                yield from self._finale(event)

    def _meeting(self, met: Met) -> Iterator[Passage]:
        self.last_card, shopping = met.card, met.card == MERCHANT
        whom = "the Merchant" if shopping else f"a {met.card}"
        yield Passage(f"{icon(met.card)} **{self.names[met.seat]}** meets {whom}.")
        yield from self.explain(*(guide.stall if shopping else guide.rivals_choices)(self.content))

    def _answers(self, answered: Answered) -> Iterator[Passage]:
        self.watcher.answers(answered)
        yield _quoted(self.reporter.answers(answered))
        warning = applicable((answered.helpers, "🤝 A helper takes the loot, and may be a false friend."))
        yield from self.explain(*warning, f"🏃 {guide.fleeing(self.content)}", "🎭 Add a trick from **My hand**.")

    def _fate(self, fate: Fate) -> Iterator[Passage]:
        (sign, deed), name, fell = _FATES[fate.kind], self.names[fate.change.seat], fate.kind == "fell"
        yield Passage(with_effects(f"{sign} **{name}** {deed}", effects(fate.change)), key=fell)
        if fell:
            yield from self.explain("A ghost cannot help, but can heckle and lay tricks, and rises on its next turn.")
        yield from self.remark(self.watcher.fate(fate))

    def _finale(self, over: GameOver) -> Iterator[Passage]:
        yield leaderboard(self, "Backstab", over.order, over.players, "👻 ghost")
        if over.timed_out:
            ranking = "Level decides, then coins, HP and the later seat."
            yield Passage(f"⌛ The dungeon closes after {counted(self.content.rounds, 'round')}. {ranking}", key=True)
        yield from (Passage(honour, key=True) for honour in self.watcher.honours())
        situation, words, _ = self.watcher.last_word(over)
        if situation == "kingmaker":
            situation = self.cast.voice.fitting(situation, "finale")
        yield from self.jester(situation, key=True, pause=0, **words)


LOOK = Look(
    title="Munchkin",
    variant="Backstab",
    emoji="🎴",
    colour=COLOUR,
    pitch="Help, heckle or betray your friends in every fight.",
    players="2–6",
    minutes="15",
    tip=(
        "🎴 Beat monsters for levels and gear. The first to beat the boss wins.\n"
        "🤝 In a rival's fight, **Help** at your own price, or **Heckle** to bet on a loss.\n"
        "🎭 **My hand** has your secret tricks. Everyone else has some too."
    ),
    command="/munchkin start rules:backstab",
    topic="backstab",
    narrator=BackstabNarrator,
    rules=pages.first_page,
    more_rules=pages.other_pages,
    receipts=False,
    lobby=guide.lobby,
    describe=describe_pick,
)
