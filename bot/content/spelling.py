"""Hand-edited data, with its keys and names respelt as a shape expects them."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar

from msgspec import inspect

from bot.content.shapes import convert
from bot.errors import InputError, one_of
from bot.games.seating import Vocabulary

T = TypeVar("T")

_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)
# A deck repeats a few names thousands of times.
_one_of = lru_cache(maxsize=256)(one_of)


def read_loosely(data: object, shape: type[T], where: str = "", words: Vocabulary | None = None) -> T:
    """Convert data whatever the case and spacing of its keys, its fixed choices and the names in the vocabulary."""
    return convert(_respelt(data, _info(shape), where, "", words or {}), shape, where)


def keyed(data: Mapping[str, Any], keys: Collection[str], where: str) -> dict[str, Any]:
    """Respell the keys of one object."""
    found = {}
    for typed, value in data.items():
        key = _meant(keys, typed, "a key", where)
        if key in found:
            raise InputError("{key} is given twice.", key=_below(where, key))
        found[key] = value
    return found


def keys_of(shape: type) -> list[str]:
    info = _info(shape)
    assert isinstance(info, inspect.StructType)
    return [field.encode_name for field in info.fields]


def _below(where: str, key: str) -> str:
    return f"{where}.{key}" if where else key


def _meant(names: Collection[str], typed: str, what: str, where: str) -> str:
    if typed in names:
        return typed
    if not names:
        raise InputError("{where}: Nothing can be given here.", where=where)
    try:
        return _one_of(tuple(names), typed[:200], what)
    except InputError as error:
        raise InputError(f"{where}: {error}" if where else str(error)) from None


def _respelt(data: Any, shape: inspect.Type, where: str, key: str, words: Vocabulary) -> Any:
    match shape, data:
        case inspect.UnionType(types=choices), _:
            for choice in choices:
                data = _respelt(data, choice, where, key, words)
        # A tagged struct is one of several, and only the conversion tells which.
        case inspect.StructType(fields=fields, tag=None), dict():
            shapes = {field.encode_name: field.type for field in fields}
            given = keyed(data, shapes, where).items()
            return {name: _respelt(one, shapes[name], _below(where, name), name, words) for name, one in given}
        case inspect.DictType(value_type=inner), dict():
            return {name: _respelt(one, inner, f"{where}[...]", "", words) for name, one in data.items()}
        case inspect.CollectionType(item_type=inner), list():
            return [_respelt(one, inner, f"{where}[{nth}]", key, words) for nth, one in enumerate(data)]
        case inspect.LiteralType(values=values), str():
            return _meant([str(value) for value in values], data, "a choice", where)
        case inspect.StrType(), str() if key in words:
            return _meant(words[key][0], data, words[key][1], where)
    return data
