"""How cups are described in the settings and the server's events, and named on their last message."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.events import Finishing, ListingSettings
from bot.chat.house import House
from bot.chat.plans import ListingPlans, Plan
from bot.content import times
from bot.render.cards import Field
from bot.render.text import countdown, counted, duration, escape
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
        troubles.append(f"No cup can be held in <#{cup.channel_id}>. {why} `/settings cup set` can move it.")
    if cup.role_id and house.venues.role_is_gone(cup.guild_id, cup.role_id):
        troubles.append("The cup's role has been deleted, so sign-up opens without a ping.")
    elif cup.role_id and house.venues.role_is_muted(cup.guild_id, cup.channel_id, cup.role_id):
        troubles.append("The cup's role can no longer be mentioned, so its members are not pinged.")
    if not zone_is_known(cup):
        troubles.append("The cup's time zone no longer exists, so the cup ignores summer time until it is set again.")
    if ahead := next((other for other in cups if _overlap(cup, other)), None):
        troubles.append(f"Its sign-up waits until **{escape(ahead.name)}** ends, as they share a channel.")
    return troubles


def summary(cup: Schedule) -> str:
    """Say when and where a cup is held, and what is played."""
    hour, minute = divmod(cup.minute, 60)
    when = f"{times.WEEKDAYS[cup.weekday]}s at {hour:02}:{minute:02} ({escape(cup.zone)}), in <#{cup.channel_id}>."
    if cup.game and opening_of(cup).mode.hub:
        length = f", over {counted(cup.rounds, 'round')}" if cup.rounds else ""
        when = f"A {cup.game.title()} {'knockout' if cup.format == 'knockout' else 'Swiss'}{length}.\n{when}"
    return when


def description(cup: Schedule, signing_up: Session | None) -> str:
    when = summary(cup)
    signup = f"Sign-up opens {duration(60 * cup.signup)} before."
    if cup.role_id:
        signup = f"Sign-up opens {duration(60 * cup.signup)} before, and calls <@&{cup.role_id}>."
    start = f"<t:{cup.starts_at}:F>, {countdown(cup.starts_at)}"
    if signing_up and (competition := signing_up.competition):
        now = f"**Signing up now** in <#{signing_up.channel_id}>, to start {countdown(competition.starts_at)}."
        return f"{when}\n{signup}\n{now}\nThen: {start}."
    return f"{when}\n{signup}\nNext: {start}."


async def cup_fields(house: House, guild_id: int) -> list[Field]:
    cups = await store.load(house.database, guild_id)
    fields = []
    for cup in cups:
        text = description(cup, await house.service(Cups).signing_up(cup))
        warnings = [f"⚠️ {trouble}" for trouble in await cup_troubles(house, cup, cups)]
        fields.append(Field(f"🏆 {escape(cup.name)}", "\n".join([text, *warnings])))
    return fields


async def list_settings(house: House, event: ListingSettings) -> None:
    none = Field(f"🏆 {USUAL_NAME}", "None. Arrange one with `/settings cup set`.")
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
            event.plans.append(Plan(f"cup {cup.number}", cup.name, channel_id, starts_at))


async def name_finale(_: House, event: Finishing) -> None:
    held = event.session.competition
    if held and held.kind == CUP and held.name and not event.nameless:
        event.card = replace(event.card, title=event.card.title.replace(held.terms.title, f"🏆 {escape(held.name)}", 1))
