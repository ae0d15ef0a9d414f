"""Measure screened days with dice that the screening never saw: python -m tests.games.gauntlet_days DAYS."""

import sys
from collections import defaultdict
from datetime import date, timedelta
from statistics import fmean

import click

from bot.content.shipped import content_of
from bot.games.battle.daily import bots_clear, screened_draw, twist_of_day
from bot.games.battle.gauntlet import Gauntlet

RUNS = 40

if __name__ == "__main__":
    content, by_twist = content_of(Gauntlet), defaultdict(list)
    for nth in range(int(sys.argv[1])):
        day = str(date(2030, 1, 1) + timedelta(nth))
        draw = screened_draw(content, day)
        rate = fmean(bots_clear(content, draw, f"{nth}/{run}") for run in range(RUNS))
        by_twist[twist_of_day(content, day).name].append(rate)
    for name, rates in by_twist.items():
        click.echo(f"{name}: {fmean(rates):.0%}")
    rates = [rate for rates in by_twist.values() for rate in rates]
    click.echo(f"Bots clear {fmean(rates):.1%}: {min(rates):.1%} on the worst day, {max(rates):.1%} on the best.")
