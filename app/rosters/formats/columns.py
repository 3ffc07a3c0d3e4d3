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
    """The columns that are short enough for a card, and as many as fit on one."""

    def __init__(self, profiles: Sequence[ArmyProfile], most: int) -> None:
        stated: dict[str, list[str]] = {}
        common = Counter(profile.type for profile in profiles)
        for profile in sorted(profiles, key=lambda profile: -common[profile.type]):
            for name, value in profile.values.items():
                stated.setdefault(name, []).append(value)
        names = [name for name, values in stated.items() if _is_figure(name, values)][:most]
        self._headings: dict[str, str] = {}
        for name in names:
            short = _short(name)
            if short in names or short in self._headings.values():
                self._headings[name] = name
            else:
                self._headings[name] = short
        self.by_heading = {self._headings[name]: _column(name, stated[name]) for name in names}

    def values(self, profile: ArmyProfile) -> dict[str, Value]:
        """Return a profile's values, by the headings of these columns."""
        values = {}
        for name, heading in self._headings.items():
            text = profile.values.get(name)
            if text:
                values[heading] = _value(self.by_heading[heading], text)
        return values

    def left_over(self, profile: ArmyProfile) -> dict[str, str]:
        """Return what a profile says that has no column."""
        return {name: text for name, text in profile.said.items() if name not in self._headings}


def is_prose(name: str) -> bool:
    """Return whether a column of this name holds words, such as traits, and not figures."""
    return slug(name) in _PROSE


def _is_figure(name: str, values: list[str]) -> bool:
    short = sum(len(value) <= _LONGEST_VALUE for value in values)
    return not is_prose(name) and short * 2 > len(values) and max(map(len, values)) <= 16


def _short(name: str) -> str:
    """Return a heading that is short enough for a card."""
    if slug(name) in _SHORT:
        return _SHORT[slug(name)]
    if len(name) < 5:
        return name
    if " " in name:
        return "".join(word[0] for word in name.split())
    return name[:3]


def _column(name: str, values: list[str]) -> Characteristic:
    numbers = [value for value in values if value[:1].isdigit()]
    if numbers and all(re.fullmatch(_FORMS["inches"], value) for value in numbers):
        return Characteristic(name=name, form="inches")
    if numbers and all(re.fullmatch(_FORMS["target"], value) for value in numbers):
        return Characteristic(name=name, form="target", better="low")
    return Characteristic(name=name)


def _value(column: Characteristic, text: str) -> Value:
    """Return a number if that is shown just as the file has it, and else the text."""
    digits = re.match("-?[0-9]{1,4}", text)
    if digits and column.show(int(digits[0])) == text:
        return int(digits[0])
    return text
