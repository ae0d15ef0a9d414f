"""Seasons, and the champion's role."""

from bot.chat.house import Plugin
from cogs.seasons import store
from cogs.seasons.role import choosing
from cogs.seasons.role.service import ChampionRoleCog
from cogs.seasons.service import SeasonsCog

PLUGIN = Plugin(
    cog=[SeasonsCog, ChampionRoleCog],
    verbs={choosing.VERB: choosing.role_chosen},
    tables=store.TABLES,
)
