"""A Classic battle's chances: bots play the fight out, and the model's estimate steadies their few results."""

from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from msgspec import msgpack
from msgspec.structs import replace

from bot.games.battle import tactics
from bot.games.battle.chances.race import fight_features
from bot.games.battle.chances.sides import PartyForecaster
from bot.games.battle.combat import Combat, Field, Fight
from bot.games.chances.model import LEAST, Features
from bot.games.dice import Dice

WORK = 4000
"""What one forecast may spend. It is counted rather than timed, so that every machine gives the same figures."""
TURN_WORK = 8
"""The work of anyone's turn. A bot's choice costs one more for each weapon, way to use it, and target."""
MODEL_WORTH = 8
"""How many roll-outs the model's estimate counts as."""
FEWEST_ROLL_OUTS, SURE = 4, 0.99
_SHARES = {"party": 1, "enemies": 0, None: 0.5}


def _roll_outs(start: Field) -> Iterator[float]:
    """Yield the party's share of the win in one ending after another, until the work is spent."""
    saved, work = msgpack.encode(start.fight, order="deterministic"), 0
    # The position seeds the dice. With one seed for all, every early forecast would share the same luck.
    dice = Dice(str(crc32(saved)), "roll-outs")
    while True:
        fight = msgpack.decode(saved, type=Fight)
        field = replace(start, fight=fight)
        combat = Combat(field, dice, lambda _: None)
        while fight.phase != "End":
            if work > WORK:
                return
            queued, hero = fight.queued, fight.queue[0].who
            if fight.phase == "Player":
                uses = 1 + len(field.laws.classes[field.roster.party[hero].calling].spells)
                work += len(field.usable(hero)) * uses * len(fight.queue)
                combat.act(hero, tactics.choose(field, hero))
            else:
                combat.enemies_act()
            work += TURN_WORK * (fight.queued - queued)
        yield _SHARES[fight.winner]


class BattleForecaster(PartyForecaster[Field]):
    """A fight too long to play out even once gets the model's estimate alone."""

    def features(self) -> Mapping[int, Features]:
        return {0: fight_features(self.view), 1: {}}

    def chances(self, estimate: Sequence[float]) -> Sequence[float]:
        party = estimate[0]
        for count, share in enumerate(_roll_outs(self.view), 1):
            party += (share - party) / (MODEL_WORTH + count)
            if count >= FEWEST_ROLL_OUTS and max(party, 1 - party) > SURE:
                break
        party = min(max(party, LEAST), 1 - LEAST)
        return party, 1 - party
