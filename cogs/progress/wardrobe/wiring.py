"""The wardrobe's part of the plugin."""

from collections.abc import Callable
from typing import Any

from bot.chat.events import ListingArms
from bot.chat.house import House
from bot.events import Work
from bot.games.game import Event
from bot.render.story import NoteTeller
from bot.sessions.events import Committing, Loading
from cogs.league.events import LeagueChanged
from cogs.progress.wardrobe import controls, tables, unlocks

VERBS = {"wardrobe": controls.open_chooser, "wear": controls.wear, "locked": controls.show_locked}
EVENTS: dict[type, Callable[[House, Any], Work | None]] = {
    Loading: tables.attach,
    Committing: tables.attach_for_newcomers,
    LeagueChanged: tables.refresh_for_bars,
    ListingArms: controls.list_arms,
}
COMMIT_HOOKS = {"cogs.progress.herald": tables.herald}
NOTES: dict[type[Event], NoteTeller] = {tables.Heralded: tables.tell_greeting}
DATA = [unlocks.items]
