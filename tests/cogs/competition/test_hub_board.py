"""The hub as the place to watch a competition."""

from tests.cogs.competition.test_competition_hosting import award, host, tables
from tests.harness.messages import Message
from tests.harness.routes import WRITES


async def test_a_following_channel_gets_the_tables_a_latecomer_and_the_podium(world, hall, ada, bo, cy):
    stands = world.channel("stands")
    await ada.slash(stands, "game follow", channel=hall)
    await host(hall, [ada, bo], rounds=2)
    await cy.press(hall.board, "Join")
    await world.advance(30)
    for channel in hall, stands:
        assert tables(hall)[0].mention in channel.text
        assert "Cy joins for the next round." in channel.text
    await award(world.moderator(), hall, ada)
    await world.advance_until(lambda: hall.finale)
    await world.advance(30)
    assert hall.finale.embeds[0]["title"] in stands.messages[-1].text
    assert stands.messages[-1].files
    assert not hall.pings


async def test_the_board_comes_back_under_discords_notices_of_new_threads(world, hall, ada, bo, monkeypatch):
    await host(hall, [ada, bo])
    with monkeypatch.context() as patch:
        usual = Message.payload
        patch.setattr(Message, "payload", lambda message: usual(message) | {"type": 18})
        for _ in range(5):
            hall.add(Message(hall, world.bot_user))
    await world.advance(40)
    assert hall.messages[-1] is hall.board


async def test_a_title_that_automod_refuses_is_left_out_and_play_goes_on(world, hall, ada, bo):
    world.fail(f"callback {WRITES}", 400, code=200000, times=None, text="Rudeword")
    await host(hall, [ada], start=False, name="Rudeword Cup")
    await world.advance_until(lambda: hall.board)
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    await world.advance_until(lambda: tables(hall))
    await award(world.moderator(), hall, ada)
    await world.advance_until(lambda: hall.finale)
    assert "wins the Showdown Swiss" in hall.finale.text
