"""A server's settings, for its moderators to read."""

from bot.content.lines import count
from bot.content.times import WEEKDAYS
from bot.games.registry import GAMES, modes_of
from bot.render.cards import Card, Field
from bot.render.registry import LOOKS
from bot.render.text import countdown, counted, escape
from bot.sessions.preferences import Server, Talk
from bot.sessions.waiting import SLOW_CLOCK, beat_of
from bot.settings import Settings
from bot.store.cups import Fixture

TALKS: dict[Talk, str] = {
    "chatty": "every remark",
    "sparing": "the big moments, and one other remark in three",
    "silent": "not a word",
}
CHOOSABLE = [game for game in GAMES if len(modes_of(game)) > 1]


def duration(seconds: float) -> str:
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds % size == 0:
            return counted(int(seconds // size), unit)
    return f"{seconds:g} seconds"


def _cup(cup: Fixture) -> str:
    hour, minute = divmod(cup.minute, 60)
    return (
        f"{WEEKDAYS[cup.weekday]}s at {hour:02}:{minute:02}, {escape(cup.zone)} time, in <#{cup.channel_id}>.\n"
        f"Sign-up opens {duration(60 * cup.signup)} before{f', and calls <@&{cup.role_id}>' * bool(cup.role_id)}.\n"
        f"Next: <t:{cup.starts_at}:F>, {countdown(cup.starts_at)}."
    )


def settings_card(server: Server, cup: Fixture | None, operator: Settings, news: str = "") -> Card:
    chosen, manners = server.preferences, server.preferences.manners
    turn = chosen.turn_seconds or operator.turn_seconds
    ping = "at once" if turn > SLOW_CLOCK else "after a third of a turn"
    looks = [LOOKS[chosen.mode(game)] for game in CHOOSABLE]
    lines = {
        "channels": " ".join(f"<#{one}>" for one in chosen.channels) or "everywhere",
        "turn": duration(turn) + " (the default)" * (chosen.turn_seconds is None),
        "pace": f"{manners.pace}, {beat_of(manners, operator.beat_seconds):g} s between steps",
        "pings": f"on, {ping}" if manners.pings else "off",
        "rules": ", ".join(f"{look.title}: {look.variant}" for look in looks),
        "talk": f"{manners.talk}: {TALKS[manners.talk]}",
        "lines": f"{count(server.lines) or 'none'} of your own",
    }
    return Card(
        "⚙️ This server's settings",
        "\n".join(f"**{name.title()}** · {value}" for name, value in lines.items()),
        news,
        fields=[Field("🏆 Weekly cup", _cup(cup) if cup else "None. Arrange one with `/settings cup set`.")],
        footer="Change one with /settings and its name. Tables that are already open keep what they began with.",
    )
