"""Keeping the league's names as fresh as members' last use of the bot."""

from contextlib import suppress

from bot.chat.events import MemberSeen
from bot.chat.house import House, Service
from bot.errors import StoreError
from bot.sessions.session import Person
from bot.store.database import Database
from cogs.league.store import names as sql

TRUSTED_SECONDS = 60


class Names(Service):
    """Queues a member's names to ride with the next commit, so that no click waits for them."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        house.events.subscribe(MemberSeen, lambda event: self.seen(event.reply.guild_id, event.reply.person))
        self._queued: dict[int, int] = {}
        """A hash of the server and names last queued for each member. The strings would take far more memory."""
        self._since = self.house.scheduler.now()

    def seen(self, guild_id: int, person: Person) -> None:
        """Note a member's names. Unchanged ones are stored again now and then, as they may have joined the league."""
        if abs(self.house.scheduler.now() - self._since) > TRUSTED_SECONDS:
            self._queued, self._since = {}, self.house.scheduler.now()
        if self._queued.get(person.id) != (names := hash((guild_id, person.name, person.username))):
            self._queued[person.id] = names
            statement = sql.rename(guild_id, person.id, person.name, person.username)
            self.house.database.later(("name", guild_id, person.id), statement)


async def store_names(database: Database, guild_id: int, person: Person) -> None:
    """Store this member's names and all that are queued, before a list is read. It can be read even if that fails."""
    with suppress(StoreError):
        await database.write(sql.rename(guild_id, person.id, person.name, person.username))
