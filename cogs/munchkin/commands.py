"""/munchkin, and the deck flag of `jester simulate`."""

import asyncio
from pathlib import Path
from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands import CLOCK_HELP, CLOCKS, THREAD_HELP, HouseCog, reply_to
from bot.chat.opening import open_table, preferences_of, read_upload
from bot.content.arguments import PATH, user_file
from bot.content.munchkin.deck import MOST_BYTES, read_deck
from bot.content.shipped import content_of, stock_options
from bot.errors import InputError
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.cards import Options
from bot.games.munchkin.classic import Classic
from bot.games.registry import Flag
from bot.language import tr, trn
from bot.render.text import listed
from bot.sessions.opening import Opening


class MunchkinCog(HouseCog):
    """Opens Munchkin tables."""

    munchkin = app_commands.Group(name="munchkin", description="Munchkin, for 2 to 6 players")

    @munchkin.command(description="Open a Munchkin lobby")
    @app_commands.describe(
        rules="Classic, or Backstab: secret tricks, help and betrayal (default: as this server has set)",
        deck="Classic only. Your own deck: a text file with one card a line",
        shuffle="Classic only. Shuffle the deck first (default: yes)",
        ties="Classic only. Who wins when attack equals force (default: monster)",
        thread=THREAD_HELP,
        clock=CLOCK_HELP,
    )
    @app_commands.choices(clock=CLOCKS)
    async def start(
        self,
        interaction: discord.Interaction,
        *,
        rules: Literal["classic", "backstab"] | None = None,
        deck: discord.Attachment | None = None,
        shuffle: bool | None = None,
        ties: Literal["monster", "player"] | None = None,
        thread: bool = False,
        clock: int = 0,
    ) -> None:
        reply, house_rules = reply_to(interaction), (deck, shuffle, ties) != (None, None, None)
        asked = rules or ("classic" if house_rules else None)
        if (await preferences_of(self.house, reply)).mode("munchkin", asked) is Backstab:
            _refuse_house_rules(deck=deck, shuffle=shuffle, ties=ties)
            opening = Opening(Backstab, stock_options(Backstab))
        else:
            cards = None
            if deck:
                data = await read_upload(self.house, reply, deck, MOST_BYTES, tr("deck file"))
                cards = await asyncio.to_thread(read_deck, data, content_of(Classic))
            opening = Opening(Classic, Options(cards, shuffle is not False, ties or "monster"))
        await open_table(self.house, reply, opening._replace(clock=clock), thread=thread)


def _refuse_house_rules(**options: object) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise InputError(
            trn(
                "Only the Classic rules take {options}; Backstab has its own deck and fights. "
                "Leave it out, or choose the Classic rules.",
                "Only the Classic rules take {options}; Backstab has its own deck and fights. "
                "Leave them out, or choose the Classic rules.",
                len(given),
                options=listed(given),
            )
        )


def _with_deck(path: Path) -> Options:
    with user_file(path, MOST_BYTES, tr("deck file")) as data:
        return Options(deck=read_deck(data, content_of(Classic)))


DECK = Flag("--deck", PATH, "A Munchkin deck file.", _with_deck)
