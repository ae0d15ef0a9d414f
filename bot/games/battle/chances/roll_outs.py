"""Bots play a position out again and again, and a model's estimate steadies their few results."""

from collections.abc import Callable, Sequence
from zlib import crc32

from msgspec import msgpack

from bot.games.battle import tactics
from bot.games.battle.combat import Combat, Fight
from bot.games.battle.events import Winner
from bot.games.chances.model import LEAST
from bot.games.dice import Dice

TURN_WORK = 8
"""The work of anyone's turn. A bot's choice costs one more for each weapon, way to use it, and target."""
FEWEST_ROLL_OUTS, SURE = 4, 0.99
LAST_TURN = 100
"""A fight that has lasted more heroes' turns than this gets no roll-outs, which bounds the work for a whole game."""
_SHARES = {"party": 1, "enemies": 0, None: 0.5}


class _SpentError(Exception):
    """The work that a forecast may do has run out."""


class RollOuts:
    """The roll-outs of one forecast. Their `work` is counted rather than timed, so every machine gives the same."""

    def __init__(self, start: Fight, work: int) -> None:
        self._saved = msgpack.encode(start, order="deterministic")
        self._work = work if start.turns <= LAST_TURN else -1
        # The position seeds the dice. With one seed for all, every early forecast would share the same luck.
        self.dice = Dice(str(crc32(self._saved)), "roll-outs")

    def step(self, combat: Combat) -> None:
        """Play the next hero's turn, or the enemies' turns up to it."""
        if self._work < 0:
            raise _SpentError
        field, fight = combat.field, combat.fight
        queued, hero = fight.queued, fight.queue[0].who
        if fight.phase == "Player":
            uses = 1 + len(field.laws.classes[field.roster.party[hero].calling].spells)
            self._work -= len(field.usable(hero)) * uses * len(fight.queue)
            combat.act(hero, tactics.choose(field, hero))
        else:
            combat.enemies_act()
        self._work -= TURN_WORK * (fight.queued - queued)

    def chances(self, play_out: Callable[[Fight], Winner], estimate: float, worth: int) -> Sequence[float]:
        """Average the endings that `play_out` gives to copies of the fight, with an estimate that is `worth` so many.

        A game too long to play out even once gets the estimate alone.
        """
        party, count = estimate, 0
        while count < FEWEST_ROLL_OUTS or max(party, 1 - party) <= SURE:
            try:
                winner = play_out(msgpack.decode(self._saved, type=Fight))
            except _SpentError:
                break
            count += 1
            party += (_SHARES[winner] - party) / (worth + count)
        party = min(max(party, LEAST), 1 - LEAST)
        return party, 1 - party
