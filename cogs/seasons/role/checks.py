"""Whether a role is fit to be won, and who can give it."""

import discord

from bot.chat.transport import permissions
from bot.chat.transport.api import Api
from bot.chat.venue import LinkedRefusalError
from bot.errors import RefusedError
from bot.render.text import listed

POWERS = {
    "administrator": "Administrator", "manage_guild": "Manage Server", "manage_roles": "Manage Roles",
    "manage_channels": "Manage Channels", "manage_messages": "Manage Messages", "manage_threads": "Manage Threads",
    "manage_webhooks": "Manage Webhooks", "manage_nicknames": "Manage Nicknames", "manage_events": "Manage Events",
    "manage_expressions": "Manage Expressions", "kick_members": "Kick Members", "ban_members": "Ban Members",
    "moderate_members": "Timeout Members", "mute_members": "Mute Members", "deafen_members": "Deafen Members",
    "move_members": "Move Members", "view_audit_log": "View Audit Log", "mention_everyone": "Mention Everyone",
    "view_guild_insights": "View Server Insights", "pin_messages": "Pin Messages",
    "view_creator_monetization_analytics": "View Server Subscription Insights",
}  # fmt: skip
"""Moderators' permissions, with the names that Discord's settings use."""
NO_PERMISSION = "I need Manage Roles to give a role."
NEEDS_2FA = (
    "This server requires two-factor authentication for moderation, and the Discord account that owns me has none. "
    "Ask whoever hosts me to turn it on."
)


def _powers(role: discord.Role) -> list[str]:
    """Name the moderators' permissions that a role adds to everyone's, in the server or in any channel."""
    held = role.permissions & ~role.guild.default_role.permissions
    for channel in role.guild.channels:
        held |= channel.overwrites_for(role).pair()[0]
    return [name for flag, name in POWERS.items() if getattr(held, flag)]


def hidden_channels(guild: discord.Guild) -> int:
    """Count the channels that the bot cannot view, and whose overwrites it therefore cannot trust."""
    return sum(permissions.obfuscated(one) or not one.permissions_for(guild.me).view_channel for one in guild.channels)


def why_unfit(role: discord.Role) -> str | None:
    """Say why a role may not be a prize, whoever gives it."""
    if role.is_default():
        return "Everyone has that role already. Make one for the champion."
    if role.managed:
        return "That role is managed by Discord or by an app, so I cannot give it. Make one for the champion."
    if powers := _powers(role):
        return (
            f"That role carries moderators' permissions, in the server or in a channel: {listed(powers)}. "
            "Winning games must not make a moderator, so use a role without them."
        )
    return None


def why_out_of_reach(role: discord.Role) -> list[str]:
    """Say what keeps the bot from giving and taking a role."""
    me = role.guild.me
    reasons = [] if me.guild_permissions.manage_roles else [NO_PERMISSION]
    if role >= me.top_role:
        reasons.append("That role is not below my highest. In Server Settings, under Roles, drag mine above it.")
    return reasons


def _why_not_theirs(role: discord.Role, manager: discord.Member) -> list[str]:
    if manager.id == role.guild.owner_id:
        return []
    if not manager.guild_permissions.manage_roles:
        return ["You could not give that role yourself, since you lack Manage Roles."]
    if role >= manager.top_role:
        return ["You could not give that role yourself, since it is not below your highest."]
    return []


def check_role(role: discord.Role, manager: discord.Member, api: Api) -> None:
    """Refuse a champion's role that is unfit, or that the manager or the bot could not give."""
    if why := why_unfit(role):
        raise RefusedError(why)
    reasons = [*_why_not_theirs(role, manager), *why_out_of_reach(role)]
    if NO_PERMISSION in reasons:
        link = permissions.roles_link(api.client.application_id or 0, role.guild.id)
        raise LinkedRefusalError(
            " ".join(reasons), "This link asks for it, in this server only:", link, "Allow Manage Roles"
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
        return ["The champion's role has been deleted. Choose another with `/settings league`."]
    reasons = [why] if (why := why_unfit(role)) else why_out_of_reach(role)
    if NO_PERMISSION in reasons:
        reasons.append(f"[Allow Manage Roles]({permissions.roles_link(client.application_id or 0, guild_id)})")
    if guild_id in api.needs_2fa:
        reasons.append(f"{NEEDS_2FA} Then set the role again with `/settings league`.")
    return [" ".join([f"I cannot give {role.mention} to the champion.", *reasons])] if reasons else []
