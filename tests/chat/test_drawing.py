"""The queue of pictures."""

import asyncio
import threading

import pytest

from bot.chat.transport.drawing import MOST_KEPT, MOST_WAITING, DrawingQueue
from bot.errors import RefusedError
from bot.render.cards import Picture


def picture(name, drawn, key=None):
    return Picture(name, "", lambda: drawn.append(name) or name.encode(), key=key)


async def test_boards_go_first_and_a_long_queue_refuses_only_others():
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


async def test_only_pictures_with_a_key_are_reused_and_only_so_many():
    queue, drawn = DrawingQueue(), []
    for one in [picture("keyed", drawn, "key"), picture("plain", drawn)] * 2:
        assert (await queue.draw([one], board=False))[0].data == one.name.encode()
    assert drawn == ["keyed", "plain", "plain"]
    await queue.draw([picture("other", [], nth) for nth in range(MOST_KEPT)], board=True)
    await queue.draw([picture("keyed", drawn, "key")], board=False)
    assert drawn.count("keyed") == 2
