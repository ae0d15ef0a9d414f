"""Registering the slash commands, only when Discord's differ from ours, and in one scope only."""

import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.chat.translator import CommandTranslator
from bot.chat.transport.api import NETWORK_ERRORS

_COMPARED = (
    "name", "description", "type", "options", "required", "choices", "value", "min_value", "max_value", "min_length",
    "max_length", "channel_types", "autocomplete", "default_member_permissions", "name_localizations",
    "description_localizations",
)  # fmt: skip
_GLOBAL_ONLY = ("contexts", "integration_types")
MOST_SERVERS_SEARCHED = 100
log = logging.getLogger(__name__)


def _comparable(value: Any, keys: tuple[str, ...]) -> Any:
    """Reduce a command to what we set. Discord adds ids, omits defaults and gives some numbers as text."""
    if isinstance(value, list):
        return [_comparable(one, keys) for one in value]
    if isinstance(value, dict):
        kept = ((key, one) for key, one in value.items() if key in keys and one is not False)
        return {
            key: one if key.endswith("_localizations") else _comparable(one, keys)
            for key, one in kept
            if one not in (None, [], {}, "")
        }
    return str(value)


def _by_name(commands: Sequence[Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {one["name"]: _comparable(one, keys) for one in commands}


class Registration:
    """Keeps the commands in one server, or else everywhere. Discord lists a command once for each scope that has it.

    Only each server can say whether it has commands of its own. So servers are asked when the commands were changed
    at this start, as they are by any change of scope, and when a member uses a command that a server has left over.
    """

    def __init__(self, tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
        self._tree, self._client, self._guild_id = tree, tree.client, guild_id
        self._changed = self._failed = False
        self._searched: set[int] = set()

    async def register(self) -> None:
        """Bring Discord's list up to date. A failure is no reason to keep running games from their players."""
        tree, guild = self._tree, discord.Object(self._guild_id) if self._guild_id else None
        if guild:
            tree.copy_global_to(guild=guild)
        keys = _COMPARED if guild else _COMPARED + _GLOBAL_ONLY
        commands = tree.get_commands(guild=guild)
        translator = CommandTranslator()
        await tree.set_translator(translator)
        try:
            theirs = await self._registered(self._guild_id)
            ours = [await one.get_translated_payload(tree, translator) for one in commands] if theirs else []
            if not theirs or _by_name(ours, keys) != _by_name(theirs, keys):
                await tree.sync(guild=guild)
                self._changed = True
                log.info("Registered %d commands", len(commands))
        except NETWORK_ERRORS as error:
            self._failed = True
            hint = " Invite the bot to the server that DISCORD_GUILD_ID names."
            forbidden = isinstance(error, discord.Forbidden)
            log.warning("The commands could not be registered: %s.%s", error, hint if forbidden else "")
        else:
            self._failed = False
            if guild:
                await self._clear(None)

    async def servers_listed(self, guild_ids: Sequence[int]) -> None:
        if self._changed and len(guild_ids) <= MOST_SERVERS_SEARCHED:
            for guild_id in guild_ids:
                await self.clear_server(guild_id)

    async def clear_server(self, guild_id: int) -> None:
        """Remove a server's own commands, unless they are the ones in use or nothing has taken their place."""
        if not (self._failed or guild_id == self._guild_id or guild_id in self._searched):
            self._searched.add(guild_id)
            await self._clear(guild_id)

    async def _registered(self, guild_id: int | None) -> Any:
        """Fetch a scope's commands with their translations, which discord.py's own calls leave out."""
        path = "/applications/{application_id}" + ("/guilds/{guild_id}/commands" if guild_id else "/commands")
        route = Route("GET", path, application_id=self._client.application_id, guild_id=guild_id)
        return await self._client.http.request(route, params={"with_localizations": "true"})

    async def _clear(self, guild_id: int | None) -> None:
        http, application = self._client.http, self._client.application_id
        where = f"guild {guild_id}" if guild_id else "the global list"
        try:
            if not await self._registered(guild_id):
                return
            if guild_id:
                await http.bulk_upsert_guild_commands(application, guild_id, [])
            else:
                await http.bulk_upsert_global_commands(application, [])
            log.info("Removed the commands left in %s", where)
        except NETWORK_ERRORS as error:
            log.warning("Commands may be left in %s: %s", where, error)
