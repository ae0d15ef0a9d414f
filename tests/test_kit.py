"""The game author's kit keeps every name that it was released with, and each one's parameters in their order."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

RELEASED = json.loads(Path(__file__).with_name("kit-1.json").read_text(encoding="utf-8"))


def parameters(name):
    try:
        one = resolve_name(name)
    except AttributeError:
        return None
    if inspect.isfunction(one):
        return list(inspect.signature(one).parameters)
    return list(getattr(one, "__struct_fields__", getattr(one, "_fields", ())))


def keeps(released, now):
    """Say whether the released parameters are all there, in order, with any new ones after the named ones."""
    named = [one for one in released if one != "options"] if released[-1:] == ["options"] else released
    return now is not None and now[: len(named)] == named and set(released) <= set(now)


def test_no_released_name_is_gone_or_takes_other_arguments():
    assert [name for name, released in RELEASED.items() if not keeps(released, parameters(name))] == []
