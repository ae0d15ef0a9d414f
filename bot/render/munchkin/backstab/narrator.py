"""Backstab, card by card."""

from collections.abc import Iterator, Sequence

from bot.games.game import Event
from bot.games.munchkin.backstab.cards import Content
from bot.games.munchkin.backstab.events import (
    Answered,
    Change,
    Fate,
    Fled,
    Fought,
    Found,
    GameOver,
    Met,
    Played,
    RoundBegan,
    Traded,
)
from bot.games.munchkin.backstab.state import View
from bot.games.munchkin.table import MERCHANT
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene
from bot.render.munchkin.backstab import controls, guide
from bot.render.munchkin.shared import COLOUR, FINDS, describe_pick, icon, leaderboard, signed, with_effects
from bot.render.text import INDENT, applicable, counted, listed

_FATES = {
    "fell": ("👻", "falls, and haunts the table"),
    "caught": ("🧪", "is caught by a potion"),
    "rose": ("🌅", "spends the turn rising"),
}


def _effects(change: Change) -> str:
    was, now = change.before, change.after
    force, hp, coins = now.force - was.force, now.hp - was.hp, now.coins - was.coins
    effects = applicable(
        (now.level != was.level, f"**level {now.level}**"),
        (now.potion > was.potion, "a potion"),
        (force, f"{signed(force)} force"),
        (hp, f"{signed(hp)} HP"),
        (coins, f"{signed(coins)} coin" if abs(coins) == 1 else f"{signed(coins)} coins"),
        (change.tricks, f"+{counted(change.tricks, 'trick')}"),
    )
    return ", ".join(effects)


class BackstabNarrator(Narrator):
    """Tells each fight with its tricks turned over, and lets the Jester in once a round and at great moments."""

    room = 2000

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.content: Content = cast.content
        self.quiet_round = True

    def board(self, scene: Scene) -> Panel:
        return controls.board(self.cast, scene)

    def private(self, view: View, seat: int, legal: Sequence[str]) -> Panel:
        return controls.hand(self.cast, view, seat, legal)

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case RoundBegan(number):
                self.quiet_round = True
                yield Passage(title=f"Backstab · Round {number}")
                if number == 1:
                    yield from self.jester("opening")
            case Met(seat, card):
                whom = "the Merchant, who serves everyone" if card == MERCHANT else f"a {card}"
                yield Passage(f"{guide.card_icon(card)} **{self.names[seat]}** meets {whom}.")
            case Answered(helpers, jeerers):
                stances = (("🤝 Offering help", helpers), ("📣 Heckling, or worse", jeerers))
                lines = [f"{INDENT}{what}: {self._listed(seats)}" for what, seats in stances if seats]
                yield Passage("\n".join(lines) or f"{INDENT}Nobody lifts a finger.")
            case Fought():
                yield from self._fight(event)
            case Fled():
                yield from self._flight(event)
            case Found(seat, card, ignored, changes):
                deed = f"shrugs off a {card}" if ignored else FINDS.get(card, f"meets a {card}")
                yield Passage(" → ".join([f"{icon(card)} **{self.names[seat]}** {deed}", *map(_effects, changes)]))
            case Traded(changes):
                yield Passage(self._changes(changes) or f"{INDENT}Nobody buys a thing.")
            case Fate():
                yield from self._fate(event)
            case GameOver():
                yield from self._finale(event)

    def _listed(self, seats: Sequence[int]) -> str:
        return listed(self.names[seat] for seat in seats)

    def _changes(self, changes: Sequence[Change]) -> str:
        return "\n".join(f"{INDENT}→ {self.names[one.seat]}: {_effects(one)}" for one in changes)

    def _settled(self, event: Fought | Fled) -> Iterator[Passage]:
        if event.hecklers:
            yield Passage(f"{INDENT}📣 {self._listed(event.hecklers)} only heckled.")
        if event.changes:
            yield Passage(self._changes(event.changes))

    def _trick(self, one: Played) -> str:
        effect = {
            "boost": f"monster +{one.amount}",
            "rob": f"steals {counted(one.amount, 'coin')}",
            "filch": "steals a trick" if one.amount else "nothing to steal",
            "betray": f"attack −{one.amount}",
            "ride": f"gains {counted(one.amount, 'level')}" if one.amount else "gains nothing",
            "bonus": f"attack +{one.amount}",
            "reroll": "two dice",
            "mirror": "the boosts change sides",
        }[self.content.tricks[one.trick].effect]
        return f"{INDENT}🎭 {self.names[one.seat]} plays **{one.trick}**: {effect}"

    def _fight(self, fight: Fought) -> Iterator[Passage]:
        won, name = fight.attack > fight.against, self.names[fight.seat]
        if fight.played:
            yield Passage("\n".join(map(self._trick, fight.played)))
        side = name if fight.helper is None else f"{name} with {self.names[fight.helper]}"
        rolls, score = listed(map(str, fight.rolls)), f"{fight.attack} against {fight.against}"
        if won:
            yield Passage(f"{INDENT}🎲 {side} rolls {rolls} and **wins**, {score}.")
        elif fight.attack == fight.against:
            yield Passage(f"{INDENT}🎲 {side} rolls {rolls} and **loses**, {score}, and ties go to the monster.")
        else:
            yield Passage(f"{INDENT}🎲 {side} rolls {rolls} and **loses**, {score}.")
        yield from self._settled(fight)
        by = {self.content.tricks[one.trick].effect: one for one in fight.played}
        boosts = sum(one.amount for one in fight.played if self.content.tricks[one.trick].effect == "boost")
        if "betray" in by:
            yield from self.jester("betrayed", name=name, rival=self.names[by["betray"].seat])
        elif won and boosts and "mirror" in by:
            yield from self.jester("mirrored", name=name)
        elif not won and boosts and fight.attack > fight.against - boosts and "mirror" not in by:
            yield from self._aside("sabotaged", name=name, rival=self.names[by["boost"].seat])
        elif won and fight.helper is not None:
            yield from self._aside("teamwork", name=name, rival=self.names[fight.helper])
        elif won and fight.hecklers:
            yield from self._aside("heckler_pays", name=name, rival=self.names[fight.hecklers[0]])

    def _flight(self, fled: Fled) -> Iterator[Passage]:
        name = self.names[fled.seat]
        if fled.roll is None:
            flight = f"{name} slips away with a **{fled.escape}**."
        elif fled.roll >= self.content.flee:
            flight = f"{name} flees, rolls {fled.roll} and **escapes**."
        else:
            flight = f"{name} flees, rolls {fled.roll} and **is hit**."
        wasted = [f"{INDENT}🎭 {self.names[one.seat]} wastes **{one.trick}**" for one in fled.wasted]
        yield Passage("\n".join([f"{INDENT}🏃 {flight}", *wasted]))
        yield from self._settled(fled)
        yield from self._aside("fled", name=name)

    def _fate(self, fate: Fate) -> Iterator[Passage]:
        (sign, deed), name, effects = _FATES[fate.kind], self.names[fate.change.seat], _effects(fate.change)
        yield Passage(with_effects(f"{sign} **{name}** {deed}", effects), key=fate.kind == "fell")
        yield from self.jester("fell", name=name) if fate.kind == "fell" else self._aside(fate.kind, name=name)

    def _aside(self, situation: str, name: str, rival: str = "") -> Iterator[Passage]:
        if self.quiet_round and self.cast.voice.fresh(situation):
            self.quiet_round = False
            yield from self.jester(situation, name=name, rival=rival)

    def _finale(self, over: GameOver) -> Iterator[Passage]:
        yield leaderboard(self, "Backstab", over.order, over.players, "👻 ghost")
        if over.timed_out:
            ranking = "Level decides, then coins, HP and the later seat."
            yield Passage(f"⌛ The dungeon closes after {counted(self.content.rounds, 'round')}. {ranking}", key=True)
        yield from self.jester("round_limit" if over.timed_out else "finale", key=True, name=self.names[over.order[0]])


LOOK = Look(
    title="Munchkin",
    variant="Backstab",
    emoji="🎴",
    colour=COLOUR,
    pitch="Help, heckle or betray your friends in every fight, with a hand of secret tricks.",
    command="/munchkin start rules:backstab",
    topic="backstab",
    narrator=BackstabNarrator,
    rules=guide.rules,
    lobby=guide.lobby,
    describe=describe_pick,
)
