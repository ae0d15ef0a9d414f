"""What a result, a ruling or a departure makes of one match."""

from collections.abc import Sequence

from msgspec.structs import replace

from cogs.competition.rules.state import Decision, Match, Progress, Result

MOST_VOIDS = 2


def after_game(match: Match, result: Result, best_of: int) -> Match:
    """Count a game. Whoever does not come to one loses the whole match, and whoever resigns one only that."""
    if result.hours is not None:
        return _at_deadline(match, dict(zip(result.order, result.hours, strict=True)))
    order = [seat for seat in result.order if seat in match.due]
    match = replace(match, absent=tuple(seat for seat in result.absent if seat in match.due))
    goes_on = not match.absent and len(order) == 1 < len(match.due) and 2 * (match.wins_of(order[0]) + 1) <= best_of
    if not (result.played or goes_on):
        return _decided(match, order, "walkover" if match.absent else "forfeit")
    if not order:
        return _decided(match, order, "forfeit")
    match = replace(
        match, wins=tuple(won + (seat == order[0]) for seat, won in zip(match.seats, match.wins, strict=True))
    )
    return _decided(match, order, "played") if 2 * max(match.wins) > best_of else _next_game(match)


def _at_deadline(match: Match, hours: dict[int, int]) -> Match:
    """Decide a match by the hours in which each was ready, then by games won, then by the order of `hours`."""
    claims = {seat: (hours.get(seat, 0), match.wins_of(seat)) for seat in (*hours, *match.due) if seat in match.due}
    order = sorted(claims, key=claims.__getitem__, reverse=True)
    if not any(match.wins) and (absent := tuple(seat for seat in match.due if seat not in hours)):
        return _decided(replace(match, absent=absent), [seat for seat in order if seat in hours], "walkover")
    if not hours and len(set(match.wins)) == 1:
        return _decided(match, [], "unplayed")
    return _decided(match, order, "deadline")


def after_void(match: Match, *, needs_winner: bool) -> Match:
    """Play again a game that had no result, but not for ever: in the end the leader, or the better seed, goes on."""
    match = replace(match, voids=match.voids + 1)
    if match.voids < MOST_VOIDS:
        return _next_game(match)
    order = sorted(match.due, key=lambda seat: (-match.wins_of(seat), seat))
    return _decided(match, order if needs_winner else [], "unplayed")


def without(match: Match, seat: int) -> Match:
    """Take out an entrant who has left the competition. The last one at a table wins it."""
    match = replace(match, forfeited=(*match.forfeited, seat))
    return match if len(match.due) > 1 else _decided(match, match.due, "forfeit")


def conceded(match: Match, ruler: int | None) -> Match:
    """Note that whoever rules on a match has given it up, if they play in it."""
    return replace(match, conceded=(*match.conceded, ruler)) if ruler is not None and ruler in match.seats else match


def awarded(match: Match, winner: int) -> Match:
    """Put an entrant first. The others keep their order, or share the last place if they had none yet."""
    match = replace(match, absent=tuple(seat for seat in match.absent if seat != winner))
    if match.decided:
        return _decided(match, [winner, *(seat for seat in match.order if seat != winner)], "awarded")
    places = (1 if seat == winner else len(match.seats) if seat in match.due else 0 for seat in match.seats)
    return replace(_decided(match, [], "awarded"), places=tuple(places))


def afresh(match: Match, due: Sequence[int]) -> Match:
    """Start a match over, with those of its entrants who are still in."""
    gone = tuple(seat for seat in match.seats if seat not in due)
    return _next_game(Match(match.seats, (0,) * len(match.seats), match.game, forfeited=gone, progress=match.progress))


def _next_game(match: Match) -> Match:
    return replace(match, game=match.game + 1, progress=Progress(match.progress.thread))


def _decided(match: Match, order: Sequence[int], how: Decision) -> Match:
    places = tuple(order.index(seat) + 1 if seat in order else 0 for seat in match.seats)
    return replace(match, places=places, how=how, progress=Progress(match.progress.thread))
