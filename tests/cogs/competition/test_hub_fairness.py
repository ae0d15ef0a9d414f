"""Byes and places by a tournament director's standards, with no-shows, walkovers, latecomers and withdrawals."""

import random
from itertools import pairwise

import pytest

from cogs.competition.rules.setup import Entrant
from cogs.competition.rules.state import Result
from tests.cogs.competition.hubs import hub_of, play_round


def report(hub, table, order, absent=()):
    key = next(one.key for one in hub.pairings() if one.key.table == table)
    hub.report(key, Result(order, absent, played=not absent))


def ranking(hub):
    return [one.seat for one in hub.view(None).standings]


def rough_night(seed, **options):
    """Play a competition in which some entrants never come, and others miss a game, join late or withdraw."""
    chance = random.Random(seed)
    hub = hub_of(size := chance.randint(5, 13), **options)
    ghosts = {seat for seat in range(size) if chance.random() < 0.15}
    while hub.prompt():
        while pairings := hub.pairings():
            key, seats = pairings[0]
            absent = tuple(seat for seat in seats if seat in ghosts or chance.random() < 0.05)
            order = tuple(seat for seat in chance.sample(seats, len(seats)) if seat not in absent)
            hub.report(key, Result(order, absent, played=len(order) > 1))
            if chance.random() < 0.05 and hub.status(seat := chance.randrange(size)) == "in":
                hub.withdraw(seat)
            if chance.random() < 0.1 and hub.view(None).joinable:
                hub.join(Entrant())
        hub.step()
    return hub.view(None)


def matches_of(rounds, seat):
    return [match for one in rounds for match in one.matches if seat in match.seats]


def deserves_a_bye(rounds, seat):
    own = matches_of(rounds, seat)
    free_point = any(seat in one.byes for one in rounds) or any(m.winner == seat and m.how != "played" for m in own)
    return any(match.how == "played" for match in own) and seat not in own[-1].absent and not free_point


def can_pair(seats, met):
    if not seats:
        return True
    first, *rest = seats
    return any({first, other} not in met and can_pair([one for one in rest if one != other], met) for other in rest)


def test_a_bye_goes_to_someone_who_is_there_has_played_and_has_had_no_free_point():
    checked = 0
    for seed in range(80):
        rounds = rough_night(seed).rounds
        for number, one in enumerate(rounds):
            earlier, field = rounds[:number], [*one.byes, *(seat for match in one.matches for seat in match.seats)]
            met = [set(match.seats) for past in earlier for match in past.matches]
            deserving = [seat for seat in field if one.byes and deserves_a_bye(earlier, seat)]
            if any(can_pair([other for other in field if other != seat], met) for seat in deserving):
                assert one.byes[0] in deserving, seed
                checked += 1
    assert checked > 50


def test_a_swiss_table_can_be_worked_out_by_hand_from_the_rules_card():
    for seed in range(40):
        view = rough_night(seed)
        seats = range(len(view.standings))
        own = [matches_of(view.rounds, seat) for seat in seats]
        byes = [sum(seat in one.byes for one in view.rounds) for seat in seats]
        wins = [sum(match.winner == seat for match in own[seat]) for seat in seats]
        points = [wins[seat] + byes[seat] for seat in seats]
        by_hand = []
        for seat in seats:
            missed = view.round - byes[seat] - sum(seat not in match.absent for match in own[seat])
            rivals = [(other, match.winner == seat) for match in own[seat] for other in match.seats if other != seat]
            faced, beaten = sum(points[one] for one, _ in rivals), sum(points[one] for one, won in rivals if won)
            by_hand.append((-points[seat], byes[seat], missed, -faced, -wins[seat], -beaten, seat))
        shown = [(-one.points, one.byes, one.missed, -one.opponents, one.seat) for one in view.standings]
        assert shown == [(*line[:4], line[-1]) for line in sorted(by_hand)], seed
        assert all(high.wins >= low.wins for high, low in pairwise(view.standings) if high.points == low.points)


@pytest.mark.parametrize("game", ["showdown", "backstab"])
def test_in_a_knockout_whoever_came_ranks_above_whoever_never_did(game):
    for seed in range(80):
        view = rough_night(seed, game=game, format="knockout")
        never = [
            bool(own := matches_of(view.rounds, one.seat)) and all(one.seat in match.absent for match in own)
            for one in view.standings
        ]
        assert never == sorted(never), seed


@pytest.mark.parametrize(("version", "bye"), [(1, 3), (2, 2)])
def test_only_a_competition_begun_under_the_first_rules_gives_an_absentee_the_bye(version, bye):
    hub = hub_of(5, version=version)
    report(hub, 1, (0, 2))
    report(hub, 2, (1,), absent=(3,))
    hub.step()
    assert hub.state.rounds[1].byes == (bye,)


@pytest.mark.parametrize(("version", "order"), [(1, [2, 0, 1]), (2, [0, 2, 1])])
def test_only_under_the_first_rules_does_a_bye_rank_above_a_win(version, order):
    hub = hub_of(3, version=version)
    report(hub, 1, (0, 1))
    assert ranking(hub) == order


@pytest.mark.parametrize(("version", "order"), [(1, [0, 1, 2, 3]), (2, [0, 3, 1, 2])])
def test_the_semi_finalist_who_came_is_second_when_the_other_pair_did_not(version, order):
    hub = hub_of(4, version=version, format="knockout")
    report(hub, 1, (0, 3))
    report(hub, 2, (), absent=(1, 2))
    hub.step()
    assert (ranking(hub), hub.view(None).champion) == (order, 0)


def test_third_place_goes_to_the_semi_finalist_who_won_more_games():
    hub = hub_of(4, format="knockout", best_of=3)
    for table, order in [(1, (0, 3)), (1, (3, 0)), (1, (0, 3)), (2, (1, 2)), (2, (1, 2))]:
        report(hub, table, order)
    hub.step()
    play_round(hub, reversed)
    assert ranking(hub) == [1, 0, 3, 2]


def test_a_knockouts_loser_is_out_while_the_round_goes_on_unless_a_ruling_brings_them_back():
    hub = hub_of(4, format="knockout")
    report(hub, 1, (3, 0))
    shown = [(one.seat, one.status) for one in hub.view(None).standings]
    assert shown == [(3, "in"), (1, "in"), (2, "in"), (0, "eliminated")]
    hub.award(1, 0)
    assert ranking(hub) == [0, 1, 2, 3]


def test_a_heats_runner_up_is_still_in_until_the_other_heats_end():
    hub = hub_of(6, game="backstab", format="knockout")
    report(hub, 1, (0, 3, 4))
    assert [one.seat for one in hub.view(None).standings if one.status != "in"] == [4]
