"""The queue of pictures to draw, off the event loop: boards first, and only so many others."""

import asyncio
import itertools
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from queue import PriorityQueue

from bot.child_process import ChildProcess
from bot.errors import RefusedError
from bot.language import later
from bot.render.cards import File, Picture

MOST_WAITING = 16
BUSY = later("I have too many pictures to draw just now. Please try again in a few seconds.")
log = logging.getLogger(__name__)


class DrawingQueue:
    """Draws one picture at a time.

    A board's pictures are never refused: each table asks for one message's at a time, which bounds them.
    """

    def __init__(self) -> None:
        self._process = ChildProcess()
        self._thread = ThreadPoolExecutor(1, "pictures")  # It only waits for the process.
        self._jobs: PriorityQueue[tuple[bool, int, Callable[[], bytes], Future[bytes]]] = PriorityQueue()
        self._serial = itertools.count()
        self._waiting: list[Future[bytes]] = []

    async def draw(self, pictures: Sequence[Picture], *, board: bool) -> list[File]:
        """Draw a message's pictures. Everything works without them, so one that fails is left out."""
        self._waiting = [job for job in self._waiting if not job.done()]
        if not board and len(self._waiting) >= MOST_WAITING:
            raise RefusedError(BUSY)
        jobs = [self._job(one, board=board) for one in pictures]
        files = []
        for picture, job in zip(pictures, jobs, strict=True):
            try:
                # Shielded, since the thread cannot finish a job that has been cancelled.
                files.append(File(picture.name, await asyncio.shield(asyncio.wrap_future(job)), picture.alt[:1000]))
            except Exception:
                log.exception("A picture could not be drawn")
        return files

    def _job(self, picture: Picture, *, board: bool) -> Future[bytes]:
        job: Future[bytes] = Future()
        # The context holds the language being spoken.
        draw = partial(copy_context().run, self._process.call, picture.draw)
        self._jobs.put((not board, next(self._serial), draw, job))
        self._thread.submit(self._draw_next)
        if not board:
            self._waiting.append(job)
        return job

    def _draw_next(self) -> None:
        _, _, draw, job = self._jobs.get()
        try:
            job.set_result(draw())
        except Exception as error:
            job.set_exception(error)
