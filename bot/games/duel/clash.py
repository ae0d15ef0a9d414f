"""What one Showdown turn does, for the game and for its solver alike."""

from typing import NamedTuple

from msgspec import Struct

from bot.games.duel.roster import Champion
from bot.language import trc

MOVES = STRIKE, GUARD, ABILITY = "strike", "guard", "ability"
BEATS = {GUARD: STRIKE, STRIKE: ABILITY, ABILITY: GUARD}


class Stance(Struct, array_like=True, frozen=True):
    """A champion between turns. A `poised` one's next damage is doubled."""

    hp: int
    shield: int = 0
    cursed: bool = False
    poised: bool = False


class Matchup(NamedTuple):
    """A pairing as one side sees it."""

    own: Champion
    foe: Champion
    pelt: int

    def turned(self) -> "Matchup":
        return Matchup(self.foe, self.own, self.pelt)

    def lands(self, move: str, against: str) -> bool:
        """Return whether our move takes effect."""
        if move != against:
            return BEATS[move] == against
        return move == STRIKE or (move == ABILITY and (self.own.stuns or not self.foe.stuns))

    def force(self, move: str, *, poised: bool) -> int:
        """Return the damage of our move if it lands."""
        damage = self.own.strike if move == STRIKE else self.own.riposte if move == GUARD else self.own.power
        return 2 * damage if poised else damage

    def after(self, stance: Stance, move: str, against: str, *, foe_poised: bool) -> Stance:
        """Return our stance once both moves are made."""
        hp, shield, cursed, poised = stance.hp, stance.shield, stance.cursed, stance.poised
        if (theirs := self.turned()).lands(against, move):
            damage = theirs.force(against, poised=foe_poised)
            absorbed = min(damage, shield) if against == STRIKE else 0
            hp, shield = hp - damage + absorbed, shield - absorbed
            cursed = cursed or (against == ABILITY and self.foe.curse > 0)
        if self.lands(move, against):
            poised = move == ABILITY and self.own.doubles
            if move == GUARD:
                shield = min(shield + self.own.mend, self.own.shield)
        if move == against == GUARD:
            hp -= self.pelt
        if cursed:
            hp -= self.foe.curse
        return Stance(hp, shield, cursed, poised) if hp > 0 else FALLEN


FALLEN = Stance(0)


def move_label(move: str) -> str:
    return {STRIKE: trc("move", "Strike"), GUARD: trc("move", "Guard"), ABILITY: trc("move", "Ability")}[move]


def open_moves(locked: str | None) -> list[str]:
    return [move for move in MOVES if move != locked]
