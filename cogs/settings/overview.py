"""The lines of /settings show about a server's tables."""

from collections.abc import Sequence

from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.chat.venue import DELETED, HIDDEN
from bot.games import registry
from bot.render.look import look_of
from bot.render.text import counted, duration, escape
from bot.sessions.preferences import Talk, load_preferences
from bot.sessions.waiting import SLOW_CLOCK, beat_of

TALKS: dict[Talk, str] = {
    "chatty": "every remark",
    "sparing": "the big moments, and one other remark in three",
    "silent": "not a word",
}


def choosable_games() -> list[str]:
    """List the games that have more than one ruleset."""
    return [game for game in registry.listed_games() if len(registry.modes_of(game)) > 1]


def _channel_troubles(deleted: int, hidden: Sequence[int], *, none_left: bool) -> list[str]:
    """Say which listed channels are passed over."""
    troubles = [f"The list has {counted(deleted, 'deleted channel')}, which I pass over."] if deleted else []
    if hidden:
        troubles.append(f"Hidden from me, and so passed over: {' '.join(f'<#{one}>' for one in hidden)}.")
    if troubles and none_left:
        troubles.append(
            "No listed channel is left, so games may start anywhere. Add one with `/settings channels add`."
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
        f"The rules “{escape(rules)}” of {escape(game)} no longer exist, so its usual rules apply."
        for game, rules in chosen.rules.items()
        if game not in registry.listed_games() or rules not in registry.modes_of(game)
    ]
    turn = chosen.turn_seconds or operator.turn_seconds
    ping = "at once" if turn > SLOW_CLOCK else "after a third of a turn"
    looks = [look_of(chosen.mode(game)) for game in choosable_games()]
    event.lines |= {
        "Channels": " ".join(f"<#{one}>" for one in usable) or "everywhere",
        "Turn": f"{duration(turn)} (the default)" if chosen.turn_seconds is None else duration(turn),
        "Pace": f"{table.pace}, {beat_of(table, operator.beat_seconds):g} s between steps",
        "Pings": f"on, {ping}" if table.pings else "off",
        "Rules": ", ".join(f"{look.title}: {look.variant}" for look in looks),
        "Talk": f"{table.talk}: {TALKS[table.talk]}",
    }
