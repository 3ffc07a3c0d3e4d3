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
    """One place in a file's tree. Asking it for the wrong kind of value gives a refusal."""

    value: object
    source: str
    trail: tuple[str, ...] = ()
    """The keys and names that lead here, for a refusal."""

    def _get(self, key: str) -> object:
        if isinstance(self.value, dict):
            return self.value.get(key)
        return None

    def has(self, key: str) -> bool:
        return self._get(key) is not None

    def child(self, key: str) -> "Node":
        return Node(self._get(key), self.source, self.trail)

    def children(self, key: str) -> list["Node"]:
        """Return the entries of the list under a key. A missing list is empty."""
        found = self._get(key) or []
        if not isinstance(found, list):
            raise self.refusal(f"“{key}” should be a list")
        if len(self.trail) > _DEEPEST:
            raise too_deep(self.source)
        children = []
        for value in found:
            name = Node(value, self.source, self.trail).name
            children.append(Node(value, self.source, (*self.trail, name)))
        return children

    @property
    def name(self) -> str:
        """The entry's name. An entry of a list may be nothing but its name."""
        if isinstance(self.value, dict):
            return self.text("name")
        return self._line(self.value, "name")

    def text(self, key: str) -> str:
        """Return the text under a key, on one line."""
        return self._line(self._get(key), key)

    def paragraphs(self, key: str) -> str:
        """Return the text under a key, with its line ends."""
        return "\n".join(self._plain(self._get(key), key).splitlines()).strip()

    def _line(self, value: object, key: str) -> str:
        return " ".join(self._plain(value, key).split())

    def _plain(self, value: object, key: str) -> str:
        if isinstance(value, dict | list):
            raise self.refusal(f"“{key}” should be text")
        if value is None:
            return ""
        text = str(value)
        most = sizes.MAX_NAME if key.lower().endswith("name") else sizes.MAX_TEXT
        if len(text) > most:
            raise self.refusal(f"“{key}” has {len(text):,} letters, and may have {most:,}")
        return _UNPRINTABLE.sub("", text)

    def number(self, key: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> float | None:
        """Return the number under a key, or None if there is nothing there."""
        text = self.text(key)
        if not text:
            return None
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            bounds = ""
            if least >= 0:
                bounds = f" from {least:,} to {most:,}"
            raise self.refusal(f"“{key}” is “{text[:40]}”, which is not a number{bounds}")
        return number

    def whole(self, key: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int | None:
        """Return the whole number under a key, or None if there is nothing there."""
        number = self.number(key, least, most)
        if number is None:
            return None
        if not number.is_integer():
            raise self.refusal(f"“{key}” is “{self.text(key)}”, which is not a whole number")
        return int(number)

    def refusal(self, cause: str) -> Refusal:
        """Return a refusal that names the file, this place in it, and the cause."""
        place = " › ".join(name[:60] for name in self.trail[-3:] if name)
        if place:
            return Refusal(f"{self.source} cannot be read at {place}: {cause}.")
        return Refusal(f"{self.source} cannot be read: {cause}.")


def too_deep(source: str) -> Refusal:
    return Refusal(f"{source} cannot be read: its entries are nested too deeply for a roster.")
