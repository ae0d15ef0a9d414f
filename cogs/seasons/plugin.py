"""Seasons, and the champion's role."""

from functools import partial

from bot.chat.house import Plugin
from bot.content.shipped import lines_of
from bot.sessions.events import Erasing
from cogs.league.events import ListingProfile, ListingSeasons
from cogs.league.settings import ChangingLeague, ChangingZone, DescribingLeague
from cogs.seasons import league, store, stories
from cogs.seasons.role import choosing, moving
from cogs.seasons.role.service import ChampionRoleCog
from cogs.seasons.service import SeasonsCog

PLUGIN = Plugin(
    cog=[SeasonsCog, ChampionRoleCog],
    verbs={choosing.VERB: choosing.role_chosen},
    events={
        ListingSeasons: league.list_seasons,
        ListingProfile: league.list_profile,
        ChangingZone: league.change_zone,
        DescribingLeague: league.describe,
        ChangingLeague: choosing.choose_role,
        Erasing: moving.note_erased_roles,
    },
    data=[partial(lines_of, stories.TOPIC)],
    tables=store.TABLES,
)
