"""Albums, quests, renown and the wardrobe."""

from bot.chat.events import ListingGames
from bot.chat.house import Plugin
from cogs.league.events import ListingProfile
from cogs.progress import counting, finale, profile, renown, store
from cogs.progress.album import wiring as album
from cogs.progress.filling import Filling
from cogs.progress.quests import wiring as quests
from cogs.progress.wardrobe import wiring as wardrobe

PLUGIN = Plugin(
    verbs=album.VERBS | quests.VERBS | wardrobe.VERBS,
    services=[Filling],
    events={**wardrobe.EVENTS, ListingGames: quests.add_to_play, ListingProfile: profile.list_profile},
    commit_hooks={"progress": counting.commit_hook, **wardrobe.COMMIT_HOOKS},
    notes={finale.Progressed: finale.tell, **wardrobe.NOTES},
    data=[renown.rules, *quests.DATA, *wardrobe.DATA],
    tables=store.TABLES,
)
