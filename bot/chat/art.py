"""Keeps the cards' art on Discord, as application emoji. Games never wait for it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable
from contextlib import aclosing
from typing import TypeVar

from bot.chat.transport import art_urls
from bot.chat.transport.api import Api, CallError
from bot.render.art.catalogue import PREFIX, Art, catalogue, drawn
from bot.timing.backoff import Backoff
from bot.timing.scheduler import Scheduler

T = TypeVar("T")
MOST_EMOJI = 2000
"""Discord's limit for one application."""
SHARE_OF_CALLS = 1 / 3
MOST_FAILURES_IN_A_ROW = 3
RETRIES = Backoff(5, 900)
_ALARM = "card art"
log = logging.getLogger(__name__)


async def _uninterrupted(call: Awaitable[T]) -> T:
    """Let a call run on if we are stopped. Cancelling it could jam discord.py's limiter, which the games still need."""
    task = asyncio.ensure_future(call)
    task.add_done_callback(lambda _: task.cancelled() or task.exception())  # Nobody may be left to hear of a failure.
    return await asyncio.shield(task)


class CardArt:
    """Looks the cards up and, if it `uploads`, sends those that are missing. It tries again until all are there."""

    def __init__(self, api: Api, scheduler: Scheduler, *, uploads: bool) -> None:
        self._api, self._scheduler, self._uploads = api, scheduler, uploads
        self._cards = catalogue()
        self._missing = {one.name for one in self._cards}
        self._failures: Counter[str] = Counter()
        self._tries = 1
        self._attempt: asyncio.Task[object] | None = None
        self._stopped = False

    def start(self) -> None:
        art_urls.forget()
        self._scheduler.spawn(self._try())

    def stop(self) -> None:
        self._stopped = True
        if self._attempt:
            self._attempt.cancel()

    async def _try(self) -> None:
        if self._stopped:
            return
        self._attempt, before, asked_wait = asyncio.current_task(), len(self._missing), 0.0
        try:
            others = await self._look_up()
            if self._uploads and self._missing:
                await self._make_room(others)
                await self._upload()
        except (CallError, OSError) as error:
            asked_wait = error.retry_after if isinstance(error, CallError) else 0
            if RETRIES.after(self._tries) < RETRIES.longest:
                log.warning("%d cards have no art yet, and will be tried again: %s", len(self._missing), error)
        finally:
            self._attempt = None
        if self._missing:
            progress = len(self._missing) < before
            self._tries = 1 if progress else self._tries + 1
            self._scheduler.after(_ALARM, RETRIES.after(self._tries, asked_wait), self._try)

    async def _look_up(self) -> dict[str, str]:
        """Learn which cards Discord has, and return the ids of the application's other emoji by name."""
        ids = await _uninterrupted(self._api.emoji_ids())
        for one in self._cards:
            if one.name in ids:
                self._found(one, ids.pop(one.name))
            else:  # It may have been deleted since it was found.
                self._missing.add(one.name)
        return ids

    def _found(self, card: Art, emoji_id: str) -> None:
        art_urls.learn(card.emoji, emoji_id)
        self._missing.discard(card.name)

    async def _make_room(self, others: dict[str, str]) -> None:
        """Delete outdated cards, oldest first, only as far as the new need room: old boards still show them."""
        excess = len(others) + len(self._cards) - MOST_EMOJI
        outdated = sorted((one for name, one in others.items() if name.startswith(PREFIX)), key=int)
        for emoji_id in outdated[: max(excess, 0)]:
            await _uninterrupted(self._api.delete_emoji(emoji_id))
            await self._pause()

    async def _upload(self) -> None:
        # Cards that have failed go last, so that a few which Discord will never take do not block the rest.
        missing = (one for one in self._cards if one.name in self._missing)
        queue = sorted(missing, key=lambda one: self._failures[one.name])
        in_a_row = 0
        async with aclosing(drawn(queue)) as pictures:
            async for card, picture in pictures:
                try:
                    self._found(card, await _uninterrupted(self._api.create_emoji(card.name, picture)))
                    in_a_row = 0
                except CallError as error:
                    self._failures[card.name] += 1
                    in_a_row += 1
                    if error.retry_after or in_a_row == MOST_FAILURES_IN_A_ROW:
                        raise
                    if self._failures[card.name] == 1:
                        log.warning("The art for %s was not uploaded, and will be tried again: %s", card.emoji, error)
                await self._pause()
        if not self._missing:
            log.info("Uploaded the art of %d cards", len(queue))

    async def _pause(self) -> None:
        await asyncio.sleep(1 / (self._api.calls_per_second * SHARE_OF_CALLS))
