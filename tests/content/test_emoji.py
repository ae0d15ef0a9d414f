import pytest

from bot.content import shipped
from bot.content.emoji import is_emoji
from bot.errors import InputError


@pytest.mark.parametrize("text", ["🏇", "🗡️", "⚔", "🧙‍♀️", "👍🏽", "🇫🇷"])
def test_one_emoji_is_taken(text):
    assert is_emoji(text)


@pytest.mark.parametrize("text", ["→", "★", "♞", "🏇🏇", "", "A", ":horse:", "🏇 ", "\ue000"])
def test_anything_else_is_refused_with_its_file(text, tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    (tmp_path / "some.toml").write_text(f'[[champions]]\nemoji = "{text}"', encoding="utf-8")
    with pytest.raises(InputError, match=r"data/some\.toml: .* is not one emoji"):
        shipped.read("some.toml", dict)
