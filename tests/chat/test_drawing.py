"""The queue of pictures."""

import asyncio
import threading

import pytest

from bot.chat.transport.drawing import MOST_WAITING, DrawingQueue
from bot.child_process import ChildProcess
from bot.errors import RefusedError
from bot.render.cards import Picture


def picture(name, drawn):
    return Picture(name, "", lambda: drawn.append(name) or name.encode())


async def test_boards_go_first_and_a_long_queue_refuses_only_others(monkeypatch):
    monkeypatch.setattr(ChildProcess, "call", lambda _, drawing: drawing())
    queue, drawn, gate = DrawingQueue(), [], threading.Event()
    pictures = [Picture("slow", "", lambda: gate.wait(5) and b"slow")]
    jobs = [asyncio.create_task(queue.draw(pictures, board=True))]
    jobs += [asyncio.create_task(queue.draw([picture("other", drawn)], board=False)) for _ in range(MOST_WAITING)]
    jobs.append(asyncio.create_task(queue.draw([picture("board", drawn)], board=True)))
    await asyncio.sleep(0)
    with pytest.raises(RefusedError, match="try again"):
        await queue.draw([picture("late", drawn)], board=False)
    gate.set()
    await asyncio.gather(*jobs)
    assert drawn == ["board", *["other"] * MOST_WAITING]
    assert await queue.draw([picture("late", drawn)], board=False)
