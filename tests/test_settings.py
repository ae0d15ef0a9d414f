import pytest

from bot.errors import InputError
from bot.settings import Settings, load_settings


def test_nothing_set_gives_the_defaults(tmp_path):
    assert load_settings({}, tmp_path / ".env") == Settings()


def test_the_environment_overrides_the_file(tmp_path):
    (tmp_path / ".env").write_text("JESTER_TURN_SECONDS=5\nJESTER_BEAT_SECONDS=1\n")
    settings = load_settings({"JESTER_TURN_SECONDS": "9"}, tmp_path / ".env")
    assert (settings.turn_seconds, settings.beat_seconds) == (9, 1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("JESTER_TURN_SECONDS", "1"),
        ("JESTER_TURN_SECONDS", "nan"),
        ("JESTER_BEAT_SECONDS", "-1"),
        ("DISCORD_GUILD_ID", "my server"),
        ("DISCORD_API_URL", "localhost"),
        ("DISCORD_TOKEN", "“quoted secret”"),
    ],
)
def test_a_bad_value_names_its_variable_and_is_not_repeated(name, value, tmp_path):
    with pytest.raises(InputError, match=name) as error:
        load_settings({name: value}, tmp_path / ".env")
    assert "secret" not in str(error.value)


def test_the_token_is_never_in_a_repr():
    assert "secret" not in repr(Settings(token="secret"))
