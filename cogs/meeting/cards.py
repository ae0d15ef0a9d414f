"""The Notify me card, and a lobby's ping."""

from collections.abc import Collection, Sequence

from bot.games.game import Mode
from bot.games.registry import listed_modes
from bot.language import tr
from bot.render.boards import heading
from bot.render.cards import RED, Button, Card, Choice, Row, Select
from bot.render.look import look_of
from cogs.meeting.store import MOST_IGNORED_DAYS, Call

PING_MARK = "📣"
"""What a ping starts with. One that started with a mention would be swept up as a stray ping for a turn."""
PLACEHOLDER = Card(content=PING_MARK)


def key_of(mode: Mode) -> str:
    return f"{mode.game}/{mode.rules}"


def callable_modes() -> dict[str, Mode]:
    """Return the rulesets that have a lobby, by key."""
    return {key_of(mode): mode for mode in listed_modes() if not mode.seating.watched}


def _choice(mode: Mode, *, subscribed: bool) -> Choice:
    look = look_of(mode)
    label = f"{tr(look.title)}: {tr(look.variant)}"
    if subscribed:
        return Choice(f"off:{key_of(mode)}", label, tr("Choose it again to stop."), "🔔")
    return Choice(f"on:{key_of(mode)}", label, emoji=look.emoji)


def subscriptions(keys: Collection[str], *, pings: bool) -> Card:
    modes = callable_modes()
    chosen = [heading(mode) for key, mode in modes.items() if key in keys]
    lines = [tr("**I will ping you when these games call for players:**"), *chosen]
    if not chosen:
        lines = [tr("Choose a game, and I will ping you when a table of it in this server calls for players.")]
    if not pings:
        lines.append(tr("This server has turned pings off, so nobody is called for now."))
    lines.append(
        tr(
            "-# You get one ping an hour at most. Ignore them {days} days running, and they stop.",
            days=MOST_IGNORED_DAYS,
        )
    )
    choices = [_choice(mode, subscribed=key in keys) for key, mode in modes.items()]
    rows: list[Row] = [Select("notify-set", tr("Choose a game"), choices)]
    if chosen:
        rows.append([Button("notify-set:off", tr("Stop all"), RED)])
    return Card(tr("🔔 Notify me"), "\n".join(lines), rows=rows)


def lobby_link(call: Call) -> str:
    return f"https://discord.com/channels/{call.guild_id}/{call.channel_id}/{call.board_id}"


def ping(call: Call, mode: Mode, users: Sequence[int]) -> Card:
    lines = [
        f"{PING_MARK} "
        + tr("**{game}** needs players. [Go to the table]({url})", game=heading(mode), url=lobby_link(call)),
        " ".join(f"<@{user}>" for user in users),
        tr("-# You asked to be called. **Notify me** in `/play` stops it."),
    ]
    return Card(content="\n".join(lines), pings=users)
