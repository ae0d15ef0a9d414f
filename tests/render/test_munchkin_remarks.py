"""What the Jester notices in Munchkin."""

import pytest

from bot.content.shipped import content_at, lines_of, read
from bot.games.munchkin.backstab.events import Fled, Fought, Played
from bot.games.munchkin.backstab.rules import Backstab
from bot.render.munchkin.backstab.log import remarks as backstab
from bot.render.munchkin.classic import remarks as classic
from bot.render.munchkin.race import Race, leaders

CONTENT = content_at(Backstab, 1)


@pytest.fixture
def watcher():
    return backstab.Watcher(CONTENT, ["Ada", "Bo", "Cy"])


def betrayal(hero, traitor):
    return Fought(hero, "Goblin", traitor, [1], 3, 7, [Played(traitor, "False Friend", 3)], [], [])


def test_a_betrayal_is_repaid_and_becomes_a_feud(watcher):
    assert watcher.fight(betrayal(0, 1))[0].situation == "betrayed"
    assert watcher.fight(betrayal(1, 0))[0] == ("revenge", {"name": "Bo", "rival": "Ada"}, True)
    assert [cue.situation for cue in watcher.fight(betrayal(0, 1))] == ["fooled_twice", "feud"]
    assert list(watcher.honours(())) == ["🔪 Sharpest knife: **Bo**, 2 tricks laid"]


def test_a_fight_breaks_a_run_of_flights(watcher):
    def flee():
        return watcher.flight(Fled(0, "Goblin", 6, "", [], [], []))[0].situation

    assert [flee(), flee()] == ["fled", "fled"]
    watcher.fight(betrayal(0, 1))
    assert [flee(), flee(), flee()] == ["fled", "fled", "third_flight"]


def test_a_comeback_takes_the_lead_from_far_behind():
    race = Race(3)
    steps = [(0, 4), (1, 2), (2, 4), (2, 5), (0, 6), (2, 7)]
    assert [race.move(*step)[:1] for step in steps] == [[], [], [], ["comeback"], ["takes_lead"], ["seesaw"]]
    assert (leaders([1, 1]), leaders([3, 1, 3])) == ([], [0, 2])


@pytest.mark.parametrize(("topic", "common"), [("backstab", backstab.COMMON), ("munchkin", classic.COMMON)])
def test_every_situation_has_lines_for_five_games(topic, common):
    # No card comes up in every game, so its own lines last longer than a situation's.
    least = dict.fromkeys(read("jester/backstab-cards.toml", dict), 3) | dict.fromkeys(common, 10)
    assert [name for name, lines in lines_of(topic).items() if len(lines) < least.get(name, 5)] == []
