"""The messages of a channel that follows another."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.timeline import Point
from bot.language import tr
from bot.render.boards import Additions, log_card
from bot.render.cards import RED, Button, Card
from bot.render.story import Chapter
from bot.render.text import per_cent, short_names
from bot.sessions.session import Session

SIGN = "📡"
"""What every message of a mirror begins with, and no message of a table does."""
_NAME_WIDTH = 130


def byline(source_id: int) -> str:
    return f"{SIGN} " + tr("From <#{source_id}>", source_id=source_id)


def chapter_card(session: Session, chapter: Chapter) -> Card:
    return replace(log_card(session, chapter), content=byline(session.channel_id))


def latest_card(board: Additions, chapter: Chapter, table: Card | None, board_id: int, *, over: bool) -> Card:
    """Return the chapter that the board holds and its table, with a link, and Watch if the board has that button."""
    session = board.session
    url = f"https://discord.com/channels/{session.guild_id}/{session.channel_id}/{board_id}"
    link = Button(url, tr("Go to the table") if over else tr("Go to the board"))
    # The session is named in the argument: with a control of the session's own, this would pass for a second board.
    watch = [replace(one, action=f"watch:{session.id}") for one in board.buttons if one.action == "watch" and not over]
    return replace(chapter_card(session, chapter), rows=[[link, *watch]], table=table)


def with_favourite(card: Card, point: Point, names: Sequence[str]) -> Card:
    """End a card's last embed with the favourite's chance. `names` are the sides', unescaped."""
    if card.table:
        return replace(card, table=with_favourite(card.table, point, names))
    chance = per_cent(max(point.chances))
    if (side := point.favourite) is None:
        line = tr("🔮 Too close to call: {chance} at best.", chance=chance)
    else:
        line = tr(
            "🔮 Favourite: **{short_names}**, {chance} to win.",
            short_names=short_names(names, _NAME_WIDTH)[side],
            chance=chance,
        )
    return replace(card, text=f"{card.text}\n{line}".lstrip("\n"))


def begun(source_id: int) -> str:
    return f"{SIGN} " + tr(
        "This channel now follows <#{source_id}>. Its games will be told here as they are "
        "played, until `/game unfollow`.",
        source_id=source_id,
    )


def ended(source_id: int) -> str:
    return f"{SIGN} " + tr("This channel no longer follows <#{source_id}>.", source_id=source_id)


def exposed(source_id: int, why: str) -> Card:
    return Card(
        content=tr("{ended} {why} A moderator can allow that with `/game follow`.", ended=ended(source_id), why=why)
    )


def orphaned() -> Card:
    return Card(
        content=tr("{sign} A channel that this one followed has been deleted, so its games end here too.", sign=SIGN)
    )


def warning(source_id: int, why: str, action: str, way_out: str) -> Card:
    text = tr(
        "{why} If you go on, everyone who can see this channel can read the games in "
        "<#{source_id}>, with the players' names. That holds however the permissions change, "
        "until a moderator uses `/game unfollow`.",
        why=why,
        source_id=source_id,
    )
    buttons = [Button(action, tr("Follow anyway"), RED), Button(way_out, tr("Cancel"))]
    return Card(tr("⚠️ Show its games to more people?"), text, rows=[buttons])
