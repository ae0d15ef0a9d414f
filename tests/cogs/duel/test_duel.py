"""The Classic duel in a channel."""


async def finish(world, hall):
    await world.advance(30)
    assert "wins on turn 9" in hall.finale.text


async def test_an_automatic_duel_starts_at_once_and_is_told_in_two_messages(world, hall, ada):
    await ada.slash(hall, "duel start")
    assert hall.board.labels == ["Rules"]
    assert hall.board.mentions == []
    await finish(world, hall)
    fight, finale = hall.messages
    assert len(finale.files) == 1
    assert all(f"Turn {number}" in fight.text for number in range(1, 10))
    assert "13.824%" in fight.text


async def test_a_manual_duel_plays_one_turn_a_press_and_shows_both_units(world, hall, ada):
    await ada.slash(hall, "duel start", turns="manual")
    await world.advance(10)
    assert hall.board.mentions == [ada]
    assert "Turn 1" not in hall.text
    await ada.press(hall.board, "Next turn")
    for shown in ("**20** HP 🛡️42", "👑 **Orc**", "Charge ready in 3", "Stun ready in 5", "chance to win"):
        assert shown in hall.board.embeds[-1]["description"]
    for _ in range(8):
        await ada.press(hall.board, "Next turn")
    assert "wins on turn 9" in hall.finale.text


async def test_only_the_host_presses_next_turn(hall, ada, bo):
    await ada.slash(hall, "duel start", turns="manual")
    assert "host" in (await bo.press(hall.board, "Next turn")).private
    assert "Turn 1" not in hall.text


async def test_a_duel_goes_on_by_itself_once_its_host_has_missed_two_turns(world, hall, ada):
    await ada.slash(hall, "duel start", turns="manual")
    await world.advance(61)
    assert "After turn 1" in hall.board.text
    assert "Next turn" in hall.board.labels
    await world.advance(60)
    await finish(world, hall)


async def test_rematch_just_starts_with_the_same_turns_for_whoever_pressed_it(hall, ada, bo):
    await ada.slash(hall, "duel start", turns="manual")
    for _ in range(9):
        await ada.press(hall.board, "Next turn")
    await bo.press(hall.finale, "Rematch")
    assert hall.board.labels == ["Next turn", "Rules"]
    assert hall.board.mentions == [bo]
    assert "Knight against Orc" in hall.board.text


async def test_the_rules_are_private_and_give_both_abilities(hall, ada, bo):
    await ada.slash(hall, "duel start")
    rules = (await bo.press(hall.board, "Rules")).private
    assert "every 3 turns, 60%" in rules
    assert "every 5 turns, 20%" in rules


async def test_a_duel_in_a_thread_leaves_the_channel_free(hall, ada):
    await ada.slash(hall, "duel start", thread=True)
    assert "opened a table" in hall.text
    assert hall.boards == []
