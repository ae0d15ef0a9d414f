"""What the Jester notices of a fighter's day."""

import pytest

from bot.games.game import Contest
from bot.render.tournament.remarks import history

EXPECTED = Contest(winner=0, favourite=0, chance=0.7)
DOUBTED = Contest(winner=0, favourite=1, chance=0.5)
UPSET = Contest(winner=0, favourite=0, chance=0.1)


@pytest.mark.parametrize(
    ("winner", "loser", "noticed"),
    [
        ([UPSET], [], []),
        ([UPSET, UPSET], [EXPECTED], ["upset_again"]),
        ([DOUBTED, EXPECTED], [EXPECTED], []),
        ([DOUBTED, DOUBTED], [EXPECTED], ["doubted_again"]),
        ([EXPECTED, EXPECTED, DOUBTED], [EXPECTED, EXPECTED], ["darling_out"]),
        ([EXPECTED, EXPECTED], [UPSET], ["giant_killer_out"]),
    ],
)
def test_a_result_is_weighed_against_both_fighters_earlier_wins(winner, loser, noticed):
    assert history(winner, loser) == noticed
