"""Choosing the champion's role, and the question that is asked where the bot cannot inspect every channel."""

import math

import discord

from bot.chat.house import Click, House
from bot.chat.settings import as_manager
from bot.chat.transport.api import CallError, FailureKind
from bot.errors import RefusedError
from bot.language import later, speaking, tr, trn
from bot.render.cards import GREEN, RED, Button, Card
from cogs.league.events import LeagueChanged
from cogs.league.preferences import league_lock, league_of, save_league
from cogs.league.settings import ChangingLeague
from cogs.seasons.role.checks import NEEDS_2FA, check_role, hidden_channels

VERB = "champion-role"
FRESH = "new"
NAME = later("Season Champion")


def _question(role: discord.Role, hidden: int, current_role_id: int | None) -> Card:
    """Ask about a role. The buttons name the setting that they replace, so that only the first click counts."""
    action = f"{VERB}:{current_role_id or 0}"
    return Card(
        content=(
            trn(
                "I have not set {role} as the champion's role yet. I cannot see {count} channel here, so I "
                "could not check whether it opens a private channel or gives a moderator's powers in one.",
                "I have not set {role} as the champion's role yet. I cannot see {count} channels here, so I "
                "could not check whether it opens a private channel or gives a moderator's powers in one.",
                hidden,
                role=role.mention,
            )
            + "\n"
            + tr("I can make a fresh role with no permissions. Use yours only if you have checked it yourself.")
        ),
        rows=[
            [
                Button(f"{action}:{FRESH}", tr("Make a fresh role"), GREEN),
                Button(f"{action}:{role.id}", tr("Use mine anyway"), RED),
            ]
        ],
    )


def choose_role(house: House, change: ChangingLeague) -> None:
    """Apply the `role` of /settings league, or ask first if the role cannot be checked in every channel."""
    if (role := change.options.pop("role", None)) is None:
        return
    house.venues.require_bot_user(change.league.guild_id)
    check_role(role, change.manager, house.api)
    if (hidden := hidden_channels(role.guild)) and role.id != change.league.role_id:
        change.question = _question(role, hidden, change.league.role_id)
    else:
        change.league = change.league._replace(role_id=role.id)


async def role_chosen(house: House, click: Click) -> None:
    reply = as_manager(click.reply)
    replaces, _, choice = click.value.partition(":")
    if (manager := reply.member()) is None:
        raise RefusedError("I cannot reach this server just now. Please try again in a moment.")
    async with league_lock(reply.guild_id):
        league = await league_of(house.database, reply.guild_id)
        if (league.role_id or 0) != int(replaces):
            raise RefusedError("The champion's role has been set since I asked. /settings show has it.")
        if choice == FRESH:
            if not manager.guild_permissions.manage_roles:
                raise RefusedError("You could not make a role yourself, since you lack Manage Roles.")
            role_id = await _create(house, reply.guild_id)
        elif role := manager.guild.get_role(int(choice)):
            check_role(role, manager, house.api)
            role_id = role.id
        else:
            raise RefusedError("That role has been deleted. Choose another with /settings league.")
        await save_league(house.database, league._replace(role_id=role_id))
    house.events.publish(LeagueChanged(reply.guild_id))
    await reply.replace(tr("✅ Saved. The champion gets {role}.", role=f"<@&{role_id}>"))


async def _create(house: House, guild_id: int) -> int:
    with speaking(house.languages.of(guild_id)):
        name = tr(NAME)
    try:
        return await house.api.create_role(guild_id, name)
    except CallError as error:
        if error.kind is FailureKind.NEEDS_2FA:
            raise RefusedError(NEEDS_2FA) from None
        if error.retry_after:
            minutes = math.ceil(error.retry_after / 60)
            raise RefusedError(
                trn(
                    "Discord will let me make no role for {count} minute. Try again then.",
                    "Discord will let me make no role for {count} minutes. Try again then.",
                    minutes,
                )
            ) from None
        raise RefusedError("Discord would not let me make a role: {error}", error=error) from None
