"""Which situations the Jester may speak to, the most telling first."""

from collections.abc import Sequence

from bot.games.game import Contest
from bot.games.tournament.fighters import ATTRIBUTES, Content, Fighter, favourite, rating
from bot.language import tr
from bot.render.text import applicable
from bot.render.tournament.rounds import Attempt, Halfway

UPSET, STALEMATE, STREAK = 0.3, 12, 3


def before(content: Content, first: Fighter, second: Fighter) -> list[str]:
    """Return the reason for his pick: where it leads in several attributes, the widest lead."""
    pick = favourite(first, second)
    if pick.reason != "attributes":
        return [f"pick_{pick.reason}", "pick"]
    ours, theirs = (second, first) if pick.side else (first, second)
    gaps = {name: a - b for name, a, b in zip(ATTRIBUTES, ours.attributes, theirs.attributes, strict=True)}
    bonuses = rating(content, ours, theirs).bonuses
    reasons = [
        f"pick_{name}" if name in bonuses else "pick_idle_speed"
        for name in sorted(pick.leads, key=lambda name: -gaps[name])
    ]
    return [*applicable((len(pick.leads) == len(ATTRIBUTES), "pick_sweep")), *reasons, "pick"]


def halfway(attempt: Attempt, blows: Sequence[Halfway], backed: int) -> tuple[list[str], int, str]:
    """Return the situations for one round's halfway blows, the side that is {name}, and the plain remark."""
    blow = blows[0]
    side, health = blow.side, attempt.health(blow.round)
    if len(blows) > 1:
        if all(health):
            return ["half_together"], side, tr("{name} and {foe} are both half beaten.")
        if any(health):
            return ["half_together_out"], int(not health[0]), tr("Both pass halfway: {foe} falls, and {name} stays up.")
        return [], side, tr("{name} and {foe} pass halfway, and both fall.")
    if not any(health):
        return ["double_knockout"], side, tr("{name} passes halfway, and both fall.")
    if not health[side]:
        situations = [*applicable((blow.before == 0, "one_blow")), "half_and_out"]
        return situations, side, tr("That takes {name} past halfway, and out.")
    if not health[1 - side]:
        return ["half_winner"], side, tr("{name} is half beaten, but has finished it.")
    if blow != attempt.halfways[0]:
        return ["half_both", "half_standing", "half"], side, tr("Now {name} is half beaten too.")
    situations = ["half_favourite" if side == backed else "half_outsider", "half_standing", "half"]
    return situations, side, tr("{name} is half beaten.")


def history(winner: Sequence[Contest], loser: Sequence[Contest]) -> list[str]:
    """Find what a result adds to two fighters' day, given each one's wins. The winner's end with this match."""
    upset, doubted = winner[-1].chance < UPSET, winner[-1].winner != winner[-1].favourite
    return applicable(
        (upset and any(one.chance < UPSET for one in winner[:-1]), "upset_again"),
        (doubted and any(one.winner != one.favourite for one in winner[:-1]), "doubted_again"),
        (doubted and len(loser) > 1 and all(one.winner == one.favourite for one in loser), "darling_out"),
        (any(one.chance < UPSET for one in loser), "giant_killer_out"),
    )


def after(contest: Contest, attempt: Attempt, weapons: tuple[str, str], streak: int, number: int) -> list[str]:
    """Choose what a result shows. `weapons` has the winner's first; `streak` counts like calls, this one included."""
    right = contest.winner == contest.favourite
    notable = {
        "upset_called" if right else "upset_missed": contest.chance < UPSET,
        "stalemate": len(attempt.rounds) >= STALEMATE,
        "run_right" if right else "run_wrong": streak % STREAK == 0,
        "narrow": attempt.left(contest.winner) == 1,
    }
    won, lost = (weapon.lower().replace("-", "_").replace(" ", "_") for weapon in weapons)
    lessons = ["mirror"] if won == lost else [f"{won}_won", f"{lost}_lost"]
    if number % 2:
        lessons.reverse()
    return [situation for situation, holds in notable.items() if holds] + lessons + ["result"]
