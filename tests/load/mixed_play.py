"""Tables of every ruleset in fast play, and the timing of what their members see."""

import asyncio
import itertools
import random
import statistics
import time
from contextlib import suppress

from tests.load.players import FAST_PLAY_SECONDS, RULESETS, SHOWS, board_of, keep_playing, open_table

OPENED_A_SECOND, TABLES_A_SERVER = 40, 45
PATIENCE_SECONDS, PICTURE_SECONDS = 20, 3


class Stopwatch:
    """Times each click until its channel next shows a board or a finale, and the gaps between a show's boards."""

    def __init__(self, fake):
        self.shows = set()
        self._clicked_at = fake.clicked_at
        self._shown_at = {}
        self.reset()
        fake.watchers.append(self._changed)

    def reset(self):
        self.waits, self.gaps, self.finales = [], [], {}

    def _changed(self, message):
        if message.deleted or not message.controls:
            return
        channel, now = message.channel, time.monotonic()
        if clicked_at := self._clicked_at.pop(channel, None):
            self.waits.append(now - clicked_at)
        elif channel in self.shows and channel in self._shown_at:
            self.gaps.append(now - self._shown_at[channel])
        self._shown_at[channel] = now
        if "Rematch" in message.labels:
            self.finales.setdefault(message, now)

    def unfinished(self):
        """Return the waits so far of those who have no board. Where there is one, the move may not have changed it."""
        return [time.monotonic() - at for channel, at in self._clicked_at.items() if not board_of(channel)]

    def share_with_pictures(self):
        """Return the share of finales that have a picture, among those that have had time to get one."""
        due = time.monotonic() - PICTURE_SECONDS
        return statistics.fmean([bool(finale.files) for finale, at in self.finales.items() if at < due] or [1])


class MixedPlay:
    """Tables of each ruleset in turn, at which one game follows another. Each server plays one ruleset."""

    def __init__(self, fake, group, stopwatch):
        self._fake, self._group, self._stopwatch = fake, group, stopwatch
        self._rulesets = itertools.cycle(RULESETS)
        self._rng = random.Random(1)
        self._servers, self._tables, self._unopened = {}, [], set()

    async def grow_to(self, games):
        """Add tables, and wait for their games to begin. A server's first Gauntlet takes seconds to screen."""
        began = time.monotonic()
        for nth in range(games - len(self._tables)):
            ruleset = next(self._rulesets)
            if ruleset not in self._servers or len(self._servers[ruleset].channels) == TABLES_A_SERVER:
                self._servers[ruleset] = self._fake.guild()
            self._unopened.add(channel := self._servers[ruleset].channel())
            if ruleset in SHOWS:
                self._stopwatch.shows.add(channel)
            self._tables.append(self._group.create_task(self._play(channel, ruleset)))
            await asyncio.sleep(began + nth / OPENED_A_SECOND - time.monotonic())
        with suppress(TimeoutError):  # The step's waits will then say so.
            await self._fake.until(lambda: not self._unopened, PATIENCE_SECONDS)

    def stop(self):
        for table in self._tables:
            table.cancel()

    async def _play(self, channel, ruleset):
        # An overloaded bot drops a press that it reads too late. That table then stands still, and its wait counts.
        with suppress(TimeoutError):
            while True:
                await open_table(channel, ruleset)
                await self._fake.shown(channel, lambda: (board := board_of(channel)) and "Join" not in board.labels)
                self._unopened.discard(channel)
                await keep_playing(channel, FAST_PLAY_SECONDS, self._rng)
