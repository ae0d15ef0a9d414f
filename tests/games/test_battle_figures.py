"""What a battle's board promises is what the rules then do."""

import random
import re

import pytest

from bot.content.shipped import content_of
from bot.errors import RefusedError
from bot.games.autoplay import deal
from bot.games.battle.events import Healed, Onslaught, Struck
from bot.games.battle.gauntlet import Gauntlet, Options
from bot.render.battle.controls import controls

CONTENT = content_of(Gauntlet)


def run(draw):
    return deal(Gauntlet, draw, CONTENT, Options(CONTENT.party, draw=draw))


def press_any(game, hero, rng):
    field = game.view(None).field
    target, ally = rng.choice(field.living_enemies()), rng.choice(field.living_heroes())
    buttons = controls(field, game.moves(hero), target, ally, ())[-1]
    button = rng.choice([one for one in buttons if not one.disabled])
    mana = field.fight.heroes[hero].mana
    for move in button.action.removeprefix("move:").split("+"):
        game.play(hero, move)
    deed = next(one for one in game.events if isinstance(one, Struck | Healed))
    if figure := re.search(r" \+?(\d+)(/turn)?", button.label):
        if figure[2]:
            assert field.fight.enemies[target].effects[deed.effect] == int(figure[1])
        elif isinstance(deed, Healed):
            assert deed.gain == int(figure[1])
        else:
            assert deed.damage == int(figure[1])
            assert (button.emoji == "💀") == (not field.fight.enemies[target].hp)
    if (cost := re.search(r"💧(\d+)", button.label)) and not game.twist.harvest:
        assert mana - field.fight.heroes[hero].mana == int(cost[1])


@pytest.mark.parametrize("twist", [one.name for one in CONTENT.twists])
def test_buttons_and_threats_come_true(twist):
    game, rng = run(f"route/{twist}"), random.Random(twist)
    while prompt := game.prompt():
        game.events.clear()
        view = game.view(None)
        if view.offer:
            game.play(prompt.seats[0], "reward:0")
        elif prompt.seats:
            press_any(game, prompt.seats[0], rng)
        else:
            enemy = view.field.fight.queue[0].who
            strikes = view.field.will_strike(enemy)
            game.step()
            turn = next(one for one in game.events if isinstance(one, Onslaught)).turns[0]
            assert strikes == (turn.hero is not None)
            assert not strikes or turn.damage == view.field.blow(enemy, turn.hero)


def test_a_spell_is_refused_for_the_reason_that_applies():
    game = run("route")
    while not (seats := game.prompt().seats) or CONTENT.party[seats[0]].calling != "Black Mage":
        game.play(seats[0], "attack:0") if seats else game.step()
    with pytest.raises(RefusedError, match="needs a staff"):
        game.play(seats[0], "fire:0")
    game.state.fight.heroes[seats[0]].mana = 14
    with pytest.raises(RefusedError, match="Fire costs 15 mana, and this hero has 14"):
        game.play(seats[0], "fire:0")
