"""A fighter's lists in the words that every export uses, and that an import reads back."""

from collections.abc import Iterator

from app.models.fighter import WHOLE_KIT, Fighter
from app.models.gang import Gang
from app.models.item import Item
from app.rosters.tables import cells
from app.rules.fighter import card_content


def equipment(gang: Gang, fighter: Fighter) -> Iterator[str]:
    """Each item, with what is attached to it in brackets."""

    def named(item: Item) -> str:
        # No list will know the value of a custom item, a rolled find or a free Mutation.
        rolled = item.worth not in (None, item.value)
        priced = (item.value and not item.source) or rolled or (item.at_hiring and not item.value)
        return (
            f"{item.name} ({card_content.money(gang.game, item.value).replace(',', '')})"
            if priced
            else item.name
        )

    items = fighter.items_on(WHOLE_KIT)
    owned = {item.id for item in items}
    for item in items:
        if item.attached_to not in owned:
            attached = ", ".join(named(it) for it in items if it.attached_to == item.id)
            yield f"{named(item)} ({attached})" if attached else named(item)


def injuries(fighter: Fighter) -> Iterator[str]:
    """An enmity says whom it is for: "Bitter Enmity (Wild Roses)"."""
    for mark in fighter.injuries:
        whom = next(filter(None, (cells.bracketed(rule)[1] for rule in mark.grants)), "")
        yield f"{mark.name} ({whom})" if whom and mark.source else mark.name


def advancements(fighter: Fighter) -> Iterator[str]:
    """One that taught a skill says which: "Random Primary skill (Dodge)"."""
    taught = {skill.mark: skill.name for skill in fighter.skills}
    for mark in fighter.advancements:
        if mark.source and mark.text:
            yield f"{mark.text} ({mark.name})"
        else:
            yield f"{mark.name} ({taught[mark.id]})" if mark.id in taught else mark.name
