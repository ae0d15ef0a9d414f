"""What a competition, its rounds and its results are called."""

from collections.abc import Sequence

from bot.language import later, tr, trn
from bot.render.text import scored_place
from cogs.competition.rules.setup import Options
from cogs.competition.rules.state import Standing

COLOUR = 0xD4A017
_LAST_ROUNDS = later("Final"), later("Semi-finals"), later("Quarter-finals")


def format_of(options: Options) -> str:
    if options.in_pairs:
        return tr("Showdown knockout") if options.knockout else tr("Showdown Swiss")
    return tr("Backstab knockout") if options.knockout else tr("Backstab Swiss")


def title_of(options: Options) -> str:
    """Return the host's name for a competition, unescaped, or else its format."""
    return options.name or format_of(options)


def round_name(options: Options, number: int, planned: int) -> str:
    to_come = planned - number
    if options.knockout and not options.in_pairs and number == 1 and to_come:
        return tr("Heats")
    if options.knockout and to_come < len(_LAST_ROUNDS):
        return tr(_LAST_ROUNDS[to_come])
    return tr("Round {number} of {planned}", number=number, planned=planned)


def score(options: Options, standing: Standing) -> str:
    """Return the figure beside a name. A knockout's places follow from no score, so there it is the seed."""
    return (
        tr("seed {number}", number=standing.seat + 1)
        if options.knockout
        else trn("{count} point", "{count} points", standing.points)
    )


def rankings(
    options: Options, standings: Sequence[Standing], names: Sequence[str], *, final: bool = False
) -> list[str]:
    """Return a line for each of these entrants, with medals once the places are `final`. `names` are escaped."""

    def line(one: Standing) -> str:
        place = scored_place(one.place, 0 if one.no_show else one.points) if final else f"`{one.place}`"
        return f"{place} {names[one.seat]} · {score(options, one)}"

    return [line(one) for one in standings if one.status != "removed"]
