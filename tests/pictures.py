"""Retakes docs/images by playing the demo on a phone: `python -m tests.pictures [NAME...]`.

With no names it takes them all. The dice are not fixed, so look at the pictures before you commit them.
"""

import math
import re
from io import BytesIO
from pathlib import Path

import click
from PIL import Image

from bot.cli.demo.server import GUESTS
from tests.browser import PHONE, open_demo

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SCALE = 2
WINDOW = PHONE | {"height": 1400}  # Tall, so that the page's own bars cover no message.
MARGIN = 12
TALLEST = PHONE["height"] - 2 * MARGIN
IN_A_ROW = {"backstab", "tournament", "album"}  # The README has them side by side, so they get one height.
ROW_HEIGHT = 670
MOST_MOVES = 60
LONGEST_WAIT = 200
PLAIN_MOVE = re.compile("^(Hidden door|Pass|Fight|Attack|Refuse|Flee|Buy nothing|Equip|Strike|Guard)")


def newest(demo, text=""):
    """Wait for a message with this text, and return the newest."""
    message = demo.channel.locator("[data-message-id]:visible", has_text=text).last
    message.wait_for(timeout=LONGEST_WAIT * 1000)
    return message


def start(demo, game):
    demo.slash("play")
    demo.press(game)
    demo.press("Start")


def next_move(demo, label=""):
    """Wait for a question, and return the first of its buttons' labels that matches."""
    move = demo.channel.locator("button.component-button:enabled .button-label", has_text=label).first
    move.wait_for()
    demo.page.wait_for_timeout(700)  # The other seats finish their moves.
    return move.inner_text()


def play_until(demo, wanted, tallest=math.inf):
    """Make plain moves until the board matches a pattern and is short enough, and return it."""
    for _ in range(MOST_MOVES):
        move = next_move(demo, PLAIN_MOVE)
        board = newest(demo, "turn ends")
        if re.search(wanted, board.inner_text(), re.DOTALL) and board.bounding_box()["height"] <= tallest:
            return board
        demo.press(move)
    raise SystemExit(f"No board matched {wanted!r} in {MOST_MOVES} moves. Try again.")


def play(demo):
    demo.slash("play")
    yield "play", newest(demo)


def backstab(demo):
    start(demo, "Backstab")
    yield "backstab", play_until(demo, "takes on.*🃏.*with help.*name your price", tallest=ROW_HEIGHT)


def showdown(demo):
    start(demo, "Showdown")
    yield "showdown", play_until(demo, "is locked")


def gauntlet(demo):
    start(demo, "Gauntlet")
    yield "gauntlet", play_until(demo, "▱.*Venom")


def daily(demo):
    demo.slash("settings league", channel="great-hall", daily=True)
    for member, moves in enumerate((11, 6, 3)):
        demo.view_as(member)
        demo.press("Start my run")
        demo.page.wait_for_timeout(1500)  # The run's thread reaches the list of channels.
        demo.visit(-1)
        for _ in range(moves):
            demo.press(next_move(demo))
        demo.slash("game stop")  # A stopped run counts, with its score so far.
        demo.press("Stop")
        demo.visit(0)
    yield "daily", newest(demo, re.compile("🥉.*Start my run", re.DOTALL))


def tournament(demo):
    demo.slash("tournament start", pace="instant")
    demo.press("Start")
    yield "tournament", newest(demo, "Rematch")


def game_night(demo):
    """The demo's guests play a competition, which gives its winner a record and cards to show."""
    demo.slash("tournament host", game="Backstab", rounds=4, name="Friday Night Knives")
    demo.wait_for(GUESTS[-1])
    demo.press("Leave")
    demo.press("Start")
    yield "competition", newest(demo, re.compile("Round 3.*Manage", re.DOTALL))
    winner = re.search("|".join(GUESTS), newest(demo, "Replay").inner_text())[0]
    demo.slash("profile", member=winner)
    yield "profile", newest(demo)
    demo.press("Album")
    demo.press("Next")
    yield "album", newest(demo)


def watch(demo):
    demo.visit("arena")
    demo.wait_for("round 3/", LONGEST_WAIT)
    demo.press("Watch")
    yield "watch", newest(demo, "Refresh")


SCENES = {
    play: ["play"],
    tournament: ["tournament"],
    showdown: ["showdown"],
    gauntlet: ["gauntlet"],
    backstab: ["backstab"],
    daily: ["daily"],
    game_night: ["competition", "profile", "album"],
    watch: ["watch"],
}
NAMES = [name for names in SCENES.values() for name in names]


def photograph(demo, message):
    """Return a picture of a message. One that is too tall loses its first embeds."""
    message.locator("img:not([src])").first.wait_for(state="detached")
    demo.page.wait_for_timeout(500)  # Its pictures are decoded.
    message.evaluate("message => message.scrollIntoView({ block: 'center' })")
    box = message.bounding_box()
    bottom = box["y"] + box["height"]
    tops = [box["y"], *(embed.bounding_box()["y"] for embed in message.locator(".embed-card").all()[1:])]
    top = next((top for top in tops if bottom - top <= TALLEST), tops[-1])
    clip = {"x": 0, "y": top, "width": PHONE["width"], "height": bottom - top}
    return Image.open(BytesIO(demo.page.screenshot(clip=clip))).convert("RGB")


def save(name, picture):
    """Frame a picture in the channel's background, and save it with a palette."""
    height = ROW_HEIGHT * SCALE if name in IN_A_ROW else picture.height
    if picture.height > height:
        click.echo(f"The message for {name} came out too tall, so its old picture stays. Try again.", err=True)
        return
    framed = Image.new("RGB", (picture.width, height + 2 * MARGIN * SCALE), picture.getpixel((0, 0)))
    framed.paste(picture, (0, MARGIN * SCALE))
    framed.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names):
    wanted = set(names or NAMES)
    for scene, taken in SCENES.items():
        if wanted.intersection(taken):
            with open_demo(scale=SCALE, JESTER_BEAT_SECONDS=0.05) as demo:
                demo.page.set_viewport_size(WINDOW)
                for name, message in scene(demo):
                    if name in wanted:
                        save(name, photograph(demo, message))


if __name__ == "__main__":
    main()
