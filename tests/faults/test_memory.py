"""A finished game gives its memory back at once. The collector comes seldom to objects as old as a game's."""

import gc

from tests.faults.tables import every_game


@every_game
async def test_a_finished_game_leaves_nothing_for_the_collector(world, game):
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        await game.begin()
        await world.play_out(game.channel)
        await world.advance(3600)
        gc.collect()
        kinds = {type(one) for one in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert [kind.__name__ for kind in kinds if kind.__module__.startswith(("bot.", "cogs."))] == []
