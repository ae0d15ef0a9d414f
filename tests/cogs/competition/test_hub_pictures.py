"""A competition's bracket, cross-table and podium."""

import io

import pytest
from PIL import Image

from bot.render.look import Cast
from cogs.competition.cards.pictures import Cell, podium_picture, round_picture
from tests.cogs.competition.hubs import hub_of, play_round


def after(rounds, entrants, **options):
    hub = hub_of(entrants, **options)
    for _ in range(rounds - 1):
        play_round(hub)
    for key, seats in hub.pairings():
        hub.award(key.table, min(seats))
    names = ["W" * 32, "山田太郎", *(f"Player {seat}" for seat in range(2, entrants))]
    return Cast(hub.content, hub.options, hub.picks, names, None), hub.state.rounds, hub.view(None).standings


@pytest.mark.parametrize(
    ("entrants", "options"),
    [(2, {"format": "knockout"}), (26, {}), (64, {"game": "backstab"}), (33, {"format": "knockout"})],
)
def test_a_picture_is_of_a_shape_that_a_phone_shows_whole(entrants, options):
    picture = round_picture(*after(1, entrants, **options))
    image = Image.open(io.BytesIO(picture.draw()))
    assert image.height <= 1.35 * image.width
    assert len(picture.alt) < 1000


def test_a_cross_table_gives_each_result_with_the_opponents_place():
    lines = round_picture(*after(1, 3)).draw.arguments[1]
    assert [(line.fallback, line.cells, line.points) for line in lines] == [
        ("Seed 1", [Cell("won", "W", 3)], 1),
        ("Seed 3", [Cell("won", "B")], 1),
        ("Seed 2", [Cell("lost", "L", 1)], 0),
    ]


@pytest.mark.parametrize(("rounds", "places", "still_in"), [(1, 32, 32), (2, 32, 16), (3, 16, 8), (6, 16, 1)])
def test_a_large_bracket_leaves_off_its_first_rounds(rounds, places, still_in):
    field = round_picture(*after(rounds, 64, format="knockout")).draw.arguments[1]
    assert (len(field), sum(not one.out for one in field)) == (places, still_in)
    assert 2 ** field[0].wins == places // still_in


def test_the_podium_gives_points():
    cast, _, standings = after(3, 4)
    assert "山田太郎, 2 points; Player 2, 1 point;" in podium_picture(cast, "Friday", standings).alt
