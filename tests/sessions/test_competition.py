"""A competition in a session's stored plan."""

from msgspec import msgpack

from bot.sessions.competition import Competition
from bot.sessions.live.rows import _Plan


def test_a_plan_stored_with_a_cup_opens_as_a_competition_of_that_kind():
    stored = {"version": 1, "seed": "s", "turn_seconds": 60.0, "content": b"", "options": {}, "picks": []}
    stored |= {"draft": None, "shelf": {"classic": {}}, "manners": {"pings": False}}
    plan = msgpack.decode(msgpack.encode(stored | {"cup": {"starts_at": 5, "role_id": 7}}), type=_Plan)
    assert plan.competition == Competition(5, 7, "cup")
    assert plan.competition.terms.scoring.board == "cup"
    assert (plan.saved_options, plan.preferences.pings) == ({"classic": {}}, False)
