"""Reading a tree of JSON or XML in which anything may be missing, or of the wrong kind."""

import math
import re
from dataclasses import dataclass

from app.models.base import MAX_NUMBER, Refusal
from app.rules.gang import sizes

_DEEPEST = 40
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


@dataclass(frozen=True)
class Node:
    value: object
    source: str
    trail: tuple[str, ...] = ()
    """The keys and names that lead here, for a refusal."""

    def _get(self, key: str) -> object:
        return self.value.get(key) if isinstance(self.value, dict) else None

    def has(self, key: str) -> bool:
        return self._get(key) is not None

    def child(self, key: str) -> "Node":
        return Node(self._get(key), self.source, self.trail)

    def children(self, key: str) -> list["Node"]:
        found = self._get(key) or []
        if not isinstance(found, list):
            raise self.refusal(f"“{key}” should be a list")
        if len(self.trail) > _DEEPEST:
            raise too_deep(self.source)
        named = ((each, Node(each, self.source, self.trail).name) for each in found)
        return [Node(each, self.source, (*self.trail, name)) for each, name in named]

    @property
    def name(self) -> str:
        """An entry of a list may be just its name."""
        return self.text("name") if isinstance(self.value, dict) else self._line(self.value, "name")

    def text(self, key: str) -> str:
        return self._line(self._get(key), key)

    def paragraphs(self, key: str) -> str:
        return "\n".join(self._plain(self._get(key), key).splitlines()).strip()

    def _line(self, value: object, key: str) -> str:
        return " ".join(self._plain(value, key).split())

    def _plain(self, value: object, key: str) -> str:
        if isinstance(value, dict | list):
            raise self.refusal(f"“{key}” should be text")
        text = "" if value is None else str(value)
        most = sizes.MAX_NAME if key.lower().endswith("name") else sizes.MAX_TEXT
        if len(text) > most:
            raise self.refusal(f"“{key}” has {len(text):,} letters, and may have {most:,}")
        return _UNPRINTABLE.sub("", text)

    def number(self, key: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> float | None:
        if not (text := self.text(key)):
            return None
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            bounds = f" from {least:,} to {most:,}" if least >= 0 else ""
            raise self.refusal(f"“{key}” is “{text[:40]}”, which is not a number{bounds}")
        return number

    def whole(self, key: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int | None:
        number = self.number(key, least, most)
        if number is not None and not number.is_integer():
            raise self.refusal(f"“{key}” is “{self.text(key)}”, which is not a whole number")
        return None if number is None else int(number)

    def refusal(self, cause: str) -> Refusal:
        place = " › ".join(name[:60] for name in self.trail[-3:] if name)
        return Refusal(f"{self.source} cannot be read{place and f' at {place}'}: {cause}.")


def too_deep(source: str) -> Refusal:
    return Refusal(f"{source} cannot be read: its entries are nested too deeply for a roster.")
