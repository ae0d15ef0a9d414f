"""Competitions that members play: their lobby's conditions, their controls and their place in the league."""

from bot.chat.house import Plugin
from bot.games.hub.rules import Hub
from cogs.competition import entrants, league, managing
from cogs.competition.organiser import HubOrganiser

PLUGIN = Plugin(
    verbs=entrants.VERBS | managing.VERBS,
    organisers={Hub: HubOrganiser},
    commit_hooks={"cogs.competition.league.commit_hook": league.commit_hook},
)
