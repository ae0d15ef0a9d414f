"""What is said of kicks and bars."""

from collections.abc import Sequence

from bot.render.cards import Card, Field
from bot.render.look import Narrator, Passage
from bot.render.text import counted, escape, lines_within
from bot.sessions.notes import Kicked
from bot.sessions.session import Person
from cogs.moderation.store import Bar, NewsItem

_KICKED = "🥾 {by} kicked {member}."
_BARRED = "⛔ {by} barred {member} from this server's games."
_UNBARRED = "🕊️ {by} lifted the bar on {member}."
_LIST_ROOM = 700


def _bold(name: str) -> str:
    return f"**{escape(name)}**"


def tell_kick(narrator: Narrator, kicked: Kicked) -> list[Passage]:
    members = narrator.cast.members
    by = _bold(members[kicked.by].name) if kicked.by is not None and kicked.by in members else "A moderator"
    member = _bold(members[kicked.member].name) if kicked.member in members else "someone"
    return [Passage((_BARRED if kicked.barred else _KICKED).format(by=by, member=member), key=True)]


def kicked_from_lobby(by: Person, member: Person) -> str:
    return _KICKED.format(by=_bold(by.name), member=_bold(member.name))


def kick_question(member: Person, *, started: bool, competition: bool) -> str:
    name = _bold(member.name)
    if competition:
        return f"Kick {name}? They are out of the competition for good, and forfeit any game in it."
    if started:
        return f"Kick {name}? They forfeit this game, and cannot come back to it or join its rematch."
    return f"Kick {name}? They cannot join this table again, or its rematch."


def kicked(member: Person) -> str:
    return f"{_bold(member.name)} is out."


def news_card(item: NewsItem) -> Card:
    """Name both members, and mention them silently: names can be changed, and shared."""
    by = f"{_bold(item.moderator_name)} <@{item.moderator_id}>"
    member = f"{_bold(item.name)} <@{item.user_id}>"
    return Card(content=(_BARRED if item.barred else _UNBARRED).format(by=by, member=member))


def _where_told(channel_id: int | None) -> str:
    if channel_id is None:
        return "-# The league has no channel, so I have said here that you did this. `/settings league` sets one."
    return "-# I will say in the league's channel that you did this."


def barred(member: Person, tables: int, channel_id: int | None) -> str:
    lines = [f"⛔ {_bold(member.name)} is barred from this server's games, and hidden from its boards."]
    if tables:
        lines.append(f"I took them out of {counted(tables, 'table')}.")
    return "\n".join([*lines, "Their record is kept, and `/settings unbar` restores it.", _where_told(channel_id)])


def unbarred(member: Person, channel_id: int | None) -> str:
    return f"🕊️ {_bold(member.name)} can play again, and their record is back on the boards.\n{_where_told(channel_id)}"


def bars_fields(bars: Sequence[Bar]) -> list[Field]:
    """List the newest bars for the card of settings, each with who set it."""
    lines = [
        f"<@{bar.user_id}> · <t:{bar.barred_at // 1000}:d>"
        + (f" · by <@{bar.moderator_id}>" if bar.moderator_id else "")
        for bar in bars
    ]
    return [Field("⛔ Barred", lines_within(lines, _LIST_ROOM))] if bars else []
