"""Proposing names that are not in use."""

from collections.abc import Collection
from itertools import count

from app.models.gang import Gang


def model_names(name: str, models: int) -> list[str]:
    """Return what each model of a roster line is called at the table."""
    if models == 1:
        return [name]
    return [f"{name} {number}" for number in range(1, models + 1)]


def names_in_use(gang: Gang) -> set[str]:
    """Return the names of a gang's roster lines, and those of the models in its groups."""
    names = {fighter.name for fighter in gang.fighters}
    for fighter in gang.fighters:
        names.update(model_names(fighter.name, fighter.kits))
    return names


def free_numbered(stem: str, taken: Collection[str], start: int) -> str:
    """Return the stem with the first number, from `start`, that makes a free name."""
    names = (f"{stem} {number}" for number in count(start))
    return next(name for name in names if name not in taken)


def group_name(gang: Gang, stem: str) -> str:
    """Return a free name for a group. A second one is lettered, since models are numbered."""
    taken = names_in_use(gang)
    names = [stem, *(f"{stem} {chr(letter)}" for letter in range(ord("B"), ord("Z") + 1))]
    for name in names:
        if name not in taken and f"{name} 1" not in taken:
            return name
    return free_numbered(stem, taken, 2)
