"""What `jester doctor` says of the Developer Portal's settings."""

import pytest

from bot.cli.doctor import _installation_problems


def link(*scopes):
    return {"oauth2_install_params": {"scopes": ["applications.commands", *scopes], "permissions": "0"}}


@pytest.mark.parametrize(
    ("kinds", "advice"),
    [
        ({"0": link(), "1": link()}, ["untick User Install", "set Install Link to None"]),
        ({"1": {}}, ["untick User Install", "tick Guild Install"]),
        ({"0": link("bot")}, []),
        ({"0": {}}, []),
    ],
)
def test_an_installation_that_adds_no_bot_is_named(kinds, advice):
    problems = _installation_problems({"integration_types_config": kinds})
    assert all(wanted in problem for wanted, problem in zip(advice, problems, strict=True))
