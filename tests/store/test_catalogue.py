"""The list of tables, against the schema that the migrations really make."""

import pytest

from bot.store.catalogue import MEMBER_COLUMNS
from bot.store.database import Database
from tests.catalogue import TABLES

NOT_MEMBERS = {
    "table_id",
    "thread_id",
    "guild_id",
    "channel_id",
    "session_id",
    "role_id",
    "source_id",
    "target_id",
    "event_id",
}
MESSAGES = {"message_id", "after_id", "board_id"}


@pytest.fixture
async def database(tmp_path):
    database = Database(str(tmp_path / "jester.db"))
    await database.open()
    yield database
    await database.close()


async def test_every_table_is_listed_with_its_key_and_columns(database):
    real = {}
    for (name,) in await database.read("SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'migrations'"):
        columns = await database.read("SELECT name, pk FROM pragma_table_info(?) ORDER BY pk, cid", name)
        real[name] = tuple(one for one, key in columns if key), tuple(one for one, key in columns if not key)
    assert {table.name: (table.key, table.rest) for table in TABLES} == real


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_a_table_belongs_to_a_server_and_names_members_only_where_erasure_looks(table):
    assert table.key
    assert "guild_id" in table.columns
    assert {one for one in table.columns if one.endswith("_id")} <= {*NOT_MEMBERS, *MESSAGES, *MEMBER_COLUMNS}
    assert bool(table.about) == bool(table.member_columns)


async def test_an_index_finds_the_rows_of_a_member_a_session_or_a_server(database):
    for table in TABLES:
        for column in [*table.member_columns, "session_id" if table.log else "guild_id"]:
            plan = await database.read(f"EXPLAIN QUERY PLAN SELECT * FROM {table.name} WHERE {column} = 1")
            assert plan[0][3].startswith("SEARCH"), f"{table.name}.{column} needs an index"
