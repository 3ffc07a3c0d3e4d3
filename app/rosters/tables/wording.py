"""A fighter's lists in the words that every export uses, and that an import reads back."""

from collections.abc import Iterator

from app.models.fighter import WHOLE_KIT, Fighter
from app.models.gang import Gang
from app.models.item import Item
from app.rosters.tables import cells
from app.rules.fighter import labels


def equipment(gang: Gang, fighter: Fighter) -> Iterator[str]:
    """Yield each item, with what is attached to it in brackets."""
    items = fighter.items_on(WHOLE_KIT)
    owned = {item.id for item in items}
    for item in items:
        if item.attached_to not in owned:
            attached = [_named(gang, extra) for extra in items if extra.attached_to == item.id]
            yield cells.with_bracket(_named(gang, item), ", ".join(attached))


def _named(gang: Gang, item: Item) -> str:
    """Return an item's name, with its value if no list will know that."""
    custom = item.value and not item.source
    rolled_find = item.worth not in (None, item.value)
    free_mutation = item.at_hiring and not item.value
    if custom or rolled_find or free_mutation:
        value = labels.money_text(gang.game, item.value).replace(",", "")
        return f"{item.name} ({value})"
    return item.name


def injuries(fighter: Fighter) -> Iterator[str]:
    """Yield each injury. An enmity says whom it is for: "Bitter Enmity (Wild Roses)"."""
    for mark in fighter.injuries:
        whom = next(filter(None, (cells.bracketed(rule)[1] for rule in mark.rules)), "")
        if mark.source:
            yield cells.with_bracket(mark.name, whom)
        else:
            yield mark.name


def advancements(fighter: Fighter) -> Iterator[str]:
    """Yield each Advancement. One that taught a skill names it: "Random Primary skill (Dodge)"."""
    taught = {skill.mark: skill.name for skill in fighter.skills}
    for mark in fighter.advancements:
        if mark.source and mark.text:
            yield f"{mark.text} ({mark.name})"
        elif mark.id in taught:
            yield f"{mark.name} ({taught[mark.id]})"
        else:
            yield mark.name
