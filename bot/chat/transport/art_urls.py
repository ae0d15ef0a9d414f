"""Where Discord serves each card's art, as far as this process has learnt."""

import re

_ADDRESS = "https://cdn.discordapp.com/emojis/{}"
_CUSTOM = re.compile(r"<a?:\w{2,32}:(\d{1,20})>", re.ASCII)
_AS_PICTURE = "\ufe0f"
_urls: dict[str, str] = {}


def url_of(emoji: str) -> str | None:
    """Return the address of a face's card, once it is uploaded, or of a server's own emoji, given as `<:name:id>`."""
    if custom := _CUSTOM.fullmatch(emoji):
        return _ADDRESS.format(f"{custom[1]}.webp")  # The only format served for every kind of upload.
    return _urls.get(emoji.removesuffix(_AS_PICTURE))


def learn(emoji: str, emoji_id: str) -> None:
    """Note the id of the application emoji that holds a face's card."""
    _urls[emoji.removesuffix(_AS_PICTURE)] = _ADDRESS.format(f"{emoji_id}.png")


def forget() -> None:
    _urls.clear()
