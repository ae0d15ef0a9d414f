"""Competitions that members play."""

from bot.chat.house import Plugin
from bot.games.registry import Ruleset
from cogs.competition import commands, entrants, league, managing, store
from cogs.competition.cards.narrator import LOOK
from cogs.competition.organiser import HubOrganiser
from cogs.competition.rules.rules import Hub
from cogs.competition.service.service import Competitions

PLUGIN = Plugin(
    cog=commands.HostingCommands,
    verbs=entrants.VERBS | managing.VERBS,
    rulesets=[Ruleset(Hub, LOOK, listed=False)],
    organisers={Hub: HubOrganiser},
    services=[Competitions],
    commit_hooks={"cogs.competition.league.commit_hook": league.commit_hook},
    tables=store.TABLES,
)
