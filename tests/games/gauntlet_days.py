"""Measure screened draws with dice that the screening never saw: python -m tests.games.gauntlet_days DAYS."""

import sys
from datetime import date, timedelta

import click

from bot.content.shipped import content_of
from bot.games.battle.daily import bots_clear, screened_draw
from bot.games.battle.gauntlet import Gauntlet

RUNS = 40

if __name__ == "__main__":
    content, rates = content_of(Gauntlet), []
    for nth in range(int(sys.argv[1])):
        draw = screened_draw(content, 1, str(date(2030, 1, 1) + timedelta(nth)))
        rates.append(sum(bots_clear(content, draw, f"{nth}/{run}") for run in range(RUNS)) / RUNS)
    click.echo(
        f"Bots clear {sum(rates) / len(rates):.1%}: {min(rates):.1%} on the worst day, {max(rates):.1%} on the best."
    )
