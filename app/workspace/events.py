"""Telling whoever shows the workspace what has happened in it."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Event(Generic[P]):
    """Calls each of its listeners in turn, at once."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def subscribe(self, listener: Callable[P, object]) -> None:
        self._listeners = [*self._listeners, listener]

    def unsubscribe(self, listener: Callable[P, object]) -> None:
        self._listeners = [other for other in self._listeners if other is not listener]

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners:
            # An earlier listener may have closed the page of a later one.
            if listener in self._listeners:
                listener(*args, **kwargs)
