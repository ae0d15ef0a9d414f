import zoneinfo
from datetime import datetime, timedelta

import pytest

from bot.content.zones import load_zone, zone_of, zones_like
from bot.errors import InputError


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Pacific Time", "America/Los_Angeles"),
        ("edt", "America/New_York"),
        ("Eastern Standard Time", "America/New_York"),
        ("CET", "Europe/Paris"),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Germany", "Europe/Berlin"),
        ("India", "Asia/Kolkata"),
        ("US/Pacific", "US/Pacific"),
        ("UTC+2", "UTC+02:00"),
        ("gmt −3:30", "UTC-03:30"),
        ("UTC+0", "UTC"),
    ],
)
def test_a_zone_is_taken_as_people_say_it(typed, zone):
    assert zone_of(typed) == zones_like(typed)[0] == zone_of(zone) == zone


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("IST", ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
        ("CST", ["America/Chicago", "Asia/Shanghai"]),
        ("GMT", ["Europe/London", "UTC"]),
        ("USA", ["America/New_York", "America/Chicago"]),
    ],
)
def test_an_ambiguous_zone_gets_a_choice(typed, choices):
    assert zones_like(typed)[: len(choices)] == choices
    with pytest.raises(InputError, match=", ".join(choices)):
        zone_of(typed)


def test_an_offset_has_the_sign_that_people_mean():
    assert load_zone(zone_of("GMT+2")).utcoffset(None) == timedelta(hours=2)


def test_the_systems_zone_files_are_not_read(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Thimphu").write_bytes(b"out of date")
    zoneinfo.reset_tzpath([tmp_path])
    try:
        assert datetime(2030, 1, 1, tzinfo=load_zone.__wrapped__("Asia/Thimphu")).utcoffset() == timedelta(hours=6)
    finally:
        zoneinfo.reset_tzpath()


def test_a_stored_zone_that_the_package_lacks_is_reported_as_not_found():
    with pytest.raises(zoneinfo.ZoneInfoNotFoundError):
        load_zone("Mars/Olympus")
