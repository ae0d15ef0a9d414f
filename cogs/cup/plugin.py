"""The weekly cup."""

from bot.chat.events import ListingSettings
from bot.chat.house import Plugin
from bot.sessions.competition import terms_by_kind
from cogs.cup import commands, store
from cogs.cup.service import Cups

PLUGIN = Plugin(
    cog=commands.CupCommands,
    verbs={commands.ZONE: commands.zone_chosen},
    services=[Cups],
    events={ListingSettings: commands.list_settings},
    tables=store.TABLES,
    data=[terms_by_kind],
)
