"""Kicks and bars."""

from bot.chat.events import Admitting, ListingSettings, PlayerArrived
from bot.chat.house import Plugin
from bot.sessions.notes import Kicked
from cogs.moderation import cards, commands, service, store
from cogs.moderation.news import BarNews

PLUGIN = Plugin(
    cog=commands.ModerationCog,
    verbs={"kick": commands.confirm_kick},
    services=[BarNews],
    events={Admitting: service.admit, PlayerArrived: service.unseat_if_barred, ListingSettings: commands.list_settings},
    notes={Kicked: cards.tell_kick},
    tables=store.TABLES,
)
