"""The pictures of the bot's application emoji, which simcord accepts and then forgets."""

from base64 import b64decode

from simcord.backend import Backend
from simcord.backend.cdn import CDN_BASE

# An embed names a picture by Discord's address, and simcord looks for an emoji in text at its own.
HOSTS = ("https://cdn.discordapp.com", CDN_BASE)


def emoji_files(backend: Backend) -> dict[str, tuple[str, bytes]]:
    """Map each address of every uploaded emoji to a file name and the picture that the bot sent."""
    uploads = {
        call.json["name"]: call.json["image"]
        for call in backend.http_requests
        if call.method == "POST" and call.path.endswith("/emojis") and call.json
    }
    files: dict[str, tuple[str, bytes]] = {}
    for emoji in backend.application_emojis.values():
        name = f"{emoji.id}.png"
        picture = b64decode(uploads[emoji.name].partition(",")[2])
        files |= {f"{host}/emojis/{name}": (name, picture) for host in HOSTS}
    return files
