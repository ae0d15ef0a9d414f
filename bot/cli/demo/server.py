"""The demo's simulated Discord server: its channels and members, running in real time."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import discord
import simcord
from simcord._clock import Clock

from bot.errors import JesterError
from bot.sessions.session import Person

MEMBERS = ("Queen Quibble", "Sir Bumblewick", "Dame Thistledown", "Friar Turnip", "Lady Larkspur", "Squire Pipkin")
GUESTS = (
    "Baron Bramble",
    "Mother Mallow",
    "Tom Tansy",
    "Captain Cress",
    "Widow Woad",
    "Duke Dandelion",
    "Nan Nettle",
)
WELCOME = f"""\
## Welcome to Jester's demo
This is the real bot in a simulated server.
### Press Play below and pick Backstab
Fight monsters, bargain for help and betray your rivals. Bots take the empty seats.

Or watch the game in the arena channel: press **Watch**, and back a side.

`/tournament host` opens a competition, which {len(GUESTS)} simulated members join and play.
`/help` has the rules and every command, and `/settings language` switches language.
-# The first menu at the top switches between {len(MEMBERS)} members; {MEMBERS[0]} is the moderator. \
The second leads to the other channels and to any table opened in a thread."""

ANSWER_SECONDS = 10
FOLLOW_UP_SECONDS = 0.1


class _WallClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class RealTimeEnv(simcord.Env):
    """A simcord world on the wall clock, where the bot runs freely as it does against Discord.

    For tests, simcord freezes time and finishes all of the bot's work after each action. That would stop
    the countdowns, and hold a click until a game that plays itself was over.
    """

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.backend.clock = _WallClock()

    @contextmanager
    def _bot_scope(self) -> Iterator[None]:
        """Route the bot's calls to the simulation, but leave its tasks and timers to the event loop."""
        with self.time_context():
            yield

    def _record_error(self, error: BaseException) -> None:
        """Leave out a command's refusal, which the bot explains and the page would report as a failed action."""
        if not isinstance(getattr(error, "original", None), JesterError):
            super()._record_error(error)

    async def _settle_internal(self, *, dispatch: str | None = None, **_: object) -> None:
        """Wait for the answer to an interaction, and for nothing else."""
        if dispatch != "INTERACTION_CREATE":
            return
        interaction = next(reversed(self.backend.interactions.values()))
        # The browser shares the bot's processor, so a slow answer here says nothing about the bot.
        interaction.initial_response_deadline = None
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                while not interaction.responded:  # noqa: ASYNC110 (simcord has no event for an answer)
                    await asyncio.sleep(0.01)
        # A message that follows the answer then shows with it, not at the page's next poll.
        await asyncio.sleep(FOLLOW_UP_SECONDS)


@dataclass(frozen=True)
class Server:
    """A simulated server, the channel that a visitor sees first, the members they can be, and the `guests`.

    Guests play in the `arena`, and the `courtyard` is for a Play panel.
    """

    env: RealTimeEnv
    channel: simcord.ChannelHandle
    members: tuple[simcord.MemberActor, ...]
    guests: tuple[Person, ...]
    guild_id: int
    arena: simcord.ChannelHandle
    courtyard: simcord.ChannelHandle


@asynccontextmanager
async def simulated_server(bot: discord.Client) -> AsyncIterator[Server]:
    """Connect the bot to a furnished server, and close it afterwards."""
    server = _furnish(RealTimeEnv(bot))
    async with AsyncExitStack() as stack:
        stack.push_async_callback(server.env.shutdown)
        stack.push_async_callback(bot.close)
        await server.env.start()
        await bot.wait_until_ready()
        yield server


def _furnish(env: RealTimeEnv) -> Server:
    env.backend.bot_user.name = "Jester"
    users = [env.create_user(name.split()[-1].lower(), global_name=name) for name in MEMBERS]
    guild = env.create_guild("Castle Folderol", owner=users[0])
    moderator = guild.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
    guild.create_role("Champion", color=discord.Colour.gold().value)
    members = tuple(guild.add_member(user, roles=[moderator] if user is users[0] else []) for user in users)
    channel = guild.create_text_channel("great-hall", topic="Press Play to begin")
    courtyard = guild.create_text_channel("courtyard", topic="Room for a second table")
    arena = guild.create_text_channel("arena", topic="Press Watch, and back a side")
    guests = tuple(_invite(env, guild, name) for name in GUESTS)
    # Set after everyone has joined, or the channel would announce each of them.
    env.backend.get_guild(guild.id).system_channel_id = channel.id
    env.backend.create_message(channel.id, env.backend.bot_user.id, WELCOME)
    return Server(env, channel, members, guests, guild.id, arena, courtyard)


def _invite(env: RealTimeEnv, guild: simcord.GuildHandle, name: str) -> Person:
    username = name.split()[-1].lower()
    return Person(guild.add_member(env.create_user(username, global_name=name)).id, name, username=username)
