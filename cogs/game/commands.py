"""The /game commands."""

import asyncio
import gzip

import discord
import msgspec
from discord import app_commands

from bot.chat.commands import HALLS, Channels, Chosen, HouseCog, reply_to
from bot.chat.transport.reply import THREADS
from bot.errors import RefusedError
from bot.games.record import Record, record_of
from bot.render.cards import Card, File
from bot.render.story import narrator_at, transcript
from bot.sessions import play
from cogs.game import following, kicking, quitting
from cogs.replay import choosing, viewer

NOTHING_PLAYED = "No game has been played to its end in this channel yet. Start one with /play."
LARGEST_UPLOAD = 8 * 2**20
Source = app_commands.Transform[Chosen, Channels(*HALLS, *THREADS)]


def attached(name: str, data: bytes) -> File:
    return File(name, data) if len(data) <= LARGEST_UPLOAD else File(f"{name}.gz", gzip.compress(data))


def _competition_export(records: list[Record]) -> Card:
    file = attached("competition-records.json", msgspec.json.encode(records) + b"\n")
    return Card(content="💾 The finished games, by round. `jester replay` plays them again.", files=[file])


class GameCog(HouseCog):
    """Commands that work on any game."""

    game = app_commands.Group(name="game", description="The game in this channel")

    @game.command(description="Bring the board back to the bottom of the channel")
    async def show(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        reply.acknowledge_with("The board is on its way to the bottom of the channel.")
        table = self.house.tables.here(reply.channel_id)
        self.house.limits.check("repost", reply)
        self.house.delivery.repost(table, reply)

    @game.command(description="The whole log of the live or last game, as a text file")
    async def log(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        self.house.limits.check("file", reply)
        told = await self.house.told(reply.channel_id)
        if told is None:
            raise RefusedError(NOTHING_PLAYED)
        session, events = told
        narrator = narrator_at(session, play.game_of(session), whole=True)
        name = f"{session.mode.game}-log.txt"
        file = await asyncio.to_thread(
            lambda: attached(name, "\n".join([*transcript(narrator, events), ""]).lstrip().encode())
        )
        await reply.send(Card(content="📜 The story so far." if session.live else "📜 The whole story.", files=[file]))

    @game.command(description="The record of the last finished game, as a file")
    async def export(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        self.house.limits.check("file", reply)
        told, organisers = await self.house.told(reply.channel_id), self.house.organisers
        # A competition has finished games while it is still live.
        hub = told[0] if told and told[0].mode in organisers else None
        session = hub or await self.house.tables.last_played(reply.channel_id)
        if session is None:
            raise RefusedError(NOTHING_PLAYED)
        if organiser := organisers.get(session.mode):
            await reply.send(_competition_export(await organiser.records(session)))
            return
        record = record_of(play.game_of(session), session.names(), session.moves)
        file = File(f"{session.mode.game}-record.json", msgspec.json.encode(record) + b"\n")
        await reply.send(Card(content="💾 The last game here. `jester replay` plays it again.", files=[file]))

    @game.command(description="Step through a finished game, with its secrets revealed")
    @app_commands.rename(wanted="game")
    @app_commands.describe(wanted="A recent game of this server; if left out, this channel's last")
    async def replay(self, interaction: discord.Interaction, wanted: app_commands.Range[str, None, 100] = "") -> None:
        await viewer.open_viewer(self.house, reply_to(interaction), wanted)

    @replay.autocomplete("wanted")
    async def suggest_games(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await choosing.suggest(self.house, interaction, typed)

    @game.command(description="Give up your seat; in a game of two, that is resigning")
    async def leave(self, interaction: discord.Interaction) -> None:
        await quitting.leave(self.house, reply_to(interaction))

    @game.command(description="Take a member's seat away for good (moderator; the host too, in a lobby)")
    @app_commands.describe(member="Whom to kick")
    async def kick(self, interaction: discord.Interaction, member: discord.User) -> None:
        await kicking.ask(self.house, reply_to(interaction), member)

    @game.command(description="End the game (host or moderator)")
    async def stop(self, interaction: discord.Interaction) -> None:
        await quitting.stop(self.house, reply_to(interaction))

    @game.command(description="Mirror another channel's combat log here, for spectators")
    @app_commands.describe(channel="Where the games are played")
    async def follow(self, interaction: discord.Interaction, channel: Source) -> None:
        await following.follow(self.house, reply_to(interaction), interaction, channel)

    @game.command(description="Stop mirroring another channel's combat log here")
    @app_commands.describe(channel="The channel that this one follows")
    async def unfollow(self, interaction: discord.Interaction, channel: Source) -> None:
        await following.unfollow(self.house, reply_to(interaction), channel)
