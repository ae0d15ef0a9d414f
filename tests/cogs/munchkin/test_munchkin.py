"""Classic Munchkin, from the deck file to the rematch."""

import pytest

from tests.chat.munchkin_table import begin, draw, gather, mover


async def test_six_members_play_a_whole_game_through_a_restart(world, hall, six):
    await begin(hall, *six, card=None)
    await world.play_out(hall, until=lambda: "Round 3" in hall.board.text)
    board = hall.board
    await world.restart(downtime=3600)
    assert hall.board is board
    finale = await world.play_out(hall)
    assert hall.board is None
    assert finale is hall.messages[-1]
    (podium,) = finale.files
    assert podium.data.startswith(b"\x89PNG")
    assert all(member.name in finale.text and member.name in podium.alt for member in six)
    titles = [message.embeds[0]["title"] for message in hall.messages[:-1]]
    assert titles == [f"Munchkin · Round {number}" for number in range(1, len(titles) + 1)]
    assert "🃏" in hall.text
    assert "ran out of time" not in hall.text
    assert hall.pings == []


async def test_a_finished_round_stays_as_a_log_that_says_why_each_fight_went_as_it_did(hall, ada, bo):
    await gather(hall, ada, bo, deck=("deck.txt", "Goblin\n" * 5))
    await ada.choose(hall.board, "class", "Rogue")
    await bo.choose(hall.board, "class", "Fighter")
    await ada.press(hall.board, "Start")
    await draw(hall, 2)
    log, board = hall.messages
    assert "**Ada** loses to a Goblin, 6 to 6" in log.text
    assert "A tie goes to the monster." in log.text
    assert "**Bo** beats a Goblin, 11 to 6" in log.text
    assert (log.controls, log.mentions) == ([], [])
    assert "round 2" in board.text
    assert "Last card: Goblin" in board.text
    assert "👑 `Lv2` Bo" in board.text or "▶️ `Lv2` **Bo** ⚔️12 ❤️100 👑" in board.text


async def test_the_merchant_offers_only_what_the_player_can_afford(hall, ada, bo):
    first, second = await begin(hall, ada, bo, card="Merchant")
    await draw(hall)
    assert "not your move" in (await second.press(hall.board, "force")).private
    await first.press(hall.board, "HP")
    await draw(hall)
    await second.press(hall.board, "force")
    assert "+1 force, −10 coins" in hall.text
    await draw(hall)
    assert not any("force" in label for label in hall.board.labels)
    await first.press(hall.board, "Buy nothing")
    await draw(hall)
    assert "cannot afford" in hall.text


async def test_auto_draw_plays_until_it_is_turned_off(world, hall, ada, bo):
    first, second = await begin(hall, ada, bo)
    assert "is on" in (await first.press(hall.board, "Auto-draw")).private
    await world.advance(3)
    assert mover(hall) is second
    assert "is off" in (await first.press(hall.board, "Auto-draw")).private
    await draw(hall)
    await world.advance(10)
    assert mover(hall) is first


async def test_auto_draw_stops_at_a_merchant(world, hall, ada, bo):
    first, _ = await begin(hall, ada, bo, card="Merchant")
    await first.press(hall.board, "Auto-draw")
    await world.advance(15)
    assert mover(hall) is first
    assert "Buy nothing" in hall.board.labels


async def test_the_host_skips_to_the_end_once_only_bots_are_left(world, hall, ada, bo):
    await gather(hall, ada, deck=("deck.txt", "Treasure\nDragon\n" + "Treasure\n" * 300), shuffle=False)
    await ada.press(hall.board, "Start")
    await world.advance(3)
    assert "finds Treasure" in hall.text, "the bot moves first, which leaves the Dragon to Ada"
    assert "Skip to the end" not in hall.board.labels
    await draw(hall)
    assert "Only the host" in (await bo.press(hall.board, "Skip")).private
    await ada.press(hall.board, "Skip")
    await world.advance(3)
    assert "Final leaderboard" in hall.finale.text
    assert len(hall.messages) <= 3
    assert "Round 100" in (await ada.slash(hall, "game log")).files[0].text


async def test_a_rematch_keeps_options_and_bots_and_invites_the_others(world, hall, ada, bo):
    await begin(hall, ada, bo, card="Dragon", bots=1)
    finale = await world.play_out(hall)
    await world.restart()
    await bo.press(finale, "Rematch")
    assert all(part in hall.board.text for part in ("👑 **Bo**", "🤖", "2 of 6", "deck of 5 cards"))
    assert hall.pings == [ada]
    await ada.press(hall.board, "Join")
    assert "invited" not in hall.text


async def test_two_players_who_both_press_rematch_sit_at_one_table(world, hall, ada, bo):
    await begin(hall, ada, bo, card="Dragon")
    finale = await world.play_out(hall)
    await world.together(ada.press(finale, "Rematch"), bo.press(finale, "Rematch"))
    assert "2 of 6" in hall.board.text
    assert "Rematch" in finale.labels
    assert "invited" not in hall.text


async def test_a_deck_saved_on_windows_is_played_in_order(hall, ada, bo):
    text = "gang\r\nGoblin\r\nvampire\r\nEndGang\r\n\r\nTreasure\r\nFairy\r\nPitfall\r\nDragon"
    await gather(hall, ada, bo, deck=("my deck.txt", text.encode("utf-16")), shuffle=False)
    await ada.press(hall.board, "Start")
    await draw(hall, 2)
    assert hall.text.index("meets a Gang") < hall.text.index("finds Treasure")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "5 to 10,000"),
        (b"Goblin\nGobiln\n", "Line 2"),
        (b"Fairy\nGang\nGoblin\n", "never closed"),
        (b"\x89PNG\r\n", "a picture"),
        (b"x" * (4 * 2**20 + 1), "at most"),
    ],
    ids=["empty", "misspelt", "open gang", "picture", "huge"],
)
async def test_a_bad_deck_is_refused_privately_and_opens_nothing(hall, ada, data, why):
    assert why in (await ada.slash(hall, "munchkin start", deck=("deck.txt", data), thread=True)).private
    assert hall.messages == hall.threads == []


async def test_awkward_names_never_ping_link_or_format(world, hall, ada):
    names = ["@everyone", ada.mention, "[a](https://b.example)", "**||`x`||**", "*" * 32, "שלום 🐉"]
    members = world.members(*names)
    await begin(hall, *members, card="Dragon")
    await world.play_out(hall)
    assert hall.pings == []
    assert not any(markup in hall.text.replace("\\@", "") for markup in ("@everyone", "<@", "://", "||", "****"))
    log = (await ada.slash(hall, "game log")).files[0].text
    assert all(name in log for name in names)


async def test_a_deck_whose_encoding_is_guessed_opens_its_lobby_and_says_so(world, hall, ada):
    answer = await ada.slash(hall, "munchkin start", deck=("deck.txt", "Goblin\xa0\n".encode("cp1252") * 5))
    assert "UTF-8" in answer.text
    assert hall.board
