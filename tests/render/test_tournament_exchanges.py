"""The line that an attack is told in."""

import msgspec
import pytest

from bot.content.shipped import content_of
from bot.games.tournament.classic import Classic
from bot.games.tournament.fighters import Fighter
from bot.render.tournament.exchanges import Exchanges, phrases

CONTENT = content_of(Classic)
STAFF, HALBERD = Fighter("Staff", 5, 5, 5), Fighter("Halberd", 5, 5, 5)
STRONG = Fighter("Halberd", 9, 5, 5)


@pytest.mark.parametrize(
    ("fighters", "attack", "defense", "left", "told"),
    [
        ((HALBERD, STAFF), [4, 4, 4], [2, 2, 2], 4, (0, "The halberd sweeps the legs")),
        ((HALBERD, STAFF), [4, 4, 4], [2, 2, 2], 0, (0, "The halberd falls like a tree")),
        ((HALBERD, STAFF), [2, 2, 2], [2, 2, 2], 10, (1, "The staff spins and turns it")),
        ((STRONG, STAFF), [2, 2, 2, 4], [2, 2, 2], 6, (0, "Sheer strength drives the halberd in")),
        ((STRONG, STAFF), [2, 2, 3, 4], [2, 2, 2], 5, (0, "The halberd sweeps the legs")),
        ((STAFF, Fighter("Halberd", 5, 9, 5)), [3], [3], 10, (1, "Longer arms keep the staff off")),
        ((Fighter("Dagger", 5, 5, 5), STAFF), [3] * 4, [2] * 3, 4, (0, "The dagger gets inside the longer reach")),
    ],
)
def test_a_line_follows_from_the_weapon_and_the_dice(fighters, attack, defense, left, told):
    assert Exchanges(CONTENT, fighters, 0).tell(0, bytes(attack), bytes(defense), left) == told


def test_a_servers_own_weapon_is_told_by_its_kind_and_its_name_stays_text():
    content = msgspec.structs.replace(CONTENT, weapons={**CONTENT.weapons, "*{Mop}": CONTENT.weapons["Halberd"]})
    exchanges = Exchanges(content, (Fighter("*{Mop}", 5, 5, 5), STAFF), 0)
    assert exchanges.tell(0, bytes([4] * 3), bytes([2] * 3), 4) == (0, r"The \*{Mop} strikes from afar")


def test_every_shipped_weapon_has_lines_of_its_own():
    assert set(phrases().weapons) == set(CONTENT.weapons)
