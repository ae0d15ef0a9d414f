from datetime import datetime

import pytest

from bot.content.clock import minute_of
from bot.content.times import moment_of, next_weekly
from bot.content.zones import zone_of
from bot.errors import InputError


@pytest.mark.parametrize(
    "typed", ["19:30", " 7:30 PM", "7.30p.m.", "1930", "19h30", "7:30p", "19:30:00", "7:30 in the evening"]
)
def test_a_time_reads_however_it_is_written(typed):
    assert minute_of(typed) == 19 * 60 + 30


def test_twelve_is_midnight_in_the_morning_and_noon_after_it():
    assert [minute_of(typed) for typed in ("12am", "12 pm", "0:00", "09")] == [0, 720, 0, 540]


@pytest.mark.parametrize("typed", ["24:00", "13pm", "0am", "7:60", "7:3", "soon", ""])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(InputError, match="like 19:30"):
        minute_of(typed)


def test_a_zone_is_found_by_name_or_city_and_a_near_miss_is_put_right():
    assert [zone_of(typed) for typed in ("europe/LONDON", "New York", "utc")] == [
        "Europe/London",
        "America/New_York",
        "UTC",
    ]
    with pytest.raises(InputError, match="Europe/Berlin"):
        zone_of("Europe/Berln")


@pytest.mark.parametrize(
    ("after", "time", "starts"),
    [
        ("2030-03-20T00:00Z", "19:00", ["2030-03-24T18:00Z", "2030-03-31T17:00Z", "2030-04-07T17:00Z"]),
        ("2030-03-25T00:00Z", "02:30", ["2030-03-31T01:30Z", "2030-04-07T00:30Z"]),
        ("2030-10-21T00:00Z", "02:30", ["2030-10-27T00:30Z", "2030-11-03T01:30Z"]),
    ],
    ids=["keeps its local hour", "skipped by the clocks", "repeated by the clocks"],
)
def test_a_weekly_time_comes_once_a_week_across_a_clock_change(after, time, starts):
    moment = datetime.fromisoformat(after).timestamp()
    for start in starts:
        moment = next_weekly(6, minute_of(time), "Europe/Paris", moment)
        assert moment == datetime.fromisoformat(start).timestamp()


NOON_ON_A_TUESDAY = 1_894_104_000  # 8 January 2030, UTC


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("7:30 pm", 7.5),
        ("09:00", 21),
        ("tonight 9:15", 9.25),
        ("9 tonight", 9),
        ("tonight at 1", 13),
        ("midnight", 12),
        ("today at 7:45", 7.75),
        ("this evening at 7", 7),
        ("tomorrow morning at 9", 21),
        ("8pm tomorrow", 32),
        ("noon on Thursday", 48),
        ("next friday 8pm", 80),
        ("next tuesday 8pm", 176),
        ("Friday 8 pm", 80),
        ("Fri, Jan 11th @ 8 PM", 80),
        ("8pm on the 11th of January", 80),
        ("11 Jan 2030 20:00", 80),
        ("11/1 20:00", 80),
        ("1/11 20:00", 80),
        ("11.01.2030 20.00", 80),
        ("2030-01-11T10:30", 70.5),
        ("8 15 pm", 8.25),
        ("in 2 hours", 2),
        ("in 1h30", 1.5),
        ("in half an hour", 0.5),
        (f"<t:{NOON_ON_A_TUESDAY + 7200}:F>", 2),
        ("Tomorrow at 13:00", 25),
        ("fri 8pm", 80),
        ("Tuesday, 11 am", 167),
        ("2030-01-10 12", 48),
    ],
)
def test_a_start_is_the_next_such_moment(typed, hours):
    assert moment_of(typed, "UTC", NOON_ON_A_TUESDAY) == NOON_ON_A_TUESDAY + hours * 3600


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("soon", "like 19:30"),
        ("someday 8", "like 19:30"),
        ("2030-02-30 8", "like 19:30"),
        ("Jan 11", "like 19:30"),
        ("Jan 11 2030", "like 19:30"),
        ("11 Jan", "like 19:30"),
        ("8-10pm", "like 19:30"),
        ("friday 8pm EST", "under zone"),
        ("Thursday 11 Jan 8pm", "like 19:30"),
        ("9", "9:00 am or 9:00 pm"),
        ("tomorrow 10:30", "10:30 am or 10:30 pm"),
        ("2h", "2:00 am or 2:00 pm"),
        ("today 11 am", "has passed"),
        ("in 15 days", "14 days"),
        ("0001-01-01 8", "has passed"),
        ("9999-12-31 23", "14 days"),
    ],
)
def test_a_start_that_cannot_be_kept_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        moment_of(typed, "UTC", NOON_ON_A_TUESDAY)


def test_a_date_with_no_year_may_be_in_the_next():
    now = datetime.fromisoformat("2030-12-28T12:00Z").timestamp()
    assert moment_of("2 Jan noon", "UTC", now) == moment_of("the 2nd at 12:00", "UTC", now) == now + 5 * 86_400


def test_a_weekly_hour_that_could_be_morning_or_evening_is_asked_about():
    with pytest.raises(InputError, match="7:30 am or 7:30 pm"):
        minute_of("7:30")
