"""Fit the models in data/chances on games between bots: python -m tests.chances.fit [MODEL ...]"""

from typing import NamedTuple

import click
import numpy as np

from bot.content.chances import forecaster_of, winning_side
from bot.content.shipped import FOLDER
from tests.chances.tables import TABLES, prompts

MODELS = {
    "munchkin-classic": 1e-4,
    "munchkin-backstab": 4e-3,
    "munchkin-backstab-2": 2e-3,
    "battle-classic": 1e-4,
    "battle-gauntlet": 1e-4,
}
"""Each model's penalty on large weights. Backstab has the most features, and with less it is too sure of itself."""
SAMPLED_PERCENT = 20
UNITS, STEPS, BATCH, RATE = 8, 3000, 512, 0.02


class Positions(NamedTuple):
    """`values` is by position, side and feature; `running` and `won` are by position and side."""

    names: list
    values: np.ndarray
    running: np.ndarray
    won: np.ndarray


def observations(model):
    """Yield the features of positions that are still open, each with the side that went on to win."""
    for name, table in TABLES.items():
        for nth in range(table.fitted_on if table.model == model else 0):
            game = table.deal(f"fit {name} {nth}")
            seen = [forecaster_of(game).features() for _ in prompts(game, SAMPLED_PERCENT)]
            if (winner := winning_side(game)) is not None:
                yield from ((sides, winner) for sides in seen if len(sides) > 1)


def positions_of(observed):
    names = sorted({name for sides, _ in observed for features in sides.values() for name in features})
    shape = len(observed), 1 + max(max(sides) for sides, _ in observed)
    values, running, won = np.zeros((*shape, len(names)), "f4"), np.zeros(shape, bool), np.zeros(shape, "f4")
    for nth, (sides, winner) in enumerate(observed):
        won[nth, winner] = 1
        for side, features in sides.items():
            running[nth, side] = True
            values[nth, side] = [features.get(name, 0) for name in names]
    return Positions(names, values, running, won)


def forward(weights, values, running):
    """Give the hidden units and the chances, as bot.games.chances.model does."""
    direct, hidden, biases, outputs = weights
    units = np.tanh(values @ hidden + biases)
    scores = np.where(running, values @ direct + units @ outputs, -np.inf)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return units, odds / odds.sum(1, keepdims=True)


def gradients(weights, values, running, won, penalty):
    """Give the slope of the log loss, and of a penalty on large weights, for each array of weights."""
    units, chances = forward(weights, values, running)
    errors = ((chances - won) / len(won)).ravel()
    values, units = values.reshape(len(errors), -1), units.reshape(len(errors), -1)
    inner = errors[:, None] * weights[-1] * (1 - units**2)
    slopes = errors @ values, values.T @ inner, inner.sum(0), errors @ units
    return [slope + penalty * weight for slope, weight in zip(slopes, weights, strict=True)]


def descend(values, running, won, penalty):
    """Run Adam on random batches, at a rate that falls to nothing."""
    chance, count = np.random.default_rng(0), values.shape[-1]
    weights = [np.zeros(count), chance.normal(0, 0.2, (count, UNITS)), np.zeros(UNITS), chance.normal(0, 0.2, UNITS)]
    means, squares = [0 * one for one in weights], [0 * one for one in weights]
    for step in range(1, STEPS + 1):
        batch = chance.integers(len(won), size=BATCH)
        slopes = gradients(weights, values[batch], running[batch], won[batch], penalty)
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weight -= RATE * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return weights


def listed(numbers):
    return f"[{', '.join(f'{number:.4f}' for number in numbers)}]"


def fitted(positions, penalty):
    """Give the text of a model's file. Features are standardised for the fit, and the weights scaled back."""
    seen = positions.values[positions.running]
    lows, highs = np.quantile(seen, [0.0002, 0.9998], axis=0)
    seen = seen.clip(lows, highs)
    centres, spreads = seen.mean(0), seen.std(0) + 0.01
    standard = (positions.values.clip(lows, highs) - centres) / spreads
    direct, hidden, biases, outputs = descend(standard, positions.running, positions.won, penalty)
    direct, hidden = direct / spreads, hidden / spreads[:, None]
    lines = [
        "# Written by python -m tests.chances.fit, which docs/chances.md describes.",
        f"biases = {listed(biases - centres @ hidden)}",
        f"outputs = {listed(outputs)}",
        "\n[features]",
    ]
    for name, low, high, weight, row in zip(positions.names, lows, highs, direct, hidden, strict=True):
        lines.append(
            f"{name} = {{ low = {low:.4f}, high = {high:.4f}, direct = {weight:.4f}, hidden = {listed(row)} }}"
        )
    return "\n".join(lines) + "\n"


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Choice(list(MODELS)))
def main(models):
    for model in models or MODELS:
        positions = positions_of(list(observations(model)))
        (FOLDER / f"chances/{model}.toml").write_text(fitted(positions, MODELS[model]), encoding="utf-8")
        click.echo(f"{model}: fitted on {len(positions.won):,} positions.")


if __name__ == "__main__":
    main()
