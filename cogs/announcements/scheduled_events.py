"""Keeps a server's scheduled events in step with its competitions and cups."""

import logging
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from zlib import crc32

import discord

from bot.chat.events import PermissionsChanged
from bot.chat.house import House, Service
from bot.chat.plans import ListingPlans, Plan, PlansChanged
from bot.chat.transport.api import CallError, FailureKind
from bot.chat.transport.payloads import Json
from bot.language import speaking, tr
from bot.sessions.live.tables import OverError, TableChanged
from bot.settings import DAY
from cogs.announcements import store
from cogs.announcements.store import Made
from cogs.announcements.subject import given_name, is_public
from cogs.league.news import News

LASTS_SECONDS = 2 * 3600
"""Discord requires an end, though nobody knows when a competition's will be."""
NO_EVENT = 0
"""The id of an event that Discord refused or a moderator deleted. It is not made again."""
_FINAL = FailureKind.NO_EVENT, FailureKind.FILTERED, FailureKind.INVALID
log = logging.getLogger(__name__)


async def list_hosted(house: House, event: ListingPlans) -> None:
    """List the competitions that are signing up, and whose hosts could have made an event themselves."""
    for table in [*house.tables.by_guild.get(event.guild_id, ())]:
        with suppress(OverError):
            session = await house.tables.committed(table)
            if session.status == "lobby" and (competition := session.competition) and competition.listed:
                with speaking(house.languages.of(event.guild_id, session.channel_id)):
                    name = given_name(session) or tr(competition.terms.title)
                event.plans.append(Plan(f"session {session.id}", name, session.channel_id, competition.starts_at))


def _body(guild_id: int, plan: Plan) -> Json:
    """Describe an external event, the only kind that needs no voice channel."""
    return {
        "name": plan.name,
        "description": tr("To enter, press Join in {channel} while sign-up is open.", channel=f"<#{plan.channel_id}>"),
        "entity_type": discord.EntityType.external.value,
        "entity_metadata": {"location": f"https://discord.com/channels/{guild_id}/{plan.channel_id}"},
        "privacy_level": discord.PrivacyLevel.guild_only.value,
        "scheduled_start_time": datetime.fromtimestamp(plan.starts_at, UTC).isoformat(),
        "scheduled_end_time": datetime.fromtimestamp(plan.starts_at + LASTS_SECONDS, UTC).isoformat(),
    }


class ScheduledEvents(Service):
    """Makes one event for each plan, through failed calls and kills, and changes or deletes it with its plan.

    An event that has begun is left to end by itself.
    """

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._watched: set[int] = set()
        house.events.subscribe(PlansChanged, lambda event: self._check(event.guild_id))
        house.events.subscribe(TableChanged, self._table_changed)
        house.events.subscribe(PermissionsChanged, self._permissions_changed)
        self._seen: dict[int, tuple[str, int]] = {}
        """The status and the start of each live competition, so that a Join or a move sets off no check."""

    async def start(self) -> None:
        for guild_id in await store.servers_to_check(self.house.database):
            self._check(guild_id)

    def _table_changed(self, event: TableChanged) -> None:
        session = event.table.session
        if session is None or session.competition is None or session.fixture:
            return
        state = session.status, session.competition.starts_at
        if self._seen.pop(session.id, None) != state:
            self._check(session.guild_id)
        if session.live:
            self._seen[session.id] = state

    def _permissions_changed(self, event: PermissionsChanged) -> None:
        if event.guild_id in self._watched:
            self._check(event.guild_id)

    def _check(self, guild_id: int) -> None:
        """Bring a server's events up to date, now or when the bot can reach it and has Create Events."""
        self._watched.add(guild_id)
        guild = self.house.api.client.get_guild(guild_id)
        if guild and guild.me and guild.me.guild_permissions.create_events:
            self.house.service(News).run(guild_id, "scheduled events", partial(self._reconcile, guild_id))

    async def _reconcile(self, guild_id: int) -> None:
        house = self.house
        listed = (await house.events.ask(ListingPlans(guild_id))).plans
        plans = {plan.key: plan for plan in listed if await is_public(house, guild_id, plan.channel_id)}
        kept = {}
        for made in await self._made(guild_id):
            plan = plans.get(made.topic)
            if made.starts_at > house.scheduler.now():
                if plan:
                    kept[made.topic] = made
                else:
                    await self._delete(made)
            elif plan and plan.starts_at - made.starts_at < DAY:  # The same occasion, which is starting late.
                del plans[made.topic]
            else:
                await house.database.write(store.drop(made))
        for plan in plans.values():
            if plan.starts_at > house.scheduler.now():
                with speaking(house.languages.of(guild_id, plan.channel_id)):
                    await self._write(guild_id, plan, kept.get(plan.key))

    async def _made(self, guild_id: int) -> list[Made]:
        """List the events that were made, after looking in the server for any that is in doubt."""
        database = self.house.database
        stored = await store.events_of(database, guild_id)
        known = [one for one in stored if one.event_id is not None]
        for doubted in (one for one in stored if one.event_id is None):
            starts = await self.house.api.own_events(guild_id)
            unclaimed = starts.keys() - {one.event_id for one in known}
            if event_id := next((one for one in unclaimed if starts[one] == doubted.starts_at), None):
                known.append(doubted._replace(event_id=event_id))
                await self._record_new(known[-1])
            else:
                await database.write(store.drop(doubted))
        return known

    async def _record_new(self, made: Made) -> None:
        """Store a new event's id, and delete its copies: discord.py repeats a call that a 502 may not have undone."""
        api, database = self.house.api, self.house.database
        claimed = {made.event_id, *(one.event_id for one in await store.events_of(database, made.guild_id))}
        for event_id, starts_at in (await api.own_events(made.guild_id)).items():
            if starts_at == made.starts_at and event_id not in claimed:
                await api.delete_event(made.guild_id, event_id)
        await database.write(*store.put(made))

    async def _delete(self, made: Made) -> None:
        if made.event_id:
            await self.house.api.delete_event(made.guild_id, made.event_id)
        await self.house.database.write(store.drop(made))

    async def _write(self, guild_id: int, plan: Plan, before: Made | None) -> None:
        """Make a plan's event, or change the one that it has."""
        api, database = self.house.api, self.house.database
        mark = crc32(f"{plan.channel_id} {plan.starts_at} {plan.name}".encode())
        if before and before.mark == mark:
            return
        made = Made(guild_id, plan.key, plan.starts_at, mark, before.event_id if before else None)
        try:
            if made.event_id is None:
                await database.write(*store.put(made))
                await self._record_new(made._replace(event_id=await api.create_event(guild_id, _body(guild_id, plan))))
                return
            if made.event_id != NO_EVENT:
                await api.edit_event(guild_id, made.event_id, _body(guild_id, plan))
        except CallError as error:
            if error.kind not in _FINAL:
                raise
            log.info("guild %s: the event for %s was refused: %s", guild_id, plan.key, error)
            made = made._replace(event_id=made.event_id or NO_EVENT)
        await database.write(*store.put(made))
