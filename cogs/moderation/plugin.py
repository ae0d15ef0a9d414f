"""Kicks and bars."""

from bot.chat.events import Admitting, ListingSettings, PlayerArrived
from bot.chat.house import Plugin
from bot.render.look import Passage
from cogs.moderation import admission, barring, cards, kicking, news, news_store, store
from cogs.moderation.notes import Kicked

PLUGIN = Plugin(
    cog=[news.ModerationCog, kicking.KickCog, barring.BarCommands],
    verbs=kicking.VERBS,
    events={Admitting: admission.admit, PlayerArrived: news.unseat_if_barred, ListingSettings: barring.list_settings},
    notes={Kicked: lambda narrator, note: [Passage(cards.log_line(note, narrator.cast.members), key=True)]},
    tables=[*store.TABLES, *news_store.TABLES],
)
