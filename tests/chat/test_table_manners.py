"""What a table tells its members, whom it calls, and what it remembers of them."""

from bot.sessions.live.invitations import PEACE_SECONDS
from tests.chat.munchkin_table import begin, draw, gather, mover, only


async def showdown(hall, host, guest):
    await host.slash(hall, "duel challenge", opponent=guest)
    await guest.press(hall.board, "Join")
    await host.press(hall.board, "Start")


def seat_lines(hall):
    return sorted(line[2:] for line in hall.board.text.splitlines() if line.startswith(("👑", "👤")))


async def test_the_board_names_whom_it_mentions(hall, ada, bo):
    first, _ = await begin(hall, ada, bo)
    assert hall.board.content.startswith(f"**{first.name}** {first.mention}, draw")


async def test_a_rematch_gives_everyone_their_name_and_pick_back(world, hall, ada, bo, cy):
    await gather(hall, ada, bo, cy, **only("Dragon"))
    await cy.submit(await cy.press(hall.board, "Change name"), name="Zed")
    for member, calling in ((ada, "Wizard"), (bo, "Rogue"), (cy, "Fighter")):
        await member.choose(hall.board, "Choose your class", calling)
    before = seat_lines(hall)
    await ada.press(hall.board, "Start")
    await bo.press(await world.play_out(hall), "Rematch")
    await world.restart()
    ada.name = "Adele"
    for member in (cy, ada):
        await member.press(hall.board, "Join")
    assert len(before) == 3
    assert seat_lines(hall) == [line.replace("Ada", "Adele") for line in before]


async def test_a_rematch_that_moves_to_a_thread_keeps_picks(world, hall, ada, bo, cy):
    await gather(hall, ada, bo, **only("Dragon"))
    await bo.choose(hall.board, "Choose your class", "Wizard")
    await ada.press(hall.board, "Start")
    finale = await world.play_out(hall)
    await gather(hall, cy)
    await ada.press((await ada.press(finale, "Rematch")).message, "thread")
    (thread,) = hall.threads
    await bo.press(thread.board, "Join")
    assert "**Bo** · 🧙 Wizard" in thread.board.text


async def test_an_onlooker_gets_a_fresh_table_and_a_player_the_same_challenge(world, hall, ada, bo, cy):
    await showdown(hall, ada, bo)
    await ada.confirm(hall, "game stop")
    finale, pings = hall.finale, len(hall.pings)
    await cy.press(finale, "Rematch")
    assert len(hall.pings) == pings
    assert "Decline" not in hall.board.labels
    await cy.press(hall.board, "Start")
    assert "Join" not in hall.board.labels
    await cy.confirm(hall, "game stop")
    await bo.press(finale, "Rematch")
    assert "kept for Ada" in (await cy.press(hall.board, "Join")).private
    await ada.press(hall.board, "Join")
    await bo.press(hall.board, "Start")
    assert set(hall.board.mentions) == {ada, bo}


async def test_whoever_declines_is_left_in_peace(world, hall, ada, bo, cy):
    await ada.slash(hall, "duel challenge", opponent=bo)
    assert "no invitation" in (await cy.press(hall.board, "Decline")).private
    await bo.press(hall.board, "Decline")
    assert "**Bo** declined" in hall.board.text
    await ada.confirm(hall, "game stop")
    await world.restart()
    await ada.slash(hall, "duel challenge", opponent=bo)
    assert "not pinged **Bo**" in hall.board.text
    assert hall.pings == [bo]
    await world.advance(PEACE_SECONDS + 1)
    await ada.slash(hall, "duel challenge", opponent=bo)
    assert hall.pings == [bo, bo]


async def test_an_ignored_rematch_calls_once(world, hall, ada, bo):
    await begin(hall, ada, bo, card="Dragon")
    finale = await world.play_out(hall)
    for _ in range(3):
        await world.advance(20)
        await ada.press(finale, "Rematch")
        await ada.confirm(hall, "game stop")
    assert hall.pings == [bo]


async def test_a_turn_with_a_merchant_is_one_miss(world, hall, ada, bo):
    await gather(hall, ada, bo, deck=("deck.txt", "Treasure\n" * 4 + "Merchant\n" * 4), shuffle=False)
    await ada.press(hall.board, "Start")
    await draw(hall, 4)
    idler = mover(hall)
    await world.advance_until(lambda: idler not in hall.board.mentions)
    assert hall.text.count("ran out of time") == 2
    assert "is away" not in hall.text


async def test_a_new_host_and_a_stand_in_are_shown(world, hall, ada, bo, cy):
    await begin(hall, ada, bo, cy, card="Dragon")
    await ada.confirm(hall, "game leave")
    finale = await world.play_out(hall)
    assert "Bo is the host now" in hall.text
    assert "**Ada** 🤖" in finale.text
    assert "A bot played on for Ada" in finale.text


async def test_a_lobby_names_its_new_host(hall, ada, bo):
    await gather(hall, ada, bo)
    await ada.press(hall.board, "Leave")
    assert "**Bo** is the host now" in hall.board.text


async def test_a_forfeit_is_asked_about_first(hall, ada, bo):
    await showdown(hall, ada, bo)
    assert "rating" not in (await ada.slash(hall, "game leave")).private
    for member in (ada, bo):
        await member.press(hall.board, "Guard")
    asked = await ada.slash(hall, "game leave")
    assert "costs you rating" in asked.private
    await ada.press(asked.message, "Cancel")
    assert ada in hall.board.mentions
    await ada.confirm(hall, "game leave")
    assert "Ada resigns" in hall.text


async def test_anyone_may_stop_a_tournament_that_its_only_member_left(hall, ada, bo):
    await ada.slash(hall, "tournament start")
    await ada.press(hall.board, "Start")
    assert "fighter stays in the draw" in (await ada.slash(hall, "game leave")).private
    await ada.confirm(hall, "game leave")
    await bo.confirm(hall, "game stop")
    assert "The game was stopped" in hall.text


async def test_a_tournament_result_says_who_forfeited(world, hall, ada, bo):
    await ada.slash(hall, "tournament start")
    await bo.press(hall.board, "Join")
    await ada.press(hall.board, "Start")
    await bo.confirm(hall, "game leave")
    assert "Bo left after the draw" in (await world.play_out(hall)).text


async def test_the_rules_list_only_the_cards_in_the_deck(hall, ada):
    await gather(hall, ada, deck=("deck.txt", "Fairy\n" * 5 + "Gang\nGoblin\nGoblin\nEndGang\n"))
    rules = (await ada.press(hall.board, "Rules")).private
    assert "Vampire" not in rules
    assert "**Goblin**, in gangs" in rules
    assert "+20 HP, for a Wizard only" in rules


async def test_an_invisible_nickname_gives_way_to_the_username(world, hall):
    (hollow,) = world.members("\u3164")
    await gather(hall, hollow)
    assert f"**user{hollow.id}**" in hall.board.text


async def test_names_that_only_look_alike_are_told_apart(world, hall):
    await gather(hall, *world.members("Sam", "S\u200dam"))
    assert "am 2**" in hall.board.text


async def test_play_and_help_explain_themselves_without_embeds(hall, ada):
    for command in ("play", "help"):
        assert "Show embeds" in (await ada.slash(hall, command)).message.content


async def test_reposts_and_files_are_bounded(hall, ada, bo):
    await begin(hall, ada, bo)
    for command in ("game show", "game log", "game export"):
        answers = [await ada.slash(hall, command) for _ in range(11)]
        assert "Try again in" in answers[-1].private
