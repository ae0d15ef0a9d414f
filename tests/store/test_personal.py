"""Erasure from a database that has grown."""

import random

from bot.store import personal, sessions
from bot.store.database import Database


async def test_no_copy_is_left_where_pages_have_split(tmp_path):
    path, rng = tmp_path / "jester.db", random.Random(1)
    users = [rng.getrandbits(60) | 1 << 59 for _ in range(400)]
    database = Database(str(path))
    await database.open()
    try:
        await database.write(
            *(sessions.put_member(nth, 0, 1, rng.choice(users), ("Ada", "Ada", "ada")) for nth in range(20_000))
        )
        await database.write(*(statement for user in users[:200] for statement in personal.erase(database, user)))
        assert await database.engine.scrub()
        raw = path.read_bytes() + path.with_name("jester.db-wal").read_bytes()
    finally:
        await database.close()
    assert [user for user in users if user.to_bytes(8) in raw] == users[200:]
