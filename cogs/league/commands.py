"""/profile and /leaderboard."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands import MOST_CHOICES, HouseCog, reply_to
from bot.chat.house import Click, House
from bot.chat.transport.people import person_of
from bot.chat.transport.reply import Reply
from bot.errors import InputError, RefusedError
from bot.language import language, speaking
from bot.render.cards import Card
from cogs.league.boards import ALL_TIME, OVERVIEW, SCORED, Cursor, page_of
from cogs.league.calendar import month_after, month_meant, month_name
from cogs.league.cards.leaderboard import all_boards, leaderboard_card
from cogs.league.cards.profile import achievements_card, profile_card
from cogs.league.events import ListingProfile, ListingSeasons
from cogs.league.names import store_names
from cogs.league.preferences import calendar_of
from cogs.league.store import standings

_SHARE_HELP = "Post it for the whole channel to see"


def _audience(house: House, reply: Reply, *, shared: bool) -> str:
    """Return the language of whoever will read a card."""
    return house.languages.of(reply.guild_id, reply.channel_id) if shared else language()


async def _board(
    house: House, reply: Reply, board: str, period: str, cursor: Cursor | None = None, *, shared: bool = False
) -> Card:
    if board + SCORED in all_boards():
        board += SCORED
    if board not in all_boards():
        raise RefusedError("That board is no longer kept. /leaderboard has the others.")
    await store_names(house.database, reply.guild_id, reply.person)
    page = await page_of(house.database, reply.guild_id, board, period, cursor)
    own = None
    if all(line.user_id != reply.person.id for _, line in page.lines):
        own = await standings.own_line(house.database, reply.guild_id, board, period, reply.person.id)
    month = (await calendar_of(house.database, reply.guild_id)).month(house.scheduler.now())
    past = (await house.events.ask(ListingSeasons(reply.guild_id))).seasons[:MOST_CHOICES]
    played = await standings.played_boards(house.database, reply.guild_id, [*all_boards()], ALL_TIME)
    return leaderboard_card(board, period, month, past, page, own, played=played, shared=shared)


async def _turn_page(house: House, click: Click) -> None:
    board, period, where = click.value.split(":")
    cursor = Cursor.parse(where) if where else None
    await click.reply.replace(await _board(house, click.reply, board, period, cursor))


async def _achievements(house: House, click: Click) -> None:
    profile = await standings.profile(house.database, click.reply.guild_id, int(click.value), ALL_TIME)
    await click.reply.send(achievements_card(profile))


class LeagueCog(HouseCog):
    """Keeps the standings, and shows them."""

    def __init__(self, house: House) -> None:
        super().__init__(house)
        boards = [
            app_commands.Choice(name=one.name, value=key.removesuffix(SCORED)) for key, one in all_boards().items()
        ]
        app_commands.choices(board=boards)(self.leaderboard)  # Only now is every plugin's ruleset known.

    @app_commands.command(description="A member's card: record, ratings, titles and recent games")
    @app_commands.describe(member="Whose card to show (default: yours)", share=_SHARE_HELP)
    async def profile(
        self, interaction: discord.Interaction, member: discord.User | None = None, share: bool = False
    ) -> None:
        reply, database, user = reply_to(interaction), self.house.database, member or interaction.user
        if user.bot:
            raise RefusedError("Bots play for the love of it, and have no profile. Choose a member.")
        self.house.limits.check("picture", reply)
        person = person_of(user.id, user.display_name, user.name)
        await store_names(database, reply.guild_id, person)
        profile = await standings.profile(database, reply.guild_id, user.id, ALL_TIME)
        with speaking(_audience(self.house, reply, shared=share)):
            extra = await self.house.events.ask(ListingProfile(reply.guild_id, user.id, own=user.id == reply.person.id))
            await reply.send(profile_card(person.name, user.name, profile, extra), public=share)

    @app_commands.command(description="This server's rankings")
    @app_commands.describe(
        board="What to rank (default: every game together)",
        period="Default: all time",
        share=_SHARE_HELP,
        season="Any past month, such as January 2030",
    )
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        board: str = OVERVIEW,
        period: Literal["this month", "last season", "all time"] | None = None,
        share: bool = False,
        season: str | None = None,
    ) -> None:
        reply, house = reply_to(interaction), self.house
        if period and season:
            raise InputError("Give either a period or a season, not both.")
        month = (await calendar_of(house.database, reply.guild_id)).month(house.scheduler.now())
        periods = {"this month": month, "last season": month_after(month, -1), "all time": ALL_TIME}
        when = month_meant(season, month) if season else periods[period or "all time"]
        with speaking(_audience(house, reply, shared=share)):
            await reply.send(await _board(house, reply, board, when, shared=share), public=share)

    @leaderboard.autocomplete("season")
    async def _seasons(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        wanted = typed.strip().casefold()
        past = (await self.house.events.ask(ListingSeasons(interaction.guild_id or 0))).seasons
        found = [one for one in past if wanted in f"{month_name(one)} {one}".casefold()]
        return [app_commands.Choice(name=month_name(one), value=one) for one in found[:MOST_CHOICES]]


VERBS = {"standings": _turn_page, "achievements": _achievements}
