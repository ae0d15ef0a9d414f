"""Typed events, through which features meet the engine and one another."""

from collections import defaultdict
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

E = TypeVar("E")
Work = Coroutine[Any, Any, None]


class Events:
    """Calls the subscribers of an event's type, in the order of subscription. They may add to its mutable fields."""

    def __init__(self, spawn: Callable[[Work], object]) -> None:
        self._spawn = spawn
        self._subscribers: defaultdict[type, list[Callable[[Any], Work | None]]] = defaultdict(list)

    def subscribe(self, kind: type[E], subscriber: Callable[[E], Work | None]) -> None:
        self._subscribers[kind].append(subscriber)

    def publish(self, event: E) -> E:
        """Call plain subscribers now, and run async ones in the background."""
        for subscriber in self._subscribers[type(event)]:
            if work := subscriber(event):
                self._spawn(work)
        return event

    async def ask(self, event: E) -> E:
        """Wait for each subscriber in turn. An error that one raises, such as a refusal, reaches the caller."""
        for subscriber in self._subscribers[type(event)]:
            if work := subscriber(event):
                await work
        return event
