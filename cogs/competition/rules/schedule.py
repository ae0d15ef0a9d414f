"""How many rounds and tables a field needs."""

from math import ceil

from cogs.competition.rules.setup import Options

SMALLEST_TABLE, USUAL_TABLE, LARGEST_TABLE = 3, 4, 5
_FEWEST_SWISS_ROUNDS = 3
_SMALL_NIGHT = 10


def bracket_rounds(entrants: int) -> int:
    """Return the rounds that halve a field down to one."""
    return max(entrants - 1, 1).bit_length()


def table_count(players: int) -> int:
    """Return the number of tables that seats everyone in fours or threes. Five, or fewer, share one."""
    return 1 if players <= LARGEST_TABLE else ceil(players / USUAL_TABLE)


def heat_count(players: int) -> int:
    """Return the number of heats, with fuller tables where that lets all their winners fit one final."""
    return min(table_count(players), LARGEST_TABLE) if players <= LARGEST_TABLE**2 else table_count(players)


def knockout_rounds(options: Options, players: int) -> int:
    if options.in_pairs:
        return bracket_rounds(players)
    return 1 if (heats := heat_count(players)) == 1 else 1 + knockout_rounds(options, heats)


def planned_rounds(options: Options, entrants: int) -> int:
    if options.knockout:
        return knockout_rounds(options, entrants)
    if options.rounds:
        return options.rounds
    if not options.in_pairs:
        return 2 if entrants <= _SMALL_NIGHT else 3
    all_play_all = max(entrants - 1 + entrants % 2, 1)
    return min(max(bracket_rounds(entrants), _FEWEST_SWISS_ROUNDS), all_play_all)


def most_tables(options: Options, entrants: int) -> int:
    """Return the most tables that can be in play at once."""
    return entrants // 2 if options.in_pairs else table_count(entrants)
