"""/battle, and the Gauntlet's Map."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands import CLOCK_HELP, CLOCKS, THREAD_HELP, HouseCog, reply_to
from bot.chat.house import Click, House
from bot.chat.opening import open_table, preferences_of, read_upload
from bot.content.battle import setup as setups
from bot.content.shipped import content_of
from bot.errors import InputError
from bot.games.battle.classic import Classic, Content
from bot.games.battle.gauntlet import Gauntlet
from bot.games.battle.roster import Roster
from bot.language import tr
from bot.render.battle.map import map_card
from bot.sessions.opening import Opening, usual_opening


class BattleCog(HouseCog):
    """Opens battles."""

    battle = app_commands.Group(name="battle", description="A party battle, for 1 to 4 players")

    @battle.command(description="Open a battle lobby")
    @app_commands.describe(
        rules="classic is one fight, and gauntlet is today's run of five (default: as this server has set)",
        setup="default is gentle, hard is not, and custom starts from nothing",
        file="A set-up of your own, as TOML or JSON",
        thread=THREAD_HELP,
        clock=CLOCK_HELP,
    )
    @app_commands.choices(clock=CLOCKS)
    async def start(
        self,
        interaction: discord.Interaction,
        rules: Literal["classic", "gauntlet"] | None = None,
        setup: Literal["default", "hard", "custom"] | None = None,
        file: discord.Attachment | None = None,
        thread: bool = False,
        clock: int = 0,
    ) -> None:
        reply, asked = reply_to(interaction), rules or ("classic" if setup or file else None)
        if (await preferences_of(self.house, reply)).mode("battle", asked) is Gauntlet:
            if setup or file:
                raise InputError(
                    "The Gauntlet has its own party and enemies. Leave out setup and file, or play Classic with them."
                )
            await open_table(self.house, reply, usual_opening(Gauntlet)._replace(clock=clock), thread=thread)
            return
        content: Content = content_of(Classic)
        if file and setup not in (None, "custom"):
            raise InputError("Give either a file or the {setup} set-up, not both.", setup=setup)
        if file:
            roster = setups.read_setup(
                await read_upload(self.house, reply, file, setups.MOST_BYTES, tr("set-up file")), content.combat
            )
        else:
            roster = content.presets.get(setup or "default", Roster())
        await open_table(self.house, reply, Opening(Classic, roster, clock=clock), thread=thread)


async def show_map(house: House, click: Click) -> None:
    """Show the route that a Gauntlet started now would take."""
    options = await house.organiser(Gauntlet).options(click.reply.guild_id, usual_opening(Gauntlet).options)
    await click.reply.send(map_card(content_of(Gauntlet), options))
