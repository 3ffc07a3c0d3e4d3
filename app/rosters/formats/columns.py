"""The columns of a game that has no pack, worked out from a roster's profiles."""

import re
from collections import Counter
from collections.abc import Sequence

from app.models.base import Value, slug
from app.models.game import Characteristic
from app.rosters.formats.selections import ArmyProfile

_LONGEST_VALUE = 8
_PROSE = {"abilities", "keywords", "traits", "special", "special-rules", "rules", "type", "notes"}
_FORMS = {"inches": r'[0-9]{1,4}"', "target": r"[0-9]{1,4}\+"}
_SHORT = {
    "movement": "M",
    "move": "M",
    "fight": "F",
    "toughness": "T",
    "wounds": "W",
    "range": "Rng",
    "damage": "Dmg",
    "attacks": "A",
    "attack": "A",
    "might": "Might",
    "courage": "C",
    "initiative": "I",
    "leadership": "Ld",
}


class GuessedColumns:
    """Those that are short enough for a card, and as many as fit on one."""

    def __init__(self, profiles: Sequence[ArmyProfile], most: int) -> None:
        stated: dict[str, list[str]] = {}
        common = Counter(profile.type for profile in profiles)
        for profile in sorted(profiles, key=lambda it: -common[it.type]):
            for name, value in profile.values.items():
                stated.setdefault(name, []).append(value)
        names = [name for name, values in stated.items() if _is_figure(name, values)][:most]
        self._headings: dict[str, str] = {}
        for name in names:
            short = _short(name)
            self._headings[name] = name if short in (*names, *self._headings.values()) else short
        self.by_heading = {self._headings[name]: _column(name, stated[name]) for name in names}

    def values(self, profile: ArmyProfile) -> dict[str, Value]:
        return {
            heading: _value(self.by_heading[heading], text)
            for name, heading in self._headings.items()
            if (text := profile.values.get(name))
        }

    def left_over(self, profile: ArmyProfile) -> dict[str, str]:
        stated = profile.values.items()
        return {k: text for k, text in stated if k not in self._headings and text not in ("", "-")}


def is_prose(name: str) -> bool:
    return slug(name) in _PROSE


def _is_figure(name: str, values: list[str]) -> bool:
    short = sum(len(value) <= _LONGEST_VALUE for value in values)
    return not is_prose(name) and short * 2 > len(values) and max(map(len, values)) <= 16


def _short(name: str) -> str:
    initials = "".join(word[0] for word in name.split())
    return _SHORT.get(slug(name)) or (
        name if len(name) < 5 else initials if " " in name else name[:3]
    )


def _column(name: str, values: list[str]) -> Characteristic:
    numbers = [value for value in values if value[:1].isdigit()]
    if numbers and all(re.fullmatch(_FORMS["inches"], value) for value in numbers):
        return Characteristic(name=name, form="inches")
    if numbers and all(re.fullmatch(_FORMS["target"], value) for value in numbers):
        return Characteristic(name=name, form="target", better="low")
    return Characteristic(name=name)


def _value(column: Characteristic, text: str) -> Value:
    """A number, if it is shown just as the file has it."""
    digits = re.match("-?[0-9]{1,4}", text)
    return int(digits[0]) if digits and column.show(int(digits[0])) == text else text
