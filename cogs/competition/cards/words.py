"""What a competition, its rounds and its results are called."""

from collections.abc import Sequence

from bot.render.text import counted, scored_place
from cogs.competition.rules.setup import Options
from cogs.competition.rules.state import Standing

COLOUR = 0xD4A017
_LAST_ROUNDS = "Final", "Semi-finals", "Quarter-finals"


def format_of(options: Options) -> str:
    return f"{options.game.title()} {'knockout' if options.knockout else 'Swiss'}"


def title_of(options: Options) -> str:
    """Return the host's name for a competition, unescaped, or else its format."""
    return options.name or format_of(options)


def round_name(options: Options, number: int, planned: int) -> str:
    to_come = planned - number
    if options.knockout and not options.in_pairs and number == 1 and to_come:
        return "Heats"
    if options.knockout and to_come < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[to_come]
    return f"Round {number} of {planned}"


def score(options: Options, standing: Standing) -> str:
    """Return the figure beside a name. A knockout's places follow from no score, so there it is the seed."""
    return f"seed {standing.seat + 1}" if options.knockout else counted(standing.points, "point")


def rankings(
    options: Options, standings: Sequence[Standing], names: Sequence[str], *, final: bool = False
) -> list[str]:
    """Return a line for each of these entrants, with medals once the places are `final`. `names` are escaped."""

    def line(one: Standing) -> str:
        place = scored_place(one.place, 0 if one.no_show else one.points) if final else f"`{one.place}`"
        return f"{place} {names[one.seat]} · {score(options, one)}"

    return [line(one) for one in standings if one.status != "removed"]
