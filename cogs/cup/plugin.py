"""The weekly cup."""

from bot.chat.events import ListingSettings
from bot.chat.house import Plugin
from bot.chat.setup import SettingUp
from bot.sessions.competition import terms_by_kind
from cogs.cup import commands, setup, store
from cogs.cup.service import Cups

PLUGIN = Plugin(
    cog=commands.CupCommands,
    verbs={commands.ZONE: commands.zone_chosen} | setup.VERBS,
    services=[Cups],
    events={ListingSettings: commands.list_settings, SettingUp: setup.add_section},
    tables=store.TABLES,
    data=[terms_by_kind],
)
