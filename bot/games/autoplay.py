"""Games played from start to end by bots, or by a fixed habit."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from bot.errors import InputError, quoted
from bot.games.dice import Dice
from bot.games.game import AnyGame, Mode

Policy = Callable[[AnyGame, int, Dice], str]


def at_random(game: AnyGame, seat: int, dice: Dice) -> str:
    return dice.pick(game.moves(seat))


def policy_named(mode: Mode, name: str) -> Policy:
    """Read `bot`, `random`, `repeat:MOVE` or one of the ruleset's habits."""
    match name.strip().lower().split(":", 1):
        case ["bot"]:
            return lambda game, seat, _: game.bot_move(seat)
        case [habit] if habit in mode.habits:
            return mode.habits[habit]
        case ["random"]:
            return at_random
        case ["repeat", move]:
            return lambda game, seat, dice: move if move in game.moves(seat) else at_random(game, seat, dice)
    raise InputError(
        f"{quoted(name)} is not a policy. Choose from {', '.join(['bot', 'random', *mode.habits])} and repeat:MOVE."
    )


def deal(mode: Mode, seed: str, content: Struct, options: Struct, players: Sequence[str] = ()) -> AnyGame:
    """Seat the named picks, or the game's usual line-up, as a lobby would."""
    seating, dice = mode.seating(content, options), Dice(seed, "seats")
    if len(players) > (most := seating.limits()[1]):
        raise InputError(f"This game takes at most {most} players, not {len(players)}.")
    picks: list[Struct] = []
    for nth in range(len(players) or seating.usual()):
        pick = seating.newcomer(picks, dice)
        picks.append(seating.choose(pick, picks, players[nth]) if players else pick)
    options, seats = seating.arrange(picks, dice)
    return mode(seed, content, options, [pick for _, pick in seats])


def play_on(game: AnyGame, policies: Mapping[int, Policy], dice: Dice) -> bool:
    """Make one move or step. False once the game is over."""
    prompt = game.prompt()
    if prompt is None:
        return False
    if prompt.seats:
        seat = prompt.seats[0]
        policy = policies.get(seat)
        game.play(seat, policy(game, seat, dice) if policy else game.bot_move(seat))
    else:
        game.step()
    return True
