"""Albums, quests, renown and the wardrobe."""

from bot.chat.house import Plugin
from cogs.league.events import ListingProfile
from cogs.progress import counting, finale, profile, renown, store
from cogs.progress.album import wiring as album
from cogs.progress.filling import Filling
from cogs.progress.quests import wiring as quests

PLUGIN = Plugin(
    verbs=album.VERBS | quests.VERBS,
    services=[Filling],
    events={**quests.EVENTS, ListingProfile: profile.list_profile},
    commit_hooks={"progress": counting.commit_hook},
    notes={finale.Progressed: finale.tell},
    data=[renown.rules, *quests.DATA],
    tables=store.TABLES,
)
