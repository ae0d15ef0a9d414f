"""The front door and the help pages."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games import registry
from bot.render.boards import heading
from bot.render.cards import BLUE, Button, Card, Choice, Field, Select
from bot.render.registry import LOOKS
from bot.render.text import clip, lines_within
from bot.sessions.session import Session
from bot.sessions.waiting import MISSES_ALLOWED

_BUTTONS_IN_A_ROW = 5
_EMBEDS_OFF = "-# No card below? Turn on **Show embeds** in Discord's settings, under Chat."
_AT_THE_TABLE = f"""`/game show` brings the board back to the bottom.
`/game log` gives the whole story, and `/game export` a record to replay.
`/game leave` gives up your seat, and `/game stop` ends the game.
`/game follow` mirrors another channel's games here, for spectators.
Miss a turn and I move for you. Miss {MISSES_ALLOWED} in a row and a bot holds your seat until you reclaim it."""
_BETWEEN_GAMES = """`/profile` and `/leaderboard` show the league, and `/tournament champions` its past winners.
`/privacy` gives you your data, or deletes it.
`/settings` is for those with Manage Server, and arranges the weekly cup."""


def _table_line(session: Session, url: str) -> str:
    where = f"[{heading(LOOKS[session.mode])}]({url}) in <#{session.channel_id}>"
    return f"{where} · **open to join**" if session.status == "lobby" else where


def door(live: Sequence[tuple[Session, str]]) -> Card:
    """Offer every game, and link to each given table."""
    looks = {game: LOOKS[registry.find_mode(game)] for game in registry.GAMES}
    buttons = [Button(f"play:{game}", look.title, BLUE, look.emoji) for game, look in looks.items()]
    tables = [_table_line(session, url) for session, url in live]
    return Card(
        "🃏 What shall we play?",
        "\n".join(f"{look.emoji} **{look.title}**: {look.pitch}" for look in looks.values()),
        _EMBEDS_OFF,
        fields=[Field("Live in this server", lines_within(tables, 1024))] if tables else [],
        rows=[buttons[start : start + _BUTTONS_IN_A_ROW] for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)],
    )


def with_topics(card: Card) -> Card:
    choices = [
        Choice(f"{mode.game}/{mode.rules}", f"{look.title}: {look.variant}", clip(look.pitch, 100), look.emoji)
        for mode, look in LOOKS.items()
    ]
    return replace(card, content=_EMBEDS_OFF, rows=[Select("help", "Read a game's rules", choices)])


def overview() -> Card:
    games = "\n".join(f"**{heading(look)}** · `{look.command}`\n{look.pitch}" for look in LOOKS.values())
    text = f"`/play` is the quickest way in. A channel holds one game, and any start can take `thread`.\n\n{games}"
    fields = [Field("At the table", _AT_THE_TABLE), Field("Between games", _BETWEEN_GAMES)]
    return with_topics(Card("🃏 At your service", text, fields=fields))
