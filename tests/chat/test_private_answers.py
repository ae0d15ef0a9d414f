"""Private answers leave no trail, and no controls that only refuse."""

from bot.chat.delivery.private_answers import DISARM_SECONDS
from bot.chat.transport.interaction_token import TOKEN_SECONDS


async def test_a_members_new_private_answer_replaces_their_earlier_one_only(hall, ada, bo):
    await ada.slash(hall, "munchkin start")
    theirs = (await ada.press(hall.board, "Rules")).message
    answers = [(await bo.press(hall.board, label)).message for label in ("Rules", "Start", "Rules")]
    assert [one.deleted for one in answers] == [True, True, False]
    assert not theirs.deleted


async def test_an_answer_at_the_finale_replaces_one_from_the_game(hall, ada):
    await ada.slash(hall, "duel start", turns="manual")
    rules = (await ada.press(hall.board, "Rules")).message
    await ada.confirm(hall, "game stop")
    await ada.press(hall.finale, "Replay")
    assert rules.deleted


async def test_a_download_and_the_card_that_gave_it_stay(hall, ada):
    await ada.slash(hall, "battle start")
    card = (await ada.press(hall.board, "Set-up")).panel
    download = next(one["custom_id"] for one in card.controls if one["custom_id"].endswith("setup-file"))
    file = (await ada.click(card, download)).message
    assert not card.deleted
    await ada.press(hall.board, "Rules")
    assert card.deleted
    assert not file.deleted


async def test_the_set_up_card_loses_its_controls_when_the_game_starts(world, hall, ada):
    await ada.slash(hall, "battle start")
    card = (await ada.press(hall.board, "Set-up")).panel
    await ada.press(hall.board, "Start")
    await world.advance(DISARM_SECONDS)
    assert card.controls == []
    assert "moved on" in card.text


async def test_a_card_loses_its_controls_when_the_table_closes(hall, ada):
    await ada.slash(hall, "battle start")
    card = (await ada.press(hall.board, "Set-up")).panel
    await ada.confirm(hall, "game stop")
    assert card.controls == []


async def test_a_card_whose_token_has_lapsed_is_disarmed_at_its_next_click(world, hall, ada):
    await ada.slash(hall, "battle start")
    card = (await ada.press(hall.board, "Set-up")).panel
    await world.advance(TOKEN_SECONDS + 1)
    await ada.confirm(hall, "game stop")
    assert card.controls
    await ada.click(card, card.controls[0]["custom_id"].rpartition(":0:")[0] + ":0:setup-preset", ["none"])
    assert card.controls == []
    assert "over" in card.text


async def test_a_click_on_a_board_lists_the_picture_that_it_keeps(world, hall, ada):
    await ada.slash(hall, "battle start")
    await ada.press(hall.board, "Start")
    await world.advance_until(lambda: hall.board.mentions and hall.board.files)
    board, before = hall.board, len(world.calls)
    kept = [{"id": str(file.id)} for file in board.files]
    await ada.click(board, next(one["custom_id"] for one in board.controls if ":move:" in one["custom_id"]))
    answer = next(call.body for call in world.calls[before:] if call.kind == "callback")
    assert (answer["type"], answer["data"]["attachments"]) == (7, kept)
