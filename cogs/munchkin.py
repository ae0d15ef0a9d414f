"""/munchkin."""

import asyncio
from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands import THREAD_HELP, HouseCog, reply_to
from bot.chat.opening import download, open_table
from bot.content import deck as decks
from bot.content.shipped import content_of
from bot.games.munchkin.cards import Options
from bot.games.munchkin.classic import Classic
from bot.sessions.lobby import Opening


class MunchkinCog(HouseCog):
    """Opens Munchkin tables."""

    munchkin = app_commands.Group(name="munchkin", description="Munchkin, for 2 to 6 players")

    @munchkin.command(description="Open a Munchkin lobby")
    @app_commands.describe(
        deck="Your own deck: a text file with one card a line",
        shuffle="Shuffle the deck first (default: yes)",
        ties="Who wins when attack equals force (default: monster)",
        thread=THREAD_HELP,
    )
    async def start(
        self,
        interaction: discord.Interaction,
        deck: discord.Attachment | None = None,
        shuffle: bool = True,
        ties: Literal["monster", "player"] = "monster",
        thread: bool = False,
    ) -> None:
        cards = None
        if deck:
            data = await download(deck, decks.MOST_BYTES, "deck file")
            cards = await asyncio.to_thread(decks.read_deck, data, content_of(Classic))
        await open_table(
            self.house, reply_to(interaction), Opening(Classic, Options(cards, shuffle, ties)), thread=thread
        )
