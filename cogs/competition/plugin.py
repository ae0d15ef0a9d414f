"""Competitions that members play."""

from bot.chat.events import Ejecting, Quitting, Refusing
from bot.chat.house import Plugin
from bot.games.registry import Ruleset
from bot.sessions.competition import TABLE, terms_by_kind
from cogs.competition import check_in, commands, guards, settlement, store
from cogs.competition.cards.narrator import LOOK
from cogs.competition.cards.ready import FixtureCards
from cogs.competition.controls import entrant, host
from cogs.competition.organiser import HubOrganiser
from cogs.competition.rules.hub import Hub
from cogs.competition.service.competitions import Competitions
from cogs.competition.service.ready import FixturePolicy

PLUGIN = Plugin(
    cog=commands.HostingCommands,
    verbs=entrant.VERBS | host.VERBS | check_in.VERBS,
    rulesets=[Ruleset(Hub, LOOK, listed=False)],
    organisers={Hub: HubOrganiser},
    policies={TABLE: (FixturePolicy, FixtureCards)},
    events={Quitting: guards.quitting, Ejecting: guards.ejecting, Refusing: guards.refusing},
    services=[Competitions, check_in.EntrantCalls],
    commit_hooks={"cogs.competition.league.commit_hook": settlement.commit_hook},
    tables=store.TABLES,
    data=[terms_by_kind],
)
