"""A server's settings, for its moderators to read."""

from collections.abc import Sequence

from bot.content.lines import count
from bot.content.shipped import lines_of
from bot.content.times import WEEKDAYS
from bot.games import registry
from bot.league.calendar import month_name
from bot.league.preferences import League
from bot.render.cards import Card, Field
from bot.render.hub.words import format_of
from bot.render.registry import LOOKS
from bot.render.text import countdown, counted, escape, lines_within
from bot.services.cups import cup_options
from bot.sessions.own_cards import OwnCards
from bot.sessions.preferences import Server, Talk
from bot.sessions.session import Session
from bot.sessions.waiting import SLOW_CLOCK, beat_of
from bot.settings import Settings
from bot.store.cups import Schedule

TALKS: dict[Talk, str] = {
    "chatty": "every remark",
    "sparing": "the big moments, and one other remark in three",
    "silent": "not a word",
}
TURNS = (15, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600, 12 * 3600, 86_400)
"""The lengths of a turn, in seconds, that commands offer."""
_FIELD_ROOM = 1024


def choosable_games() -> list[str]:
    """List the games that have more than one ruleset."""
    return [game for game in registry.GAMES if len(registry.modes_of(game)) > 1]


def duration(seconds: float) -> str:
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds % size == 0:
            return counted(int(seconds // size), unit)
    return f"{seconds:g} seconds"


def _cup(cup: Schedule, signing_up: Session | None) -> str:
    hour, minute = divmod(cup.minute, 60)
    when = f"{WEEKDAYS[cup.weekday]}s at {hour:02}:{minute:02} ({escape(cup.zone)}), in <#{cup.channel_id}>."
    if played := cup_options(cup):
        length = f", over {counted(played.rounds, 'round')}" if played.rounds else ""
        when = f"A {format_of(played)}{length}.\n{when}"
    signup = f"Sign-up opens {duration(60 * cup.signup)} before."
    if cup.role_id:
        signup = f"Sign-up opens {duration(60 * cup.signup)} before, and calls <@&{cup.role_id}>."
    start = f"<t:{cup.starts_at}:F>, {countdown(cup.starts_at)}"
    if signing_up and (competition := signing_up.competition):
        now = f"**Signing up now** in <#{signing_up.channel_id}>, to start {countdown(competition.starts_at)}."
        return f"{when}\n{signup}\n{now}\nThen: {start}."
    return f"{when}\n{signup}\nNext: {start}."


def league_field(league: League, now: float) -> Field:
    calendar = league.calendar
    lines = [
        f"Its news goes to <#{league.channel_id}>."
        if league.channel_id
        else "I post nothing until you choose a channel with `/settings league`.",
        f"Days turn at midnight ({escape(calendar.zone)}).",
        f"The season of {month_name(calendar.month(now))} ends {countdown(calendar.month_ends(now))}.",
        f"The champion gets <@&{league.role_id}>." if league.role_id else "The champion gets no role.",
        "The Gauntlet is posted each day." if league.daily else "The daily Gauntlet is not posted.",
    ]
    return Field("📣 League", "\n".join(lines))


def _withdrawn_rules(server: Server) -> list[str]:
    return [
        f"The rules “{escape(rules)}” of {escape(game)} no longer exist, so its usual rules apply."
        for game, rules in server.preferences.rules.items()
        if game not in registry.GAMES or rules not in registry.modes_of(game)
    ]


def _unsaid_lines(server: Server) -> list[str]:
    topics = {look.topic for look in LOOKS.values()}
    gone = [
        escape(f"{topic}.{situation}")
        for topic, situations in server.lines.items()
        for situation in situations
        if topic not in topics or situation not in lines_of(topic)
    ]
    if not gone:
        return []
    return [f"Some of your lines go unsaid, since they are for situations that I no longer have, such as {gone[0]}."]


def _own_cards(cards: OwnCards) -> list[Field]:
    """List the cards that have a name or a face of the server's."""
    lines = []
    for card in sorted({*cards.names, *cards.faces}):
        shown = f"{cards.faces.get(card, '')} **{escape(cards.names.get(card, card))}**".lstrip()
        lines.append(f"{shown} · {escape(card)}" if card in cards.names else shown)
    return [Field("🎴 Your own cards", lines_within(lines, _FIELD_ROOM))] if lines else []


def _lost_faces(cards: OwnCards) -> list[str]:
    if not cards.lost_faces:
        return []
    card, others = escape(cards.lost_faces[0]), len(cards.lost_faces) - 1
    warning = f"The emoji for {card} is deleted or closed to me, so that card has its usual face."
    return [f"{warning} The same goes for {counted(others, 'other card')}." if others else warning]


def channel_troubles(deleted: int, hidden: Sequence[int], *, none_left: bool) -> list[str]:
    """Say which listed channels are passed over."""
    troubles = [f"The list has {counted(deleted, 'deleted channel')}, which I pass over."] if deleted else []
    if hidden:
        troubles.append(f"Hidden from me, and so passed over: {' '.join(f'<#{one}>' for one in hidden)}.")
    if troubles and none_left:
        troubles.append(
            "No listed channel is left, so games may start anywhere. Add one with `/settings channels add`."
        )
    return troubles


def settings_card(
    server: Server,
    own_cards: OwnCards,
    channels: Sequence[int],
    cup: Schedule | None,
    signing_up: Session | None,
    more: Sequence[Field],
    operator: Settings,
    troubles: Sequence[str],
    news: str = "",
) -> Card:
    """Show every setting. `channels` are the listed ones that can be used, and `troubles` what is amiss in Discord."""
    warnings = [*troubles, *_withdrawn_rules(server), *_unsaid_lines(server), *_lost_faces(own_cards)]
    chosen, table = server.preferences, server.preferences.table
    turn = chosen.turn_seconds or operator.turn_seconds
    ping = "at once" if turn > SLOW_CLOCK else "after a third of a turn"
    looks = [LOOKS[chosen.mode(game)] for game in choosable_games()]
    lines = {
        "channels": " ".join(f"<#{one}>" for one in channels) or "everywhere",
        "turn": f"{duration(turn)} (the default)" if chosen.turn_seconds is None else duration(turn),
        "pace": f"{table.pace}, {beat_of(table, operator.beat_seconds):g} s between steps",
        "pings": f"on, {ping}" if table.pings else "off",
        "rules": ", ".join(f"{look.title}: {look.variant}" for look in looks),
        "talk": f"{table.talk}: {TALKS[table.talk]}",
        "lines": f"{count(server.lines) or 'none'} of your own",
        "card": f"{len({*own_cards.names, *own_cards.faces}) or 'none'} with your own name or face",
    }
    shown = [f"**{name.title()}** · {value}" for name, value in lines.items()]
    weekly = _cup(cup, signing_up) if cup else "None. Arrange one with `/settings cup set`."
    return Card(
        "⚙️ This server's settings",
        "\n".join([*shown, *(f"⚠️ {warning}" for warning in warnings)]),
        news,
        fields=[Field("🏆 Weekly cup", weekly), *more, *_own_cards(own_cards)],
        footer="Change one with /settings and its name. Open tables keep what they began with, except for cards.",
    )
