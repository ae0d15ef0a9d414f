"""Retakes docs/images by playing the demo on a phone: `python -m tests.pictures [NAME...]`.

With no names it takes them all. The dice are not fixed, so look at the pictures before you commit them.
"""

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
TALLEST = 690
MARGIN = 12
SIDE_BY_SIDE = {"backstab", "tournament", "album"}  # The README has them in a row, so they get one size.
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


def plain_move(demo):
    """Wait for a question, and return the label of its plainest answer."""
    move = demo.channel.locator("button.component-button:enabled .button-label", has_text=PLAIN_MOVE).first
    move.wait_for()
    demo.page.wait_for_timeout(700)  # The other seats finish their moves.
    return move.inner_text()


def play_until(demo, wanted, whole=False):
    """Make plain moves until the board matches a pattern and, if it is wanted `whole`, fits the picture."""
    for _ in range(MOST_MOVES):
        move = plain_move(demo)
        board = newest(demo, "turn ends")
        fits = not whole or board.bounding_box()["height"] <= TALLEST
        if fits and re.search(wanted, board.inner_text(), re.DOTALL):
            return board
        demo.press(move)
    raise SystemExit(f"No board matched {wanted!r} in {MOST_MOVES} moves. Try again.")


def play(demo):
    demo.slash("play")
    yield "play", newest(demo)


def backstab(demo):
    start(demo, "Backstab")
    yield "backstab", play_until(demo, "🃏.*with help.*name your price", whole=True)


def showdown(demo):
    start(demo, "Showdown")
    yield "showdown", play_until(demo, "Turn 2.*is locked")


def gauntlet(demo):
    start(demo, "Gauntlet")
    yield "gauntlet", play_until(demo, "Party · [1-9]?[0-9]% HP.*Venom")


def daily(demo):
    demo.slash("settings league", channel="great-hall", daily=True)
    for member, moves in enumerate((11, 7, 3)):
        demo.view_as(member)
        demo.press("Start my run")
        demo.visit(-1)
        for _ in range(moves):
            demo.press(plain_move(demo))
        demo.slash("game stop")  # A stopped run counts, with its score so far.
        demo.press("Stop")
        demo.visit("great-hall")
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
    """Return a picture of a message. One that is too tall starts at its first embed that fits."""
    message.locator("img:not([src])").first.wait_for(state="detached")
    demo.page.wait_for_timeout(500)  # Its pictures are decoded.
    box = message.bounding_box()
    bottom = box["y"] + box["height"]
    tops = [box["y"], *(embed.bounding_box()["y"] for embed in message.locator(".embed-card").all())]
    top = next((top for top in tops if bottom - top <= TALLEST), tops[-1])
    clip = {"x": 0, "y": top, "width": PHONE["width"], "height": bottom - top}
    return Image.open(BytesIO(demo.page.screenshot(clip=clip))).convert("RGB")


def save(name, picture):
    """Centre a picture on the channel's background, and save it with a palette."""
    height = TALLEST * SCALE if name in SIDE_BY_SIDE else picture.height
    if picture.height > height:
        raise SystemExit(f"The message for {name} is too tall. Try again.")
    framed = Image.new("RGB", (picture.width, height + 2 * MARGIN * SCALE), picture.getpixel((0, 0)))
    framed.paste(picture, (0, (framed.height - picture.height) // 2))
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
