"""The running bot's shared parts, and the plugin through which a feature adds to them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

import click
from discord.ext.commands import Cog

from bot.chat.delivery.deliveries import Deliveries
from bot.chat.drafts import Drafts
from bot.chat.events import PlayerArrived
from bot.chat.languages import Languages
from bot.chat.limits import Limits
from bot.chat.transport.api import Api
from bot.chat.transport.custom_ids import Control
from bot.chat.transport.gateway import Gateway
from bot.chat.transport.reply import Reply
from bot.chat.venue import Venues
from bot.chat.visibility import ChannelVisibility
from bot.events import Events, Work
from bot.games.game import Event, Mode
from bot.games.record import Record
from bot.games.registry import RULESETS, Ruleset
from bot.render.boards import TABLE_CARDS, SignUpCards
from bot.render.cards import Card
from bot.render.look import Look
from bot.render.story import NOTE_TELLERS, NoteTeller
from bot.sessions.chances.timelines import Timelines
from bot.sessions.erasure import Erasure
from bot.sessions.live.clocks import Clocks
from bot.sessions.live.hooks import CommitHook
from bot.sessions.live.offers import Offers
from bot.sessions.live.tables import Table, Tables
from bot.sessions.lobby import Entry
from bot.sessions.notes import NOTES
from bot.sessions.policy import POLICIES, SignUp
from bot.sessions.retention import Retention
from bot.sessions.session import Session
from bot.settings import Settings
from bot.store.catalogue import Listing
from bot.store.database import Database
from bot.timing.scheduler import Scheduler

K = TypeVar("K")
V = TypeVar("V")
S = TypeVar("S", bound="Service")


class Click(NamedTuple):
    """A button, a select or a submitted form. `value` is the select's choice, or else the action's argument."""

    reply: Reply
    control: Control
    value: str
    form: dict[str, str]


Handler = Callable[["House", Click], Awaitable[None]]
CogClass = Callable[["House"], Cog]


class Service:
    """A feature's long-lived state or background work. There is one of each, which `House.service` finds."""

    def __init__(self, house: "House") -> None:
        self.house = house

    async def start(self) -> None:
        """Take up stored work. The database is open and the live tables are known, but Discord is not connected."""

    async def stop(self) -> None:
        """Stop whatever the scheduler does not run. The database is still open."""


class Organiser:
    """Takes part in opening and joining one ruleset's tables. This one, the default, changes nothing."""

    def __init__(self, house: "House") -> None:
        self.house = house

    async def options(self, guild_id: int, chosen: Any) -> Any:
        """Return a table's options, which may depend on the server and the day."""
        return chosen

    async def entry(self, reply: Reply, options: Any) -> Entry | None:
        """Return the name and pick that a member brings, if they bring any."""
        return None

    def check(self, reply: Reply, options: Any, entrants: int) -> None:
        """Refuse unless that many could play here. It is asked as a lobby opens, at each Join and at Start."""

    def turn_seconds(self, options: Any) -> float | None:
        """Return the length of a turn, if the options set one."""
        return None

    async def records(self, session: Session) -> list[Record] | None:
        """Return the records of a session's games, if they are played at further tables."""
        return None

    def bracket(self, session: Session, told: list[Event]) -> Card | None:
        """Return a session's bracket as far as the chat has been told of it, if it draws its own."""
        return None


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """All that one feature adds to the bot. `bot/client.py` lists them."""

    cog: CogClass | Sequence[CogClass] = ()
    """Its cog, or several. Command groups of one name are merged, so any cog can add to /game or /settings."""
    verbs: Mapping[str, Handler] = field(default_factory=dict)
    """The handler of each of its controls, by the verb in the control's action."""
    rulesets: Sequence[Ruleset[Look]] = ()
    organisers: Mapping[Mode, type[Organiser]] = field(default_factory=dict)
    policies: Mapping[str, tuple[type[SignUp], type[SignUpCards]]] = field(default_factory=dict)
    """The policy and the cards of each kind of competition whose tables are more than a plain sign-up."""
    services: Sequence[type[Service]] = ()
    events: Mapping[type, Callable[["House", Any], Work | None]] = field(default_factory=dict)
    """The subscriber of each event that it wants. A service subscribes its own methods."""
    commit_hooks: Mapping[str, CommitHook] = field(default_factory=dict)
    """Each adds statements to the commits that start and end a game. Its key is stored, and must never change."""
    notes: Mapping[type[Event], NoteTeller] = field(default_factory=dict)
    """Each kind of note that it stores in games' logs, with what words it."""
    tables: Sequence[Listing] = ()
    """Its own database tables, which export, erasure, retention and copying then cover."""
    cli: Sequence[click.Command] = ()
    """Its subcommands of `jester`."""
    data: Sequence[Callable[[], object]] = ()
    """Each loads some of its files in data/, for `jester doctor` to check. A ruleset's own need not be listed."""

    @property
    def cogs(self) -> Sequence[CogClass]:
        return self.cog if isinstance(self.cog, Sequence) else [self.cog]


def install(plugins: Iterable[Plugin]) -> None:
    """Make the plugins' rulesets, notes and policies known to this process, so that games can be read and told."""
    for plugin in plugins:
        RULESETS.update({ruleset.rules: ruleset for ruleset in plugin.rulesets})
        NOTES.extend(note for note in plugin.notes if note not in NOTES)
        NOTE_TELLERS.update(plugin.notes)
        for kind, (policy, cards) in plugin.policies.items():
            POLICIES[kind] = policy
            TABLE_CARDS[kind] = cards


def stored_tables(plugins: Iterable[Plugin]) -> list[Listing]:
    return [table for plugin in plugins for table in plugin.tables]


def _merged(mappings: Iterable[Mapping[K, V]]) -> dict[K, V]:
    merged: dict[K, V] = {}
    for mapping in mappings:
        if twice := merged.keys() & mapping.keys():
            raise ValueError(f"Two plugins both claim {twice.pop()!r}.")
        merged |= mapping
    return merged


class House:
    """What every command and click works with: the tables, their delivery, the database and the events."""

    def __init__(self, api: Api, settings: Settings, scheduler: Scheduler, plugins: Sequence[Plugin]) -> None:
        self.api = api
        self.scheduler = scheduler
        self.events = Events(scheduler.spawn)
        self.gateway = Gateway(api.client, scheduler)
        self.database = Database(settings.database, settings.shards, stored_tables(plugins))
        self.languages = Languages(api.client, self.database)
        hooks = _merged(plugin.commit_hooks for plugin in plugins)
        self.tables = Tables(self.database, settings, scheduler.now, self.events, hooks)
        self.clocks = Clocks(self.tables, scheduler, self.gateway.reachable, self.gateway.proves_alive)
        self.delivery = Deliveries(api, self.gateway, self.clocks)
        self.timelines = Timelines()
        self.erasure = Erasure(self.tables, scheduler, partial(self.delivery.redraw, pictures=True))
        self.retention = Retention(self.database, settings, scheduler, self.events)
        self.venues = Venues(api.client, self.gateway)
        self.visibility = ChannelVisibility(api.client)
        self.drafts = Drafts(scheduler)
        self.offers = Offers(self.database, scheduler.now)
        self.limits = Limits(scheduler.steady)
        self.settings_lock = asyncio.Lock()
        scheduler.on_jump(self.tables.quotas.starts.clock_jumped)

        self.handlers = _merged(plugin.verbs for plugin in plugins)
        self._organisers = _merged(plugin.organisers for plugin in plugins)
        self.services: dict[type[Service], Any] = {}
        for plugin in plugins:
            for kind in plugin.services:
                self.services[kind] = kind(self)
            for event, subscriber in plugin.events.items():
                self.events.subscribe(event, partial(subscriber, self))

    def service(self, kind: type[S]) -> S:
        service: S = self.services[kind]
        return service

    def organiser(self, mode: Mode) -> Organiser:
        return self._organisers.get(mode, Organiser)(self)

    def clicked(self, click: Click) -> Table:
        """Return the live table that a control belongs to, or refuse."""
        return self.tables.find(click.control.session)

    async def told(self, channel_id: int) -> tuple[Session, list[Event]] | None:
        """Return the channel's live or last game, with its events as far as the chat has shown them."""
        if table := self.tables.by_channel.get(channel_id):
            session = await self.tables.committed(table)
            if session.game and (state := self.delivery.state_of(table)):
                return session, session.log[: state.shown[0]]
        last = await self.tables.last_played(channel_id)
        return (last, last.log) if last else None

    @asynccontextmanager
    async def change(self, table: Table, reply: Reply) -> AsyncIterator[Session]:
        """Change a session for a member, and let their interaction carry the redraw."""
        async with self.tables.change(table) as session:
            yield session
        self.delivery.hand_over(table, reply)

    def greet(self, table: Table, reply: Reply) -> None:
        """Publish `PlayerArrived` for a member who plays at this table, once under each of its rules."""
        session = table.session
        if session is None or not session.live or (member := session.member_of(reply.person.id)) is None:
            return
        if (member, session.mode) in table.greeted or reply.opened_form:  # No message can follow a form.
            return
        if (presence := session.attendance.presence.get(member)) and not (presence.invited or presence.left):
            table.greeted.add((member, session.mode))
            self.events.publish(PlayerArrived(reply, session))
