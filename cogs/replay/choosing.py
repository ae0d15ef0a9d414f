"""Which games a member is offered: those that are over, from channels that they can see."""

import re
from typing import NamedTuple

import discord
from discord import app_commands

from bot.chat.commands import MOST_CHOICES
from bot.chat.house import House
from bot.chat.transport.reply import Reply
from bot.chat.visibility import User
from bot.errors import JesterError, RefusedError, quoted
from bot.language import later
from cogs.replay import store
from cogs.replay.cards import label_of
from cogs.replay.store import Played

MOST_SEARCHED = 300
MOST_ASKED = 3
"""How many archived threads one search asks Discord about. Each is remembered, so the next search gets further."""
_FIXTURE = re.compile(r"\b(round|table)\s*(\d{1,9})\b")
NOTHING_KEPT = later(
    "I have no finished game that you can see. Old logs are dropped after a time. Start a game with /play."
)
NOT_KEPT = later("That game cannot be replayed: either it is not over yet, or its log is no longer kept.")
UNSEEN = later(
    "That game was played in a channel that you cannot see, or that is gone. If it was a "
    "private thread, use /game replay there."
)


class Asker(NamedTuple):
    """A member, and where they are."""

    user: User
    guild_id: int
    channel_id: int


def asker_of(reply: Reply) -> Asker:
    return Asker(reply.member(), reply.guild_id, reply.channel_id)


async def _sees(house: House, asker: Asker, game: Played) -> bool:
    user, guild_id, here = asker
    return here == game.channel_id or await house.visibility.sees(user, here, guild_id, game.venue_id)


async def by_id(house: House, asker: Asker, session_id: int) -> Played:
    """Find a game of this server that is over, and refuse a member who cannot see where it was played."""
    game = await store.find(house.database, asker.guild_id, session_id) if session_id < 2**63 else None
    if game is None:
        raise RefusedError(NOT_KEPT)
    if not await _sees(house, asker, game):
        raise RefusedError(UNSEEN)
    return game


async def _search(house: House, asker: Asker, typed: str, most: int) -> list[tuple[Played, str]]:
    """List the server's newest games that match, each with its label.

    "round 1" and "table 4" each match as a whole. Every other word must be somewhere in the label or the names.
    """
    games = await store.recent(house.database, asker.guild_id, MOST_SEARCHED)
    names = await store.member_names(house.database, [game.id for game in games])
    typed = typed.casefold().replace(",", " ")
    words, numbers = _FIXTURE.sub(" ", typed).split(), _FIXTURE.findall(typed)
    now, asked = house.scheduler.now(), 0
    found: list[tuple[Played, str]] = []
    for game in games:
        if len(found) == most:
            break
        if any(getattr(game, part) != int(number) for part, number in numbers):
            continue
        label = label_of(game, names.get(game.id, []), now)
        searched = " ".join([label, game.game, *names.get(game.id, [])]).casefold()
        if not all(word in searched for word in words):
            continue
        must_ask = game.channel_id != asker.channel_id and house.visibility.must_ask(asker.guild_id, game.venue_id)
        asked += must_ask
        if not (must_ask and asked > MOST_ASKED) and await _sees(house, asker, game):
            found.append((game, label))
    return found


async def chosen(house: House, asker: Asker, typed: str) -> Played:
    """Read the `game` option: an id, or words to search for. Without it, this channel's last game goes first."""
    if typed.isascii() and typed.isdigit():
        return await by_id(house, asker, int(typed))
    if not typed and (last := await store.last_in(house.database, asker.guild_id, asker.channel_id)):
        return last
    if found := await _search(house, asker, typed, 1):
        return found[0][0]
    if typed:
        raise RefusedError("No recent game matches {typed}. Choose one from the list.", typed=quoted(typed))
    raise RefusedError(NOTHING_KEPT)


async def suggest(house: House, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    asker = Asker(interaction.user, interaction.guild_id or 0, interaction.channel_id or 0)
    try:
        found = await _search(house, asker, typed, MOST_CHOICES)
    except JesterError:  # A list of suggestions has no way to show an error. The command itself will.
        return []
    return [app_commands.Choice(name=label, value=str(game.id)) for game, label in found]
