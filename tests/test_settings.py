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
        ("JESTER_DATABASE", "mysql://me:secret@db/jester"),
        ("JESTER_DATABASE", "postgresql:/me:secret@db"),
        ("JESTER_SHARD_COUNT", "0"),
        ("JESTER_SHARD_IDS", "0"),
        ("JESTER_SHARD_IDS", "0-3"),
        ("JESTER_METRICS_PORT", "65536"),
        ("JESTER_METRICS_HOST", "localhost:9100"),
        ("JESTER_KEEP_LOGS_DAYS", "0"),
        ("DISCORD_TOKEN", "“quoted secret”"),
    ],
)
def test_a_bad_value_names_its_variable_and_is_not_repeated(name, value, tmp_path):
    with pytest.raises(InputError, match=name) as error:
        load_settings({name: value}, tmp_path / ".env")
    assert "secret" not in str(error.value)


def test_shards_are_read_in_any_order_and_must_be_below_their_count(tmp_path):
    shards = from_file(tmp_path, "JESTER_SHARD_COUNT=4\nJESTER_SHARD_IDS=3, 0,3\n").shards
    assert (shards, shards.share) == ((4, (0, 3)), 0.5)
    with pytest.raises(InputError, match="from 0 to 3"):
        from_file(tmp_path, "JESTER_SHARD_COUNT=4\nJESTER_SHARD_IDS=4\n")


def test_the_token_is_never_in_a_repr():
    assert "secret" not in repr(Settings(token="secret"))


def from_file(tmp_path, text):
    (tmp_path / ".env").write_text(text, encoding="utf-8")
    return load_settings({}, tmp_path / ".env")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nDISCORD_TOKN=secret", r"line 2: .*Did you mean DISCORD_TOKEN\?"),
        ("DISCROD_TOKEN=secret", r"Did you mean DISCORD_TOKEN\?"),
        ("jester_turn_secs=5", r"Did you mean JESTER_TURN_SECONDS\?"),
        ("DISCORD_TOKEN:secret=", "NAME=value"),
        ("DISCORD_TOKEN=123456789012345678", "id or public key"),
        ("JESTER_DATABASE=secret.db JESTER_TURN_SECONDS=5", "a line of its own"),
        ("JESTER_DATABASE=“secret.db”", "curly quotes"),
        ('JESTER_DATABASE="C:\\temp\\new.db"', "backslashes"),
        ("DISCORD_TOKEN=secret\n\ndiscord_token=secret2", "line 3: DISCORD_TOKEN is given twice"),
    ],
)
def test_a_slip_in_the_file_is_named_without_its_value(text, message, tmp_path):
    with pytest.raises(InputError, match=message) as error:
        from_file(tmp_path, text)
    assert "secret" not in str(error.value).lower()


def test_blanks_repeats_and_other_programs_variables_are_harmless(tmp_path):
    text = "DISCORD_TOKEN=\nDISCORD_TOKEN=a\ndiscord_token = 'a'\nTZ=UTC\nTZ=CET\nJESTER_DATABASE= # later\n"
    assert from_file(tmp_path, text) == Settings(token="a")


@pytest.mark.parametrize("typed", ["{a.b}", "<a.b>", "'\"a.b\"'", "bot {a.b}", "a.b;"])
def test_what_is_pasted_around_a_token_is_dropped(typed, tmp_path):
    assert from_file(tmp_path, f"DISCORD_TOKEN={typed}").token == "a.b"


def test_another_programs_discord_variable_is_named_and_ignored(tmp_path, capsys):
    text = "DISCORD_BOT_TOKEN=secret\nDISCORD_CLIENT_ID=1\nDISCORD_TOKEN=a"
    assert from_file(tmp_path, text) == Settings(token="a")
    said = capsys.readouterr().err
    assert "line 2: DISCORD_CLIENT_ID" in said
    assert "secret" not in said


def test_a_file_that_notepad_renamed_is_named(tmp_path, capsys):
    (tmp_path / ".env.txt").write_text("DISCORD_TOKEN=a")
    assert load_settings({}, tmp_path / ".env") == Settings()
    assert ".env.txt is not read" in capsys.readouterr().err
