"""/game show, /game log and /game export."""

import asyncio

import discord
import msgspec

from bot.chat.commands import HouseCog, game_group, reply_to
from bot.errors import RefusedError
from bot.games.record import record_of
from bot.language import later, tr
from bot.render.cards import Card, File, attached
from bot.render.story import narrator_at, transcript
from bot.sessions import play

NOTHING_PLAYED = later("No game has been played to its end in this channel yet. Start one with /play.")


class GameCog(HouseCog):
    """Commands that work on any game."""

    game = game_group()

    @game.command(description="Bring the board back to the bottom of the channel")
    async def show(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        reply.acknowledge_with(tr("The board is on its way to the bottom of the channel."))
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
        await reply.send(
            Card(content=tr("📜 The story so far.") if session.live else tr("📜 The whole story."), files=[file])
        )

    @game.command(description="The record of the last finished game, as a file")
    async def export(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        self.house.limits.check("file", reply)
        told = await self.house.told(reply.channel_id)
        # A competition has finished games while it is still live.
        if told and (records := await self.house.organiser(told[0].mode).records(told[0])) is not None:
            file = attached("competition-records.json", msgspec.json.encode(records) + b"\n")
            text = tr("💾 The finished games, by round. `jester replay` plays them again.")
            await reply.send(Card(content=text, files=[file]))
            return
        if (session := await self.house.tables.last_played(reply.channel_id)) is None:
            raise RefusedError(NOTHING_PLAYED)
        record = record_of(play.game_of(session), session.names(), session.moves)
        file = File(f"{session.mode.game}-record.json", msgspec.json.encode(record) + b"\n")
        await reply.send(Card(content=tr("💾 The last game here. `jester replay` plays it again."), files=[file]))
