"""Retakes the README's pictures by playing the demo: `python -m tests.readme_pictures`.

The dice are not fixed, so look at the pictures before you commit them.
"""

import re
from pathlib import Path

from tests.browser import PHONE, open_demo

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WINDOW = {"width": 620, "height": PHONE["height"]}
MOST_MOVES = 60
PLAIN_MOVE = re.compile("^(Hidden door|Pass|Fight|Attack|Refuse|Flee|Buy nothing|Equip)")


def play_until(demo, wanted):
    """Make the plainest move at each question, until the board and its buttons match a pattern."""
    for _ in range(MOST_MOVES):
        move = demo.channel.locator("button.component-button:enabled .button-label", has_text=PLAIN_MOVE).first
        move.wait_for()
        demo.page.wait_for_timeout(1000)  # The other seats finish their moves.
        board = demo.channel.locator("[data-message-id]", has=demo.page.locator(".markdown-subtext time")).last
        if re.search(wanted, board.inner_text(), re.DOTALL):
            return
        demo.press(move.inner_text())
    raise SystemExit(f"No board matched {wanted!r} in {MOST_MOVES} moves.")


def start(demo, game):
    demo.slash("play")
    demo.press(game)
    demo.press("Start")


def take(demo, name, size):
    demo.wait_for_art()
    demo.dismiss()
    demo.screenshot(IMAGES / name, size=size)


def main():
    with open_demo(scale=2, JESTER_BEAT_SECONDS=0.1) as demo:
        start(demo, "Backstab")
        play_until(demo, r"🃏.*with help.*round [2-9].*Heckle")
        take(demo, "backstab.png", WINDOW)

        demo.visit("courtyard")
        start(demo, "Gauntlet")
        play_until(demo, "▱.*Attack")
        take(demo, "phone.png", PHONE)


if __name__ == "__main__":
    main()
