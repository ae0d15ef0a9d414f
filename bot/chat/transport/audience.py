"""Whether one channel may be seen by someone who cannot see another, from roles and overwrites alone."""

from itertools import combinations_with_replacement
from typing import NamedTuple

import discord
from discord.abc import GuildChannel

from bot.language import tr


class _RoleRule(NamedTuple):
    """Whether a role holds one permission in the server, and its overwrite of that permission in a channel."""

    grants: bool
    overwrite: bool | None


class _ChannelRule:
    """Who has one permission in one channel."""

    def __init__(self, channel: GuildChannel, permission: str) -> None:
        self.permission = permission
        self.overwrites: dict[int, bool | None] = {
            holder.id: getattr(overwrite, permission) for holder, overwrite in channel.overwrites.items()
        }
        self.everyone = self.rule_of(channel.guild.default_role)

    def rule_of(self, role: discord.Role) -> _RoleRule:
        return _RoleRule(getattr(role.permissions, self.permission), self.overwrites.get(role.id))

    def admits(self, roles: tuple[_RoleRule, ...], *, own: bool | None) -> bool:
        """Apply Discord's order: a member's own overwrite, their roles', everyone's, and then the server's grants."""
        if own is not None:
            return own
        if overwrites := [role.overwrite for role in roles if role.overwrite is not None]:
            return any(overwrites)
        if self.everyone.overwrite is not None:
            return self.everyone.overwrite
        return self.everyone.grants or any(role.grants for role in roles)


def needed_to_read(channel: GuildChannel) -> tuple[str, ...]:
    voiced = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return ("view_channel", "connect") if voiced else ("view_channel",)


def open_to_all(channel: GuildChannel) -> bool:
    """Return whether every member can read a channel, whatever their roles and their age."""
    rules = [_ChannelRule(channel, permission) for permission in needed_to_read(channel)]
    unrestricted = all(rule.admits((), own=None) and False not in rule.overwrites.values() for rule in rules)
    return unrestricted and not getattr(channel, "nsfw", False)


def wider(source: GuildChannel, target: GuildChannel) -> str | None:
    """Say why the target's audience may be wider than the source's, if it may."""
    if source.id == target.id:
        return None
    if getattr(source, "nsfw", False) and not getattr(target, "nsfw", False):
        return tr("That channel is age-restricted, and this one is not.")
    here = _ChannelRule(target, "view_channel")
    if any(_leaks(source.guild, _ChannelRule(source, permission), here) for permission in needed_to_read(source)):
        return tr("Some people who can see this channel may not be able to see that one.")
    return None


def _leaks(guild: discord.Guild, source: _ChannelRule, target: _ChannelRule) -> bool:
    """Look for a member whom the target admits and the source does not.

    There is no member list, so anyone may hold any roles. Two are enough to try: one that lets them into the target,
    and one that keeps them out of the source.
    """
    if guild.default_role.permissions.administrator:
        return False
    ignored = (guild.default_role, guild.self_role)
    roles = [role for role in guild.roles if role not in ignored and not role.permissions.administrator]
    silent = _RoleRule(grants=False, overwrite=None)
    kinds = {(silent, silent)} | {(source.rule_of(role), target.rule_of(role)) for role in roles}
    exempt = {guild.owner_id, guild.me and guild.me.id, *(role.id for role in guild.roles)}
    named = (source.overwrites.keys() | target.overwrites.keys()) - exempt
    members = {(None, None)} | {(source.overwrites.get(one), target.overwrites.get(one)) for one in named}
    return any(
        target.admits((first[1], second[1]), own=here) and not source.admits((first[0], second[0]), own=there)
        for there, here in members
        for first, second in combinations_with_replacement(kinds, 2)
    )
