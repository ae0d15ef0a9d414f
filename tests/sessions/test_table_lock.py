import asyncio

from bot.sessions.live.table_lock import TableLock


async def test_readers_all_go_in_one_turn_between_two_changes():
    lock, order = TableLock(), []

    async def read():
        await lock.until_free()
        order.append("read while locked" if lock.locked() else "read")

    async def change():
        async with lock:
            order.append("change")

    async with lock:
        leaver, *_ = tasks = [asyncio.create_task(one()) for one in (read, read, change, read, read)]
        await asyncio.sleep(0)
        leaver.cancel()
        assert order == []
    await asyncio.sleep(0)
    assert order == ["read", "read", "read", "change"]
    await asyncio.wait(tasks)


async def test_a_reader_waits_again_if_a_change_slips_in_first():
    lock = TableLock()
    async with lock:
        reader = asyncio.create_task(lock.until_free())
        await asyncio.sleep(0)
    async with lock:
        await asyncio.sleep(0)
        assert not reader.done()
    await reader
