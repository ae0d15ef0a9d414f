"""A decided table, in a sentence."""

from collections.abc import Sequence

from bot.language import tr, trn
from bot.render.text import listed, ordinal
from cogs.competition.rules.setup import Options
from cogs.competition.rules.state import Match


def result(options: Options, match: Match, names: Sequence[str]) -> str:
    """Say how a match was decided. `names` are escaped."""
    if match.winner is None:
        return _no_winner(match, names)
    winner = f"**{names[match.winner]}**"
    others = listed(names[seat] for seat in match.seats if seat != match.winner)
    match match.how:
        case "walkover":
            return tr(
                "{winner} wins by walkover: {name} did not come.",
                winner=winner,
                name=listed(names[seat] for seat in match.absent),
            )
        case "forfeit":
            return tr("{winner} wins by forfeit: {others} left.", winner=winner, others=others)
        case "awarded":
            return tr("{winner} is awarded the win over {others}.", winner=winner, others=others)
        case "deadline":
            return tr("{winner} wins at the deadline, ahead of {others}.", winner=winner, others=others)
        case "unplayed":
            return tr(
                "{winner} goes on ahead of {others}, since their game could not be finished.",
                winner=winner,
                others=others,
            )
    if not options.in_pairs:
        return _finishing_order(match, names)
    games = f"{max(match.wins)}–{min(match.wins)}"
    return (
        tr("{winner} beats {others} {games}.", winner=winner, others=others, games=games)
        if options.best_of > 1
        else tr("{winner} beats {others}.", winner=winner, others=others)
    )


def _no_winner(match: Match, names: Sequence[str]) -> str:
    everyone = listed(names[seat] for seat in match.seats)
    if match.how == "unplayed":
        return tr("{everyone} could not finish their game, so nobody scores.", everyone=everyone)
    if len(match.absent) == len(match.seats):
        return tr("{everyone} did not come, so nobody scores.", everyone=everyone)
    return tr("{everyone} did not see the game out, so nobody scores.", everyone=everyone)


def _finishing_order(match: Match, names: Sequence[str]) -> str:
    winner, *rest = match.order
    unplaced = [seat for seat in match.seats if not match.place_of(seat)]
    sentences = [tr("**{name}** wins.", name=names[winner])]
    if rest:
        sentences.append(
            listed(tr("{name} is {place}", name=names[seat], place=ordinal(match.place_of(seat))) for seat in rest)
            + "."
        )
    if absent := [names[seat] for seat in unplaced if seat in match.absent]:
        sentences.append(trn("{names} did not come.", "{names} did not come.", len(absent), names=listed(absent)))
    if gone := [names[seat] for seat in unplaced if seat not in match.absent]:
        sentences.append(trn("{names} left.", "{names} left.", len(gone), names=listed(gone)))
    return " ".join(sentences)
