"""How both Munchkin rulesets tell who won, and how."""

import pytest
from msgspec.structs import replace

from bot.content.shipped import stock_options
from bot.games.munchkin import events as classic
from bot.games.munchkin.backstab.events import Fought, GameOver
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.backstab.state import Player
from bot.games.munchkin.classic import Classic
from bot.render.story import narrator_of, passages
from bot.sessions.notes import Forfeited
from tests.load.repeats import played

NAMES = ["Ada", "Bo", "Cy"]
PLAYER = Player(4, 8, 100, 10)


@pytest.fixture(scope="module")
def games():
    return {mode: played(mode, "finale", 3, stock_options(mode)) for mode in (Backstab, Classic)}


def finale(game, *events):
    narrator = narrator_of(game, NAMES)
    told = [passage for event in events for passage in passages(narrator, event)]
    return narrator, next(passage for passage in reversed(told) if passage.title)


def test_backstabs_finale_begins_with_the_winning_fight(games):
    fight = Fought(1, "Old King Crumpet", None, [6], 19, 18, [], [], [])
    _, end = finale(games[Backstab], fight, GameOver([1, 0, 2], [PLAYER] * 3, timed_out=False))
    assert end.text.startswith("🏆 **Bo** wins by beating the boss, Old King Crumpet, 19 to 18.\n🥇 **Bo**")


@pytest.mark.parametrize(
    ("second", "margin"),
    [({"level": 3}, "highest level"), ({"coins": 9}, "most coins"), ({"hp": 9}, "most HP"), ({}, "later seat")],
)
def test_a_win_at_the_limit_names_what_settled_it(games, second, margin):
    _, end = finale(games[Backstab], GameOver([2, 1, 0], [*[replace(PLAYER, **second)] * 2, PLAYER], timed_out=True))
    assert margin in end.text.splitlines()[0]


@pytest.mark.parametrize(("hp", "why"), [(0, "every player has fallen"), (50, "nobody reached level 10")])
def test_nobody_gets_a_medal_when_nobody_won(games, hp, why):
    _, end = finale(games[Classic], classic.GameOver([0, 1, 2], [classic.Player(2, 5, hp, 0)] * 3, timed_out=bool(hp)))
    assert f"**Nobody won**: {why}" in end.text.splitlines()[0]
    assert not set("🥇🥈🥉") & set(end.text)
    assert "podium" not in end.pictures[0].alt


@pytest.mark.parametrize("mode", [Backstab, Classic])
def test_a_forfeited_seat_gets_no_medal_and_no_award(games, mode):
    game = games[mode]
    (first,), log = game.outcome().winners, game.events
    game.forfeited = (first,)
    narrator, end = finale(game, *log[:-1], Forfeited([first]), log[-1])
    (heir,) = game.verdict().winners
    assert end.text.startswith(f"🏆 **{NAMES[heir]}** wins, as the best of those who stayed")
    assert f"**3rd** **{NAMES[first]}**" in end.text
    assert NAMES[first] not in end.pictures[0].alt
    assert not any(f":** {NAMES[first]}" in award for award in narrator.awards(log))
    assert [one["name"] for one in game.result(NAMES)["standings"]][::2] == [NAMES[heir], NAMES[first]]
