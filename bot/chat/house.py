"""The running bot's parts, and the plugin through which a feature adds to them."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from discord.ext.commands import Cog

from bot.chat.cups import CupChannels
from bot.chat.delivery.deliveries import Deliveries
from bot.chat.kept import NOBODY, Kept
from bot.chat.limits import Limits
from bot.chat.mirrors.follows import Follows
from bot.chat.news import News
from bot.chat.replays import Replays
from bot.chat.sight import Sight
from bot.chat.table_threads import TableThreads
from bot.chat.transport import custom_ids, payloads, server_emoji
from bot.chat.transport.api import Api
from bot.chat.transport.custom_ids import Control
from bot.chat.transport.gateway import Gateway
from bot.chat.transport.reply import Reply
from bot.chat.venue import LinkedRefusalError, Venues
from bot.chat.watching.broadcasts import Broadcasts
from bot.chat.watching.open_cards import OpenCards
from bot.chat.writes import WatchedDatabase, may_have_written
from bot.errors import JesterError, RefusedError, StoreError
from bot.games.game import Event, Mode
from bot.games.record import Record
from bot.games.registry import MODES
from bot.services.competitions.service import Competitions
from bot.services.cups import Cups
from bot.services.erasure import Erasure
from bot.services.offers import Offers
from bot.services.retention import Retention
from bot.sessions import bars
from bot.sessions.clocks import Clocks
from bot.sessions.hooks import CommitHook
from bot.sessions.lobby import Entry
from bot.sessions.names import Names
from bot.sessions.opening import usual_opening
from bot.sessions.scheduler import Scheduler
from bot.sessions.session import Session
from bot.sessions.tables import Table, Tables
from bot.settings import Settings
from bot.store.catalogue import Listing

K = TypeVar("K")
V = TypeVar("V")
IN_DOUBT = (
    "Something went wrong on my side, but that may have been saved all the same. "
    "Check before you try again: in a game, the board shows how things stand."
)
MOST_KEPT = 200
GAME_ENDED = "game_ended"
"""The event that the client dispatches, with the session, once its end has been stored."""
MEMBER_ERASED = "member_erased"
"""The same, with a server's id, once a member's rows there have been deleted by any process."""
log = logging.getLogger(__name__)


class Click(NamedTuple):
    """A button, a select or a submitted form. `value` is the select's choice, or else the action's argument."""

    reply: Reply
    control: Control
    value: str
    form: dict[str, str]


Handler = Callable[["House", Click], Awaitable[None]]
Greeter = Callable[["House", Reply, Session], Coroutine[Any, Any, None]]


class Organiser(Protocol):
    """Speaks for a ruleset whose games are played at further tables, in threads of its channel."""

    def check(self, reply: Reply, options: Any, entrants: int) -> None:
        """Refuse unless that many could play here. It is asked as a lobby opens, at each Join and at Start."""

    async def entry(self, reply: Reply, options: Any) -> Entry:
        """Give what a member joins with."""

    def turn_seconds(self, options: Any) -> float | None:
        """Give the length of a turn, if the options set one."""

    async def records(self, session: Session) -> list[Record]:
        """Give the records of the games that have been played at its tables."""


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """All that one feature adds to the bot. `bot/client.py` lists them."""

    cog: Callable[["House"], Cog] | None = None
    verbs: Mapping[str, Handler] = field(default_factory=dict)
    """The handler of each of its controls, by the verb in the control's action."""
    entries: Mapping[Mode, Callable[["House", Reply], Awaitable[Entry | None]]] = field(default_factory=dict)
    """For a ruleset, gives the name and pick that a member always brings to it."""
    default_options: Mapping[Mode, Callable[["House", int], Awaitable[Any]]] = field(default_factory=dict)
    """For a ruleset whose options the host does not choose, gives them for a server."""
    organisers: Mapping[Mode, Callable[["House"], Organiser]] = field(default_factory=dict)
    """For a ruleset that is played at further tables, makes its `Organiser`."""
    commit_hooks: Mapping[str, CommitHook] = field(default_factory=dict)
    """Each gives more statements for the commit that starts a game, and for the one that ends it."""
    tables: Sequence[Listing] = ()
    """Its own database tables, which export, erasure, retention and copying then cover."""
    profile_facts: Sequence[Callable[["House", int, int], Awaitable[list[tuple[str, str]]]]] = ()
    """Each gives lines for a profile, as a label and a text, from the ids of the server and the member."""
    cup_mode: Mode | None = None
    """The ruleset of a weekly cup that is the show."""
    greeters: Sequence[Greeter] = ()
    """Each runs in the background for a player's first interaction with a table, and again after a restart."""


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
    """Everything that a command or a click works with: the tables, their delivery and the services."""

    def __init__(self, api: Api, settings: Settings, scheduler: Scheduler, plugins: Sequence[Plugin] = ()) -> None:
        self.handlers = _merged(plugin.verbs for plugin in plugins)
        self._greeters = [greeter for plugin in plugins for greeter in plugin.greeters]
        self._profile_facts = [source for plugin in plugins for source in plugin.profile_facts]
        self._entries = _merged(plugin.entries for plugin in plugins)
        self._default_options = _merged(plugin.default_options for plugin in plugins)
        self.organisers = {mode: make(self) for mode, make in _merged(one.organisers for one in plugins).items()}
        self.api, self.scheduler, self.gateway = api, scheduler, Gateway(api.client, scheduler)
        self.database = WatchedDatabase(settings.database, settings.shards, stored_tables(plugins))
        hooks = _merged(plugin.commit_hooks for plugin in plugins)
        emoji_is_lost = partial(server_emoji.is_lost, api.client)
        self.tables = Tables(self.database, settings, scheduler.now, self._session_changed, hooks, emoji_is_lost)
        self.clocks = Clocks(self.tables, scheduler, self.gateway.reachable, self.gateway.proves_alive)
        self.follows = Follows(api, self.tables, scheduler)
        self.delivery: Deliveries = Deliveries(api, self.gateway, self.clocks, self.follows)
        self.broadcasts = Broadcasts(self.tables, self.delivery)
        self.open_cards = OpenCards(self.tables, self.broadcasts, scheduler)
        redraw, tell = partial(self.delivery.redraw, pictures=True), partial(api.client.dispatch, MEMBER_ERASED)
        self.erasure = Erasure(self.tables, scheduler, self._forget_names, redraw, tell)
        self.retention = Retention(self.database, settings, scheduler)
        cup_mode = next((plugin.cup_mode for plugin in plugins if plugin.cup_mode), MODES[0])
        self.venues = Venues(api.client, self.gateway)
        self.news = News(api, self.gateway, self.database, scheduler)
        self.sight, self._names = Sight(api.client), Names(self.database, scheduler.now)
        self.cups = Cups(self.clocks, usual_opening(cup_mode), CupChannels(api, self.gateway, self.venues))
        self.competitions = Competitions(self.clocks, TableThreads(api, self.venues, self.delivery))
        self.kept, self.offers = Kept(scheduler, MOST_KEPT), Offers(self.database, scheduler.now)
        self.limits = Limits(scheduler.steady)
        self.replays = Replays(self.tables, scheduler, self.limits)
        scheduler.on_jump(self.tables.quotas.starts.clock_jumped)

    def _session_changed(self, table: Table) -> None:
        self.clocks.changed(table)
        self.delivery.session_changed(table)
        self.competitions.session_changed(table)
        if not self.tables.is_live(table):
            self.retention.game_ended()
            if table.session:
                self.api.client.dispatch(GAME_ENDED, table.session)

    def _forget_names(self) -> None:
        self.follows.retell()
        self.replays.forget()
        self.broadcasts.forget()

    def keep(self, value: object) -> str:
        """Hold a value that is no member's for a while, and give its key in `kept`. `MOST_KEPT` are held at once."""
        return self.kept.put(NOBODY, value)

    async def require_unbarred(self, reply: Reply) -> None:
        """Refuse a barred member. Whatever gives a seat or takes a call asks this first; `open_table` has its own."""
        await bars.require_unbarred(self.database, reply.guild_id, reply.person)

    async def entry(self, mode: Mode, reply: Reply) -> Entry | None:
        """Give what a member always brings to this game, if its plugin keeps anything for them."""
        return await self._entries[mode](self, reply) if mode in self._entries else None

    async def options(self, mode: Mode, guild_id: int, chosen: Any) -> Any:
        """Give the options for a table: those chosen, unless the ruleset's depend on the server and the day."""
        return await self._default_options[mode](self, guild_id) if mode in self._default_options else chosen

    async def profile_facts(self, guild_id: int, user_id: int) -> list[tuple[str, str]]:
        return [fact for source in self._profile_facts for fact in await source(self, guild_id, user_id)]

    async def told(self, channel_id: int) -> tuple[Session, list[Event]] | None:
        """Give the channel's live or last game, with its events as far as the chat has shown them."""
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
        self.delivery.clicked(table, reply)

    def greet(self, table: Table, reply: Reply) -> None:
        """Run the greeters for a member who plays at this table, unless they have run under its present rules."""
        session = table.session
        if session is None or not session.live or (member := session.member_of(reply.person.id)) is None:
            return
        if (member, session.mode) in table.greeted or reply.opened_form:  # No message can follow a form.
            return
        if (presence := session.attendance.presence.get(member)) and not (presence.invited or presence.left):
            table.greeted.add((member, session.mode))
            for greeter in self._greeters:
                self.scheduler.spawn(greeter(self, reply, session))

    def clicked(self, click: Click) -> Table:
        return self.tables.find(click.control.session)

    def receive(self, event: payloads.Json) -> Reply:
        """Make the reply to an interaction, and note what its member is called."""
        reply = Reply(self.api.client, event, self.scheduler)
        if reply.guild_id:
            self._names.seen(reply.guild_id, reply.person)
        return reply

    def on_click(self, event: payloads.Json) -> None:
        """Take a button, a select or a form. Slash commands come in through `Tree`, in bot/chat/commands.py."""
        self.scheduler.spawn(self.route(self.receive(event), event["data"]))

    async def route(self, reply: Reply, data: payloads.Json) -> None:
        """Run the handler of a click's verb, and see that the click is answered whatever happens."""
        control = custom_ids.parse(data.get("custom_id", ""))
        # A form may be sent long after the board that opened it has become something else.
        judged = control if reply.from_private or "components" not in data else None
        stale = self.delivery.stale_controls
        if judged:
            stale.clicked(reply, judged)
        try:
            if control is None or control.verb not in self.handlers:
                await reply.refuse("That control is from another version of me. Use /game show or /play for a new one.")
            else:
                value = next(iter(data.get("values") or ()), control.argument)
                await self.handlers[control.verb](self, Click(reply, control, value, payloads.submitted(data)))
                if table := self.tables.by_id.get(control.session):
                    self.greet(table, reply)
        except Exception as error:
            if not (judged and isinstance(error, RefusedError) and await stale.refused(reply, judged, error)):
                await explain(reply, error, control.session if control else 0)
            if isinstance(error, StoreError) and control and (table := self.tables.by_id.get(control.session)):
                self.delivery.wake(table)  # The commit may have arrived all the same, and the board must then say so.
        await reply.conclude()
        if control and control.session:
            self.delivery.private_answers.answered(control.session, reply)


async def explain(reply: Reply, error: BaseException, session_id: int = 0) -> None:
    """Tell a member what went wrong. "Nothing has changed" is said only if nothing can have been stored."""
    if isinstance(error, LinkedRefusalError):
        await reply.send(error.card)
        return
    if isinstance(error, JesterError) and not isinstance(error, StoreError):
        await reply.refuse(str(error))
        return
    where = f"guild {reply.guild_id} channel {reply.channel_id} session {session_id or 'none'}"
    if isinstance(error, StoreError):
        log.warning("%s: %s", where, error)
        unchanged = "I could not save or fetch that, so nothing has changed. Please try again in a moment."
    else:
        log.error("%s: an interaction failed", where, exc_info=error)
        unchanged = "Something went wrong on my side, and nothing has changed. Please try again."
    in_doubt = may_have_written.get() or (isinstance(error, StoreError) and error.uncertain)
    await reply.refuse(IN_DOUBT if in_doubt else unchanged)
