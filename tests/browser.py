"""Plays `jester demo` in headless Chromium, the way a visitor does.

with open_demo(JESTER_BEAT_SECONDS=0.2) as demo:
    demo.slash("munchkin start", shuffle=False)
    demo.press("Add bot")
    demo.page.screenshot(path="lobby.png")
"""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
LOOPBACK_ONLY = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"]  # Emulating one costs CPU.
JESTER = (sys.executable, "-c", "from bot.cli.main import main; raise SystemExit(main())")
DESKTOP = {"width": 1100, "height": 900}
PHONE = {"width": 390, "height": 844}
PATIENCE = 30


def environment(**settings):
    """Return this environment with the given settings in place of any of Jester's."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("JESTER_", "DISCORD_"))}
    return inherited | {name: str(value) for name, value in settings.items()}


@contextmanager
def demo_process(folder, **settings):
    """Start `jester demo` in a folder, and yield the process and its URL."""
    command = [*JESTER, "demo", "--no-browser"]
    with subprocess.Popen(
        command, cwd=folder, env=environment(**settings), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            watchdog = threading.Timer(PATIENCE, process.kill)
            watchdog.start()
            url = re.search(r"http://\S+", process.stdout.readline())
            watchdog.cancel()
            assert url, "jester demo printed no URL; see its standard error"
            yield process, url.group()
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


@contextmanager
def open_demo(scale=1, **settings):
    """Start `jester demo` in a temporary folder with these environment settings, and open its page."""
    with (
        TemporaryDirectory() as folder,
        demo_process(folder, **settings) as (process, url),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=LOOPBACK_ONLY + NO_GPU) as browser,
    ):
        page = browser.new_page(viewport=DESKTOP, device_scale_factor=scale, bypass_csp=True, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE * 1000)
        demo = Demo(page, process, Path(folder))
        page.goto(url)
        demo.wait_for("Welcome")
        yield demo


class Demo:
    """A visitor's hands and eyes. Each action waits for its control, and then for the bot's answer."""

    def __init__(self, page, process, folder):
        self.page = page
        self.process = process
        self.folder = folder
        self.channel = page.locator("#channel-message-list")
        self.complaints = []
        """Every failed request, console error and uncaught exception of the page."""
        page.on("requestfailed", lambda request: self.complaints.append(f"{request.failure} {request.url}"))
        page.on("response", lambda answer: answer.ok or self.complaints.append(f"{answer.status} {answer.url}"))
        page.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))

    def slash(self, command, **options):
        """Run a command. Give a choice or a member by its shown name, and a file as a Path."""
        name = command.removeprefix("/")
        self._idle()
        self.page.fill("#channel-composer-input", f"/{name}")
        self._click(self.page.locator(".command-entry").get_by_text(f"/{name}", exact=True))
        for option, value in options.items():
            self._set_option(option, value)
        with self._answered():
            self.page.click("#send-message")

    def press(self, label):
        """Press the button with this label, or else this emoji, on the newest message that has it enabled."""
        buttons = self.channel.locator("button.component-button:enabled")
        with self._answered():
            self._click(buttons.filter(has=self.page.get_by_text(label, exact=True)).last)

    def choose(self, placeholder, *options):
        """Choose in the newest menu with this placeholder."""
        menu = self.channel.locator(".preview-select").filter(has=self.page.get_by_label(placeholder)).last
        with self._answered():
            self._pick(menu, options)

    def submit(self, fields=None):
        """Fill in the open form from {label: text, option, list of options, bool or Path}, and submit it."""
        form = self.page.locator(".modal-dialog")
        for label, value in (fields or {}).items():
            field = form.locator(".modal-field", has=self.page.locator(".control-label, .choice-label", has_text=label))
            self._fill(field.first, value)
        with self._answered():
            form.get_by_role("button", name="Submit").click()

    def dismiss(self):
        """Dismiss every private message."""
        links = self.channel.get_by_role("button", name="Dismiss message")
        links.evaluate_all("links => links.forEach((link) => link.click())")

    def say(self, text):
        self._idle()
        self.page.fill("#channel-composer-input", text)
        with self._answered():
            self.page.click("#send-message")

    def view_as(self, member):
        """Become a member, given by part of the name or by place in the list."""
        self._switch("#viewer-picker", member)

    def visit(self, channel):
        """Go to a channel or thread, given by part of the name or by place in the list."""
        self._switch("#channel-picker", channel)

    def wait_for(self, text, timeout=PATIENCE):
        """Wait until the channel shows this text or compiled pattern."""
        self.channel.filter(has_text=text).wait_for(timeout=timeout * 1000)

    def wait_for_art(self):
        """Wait until the newest thumbnail is drawn, and return it."""
        art = self.channel.locator("img.embed-thumbnail").last
        art.and_(self.page.locator("[src]")).wait_for()
        return art

    def text(self):
        """Return what this member sees in the channel, which is its last 50 messages."""
        return self.channel.inner_text()

    def buttons(self):
        """Return the labels of the enabled buttons, oldest first."""
        return self.channel.locator("button.component-button:enabled .button-label").all_inner_texts()

    def _idle(self):
        self.page.wait_for_function("() => !simcordPreview.pendingAction && simcordPreview.awaitingRevision === null")

    def _click(self, target):
        """Click in one step, since a board that is redrawn at every beat never holds still."""
        script = """element => {
            const free = element.isConnected && !simcordPreview.pendingAction;
            if (free) element.click();
            return free;
        }"""
        while not target.evaluate(script):
            self._idle()

    @contextmanager
    def _answered(self):
        def is_action(response):
            return response.url.endswith("/api/action") and not re.search(
                rb'"kind":"(configure_|browse_|autocomplete_)', response.request.post_data_buffer or b""
            )

        self._idle()
        with self.page.expect_response(is_action) as response:
            yield
        receipt = response.value.json()
        assert receipt["settlement"] == "settled", receipt
        assert receipt["acknowledgement"] != "unacknowledged", receipt
        self._idle()

    def _switch(self, picker, wanted):
        options = self.page.locator(f"{picker} option")
        option = options.nth(wanted) if isinstance(wanted, int) else options.filter(has_text=wanted).last
        with self._answered():
            self.page.select_option(picker, option.get_attribute("value"))

    def _set_option(self, option, value):
        pill = self.page.locator(f'.command-pill[data-option="{option}"]')
        if not pill.count():
            self._click(self.page.locator(".command-ghost"))
            self._click(self.page.locator(f'.command-suggestion[data-value="{option}"]'))
        if isinstance(value, Path):
            pill.locator("input").set_input_files(value)
            return
        field = pill.locator("input")
        field.fill(str(value))
        if field.get_attribute("role") == "combobox":
            self._click(self.page.locator(".command-suggestion").first)

    def _fill(self, field, value):
        field.wait_for()
        values = value if isinstance(value, list) else [value]
        if field.locator(".modal-input").count():
            field.locator(".modal-input").fill(str(value))
        elif field.locator(".preview-select").count():
            self._pick(field.locator(".preview-select"), values)
        elif isinstance(value, Path):
            field.locator("input").set_input_files(value)
        elif isinstance(value, bool):
            field.locator("input").set_checked(value, force=True)
        else:
            for choice in values:
                self._click(field.locator(".modal-choice", has_text=choice).first)

    def _pick(self, menu, options):
        self._click(menu.locator(".select-trigger"))
        for option in options:
            label = self.page.locator(".option-label, .entity-name", has_text=option)
            self._click(self.page.locator(".select-option:visible", has=label).first)
        apply = self.page.locator(".select-apply:visible")
        if apply.count():
            self._click(apply)
