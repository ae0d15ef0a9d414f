"""The lines of /settings show about a server's tables."""

from collections.abc import Sequence

from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.chat.venue import DELETED, HIDDEN
from bot.games import registry
from bot.language import later, tr, trc, trn
from bot.render.look import look_of
from bot.render.text import duration, escape
from bot.sessions.preferences import Talk, load_preferences
from bot.sessions.waiting import SLOW_CLOCK, beat_of

TALKS: dict[Talk, str] = {
    "chatty": later("every remark"),
    "sparing": later("the big moments, and one other remark in three"),
    "silent": later("not a word"),
}
_LEVELS = {
    "slow": later("slow"),
    "normal": later("normal"),
    "fast": later("fast"),
    "chatty": later("chatty"),
    "sparing": later("sparing"),
    "silent": later("silent"),
}


def choosable_games() -> list[str]:
    """List the games that have more than one ruleset."""
    return [game for game in registry.listed_games() if len(registry.modes_of(game)) > 1]


def _channel_troubles(deleted: int, hidden: Sequence[int], *, none_left: bool) -> list[str]:
    """Say which listed channels are passed over."""
    troubles = (
        [
            trn(
                "The list has {count} deleted channel, which I pass over.",
                "The list has {count} deleted channels, which I pass over.",
                deleted,
            )
        ]
        if deleted
        else []
    )
    if hidden:
        troubles.append(
            tr("Hidden from me, and so passed over: {channels}.", channels=" ".join(f"<#{one}>" for one in hidden))
        )
    if troubles and none_left:
        troubles.append(
            tr("No listed channel is left, so games may start anywhere. Add one with `/settings channels add`.")
        )
    return troubles


async def list_settings(house: House, event: ListingSettings) -> None:
    chosen = await load_preferences(house.database, event.guild_id)
    table = chosen.table
    operator = house.tables.settings
    listed = {one: house.venues.unusable(event.guild_id, one) for one in chosen.channels}
    usable = [one for one, why in listed.items() if why is None]
    hidden = [one for one, why in listed.items() if why == HIDDEN]
    event.troubles += _channel_troubles([*listed.values()].count(DELETED), hidden, none_left=not usable)
    event.troubles += [
        tr(
            "The rules “{rules}” of {game} no longer exist, so its usual rules apply.",
            rules=escape(rules),
            game=escape(game),
        )
        for game, rules in chosen.rules.items()
        if game not in registry.listed_games() or rules not in registry.modes_of(game)
    ]
    turn = chosen.turn_seconds or operator.turn_seconds
    ping = tr("on, at once") if turn > SLOW_CLOCK else tr("on, after a third of a turn")
    looks = [look_of(chosen.mode(game)) for game in choosable_games()]
    event.lines |= {
        tr("Channels"): " ".join(f"<#{one}>" for one in usable) or tr("everywhere"),
        tr("Turn"): tr("{time} (the default)", time=duration(turn)) if chosen.turn_seconds is None else duration(turn),
        tr("Pace"): tr(
            "{pace}, {seconds} s between steps",
            pace=tr(_LEVELS[table.pace]),
            seconds=format(beat_of(table, operator.beat_seconds), "g"),
        ),
        tr("Pings"): ping if table.pings else trc("pings", "off"),
        tr("Rules"): ", ".join(f"{tr(look.title)}: {tr(look.variant)}" for look in looks),
        tr("Talk"): f"{tr(_LEVELS[table.talk])}: {tr(TALKS[table.talk])}",
    }
