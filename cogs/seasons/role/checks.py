"""Whether a role is fit to be won, and who can give it."""

import discord

from bot.chat.transport import permissions
from bot.chat.transport.api import Api
from bot.chat.venue import LinkedRefusalError
from bot.errors import RefusedError
from bot.language import later, tr
from bot.render.text import listed

POWERS = {
    "administrator": later("Administrator"),
    "manage_guild": later("Manage Server"),
    "manage_roles": later("Manage Roles"),
    "manage_channels": later("Manage Channels"),
    "manage_messages": later("Manage Messages"),
    "manage_threads": later("Manage Threads"),
    "manage_webhooks": later("Manage Webhooks"),
    "manage_nicknames": later("Manage Nicknames"),
    "manage_events": later("Manage Events"),
    "manage_expressions": later("Manage Expressions"),
    "kick_members": later("Kick Members"),
    "ban_members": later("Ban Members"),
    "moderate_members": later("Timeout Members"),
    "mute_members": later("Mute Members"),
    "deafen_members": later("Deafen Members"),
    "move_members": later("Move Members"),
    "view_audit_log": later("View Audit Log"),
    "mention_everyone": later("Mention Everyone"),
    "view_guild_insights": later("View Server Insights"),
    "pin_messages": later("Pin Messages"),
    "view_creator_monetization_analytics": later("View Server Subscription Insights"),
}
"""Moderators' permissions, with the names that Discord's settings use."""
NO_PERMISSION = later("I need Manage Roles to give a role.")
NEEDS_2FA = later(
    "This server requires two-factor authentication for moderation, and the Discord account that "
    "owns me has none. Ask whoever hosts me to turn it on."
)


def _powers(role: discord.Role) -> list[str]:
    """Name the moderators' permissions that a role adds to everyone's, in the server or in any channel."""
    held = role.permissions & ~role.guild.default_role.permissions
    for channel in role.guild.channels:
        held |= channel.overwrites_for(role).pair()[0]
    return [tr(name) for flag, name in POWERS.items() if getattr(held, flag)]


def hidden_channels(guild: discord.Guild) -> int:
    """Count the channels that the bot cannot view, and whose overwrites it therefore cannot trust."""
    return sum(permissions.obfuscated(one) or not one.permissions_for(guild.me).view_channel for one in guild.channels)


def why_unfit(role: discord.Role) -> str | None:
    """Say why a role may not be a prize, whoever gives it."""
    if role.is_default():
        return tr("Everyone has that role already. Make one for the champion.")
    if role.managed:
        return tr("That role is managed by Discord or by an app, so I cannot give it. Make one for the champion.")
    if powers := _powers(role):
        return tr(
            "That role carries moderators' permissions, in the server or in a channel: {names}. Winning "
            "games must not make a moderator, so use a role without them.",
            names=listed(powers),
        )
    return None


def why_out_of_reach(role: discord.Role) -> list[str]:
    """Say what keeps the bot from giving and taking a role."""
    me = role.guild.me
    reasons = [] if me.guild_permissions.manage_roles else [tr(NO_PERMISSION)]
    if role >= me.top_role:
        reasons.append(tr("That role is not below my highest. In Server Settings, under Roles, drag mine above it."))
    return reasons


def _why_not_theirs(role: discord.Role, manager: discord.Member) -> list[str]:
    if manager.id == role.guild.owner_id:
        return []
    if not manager.guild_permissions.manage_roles:
        return [tr("You could not give that role yourself, since you lack Manage Roles.")]
    if role >= manager.top_role:
        return [tr("You could not give that role yourself, since it is not below your highest.")]
    return []


def check_role(role: discord.Role, manager: discord.Member, api: Api) -> None:
    """Refuse a champion's role that is unfit, or that the manager or the bot could not give."""
    if why := why_unfit(role):
        raise RefusedError(why)
    reasons = [*_why_not_theirs(role, manager), *why_out_of_reach(role)]
    if not role.guild.me.guild_permissions.manage_roles:
        link = permissions.roles_link(api.client.application_id or 0, role.guild.id)
        raise LinkedRefusalError(
            " ".join(reasons), tr("This link asks for it, in this server only:"), link, tr("Allow Manage Roles")
        )
    if reasons:
        raise RefusedError(" ".join(reasons))


def role_troubles(api: Api, guild_id: int, role_id: int | None) -> list[str]:
    """Say what has gone wrong with a champion's role since it was set."""
    client = api.client
    guild = client.get_guild(guild_id)
    if role_id is None or guild is None or guild.unavailable:
        return []
    if (role := guild.get_role(role_id)) is None:
        return [tr("The champion's role has been deleted. Choose another with `/settings league`.")]
    reasons = [why] if (why := why_unfit(role)) else why_out_of_reach(role)
    if not role.guild.me.guild_permissions.manage_roles and not why:
        reasons.append(
            tr("[Allow Manage Roles]({link})", link=permissions.roles_link(client.application_id or 0, guild_id))
        )
    if guild_id in api.needs_2fa:
        reasons.append(tr(NEEDS_2FA) + " " + tr("Then set the role again with `/settings league`."))
    return (
        [" ".join([tr("I cannot give {mention} to the champion.", mention=role.mention), *reasons])] if reasons else []
    )
