"""Each /privacy command leads to the policy and the operator."""

from cogs.privacy.cards import notice


async def test_with_no_policy_every_command_says_what_is_kept(hall, ada):
    for command in ("policy", "export", "delete"):
        assert "What I keep" in (await ada.slash(hall, f"privacy {command}")).private


def test_the_operators_links_take_the_place_of_the_summary():
    both = notice("https://example.org/policy", "https://example.org/help")
    assert "(<https://example.org/policy>)" in both
    assert "(<https://example.org/help>)" in both
    assert "What I keep" not in both
    assert "What I keep" in notice(None, "https://example.org/help")
