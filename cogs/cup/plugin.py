"""The weekly cup."""

from bot.chat.events import ListingSettings
from bot.chat.house import Plugin
from cogs.cup import commands, overview, store
from cogs.cup.service import Cups

PLUGIN = Plugin(
    cog=commands.CupCommands,
    verbs={commands.ZONE: commands.zone_chosen},
    services=[Cups],
    events={ListingSettings: overview.list_settings},
    tables=store.TABLES,
)
