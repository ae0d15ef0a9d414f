"""Count the presses and pauses of a run alone, with and without shortcuts: python -m tests.games.gauntlet_pace RUNS.

The member plays as the bot does. They press Finish fight when it is offered, and Repeat when it does what they would.
"""

import sys
from collections import Counter
from statistics import fmean
from unittest.mock import patch

import click

from bot.games.battle import shortcuts
from bot.games.battle.gauntlet import Gauntlet
from bot.sessions import lobby, play
from bot.sessions.opening import open_lobby, usual_opening
from bot.sessions.session import Person
from bot.settings import Settings
from cogs.battle.shortcuts import finish_fight, repeat_round

MEMBER = Person(1, "Ada")
SECONDS_A_PRESS = 4


def press(session, seat, counts, *, with_shortcuts):
    """Play one press. Choosing a weapon counts as one, and choosing a target does not."""
    game = session.game
    view, move = game.view(None), game.bot_move(seat)
    counts["presses"] += 1
    if with_shortcuts and not view.offer:
        target = int(move.partition(":")[2])
        if shortcuts.as_good_as_won(view.field):
            standing = len(view.field.living_heroes())
            finish_fight(session, MEMBER, game.number)
            counts.update(finishes=1, costly=len(view.field.living_heroes()) < standing)
            return
        if move == shortcuts.repeated_move(view, seat, target) and not move.startswith("cure"):
            repeat_round(session, MEMBER, game.number, target)
            return
    first_weapon = move.startswith("equip") and view.field.held(seat) is None
    counts["presses"] -= first_weapon  # Attack and the spells take it up.
    play.move(session, MEMBER, game.number, [move])


def run_alone(seed, *, with_shortcuts):
    with patch("secrets.token_hex", return_value=seed):
        session = open_lobby(usual_opening(Gauntlet), 1, 2, MEMBER, 0, 60)
        lobby.begin(session)
    counts = Counter()
    while prompt := session.game.prompt():
        if prompt.seats:
            press(session, prompt.seats[0], counts, with_shortcuts=with_shortcuts)
        else:
            counts["pauses"] += 1
            play.play_on(session)
    counts["cleared"] = bool(session.game.outcome().winners)
    return counts


if __name__ == "__main__":
    for with_shortcuts in (False, True):
        runs = [run_alone(str(nth), with_shortcuts=with_shortcuts) for nth in range(int(sys.argv[1]))]
        presses, pauses, cleared = (fmean(run[key] for run in runs) for key in ("presses", "pauses", "cleared"))
        minutes = (presses * SECONDS_A_PRESS + pauses * Settings().beat_seconds) / 60
        click.echo(f"{presses:.0f} presses, {pauses:.0f} pauses, {minutes:.1f} minutes, {cleared:.0%} cleared.")
    total = sum(runs, Counter())
    click.echo(f"A hero fell in {total['costly']} of {total['finishes']} uses of Finish fight.")
