"""A competition's rules, case by case."""

import pytest

from bot.content.shipped import content_of
from bot.errors import InputError, RefusedError
from bot.games.dice import Dice
from bot.games.registry import find_mode, listed_games, listed_modes
from cogs.competition.rules import events
from cogs.competition.rules.hub import Hub
from cogs.competition.rules.schedule import planned_rounds
from cogs.competition.rules.setup import Entrant, Entries, Options
from cogs.competition.rules.standings import standings
from cogs.competition.rules.state import Match, Progress, Result, Round
from tests.cogs.competition.hubs import hub_of, play_out, play_round, tables


def points(hub):
    return {one.seat: one.points for one in hub.view(None).standings}


def walk_over(hub, absent):
    key, seats = next(one for one in hub.pairings() if absent in one.seats)
    hub.report(key, Result(tuple(seat for seat in seats if seat != absent), (absent,), played=False))


def test_a_hub_can_be_stored_but_is_no_game_of_its_own():
    assert find_mode("hub", "classic") is Hub
    assert Hub not in listed_modes()
    assert "hub" not in listed_games()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (Options(format="knockout", rounds=2), "Leave out rounds"),
        (Options(rounds=0), "1 to 12"),
        (Options(rounds=13), "1 to 12"),
        (Options(best_of=2), "1, 3 or 5"),
        (Options("backstab", best_of=3), "Leave out best_of"),
    ],
)
def test_options_that_cannot_be_played_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        options.check()


def test_the_start_seeds_by_rating():
    _, seats = Entries(content_of(Hub), Options()).arrange([Entrant(900), Entrant(1200), Entrant()], Dice("", ""))
    assert [entrant for entrant, _ in seats] == [1, 2, 0]


def test_rounds_suit_the_field():
    assert [planned_rounds(Options(), size) for size in (2, 3, 4, 8, 9, 33, 64)] == [1, 3, 3, 3, 4, 6, 6]
    assert [planned_rounds(Options("backstab", "knockout"), size) for size in (5, 6, 25, 26, 64)] == [1, 2, 2, 3, 3]


def test_a_swiss_pairs_the_upper_half_with_the_lower_and_then_by_score():
    hub = hub_of(9)
    assert (tables(hub), hub.state.rounds[0].byes) == ([(0, 4), (1, 5), (2, 6), (3, 7)], (8,))
    hub = hub_of(8)
    play_round(hub)
    assert tables(hub) == [(0, 2), (1, 3), (4, 6), (5, 7)]


def test_a_swiss_ends_early_once_everyone_has_met():
    view = play_out(hub_of(4, rounds=5))
    assert (view.round, view.ending, view.champion) == (3, "no_pairing", 0)


def test_a_tie_goes_to_the_entrant_whose_opponents_scored_more():
    def won(winner, loser):
        return Match((winner, loser), (1, 0), places=(1, 2), how="played")

    rounds = [Round((won(0, 2), won(3, 4), won(5, 1))), Round((won(5, 3), won(4, 0), won(1, 2)))]
    ranked = standings(content_of(Hub), Options(), rounds, ["in"] * 6)
    assert [(one.seat, one.points, one.opponents) for one in ranked] == [
        (5, 2, 2), (3, 1, 3), (4, 1, 2), (1, 1, 2), (0, 1, 1), (2, 0, 2),
    ]  # fmt: skip


def test_a_no_show_loses_and_is_dropped_after_the_second_time():
    hub = hub_of(6)
    walk_over(hub, 0)
    play_round(hub)
    assert (hub.status(0), points(hub)[0], points(hub)[3]) == ("in", 0, 1)
    walk_over(hub, 0)
    play_round(hub)
    assert events.Departed(0, "dropped") in hub.drain()
    assert not any(0 in seats for seats in tables(hub))


def test_a_latecomer_plays_from_the_next_round_until_the_last_is_paired():
    hub = hub_of(3, rounds=2)
    assert hub.join(Entrant()) == 3
    assert len(tables(hub)) == 1
    play_round(hub)
    assert len(tables(hub)) == 2
    with pytest.raises(RefusedError, match="too late"):
        hub.join(Entrant())
    with pytest.raises(RefusedError, match="knockout"):
        hub_of(4, format="knockout").join(Entrant())
    with pytest.raises(RefusedError, match="full"):
        hub_of(64, game="backstab").join(Entrant())


def test_a_withdrawal_forfeits_the_open_match_and_a_removal_is_for_good():
    hub = hub_of(4)
    hub.withdraw(0)
    assert (tables(hub), points(hub)[2]) == ([(1, 3)], 1)
    hub.rejoin(0)
    hub.remove(2)
    assert hub.view(None).standings[-1].seat == 2
    with pytest.raises(RefusedError, match="removed"):
        hub.rejoin(2)


def test_a_knockout_gives_byes_to_the_top_seeds_and_keeps_them_apart():
    hub = hub_of(6, format="knockout")
    assert (tables(hub), hub.state.rounds[0].byes) == ([(3, 4), (2, 5)], (0, 1))
    play_round(hub)
    assert tables(hub) == [(0, 3), (1, 2)]
    play_out(hub)
    assert (hub.outcome().places, hub.outcome().winners) == ([1, 2, 4, 3, 5, 6], [0])


def test_when_both_sides_are_absent_the_next_opponent_has_a_bye_and_a_final_no_champion():
    hub = hub_of(8, format="knockout")
    key, seats = hub.pairings()[0]
    hub.report(key, Result((), seats, played=False))
    play_round(hub)
    assert (tables(hub), hub.state.rounds[-1].byes) == ([(1, 2)], (3,))
    play_round(hub)
    key, seats = hub.pairings()[0]
    hub.report(key, Result((), seats, played=False))
    hub.step()
    assert hub.outcome().winners == []


def test_a_best_of_three_takes_two_wins_and_counts_no_result_twice():
    hub = hub_of(2, format="knockout", best_of=3)
    for game, order in enumerate([(1, 0), (0, 1), (1, 0)], 1):
        ((key, _),) = hub.pairings()
        assert key == (1, 1, game)
        hub.report(key, Result(order))
        hub.report(key, Result(order))
    hub.step()
    assert (hub.state.rounds[0].matches[0].wins, hub.outcome().winners) == ((1, 2), [1])


@pytest.mark.parametrize(("format_", "winner"), [("swiss", None), ("knockout", 0)])
def test_a_game_with_no_result_is_played_again_once(format_, winner):
    hub = hub_of(2, format=format_)
    hub.void(hub.pairings()[0].key)
    hub.void(hub.pairings()[0].key)
    (match,) = hub.state.rounds[0].matches
    assert (match.how, match.winner, match.game) == ("unplayed", winner, 2)


def test_a_ruling_overturns_a_result_only_while_its_round_is_in_play():
    hub = hub_of(4)
    hub.observe(hub.pairings()[0].key, Progress(77, "ready"))
    walk_over(hub, 0)
    hub.replay(1)
    match = hub.state.rounds[0].matches[0]
    assert (hub.pairings()[0].key, match.absent, match.progress, points(hub)[2]) == ((1, 1, 2), (), Progress(77), 0)
    hub.award(1, 2)
    hub.award(1, 0)
    assert (points(hub)[0], points(hub)[2]) == (1, 0)
    with pytest.raises(RefusedError, match="one of its players"):
        hub.award(2, 0)
    with pytest.raises(RefusedError, match="no table 3"):
        hub.replay(3)
    hub.award(2, 1)
    with pytest.raises(RefusedError, match="stand"):
        hub.replay(1)


def test_backstab_scores_by_place_and_nothing_for_those_who_left_or_never_came():
    hub = hub_of(5, game="backstab")
    hub.report(hub.pairings()[0].key, Result((4, 0, 2), absent=(1,)))
    assert points(hub) == {4: 5, 0: 4, 2: 3, 1: 0, 3: 0}


@pytest.mark.parametrize(("entrants", "rounds"), [(9, 2), (16, 3), (21, 3), (64, 6)])
def test_backstab_gives_new_table_mates_where_the_field_allows(entrants, rounds):
    matches = [
        match for one in play_out(hub_of(entrants, game="backstab", rounds=rounds)).rounds for match in one.matches
    ]
    pairs = [(one, other) for match in matches for one in match.seats for other in match.seats if one < other]
    assert len(pairs) == len(set(pairs))


def test_heats_send_their_winners_and_the_best_runners_up_to_the_final():
    hub = hub_of(10, game="backstab", format="knockout")
    assert tables(hub) == [(0, 5, 6), (1, 4, 7), (2, 3, 8, 9)]
    play_round(hub, lambda seats: sorted(seats, reverse=True))
    assert [sorted(seats) for seats in tables(hub)] == [[4, 6, 7, 8, 9]]
    assert play_out(hub).champion == 4


def test_a_prepared_pairing_is_not_used_once_the_field_has_changed():
    hub = Hub("seed", content_of(Hub), Options(), [Entrant()] * 4)
    assert not hub.ready()
    hub.prepare()
    assert hub.ready()
    hub.withdraw(0)
    hub.step()
    assert tables(hub) == [(1, 2)]
