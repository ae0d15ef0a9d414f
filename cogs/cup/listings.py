"""How cups are described in the settings and the server's events, and named on their last message."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.events import Finishing, ListingSettings
from bot.chat.house import House
from bot.chat.plans import ListingPlans, Plan
from bot.content import times
from bot.games.registry import listed_modes
from bot.language import ENGLISH, babel_locale, language, speaking, tr, trn
from bot.render.cards import Field
from bot.render.look import look_of
from bot.render.text import countdown, duration, escape
from bot.sessions.competition import CUP
from bot.sessions.session import Session
from cogs.cup import store
from cogs.cup.service import WEEK, Cups, obstacle, opening_of, zone_is_known
from cogs.cup.store import USUAL_NAME, Schedule


def _overlap(cup: Schedule, other: Schedule) -> bool:
    """Return whether another cup starts in this one's channel during its sign-up, and so goes first."""
    lead = (cup.starts_at - other.starts_at) % WEEK
    ahead = 0 < lead <= 60 * cup.signup or (lead == 0 and other.number < cup.number)
    return ahead and other.channel_id == cup.channel_id


async def cup_troubles(house: House, cup: Schedule, cups: Sequence[Schedule]) -> list[str]:
    troubles = []
    if why := await obstacle(house, cup):
        troubles.append(
            tr(
                "No cup can be held in {channel}. {why} `/settings cup set` can move it.",
                channel=f"<#{cup.channel_id}>",
                why=why,
            )
        )
    if cup.role_id and house.venues.role_is_gone(cup.guild_id, cup.role_id):
        troubles.append(tr("The cup's role has been deleted, so sign-up opens without a ping."))
    elif cup.role_id and house.venues.role_is_muted(cup.guild_id, cup.channel_id, cup.role_id):
        troubles.append(tr("The cup's role can no longer be mentioned, so its members are not pinged."))
    if not zone_is_known(cup):
        troubles.append(
            tr("The cup's time zone no longer exists, so the cup ignores summer time until it is set again.")
        )
    if ahead := next((other for other in cups if _overlap(cup, other)), None):
        troubles.append(
            tr("Its sign-up waits until **{name}** ends, as they share a channel.", name=escape(ahead.shown_name))
        )
    return troubles


def summary(cup: Schedule) -> str:
    """Say when and where a cup is held, and what is played."""
    hour, minute = divmod(cup.minute, 60)
    # Translators: every week on that day. {weekday} is its name in the singular, such as Monday.
    when = tr(
        "{weekday}s at {time} ({zone}), in {channel}.",
        weekday=weekday_names()[cup.weekday],
        time=f"{hour:02}:{minute:02}",
        zone=escape(cup.zone),
        channel=f"<#{cup.channel_id}>",
    )
    if cup.game and opening_of(cup).mode.hub:
        mode = next(mode for mode in listed_modes() if mode.rules == cup.game)
        return f"{_format(cup, tr(look_of(mode).variant))}\n{when}"
    return when


def _format(cup: Schedule, game: str) -> str:
    if cup.format == "knockout":
        return tr("A {game} knockout.", game=game)
    if cup.rounds:
        return trn("A {game} Swiss, over {count} round.", "A {game} Swiss, over {count} rounds.", cup.rounds, game=game)
    return tr("A {game} Swiss.", game=game)


def weekday_names() -> Sequence[str]:
    """Name the days of the week, from Monday."""
    if language() == ENGLISH:
        return times.WEEKDAYS
    from babel.dates import get_day_names

    names = get_day_names("wide", "stand-alone", babel_locale())
    return [names[day] for day in range(7)]


def description(cup: Schedule, signing_up: Session | None) -> str:
    when = summary(cup)
    signup = tr("Sign-up opens {duration} before.", duration=duration(60 * cup.signup))
    if cup.role_id:
        signup = tr(
            "Sign-up opens {duration} before, and calls {role}.",
            duration=duration(60 * cup.signup),
            role=f"<@&{cup.role_id}>",
        )
    start = f"<t:{cup.starts_at}:F>, {countdown(cup.starts_at)}"
    if signing_up and (competition := signing_up.competition):
        now = tr(
            "**Signing up now** in {channel}, to start {when}.",
            channel=f"<#{signing_up.channel_id}>",
            when=countdown(competition.starts_at),
        )
        return "\n".join([when, signup, now, tr("Then: {start}.", start=start)])
    return "\n".join([when, signup, tr("Next: {start}.", start=start)])


async def cup_fields(house: House, guild_id: int) -> list[Field]:
    cups = await store.load(house.database, guild_id)
    fields = []
    for cup in cups:
        text = description(cup, await house.service(Cups).signing_up(cup))
        warnings = [f"⚠️ {trouble}" for trouble in await cup_troubles(house, cup, cups)]
        fields.append(Field(f"🏆 {escape(cup.shown_name)}", "\n".join([text, *warnings])))
    return fields


async def list_settings(house: House, event: ListingSettings) -> None:
    none = Field(f"🏆 {tr(USUAL_NAME)}", tr("None. Arrange one with `/settings cup set`."))
    event.fields += await cup_fields(house, event.guild_id) or [none]


async def list_plans(house: House, event: ListingPlans) -> None:
    """List the next start of each cup that was set by someone who could create events."""
    for cup in await store.load(house.database, event.guild_id):
        if cup.announced:
            session = await house.service(Cups).signing_up(cup)
            if session and session.competition:
                channel_id, starts_at = session.channel_id, session.competition.starts_at
            else:
                channel_id, starts_at = cup.channel_id, cup.starts_at
            with speaking(house.languages.of(event.guild_id, channel_id)):
                event.plans.append(Plan(f"cup {cup.number}", cup.shown_name, channel_id, starts_at))


async def name_finale(_: House, event: Finishing) -> None:
    held = event.session.competition
    if held and held.kind == CUP and held.name and not event.nameless:
        event.card = replace(
            event.card, title=event.card.title.replace(tr(held.terms.title), f"🏆 {escape(held.name)}", 1)
        )
