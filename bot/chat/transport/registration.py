"""Registering the slash commands, only when Discord's differ from ours."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.chat.transport.api import NETWORK_ERRORS

_COMPARED = (
    "name", "description", "type", "options", "required", "choices", "value", "min_value", "max_value", "min_length",
    "max_length", "channel_types", "autocomplete", "default_member_permissions",
)  # fmt: skip
_GLOBAL_ONLY = ("contexts", "integration_types")
log = logging.getLogger(__name__)


def _comparable(value: Any, keys: tuple[str, ...]) -> Any:
    """Reduce a command to what we set. Discord adds ids, omits defaults and gives some numbers as text."""
    if isinstance(value, list):
        return [_comparable(one, keys) for one in value]
    if isinstance(value, dict):
        kept = ((key, one) for key, one in value.items() if key in keys and one is not False)
        return {key: _comparable(one, keys) for key, one in kept if one not in (None, [], "")}
    return str(value)


async def register(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    """Bring Discord's list up to date. A failure is no reason to keep running games from their players."""
    client, guild = tree.client, discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    keys = _COMPARED if guild else _COMPARED + _GLOBAL_ONLY
    ours = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    try:
        if guild:
            theirs = await client.http.get_guild_commands(client.application_id, guild.id)
        else:
            theirs = await client.http.get_global_commands(client.application_id)
        wanted, registered = ({one["name"]: _comparable(one, keys) for one in side} for side in (ours, theirs))
        if wanted != registered:
            await tree.sync(guild=guild)
            log.info("Registered %d commands", len(ours))
    except NETWORK_ERRORS as error:
        hint = " Invite the bot to the server that DISCORD_GUILD_ID names."
        forbidden = isinstance(error, discord.Forbidden)
        log.warning("The commands could not be registered: %s.%s", error, hint if forbidden else "")
