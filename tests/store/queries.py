"""Finds the store's SQL by calling each of its functions with made-up arguments, so that no new query is missed."""

import importlib
import inspect
import re
import typing
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import UnionType

from bot.client import PLUGINS
from bot.store.catalogue import TABLES, Listing
from bot.store.database import Database
from bot.store.engines.shards import EVERY_SHARD, Shards
from cogs.league.store.results import Book

LISTINGS = (*TABLES, *(table for plugin in PLUGINS for table in plugin.tables))
PLUMBING = re.compile(r"bot\.store\.(catalogue|database|engine|files|migrations|postgres|shards|sqlite|transfer)")
MEMBERS = next(table for table in TABLES if table.name == "members")
PLAIN = {int: 1, typing.Any: 1, float: 1.0, str: "a", bytes: b"", Shards: EVERY_SHARD, Listing: MEMBERS}
ROOT = Path(__file__).parents[2]
LATELY = 10**6
LENGTHS = {"beyond": 3}
"""The lengths of the sequences that cannot have two items."""


class Recorder:
    """Stands in for a database, and gives the same rows for every read."""

    shards, tables = EVERY_SHARD, LISTINGS

    def __init__(self, finds):
        self.statements, self._finds = [], finds

    async def read(self, sql, *values):
        self.statements.append((sql, values))
        columns = sql
        while (flatter := re.sub(r"\([^()]*\)", "", columns)) != columns:
            columns = flatter
        return [(1,) * (columns.partition(" FROM ")[0].count(",") + 1)] if self._finds else []

    async def write(self, *statements):
        self.statements += statements


def example(kind, recorder, flag, name=""):
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind is int and name in ("since", "after_id"):
        return LATELY
    if name == "proof":
        return "1 = 1", ()
    if origin in (UnionType, typing.Union):
        return example(parts[0], recorder, flag, name)
    if origin is typing.Literal:
        return parts[0]
    if origin in (dict, Mapping):
        return dict([example(tuple[parts], recorder, flag)])
    if origin in (list, set, Sequence, Collection, Iterable):
        return [example(parts[0], recorder, flag)] * LENGTHS.get(name, 2)
    if origin is tuple:
        return tuple(example(part, recorder, flag) for part in parts if part is not ...)
    if kind in (known := PLAIN | {Database: recorder, bool: flag}):
        return known[kind]
    if issubclass(kind, int):
        return 1
    return kind(**arguments(kind, recorder, flag))


def arguments(function, recorder, flag):
    hints = typing.get_type_hints(function)
    return {name: example(kind, recorder, flag, name) for name, kind in hints.items() if name != "return"}


def store_modules():
    """Name the engine's modules of queries, and each feature's: those with "store" in their path."""
    for path in sorted([*ROOT.glob("bot/store/*.py"), *ROOT.glob("cogs/**/*.py")]):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        if "store" in name and not PLUMBING.match(name):
            yield name


def functions():
    for module in store_modules():
        for name, function in inspect.getmembers(importlib.import_module(module), inspect.isfunction):
            if function.__module__ == module and not name.startswith("_"):
                yield f"{module.partition('.')[2].replace('store.', '').removesuffix('.store')}.{name}", function
    book = example(Book, None, flag=False)
    for name, function in vars(Book).items():
        if inspect.isfunction(function) and not name.startswith("_") and name != "against":
            yield f"league.Book.{name}", getattr(book, name)


def statements_in(result):
    match result:
        case (str(sql), list() | tuple() as values) if re.match("INSERT|UPDATE|DELETE", sql):
            yield sql, values
        case list():
            for part in result:
                yield from statements_in(part)


async def queries():
    """Return each statement that looks for rows, with its values and the name of a function that uses it."""
    found = {}
    for name, function in functions():
        for flag in (False, True):
            recorder = Recorder(finds=flag)
            result = function(**arguments(function, recorder, flag))
            with suppress(LookupError, AttributeError, TypeError, ValueError):  # The rows given are nonsense.
                if inspect.isasyncgen(result):
                    result = [one async for one in result]
                elif inspect.isawaitable(result):
                    result = await result
            for sql, values in [*recorder.statements, *statements_in(result)]:
                if "SELECT" in sql or not sql.startswith("INSERT"):
                    found.setdefault(sql, (name, tuple(values)))
    return found
