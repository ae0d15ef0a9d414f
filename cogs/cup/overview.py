"""The cup's part of /settings show."""

from bot.chat.events import ListingSettings
from bot.chat.house import House
from bot.content.times import WEEKDAYS
from bot.render.cards import Field
from bot.render.text import countdown, counted, duration, escape
from bot.sessions.session import Session
from cogs.cup import store
from cogs.cup.service import Cups, obstacle, opening_of, zone_is_known
from cogs.cup.store import Schedule


async def _cup_troubles(house: House, cup: Schedule) -> list[str]:
    troubles = []
    if why := await obstacle(house, cup):
        troubles.append(f"No cup can be held in <#{cup.channel_id}>. {why} `/settings cup set` can move it.")
    if cup.role_id and house.venues.role_is_gone(cup.guild_id, cup.role_id):
        troubles.append("The cup's role has been deleted, so sign-up opens without a ping.")
    elif cup.role_id and house.venues.role_is_muted(cup.guild_id, cup.channel_id, cup.role_id):
        troubles.append("The cup's role can no longer be mentioned, so its members are not pinged.")
    if not zone_is_known(cup):
        troubles.append("The cup's time zone no longer exists, so the cup ignores summer time until it is set again.")
    return troubles


def _cup(cup: Schedule, signing_up: Session | None) -> str:
    hour, minute = divmod(cup.minute, 60)
    when = f"{WEEKDAYS[cup.weekday]}s at {hour:02}:{minute:02} ({escape(cup.zone)}), in <#{cup.channel_id}>."
    if cup.game and opening_of(cup).mode.hub:
        length = f", over {counted(cup.rounds, 'round')}" if cup.rounds else ""
        when = f"A {cup.game.title()} {'knockout' if cup.format == 'knockout' else 'Swiss'}{length}.\n{when}"
    signup = f"Sign-up opens {duration(60 * cup.signup)} before."
    if cup.role_id:
        signup = f"Sign-up opens {duration(60 * cup.signup)} before, and calls <@&{cup.role_id}>."
    start = f"<t:{cup.starts_at}:F>, {countdown(cup.starts_at)}"
    if signing_up and (competition := signing_up.competition):
        now = f"**Signing up now** in <#{signing_up.channel_id}>, to start {countdown(competition.starts_at)}."
        return f"{when}\n{signup}\n{now}\nThen: {start}."
    return f"{when}\n{signup}\nNext: {start}."


async def list_settings(house: House, event: ListingSettings) -> None:
    text = "None. Arrange one with `/settings cup set`."
    if schedule := await store.load(house.database, event.guild_id):
        event.troubles += await _cup_troubles(house, schedule)
        text = _cup(schedule, await house.service(Cups).signing_up(event.guild_id))
    event.fields.append(Field("🏆 Weekly cup", text))
