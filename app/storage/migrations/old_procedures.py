"""Rewriting each call to a retired procedure as the general effects that replace it.

A call of the wrong shape is left as it is, for checking to tell of.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

Raw = dict[str, Any]


def _hire_for_less(*, role: str, less: int) -> Raw:
    price = f"max(0, cost - {int(less)})"
    return {"add_fighter": role, "price": price}


_REPLACEMENTS: dict[str, Callable[..., Raw]] = {"hire-for-less": _hire_for_less}
"""Each takes the keys of the old `with`, and returns those of the new effect."""


def replaced(effect: Raw) -> Raw:
    """Return the effect that stands for a retired call, with the same `if`, `times` and `text`."""
    name = effect.get("call")
    if isinstance(name, str) and name in _REPLACEMENTS:
        kept = {key: value for key, value in effect.items() if key not in ("call", "with")}
        with suppress(TypeError, ValueError, OverflowError):
            return kept | _REPLACEMENTS[name](**effect.get("with", {}))
    return effect
