import json
import re
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect
from simcord.preview._markdown import markdown_tokens

from bot.cli.demo.markdown import read_as_discord_does
from tests.browser import CHROMIUM, JESTER, PATIENCE, PHONE, demo_process, environment, open_demo


class Tab:
    """A browser tab's side of the page's protocol, which redraws only when told to."""

    def __init__(self, url):
        self.origin, capability = url.split("/#")
        self.headers = {"X-Simcord-Capability": capability}
        self.sequence = 0
        self.shown = self.call("pages", {})
        self.headers["X-Simcord-Context"] = self.shown["context"]["id"]

    def call(self, path, body=None):
        request = Request(
            f"{self.origin}/api/{path}", None if body is None else json.dumps(body).encode(), self.headers
        )
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.load(response)

    def say(self, text):
        self.sequence += 1
        action = {
            "protocol_version": 3,
            "sequence": self.sequence,
            "request_id": text,
            "generation": self.shown["context"]["generation"],
            "bot_generation": self.shown["botGeneration"],
            "published_revision": self.shown["publishedRevision"],
        }
        return self.call("action", action | {"kind": "send_message", "content": text})


def run(command, folder):
    return subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True, timeout=PATIENCE)


def check_a_battle_on_a_phone(demo):
    """Menus show what the bot last sent, under a toolbar of one row. This shares a browser, which is slow to start."""
    demo.page.set_viewport_size(PHONE)
    demo.visit("courtyard")
    demo.slash("battle start")
    demo.press("Start")
    demo.choose("Equip a weapon", "Wood Axe")
    demo.press("Attack 8")
    demo.wait_for("play Sable")
    target, weapon = demo.channel.locator(".select-trigger").all_inner_texts()
    assert weapon.startswith("Equip a weapon")
    assert "Bridge Troll" in target
    assert demo.page.locator("#toolbar").bounding_box()["height"] < 50
    assert demo.page.locator("#action-status").is_hidden()
    assert not demo.channel.locator("img:not([src]):visible").count()


def check_the_table_looks_as_on_discord(demo):
    art = demo.wait_for_art()
    table = demo.channel.locator(".embed-card").filter(has=demo.page.locator("img.embed-thumbnail")).last
    heading, picture = table.locator("h3").first.bounding_box(), art.bounding_box()
    assert heading["x"] + heading["width"] <= picture["x"] < picture["x"] + picture["width"] <= PHONE["width"]
    assert abs(heading["y"] - picture["y"]) < 10
    assert art.evaluate("image => image.decode().then(() => image.naturalWidth)") == 128
    assert "-# " not in demo.text()
    clock = table.locator(".markdown-subtext time")
    expect(clock).to_have_text(re.compile(r"in \d+ seconds"), timeout=PATIENCE * 1000)
    expect(clock).not_to_have_text(clock.inner_text(), timeout=PATIENCE * 1000)


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium or Chrome on PATH")
def test_a_visitor_plays_munchkin_and_sees_a_bot_move_by_itself():
    with open_demo(JESTER_BEAT_SECONDS=0.5) as demo:
        demo.slash("game stop")  # A refusal is an answer like any other, and leaves the box free for the next command.
        demo.wait_for("No game is being played")
        demo.dismiss()
        assert "No game is being played" not in demo.text()
        demo.slash("munchkin start", shuffle=False)
        demo.press("Add bot")
        demo.press("Start")
        demo.press("Draw")
        # Whoever sits first, the visitor's second turn comes only after a move of the bot's.
        demo.wait_for(re.compile("Round 1.*Queen Quibble, draw a card.*round 2", re.DOTALL))

        check_a_battle_on_a_phone(demo)
        check_the_table_looks_as_on_discord(demo)
        assert demo.complaints == []

        demo.page.get_by_text("More", exact=True).click()
        demo.page.get_by_text("End preview session").click()
        assert demo.process.wait(PATIENCE) == 0
        assert list(demo.folder.iterdir()) == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_demo_cleanly_and_the_real_database_is_left_alone(tmp_path, ending):
    with demo_process(tmp_path, JESTER_DATABASE="real.db", TMPDIR=tmp_path) as (process, _):
        process.send_signal(ending)
        assert process.wait(PATIENCE) == 0
    assert list(tmp_path.iterdir()) == []


def test_a_page_that_is_a_redraw_behind_can_still_act(tmp_path):
    with demo_process(tmp_path) as (_, url):
        quick, slow = Tab(url), Tab(url)
        quick.say("Good morrow")
        assert slow.call("state")["publishedRevision"] > slow.shown["publishedRevision"]

        assert slow.say("Well met")["settlement"] == "settled"
        assert "Well met" in json.dumps(quick.call("state")["messages"])


@pytest.mark.parametrize(("line", "kind"), [("> A quote", "blockquote"), ("- An item", "bullet_list")])
def test_a_quote_or_an_item_ends_with_its_line(line, kind):
    read_as_discord_does()
    block, after = markdown_tokens(f"{line}\n-# Small print", "embed_description")
    assert block["type"] == kind
    assert [part["type"] for part in after["children"]] == ["subtext"]


def test_a_port_in_use_is_one_line_and_status_2(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = run([*JESTER, "demo", "--no-browser", "--port", port], tmp_path)
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert f"Port {port} is in use" in line


def test_without_its_extra_the_demo_names_it(tmp_path):
    without_simcord = (
        "import sys; sys.modules['simcord'] = None; from bot.cli.main import main; raise SystemExit(main())"
    )
    result = run([sys.executable, "-c", without_simcord, "demo"], tmp_path)
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert 'pip install ".[demo]"' in line
