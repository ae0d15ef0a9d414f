"""Exceptions in the bot's own rules and renderers."""

from bot.render.story import Story
from tests.faults.tables import every_game, games_with


def explode(*_, **__):
    raise ZeroDivisionError


async def break_rules(game, patch, *names):
    """Make these methods raise once they have done their work, in this game alone."""
    session = await game.session()
    for real in [getattr(session.mode, name) for name in names]:

        def broken(self, *arguments, real=real):
            result = real(self, *arguments)
            return explode() if self.seed == session.seed else result

        patch.setattr(session.mode, real.__name__, broken)
    game.world.expect_errors()


@games_with("turns")
async def test_an_exception_in_mid_move_changes_nothing_and_the_move_can_be_made_again(game, monkeypatch):
    await game.begin()
    before = await game.state()
    with monkeypatch.context() as patch:
        await break_rules(game, patch, "play", "step")
        assert "nothing has changed" in (await game.click()).private
    assert await game.state() == before
    await game.assert_current()


@every_game
async def test_rules_that_keep_failing_close_their_own_game_and_no_other(world, game, monkeypatch):
    await game.begin()
    await break_rules(game, monkeypatch, "play", "step")
    await world.advance(10 if game.start.turns else 0)
    other = game.beside()
    other.channel.deny("attach_files")
    await other.begin()
    await world.advance_until(lambda: not game.live)
    assert (await game.session()).status == "broken"
    await other.assert_current()
    await game.assert_free()


async def test_rules_that_cannot_restore_their_game_free_its_channel(world, game, monkeypatch):
    await game.begin()
    await break_rules(game, monkeypatch, "restore")
    await world.restart()
    await world.advance(60)
    await game.assert_free()


@every_game
async def test_a_renderer_that_fails_once_costs_nothing_and_one_that_keeps_failing_says_so(world, game, monkeypatch):
    await game.begin()
    world.expect_errors()
    with monkeypatch.context() as patch:
        patch.setattr(Story, "advance", explode)
        await world.advance_until(lambda: world.errors)
    await world.advance(6)
    await game.assert_current()
    with monkeypatch.context() as patch:
        patch.setattr(Story, "advance", explode)
        await world.advance(120)
    assert (await game.session()).status == "broken"
    assert game.board is None
    assert "went wrong" in game.channel.text
    await game.assert_free()
