from functools import partial

from bot.timing.scheduler import Scheduler


async def test_alarms_ring_in_order_when_due_and_a_key_holds_only_its_latest():
    now, rung = 0, []
    scheduler = Scheduler(lambda: now)

    async def ring(what):
        rung.append(what)

    for nth in range(500):
        scheduler.at("moved", 1000 - nth * 2, partial(ring, f"moved {nth}"))
    for key, when in (("late", 9), ("soon", 1), ("cancelled", 1)):
        scheduler.at(key, when, partial(ring, key))
    scheduler.cancel("cancelled")
    now = 5
    scheduler.fire_due()
    await scheduler.drain(1)
    assert (rung, scheduler.next_at) == (["soon", "moved 499"], 9)
