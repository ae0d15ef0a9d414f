"""A decided table, in a sentence."""

from collections.abc import Sequence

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
            return f"{winner} wins by walkover: {listed(names[seat] for seat in match.absent)} did not come."
        case "forfeit":
            return f"{winner} wins by forfeit: {others} left."
        case "awarded":
            return f"{winner} is awarded the win over {others}."
        case "deadline":
            return f"{winner} wins at the deadline, ahead of {others}."
        case "unplayed":
            return f"{winner} goes on ahead of {others}, since their game could not be finished."
    if not options.in_pairs:
        return _finishing_order(match, names)
    games = f" {max(match.wins)}–{min(match.wins)}" if options.best_of > 1 else ""
    return f"{winner} beats {others}{games}."


def _no_winner(match: Match, names: Sequence[str]) -> str:
    everyone = listed(names[seat] for seat in match.seats)
    if match.how == "unplayed":
        return f"{everyone} could not finish their game, so nobody scores."
    if len(match.absent) == len(match.seats):
        return f"{everyone} did not come, so nobody scores."
    return f"{everyone} did not see the game out, so nobody scores."


def _finishing_order(match: Match, names: Sequence[str]) -> str:
    winner, *rest = match.order
    unplaced = [seat for seat in match.seats if not match.place_of(seat)]
    sentences = [f"**{names[winner]}** wins."]
    if rest:
        sentences.append(f"{listed(f'{names[seat]} is {ordinal(match.place_of(seat))}' for seat in rest)}.")
    if absent := [names[seat] for seat in unplaced if seat in match.absent]:
        sentences.append(f"{listed(absent)} did not come.")
    if gone := [names[seat] for seat in unplaced if seat not in match.absent]:
        sentences.append(f"{listed(gone)} left.")
    return " ".join(sentences)
