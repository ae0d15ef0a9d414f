"""/duel."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands import CLOCK_HELP, CLOCKS, THREAD_HELP, HouseCog, reply_to
from bot.chat.opening import open_table
from bot.chat.transport.people import person_of
from bot.errors import RefusedError
from bot.games.duel.champions import Options
from bot.games.duel.classic import Classic
from bot.games.duel.showdown import Showdown
from bot.sessions.live.invitations import politely
from bot.sessions.lobby import Entry
from bot.sessions.opening import Opening


class DuelCog(HouseCog):
    """Starts duels."""

    duel = app_commands.Group(name="duel", description="Duels between two champions")

    @duel.command(description="Watch a Classic duel, starting now")
    @app_commands.describe(turns="Turns follow by themselves, or when you press (default: auto)", thread=THREAD_HELP)
    async def start(
        self, interaction: discord.Interaction, turns: Literal["auto", "manual"] = "auto", thread: bool = False
    ) -> None:
        opening = Opening(Classic, Options(), "manual" if turns == "manual" else "live")
        await open_table(self.house, reply_to(interaction), opening, thread=thread)

    @duel.command(description="Challenge a member, or me, to a Showdown of secret moves")
    @app_commands.describe(opponent="Whom to challenge (default: a bot)", thread=THREAD_HELP, clock=CLOCK_HELP)
    @app_commands.choices(clock=CLOCKS)
    async def challenge(
        self,
        interaction: discord.Interaction,
        opponent: discord.Member | None = None,
        thread: bool = False,
        clock: int = 0,
    ) -> None:
        if opponent is None or opponent == interaction.client.user:
            opening = Opening(Showdown, Options(), bots=[Entry()])
        elif opponent.id == interaction.user.id:
            raise RefusedError("You cannot challenge yourself. Name another member, or nobody to play a bot.")
        elif opponent.bot:
            raise RefusedError("Other bots cannot press my buttons. Name a member, or nobody to play one of my bots.")
        else:
            rival = person_of(opponent.id, opponent.display_name, opponent.name)
            opening = Opening(Showdown, Options(), invited=[rival], reserved=True)
        house, reply = self.house, reply_to(interaction)
        opening = await politely(house.database, opening, reply.guild_id, reply.person, house.tables.now())
        await open_table(house, reply, opening._replace(clock=clock), thread=thread)
