"""Competitions for tests, played without any tables."""

from msgspec.structs import replace

from bot.content.shipped import content_of
from cogs.competition.rules.hub import Hub
from cogs.competition.rules.setup import Entrant, Options
from cogs.competition.rules.state import Result


def hub_of(entrants, seed="seed", version=Hub.version, **options):
    """Give a competition whose first round is in play."""
    hub = Hub(seed, replace(content_of(Hub), version=version), Options(**options), [Entrant()] * entrants)
    hub.step()
    return hub


def tables(hub):
    return [pairing.seats for pairing in hub.pairings()]


def play_round(hub, order=sorted):
    """Finish the round, by default with every game won by the better seed, and go on to what follows."""
    while pairings := hub.pairings():
        for key, seats in pairings:
            hub.report(key, Result(tuple(order(seats))))
    hub.step()


def play_out(hub, order=sorted):
    while hub.prompt():
        play_round(hub, order)
    return hub.view(None)
