"""The weekly cup."""

from bot.chat.events import Finishing, ListingSettings
from bot.chat.house import Plugin
from bot.chat.plans import ListingPlans
from bot.chat.setup import SettingUp
from bot.sessions.competition import terms_by_kind
from cogs.cup import commands, listings, setup, store
from cogs.cup.service import Cups

PLUGIN = Plugin(
    cog=commands.CupCommands,
    verbs={commands.ZONE: commands.zone_chosen} | setup.VERBS,
    services=[Cups],
    events={
        ListingSettings: listings.list_settings,
        SettingUp: setup.add_sections,
        Finishing: listings.name_finale,
        ListingPlans: listings.list_plans,
    },
    tables=store.TABLES,
    data=[terms_by_kind],
)
