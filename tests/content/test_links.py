import pytest

from bot.errors import InputError
from bot.settings import load_settings


def test_a_link_is_kept_and_cannot_end_its_markdown(tmp_path):
    given = {"JESTER_PRIVACY_URL": "https://example.org/a_(b)?c=1#d", "JESTER_SUPPORT_URL": "<https://example.org>"}
    settings = load_settings(given, tmp_path / ".env")
    assert settings.privacy_url == "https://example.org/a_%28b%29?c=1#d"
    assert settings.support_url == "https://example.org"


@pytest.mark.parametrize(
    "link", ["example.org", "ftp://example.org", "https://a:b@example.org", "https://example.org/a b", "https://me"]
)
def test_what_members_could_not_open_is_refused(link, tmp_path):
    with pytest.raises(InputError, match=r"JESTER_SUPPORT_URL must be .* https://"):
        load_settings({"JESTER_SUPPORT_URL": link}, tmp_path / ".env")
