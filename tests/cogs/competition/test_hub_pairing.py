"""What pairing must do for every size of field, under random results, absences, withdrawals and late entries."""

import random
from collections import Counter

import pytest

from cogs.competition.rules.hub import Hub
from cogs.competition.rules.schedule import most_tables
from cogs.competition.rules.setup import MOST_ENTRANTS, Entrant
from cogs.competition.rules.state import Result
from tests.cogs.competition.hubs import hub_of, play_out
from tests.sampling import sample

pytestmark = pytest.mark.sampling
SIZES = sample([*range(2, 14), 17, 33], range(2, MOST_ENTRANTS + 1))


def still_in(hub):
    return [seat for seat, status in enumerate(hub.state.statuses) if status == "in"]


def disturb(hub, chance):
    if chance.random() < 0.04 and still_in(hub):
        chance.choice([hub.withdraw, hub.remove])(chance.choice(still_in(hub)))
    if chance.random() < 0.02 and len(hub.picks) < MOST_ENTRANTS and hub.view(None).joinable:
        hub.join(Entrant())


def finish_game(hub, key, seats, chance):
    absent = tuple(seat for seat in seats if chance.random() < 0.05)
    order = [seat for seat in chance.sample(seats, len(seats)) if seat not in absent]
    if chance.random() < 0.03:
        hub.void(key)
    else:
        hub.report(key, Result(tuple(order), absent, played=len(order) > 1))


def rough_rounds(hub, chance):
    """Yield each round as it is paired, and then play it. The hub is stored and read again between rounds."""
    keys = []
    while hub.prompt():
        paired = hub.state.rounds[-1]
        assert sorted([*paired.byes, *(seat for match in paired.matches for seat in match.seats)]) == still_in(hub)
        assert len(paired.matches) <= most_tables(hub.options, len(hub.picks))
        yield paired
        while pairings := hub.pairings():
            for key, seats in pairings:
                keys.append(key)
                finish_game(hub, key, seats, chance)
                disturb(hub, chance)
        saved, hub = hub.save(), Hub(hub.seed, hub.content, hub.options, hub.picks)
        hub.restore(saved)
        hub.step()
    view = hub.view(None)
    assert len(keys) == len(set(keys))
    assert view.round == view.planned if view.ending == "complete" else view.round < view.planned
    assert sorted(hub.outcome().places) == list(range(1, len(hub.picks) + 1))
    if hub.options.knockout:
        assert list(hub.outcome().winners) == still_in(hub)


def test_a_swiss_has_no_rematch_and_no_second_bye_in_a_field_with_a_choice():
    for size in SIZES:
        # Matching a large field is slow, so most of those play only two rounds.
        hub = hub_of(size, rounds=None if size <= 20 or size == MOST_ENTRANTS else 2)
        rounds = list(rough_rounds(hub, random.Random(size)))
        pairs = [frozenset(match.seats) for one in rounds for match in one.matches]
        byes = [seat for one in rounds for seat in one.byes]
        assert len(pairs) == len(set(pairs))
        assert all(len(one.byes) <= 1 for one in rounds)
        assert len(byes) == len(set(byes)) or size < 5


@pytest.mark.parametrize("size", range(3, 13))
def test_a_small_swiss_can_be_all_play_all_whatever_the_results(size):
    for seed in range(8 if size < 7 else 2):
        chance = random.Random(seed)
        view = play_out(hub_of(size, rounds=size - 1 + size % 2), lambda seats, by=chance: by.sample(seats, 2))
        assert view.ending == "complete"
        assert Counter(seat for one in view.rounds for seat in one.byes) == Counter(range(size if size % 2 else 0))


@pytest.mark.parametrize("game", ["showdown", "backstab"])
def test_a_knockout_ends_with_at_most_one_entrant_in(game):
    for size in SIZES:
        hub = hub_of(size, game=game, format="knockout", best_of=3 if game == "showdown" and size % 5 == 0 else 1)
        planned = hub.view(None).planned
        assert len(list(rough_rounds(hub, random.Random(size)))) <= planned


def test_a_brackets_byes_go_to_the_top_seeds():
    for size in range(2, MOST_ENTRANTS + 1):
        (first,) = hub_of(size, format="knockout").state.rounds
        assert sorted(first.byes) == list(range(2 ** (size - 1).bit_length() - size))


@pytest.mark.parametrize("format_", ["swiss", "knockout"])
def test_backstab_tables_seat_three_to_five(format_):
    for size in SIZES:
        for one in rough_rounds(hub_of(size, game="backstab", format=format_), random.Random(size)):
            seated = [len(match.seats) for match in one.matches]
            assert not one.byes
            assert seated == [2] or all(3 <= count <= 5 for count in seated)
