"""What is said of kicks and bars."""

from collections.abc import Sequence

from bot.language import later, tr, trn
from bot.render.cards import Card, Field
from bot.render.look import Narrator, Passage
from bot.render.text import escape, lines_within
from bot.sessions.notes import Kicked
from bot.sessions.session import Person
from cogs.moderation.store import Bar, NewsItem

_KICKED = later("🥾 {by} kicked {member}.")
_BARRED = later("⛔ {by} barred {member} from this server's games.")
_UNBARRED = later("🕊️ {by} lifted the bar on {member}.")
_LIST_ROOM = 700


def _bold(name: str) -> str:
    return f"**{escape(name)}**"


def tell_kick(narrator: Narrator, kicked: Kicked) -> list[Passage]:
    members = narrator.cast.members
    by = _bold(members[kicked.by].name) if kicked.by is not None and kicked.by in members else tr("A moderator")
    member = _bold(members[kicked.member].name) if kicked.member in members else tr("someone")
    return [Passage(tr(_BARRED if kicked.barred else _KICKED, by=by, member=member), key=True)]


def kicked_from_lobby(by: Person, member: Person) -> str:
    return tr(_KICKED, by=_bold(by.name), member=_bold(member.name))


def kick_question(member: Person, *, started: bool, competition: bool) -> str:
    name = _bold(member.name)
    if competition:
        return tr("Kick {name}? They are out of the competition for good, and forfeit any game in it.", name=name)
    if started:
        return tr("Kick {name}? They forfeit this game, and cannot come back to it or join its rematch.", name=name)
    return tr("Kick {name}? They cannot join this table again, or its rematch.", name=name)


def kicked(member: Person) -> str:
    return tr("{name} is out.", name=_bold(member.name))


def news_card(item: NewsItem) -> Card:
    """Name both members, and mention them silently: names can be changed, and shared."""
    by = f"{_bold(item.moderator_name)} <@{item.moderator_id}>"
    member = f"{_bold(item.name)} <@{item.user_id}>"
    return Card(content=tr(_BARRED if item.barred else _UNBARRED, by=by, member=member))


def _where_told(channel_id: int | None) -> str:
    if channel_id is None:
        return tr("-# The league has no channel, so I have said here that you did this. `/settings league` sets one.")
    return tr("-# I will say in the league's channel that you did this.")


def barred(member: Person, tables: int, channel_id: int | None) -> str:
    lines = [tr("⛔ {name} is barred from this server's games, and hidden from its boards.", name=_bold(member.name))]
    if tables:
        lines.append(trn("I took them out of {count} table.", "I took them out of {count} tables.", tables))
    return "\n".join([*lines, tr("Their record is kept, and `/settings unbar` restores it."), _where_told(channel_id)])


def unbarred(member: Person, channel_id: int | None) -> str:
    return (
        tr("🕊️ {name} can play again, and their record is back on the boards.", name=_bold(member.name))
        + f"\n{_where_told(channel_id)}"
    )


def bars_fields(bars: Sequence[Bar]) -> list[Field]:
    """List the newest bars for the card of settings, each with who set it."""
    lines = [
        f"<@{bar.user_id}> · <t:{bar.barred_at // 1000}:d>"
        + (" · " + tr("by {moderator}", moderator=f"<@{bar.moderator_id}>") if bar.moderator_id else "")
        for bar in bars
    ]
    return [Field(tr("⛔ Barred"), lines_within(lines, _LIST_ROOM))] if bars else []
