"""The Jester notices what only this fight did."""

from bot.content.shipped import content_of, lines_of
from bot.games.battle.classic import Classic
from bot.games.battle.events import Ended, EnemyTurn, Onslaught, Struck
from bot.render.battle.narrator import ClassicNarrator
from bot.render.look import Cast
from bot.render.voice import Voice

CONTENT = content_of(Classic)


def noticed(*events):
    """Give the situations that he speaks to, in the default set-up."""
    voice = Voice({situation: [situation] for situation in lines_of("battle")}, "seed")
    narrator = ClassicNarrator(Cast(CONTENT, CONTENT.presets["default"], [], "ABCD", voice))
    texts = [passage.text for event in events for passage in narrator.tell(event)]
    return [text.strip("🃏 *") for text in texts if text.startswith("🃏")]


def blow(enemy, hero, left):
    return Onslaught([EnemyTurn(enemy, 0, 0, 30, hero, 3, left)])


def hit(hero, enemy, left=0):
    return Struck(hero, enemy, 0, None, 5, left)


def test_only_felling_the_enemy_who_felled_a_hero_is_revenge():
    assert noticed(blow(1, 2, 0), hit(0, 0), hit(3, 1)) == ["hero_down", "enemy_down", "revenge"]


def test_three_in_a_row_are_noticed_on_either_side():
    assert noticed(blow(1, 0, 23), blow(1, 0, 20), blow(1, 0, 17)) == ["picked_on"]
    assert noticed(blow(1, 0, 23), blow(1, 3, 20), blow(1, 0, 20), blow(1, 0, 17)) == []
    assert noticed(hit(0, 0), hit(0, 1), hit(0, 2)) == ["enemy_down", "hat_trick"]


def test_a_near_thing_is_noticed_whichever_way_it_goes():
    falls = [blow(1, hero, 0) for hero in range(3)]
    assert noticed(blow(1, 0, 1), blow(2, 1, 1)) == ["close_call"]
    assert noticed(*falls, Ended("party", 9))[-2:] == ["last_hero", "comeback"]
    assert noticed(*falls, blow(1, 3, 0), Ended("enemies", 9))[-1] == "defeat"
    assert noticed(hit(0, 0), hit(1, 2), hit(2, 1, 2), Ended("enemies", 9))[-1] == "so_close"
