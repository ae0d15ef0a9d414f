"""Servers take turns at the worker, and work stops when nobody waits for it."""

import asyncio
import itertools

import pytest

from bot.sessions.chances.worker import Worker


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.setattr("bot.sessions.chances.worker.TURN_SECONDS", 0)
    return Worker()


def job(name, steps, done):
    for step in steps:
        done.append(name)
        yield step


async def test_a_server_with_many_jobs_gets_no_more_turns_than_another(worker):
    done = []
    crowd = [worker.collect(1, job("crowd", range(10), done)) for _ in range(8)]
    *_, lone = await asyncio.gather(*crowd, worker.collect(2, job("lone", range(3), done)))
    assert lone == [0, 1, 2]
    assert done[:7].count("lone") == 3
    assert done.count("crowd") == 80


async def test_an_endless_job_stops_when_its_caller_gives_up(worker):
    done = []
    endless = asyncio.create_task(worker.collect(1, job("endless", itertools.count(), done)))
    await worker.collect(2, iter(range(3)))
    assert worker.backlog(1) == worker.backlog(2) == 1
    endless.cancel()
    await worker.collect(2, iter(()))
    steps = len(done)
    await worker.collect(1, iter(range(20)))
    assert (len(done), worker.backlog(1)) == (steps, 0)
