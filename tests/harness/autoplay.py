"""Plays any game by the conventions that all boards share."""

from tests.harness import limits

BLUE, GREEN = 1, 3
PANEL_DEPTH = 4


def moves(message):
    """List the controls that advance a game: blue and green buttons, and selects."""
    return [
        control
        for control in message.controls
        if control["type"] == limits.STRING_SELECT or control.get("style") in (BLUE, GREEN)
    ]


def random_move(member, message, rng):
    control = rng.choice(moves(message))
    if control["type"] == limits.BUTTON:
        return member.click(message, control["custom_id"])
    # Choosing what is already chosen changes no board, so a benchmark would time the wait for some later one.
    count, others = control.get("min_values") or 1, [one for one in control["options"] if not one.get("default")]
    picked = rng.sample(others if len(others) >= count else control["options"], count)
    return member.click(message, control["custom_id"], [option["value"] for option in picked])


async def take_turn(board, rng):
    """Have a member whom the board names move, through any private panels; give the last answer, or None."""
    named = [member for member in board.mentions if not member.bot] if board and moves(board) else []
    if not named:
        return None
    member = rng.choice(named)
    answer = await random_move(member, board, rng)
    for _ in range(PANEL_DEPTH):
        if not (answer.panel and moves(answer.panel)):
            break
        answer = await random_move(member, answer.panel, rng)
    return answer
