"""/tournament host and /tournament standings."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice
from msgspec.structs import replace

from bot.chat.commands import TURNS, HouseCog, reply_to, suggest_zones, tournament_group
from bot.chat.house import House
from bot.chat.opening import open_table
from bot.chat.transport.reply import Reply
from bot.content import times
from bot.content.text import checked_name
from bot.content.zones import zone_of
from bot.errors import InputError, RefusedError
from bot.render.text import duration
from bot.sessions.competition import HOSTED, Competition
from bot.sessions.opening import Opening
from cogs.competition.cards.standings import standings_card
from cogs.competition.rules.hub import Hub
from cogs.competition.rules.setup import MOST_ROUNDS, Options
from cogs.competition.service.competitions import Competitions


def _start(at: str | None, zone: str | None, now: float) -> Competition | None:
    """Return the terms of a competition that starts at a set time, or None for one that its host starts."""
    if at is None and zone is None:
        return None
    if at is None:
        raise InputError("A zone goes with a time. Add at, such as 19:30, or leave out zone to start when you like.")
    if zone is None:
        raise InputError("I need the time zone of that time. Add zone, such as Europe/Paris.")
    return Competition(times.moment_of(at, zone_of(zone), now), kind=HOSTED)


def _announced(house: House, reply: Reply, competition: Competition, role: discord.Role | None) -> Competition:
    """Add a role's ping and a scheduled event, each only if the host could make it themselves."""
    if role:
        house.venues.require_pingable(reply, role, reply.allowed)
    host = reply.member()
    listed = host is not None and host.guild_permissions.create_events
    return replace(competition, role_id=role.id if role else None, listed=listed)


class HostingCommands(HouseCog):
    """The subcommands for competitions that members play."""

    tournament = tournament_group()

    @tournament.command(description="Host a Swiss or a knockout that up to 64 members play, in threads")
    @app_commands.describe(
        game="showdown: duels in pairs; backstab: Munchkin at tables of three to five",
        system="swiss (default): everyone plays every round; knockout: only winners go on",
        rounds="Rounds of a Swiss (default: to suit the field)",
        best_of="Games in a Showdown match (default: 1)",
        name="What to call it",
        at="When it starts by itself, such as 19:30 or Friday 8 pm (default: when you press Start)",
        zone="The time zone of that time, such as Europe/Paris",
        role="A role to ping once, for a competition with a set time",
        clock="How long a player has for a move (default: the server's)",
        round_time="Showdown over days: how long pairs have to play each round, such as 2 days (default: play at once)",
    )
    @app_commands.choices(clock=[Choice(name=duration(seconds), value=seconds) for seconds in TURNS])
    @app_commands.rename(system="format")
    @app_commands.autocomplete(zone=suggest_zones)
    async def host(
        self,
        interaction: discord.Interaction,
        game: Literal["showdown", "backstab"],
        system: Literal["swiss", "knockout"] = "swiss",
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        best_of: Literal[1, 3, 5] = 1,
        name: str | None = None,
        at: str | None = None,
        zone: str | None = None,
        clock: int | None = None,
        role: discord.Role | None = None,
        round_time: str | None = None,
    ) -> None:
        title = None if name is None else checked_name(name, "A competition's name")
        round_seconds = None if round_time is None else times.length_of(round_time)
        options = Options(game, system, rounds, best_of, title, clock, round_seconds)
        options.check()
        competition = await asyncio.to_thread(_start, at, zone, self.house.scheduler.now())
        reply = reply_to(interaction)
        if competition:
            competition = _announced(self.house, reply, competition, role)
        elif role:
            raise InputError("A role is pinged only for a set time. Add at and zone, or leave out role.")
        await open_table(self.house, reply, Opening(Hub, options, competition=competition))

    @tournament.command(description="The standings of the live or last competition, and your next game")
    async def standings(self, interaction: discord.Interaction) -> None:
        reply, house = reply_to(interaction), self.house
        here = {reply.channel_id, reply.parent_id or reply.channel_id}
        hubs = await house.service(Competitions).recent(reply.guild_id, here)
        seen = await house.visibility.seen(reply, {hub.channel_id for hub in hubs})
        if (hub := next((one for one in hubs if one.channel_id in seen), None)) is None:
            raise RefusedError("No recent competition is in a channel you can see. Open one with /tournament host.")
        await reply.send(standings_card(await house.tables.recall(hub.id), reply.person.id))
