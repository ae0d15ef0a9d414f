"""Bringing members' titles and arms to their tables, where they are kept in memory so that no move reads them."""

import logging
from collections.abc import Iterator

from bot.chat.house import House
from bot.errors import StoreError
from bot.games.dice import Dice
from bot.games.game import Event
from bot.language import ENGLISH, speaking, translated
from bot.render.look import Narrator, Passage
from bot.render.regalia import Regalia, TableRegalia
from bot.render.text import escape
from bot.sessions.events import Committing, Loading
from bot.sessions.session import Session
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.events import LeagueChanged
from cogs.progress.wardrobe import store
from cogs.progress.wardrobe.unlocks import title_name

_GAMES_A_GREETING = 3
log = logging.getLogger(__name__)


class Heralded(Event, frozen=True):
    """The Jester greets a seat by its title. The title is not stored here, so it goes when its member does."""

    seat: int


class _Usernames(dict[int, str]):
    """The members for whom a session's regalia were last read, by user id."""


def _usernames(session: Session) -> _Usernames:
    return _Usernames({one.id: one.username for one in session.members.values() if one.username})


async def _attach(database: Database, session: Session) -> None:
    usernames = _usernames(session)
    try:
        worn = await store.worn_by(database, session.guild_id, usernames) if usernames else {}
    except StoreError as error:  # A title is not worth a refused click.
        log.warning("session %s: titles and arms could not be read: %s", session.id, error)
        worn = {}
    session.attached.put(usernames)
    with speaking(ENGLISH):  # A table outlives this click, so its titles are translated where they are shown.
        session.attached.put(
            TableRegalia({usernames[user]: Regalia(title_name(one.title), one.arms) for user, one in worn.items()})
        )


async def attach(house: House, event: Loading) -> None:
    await _attach(house.database, event.session)


async def attach_for_newcomers(house: House, event: Committing) -> None:
    session = event.session
    if session.unsaved.members and _usernames(session) != session.attached[_Usernames]:
        await _attach(house.database, session)


async def refresh(house: House, guild_id: int, user_id: int | None = None) -> None:
    """Read the regalia again at a server's tables, or only at those that know one member."""
    for table in [*house.tables.by_guild.get(guild_id, ())]:
        if table.session is None or (user_id is not None and table.session.member_of(user_id) is None):
            continue
        async with table.lock:
            if session := table.session:
                before = session.attached[TableRegalia]
                await _attach(house.database, session)
                if session.status == "lobby" and session.attached[TableRegalia] != before:
                    house.delivery.refresh(table)


async def refresh_for_bars(house: House, event: LeagueChanged) -> None:
    await refresh(house, event.guild_id)


async def herald(_: Database, session: Session) -> list[Statement]:
    """As some games start, have the Jester greet one of the players who wear a title."""
    if session.game and session.live and not (session.mode.hub or session.mode.seating.watched):
        regalia = session.attached[TableRegalia]
        titled = [seat for seat, username in enumerate(session.usernames()) if regalia[username].title]
        dice = Dice(session.game.seed, "titles")
        if titled and dice.pick(range(_GAMES_A_GREETING)) == 0:
            session.note(Heralded(dice.pick(titled)))
    return []


def tell_greeting(narrator: Narrator, note: Heralded) -> Iterator[Passage]:
    """Yield exactly one passage, so that a place in the story never depends on who still wears a title."""
    title = narrator.cast.regalia(note.seat).title
    greeting = narrator.jester("titled", key=True, name=narrator.names[note.seat], title=escape(translated(title)))
    yield next(greeting, Passage(key=True)) if title else Passage(key=True)
