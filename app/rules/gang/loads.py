"""How many items of a category one fighter may have."""

from app.models.fighter import Fighter
from app.models.game import Game
from app.models.item import Item
from app.models.pack.pack import Load, Pack
from app.rules.fighter import tags
from app.rules.text import capital


def loads_of(game: Game, pack: Pack, fighter: Fighter) -> dict[str, Load]:
    """Return the loads that apply to a fighter, by id."""
    return {key: load for key, load in pack.loads.items() if tags.matches(game, fighter, load.who)}


def counts_towards(load: Load, item: Item) -> bool:
    """Say whether the item is one of those that the load counts."""
    return item.category in load.categories and (bool(item.value) or not load.bought)


def held(load: Load, fighter: Fighter) -> list[Item]:
    """Return the fighter's items that the load counts."""
    return [item for item in fighter.items if counts_towards(load, item)]


def must_buy(game: Game, pack: Pack, fighter: Fighter) -> str:
    """Return a category of item that it needs more of, as a Mutant needs a Mutation."""
    for load in loads_of(game, pack, fighter).values():
        if len(held(load, fighter)) < load.least:
            return load.categories[0]
    return ""


def why_full(game: Game, pack: Pack, fighter: Fighter, item: Item) -> str:
    """Say which load has no room for this item, if any."""
    for load in loads_of(game, pack, fighter).values():
        have = len(held(load, fighter))
        if counts_towards(load, item) and load.most is not None and have >= load.most:
            return f"{capital(load.name)}: {fighter.name} has {have}, and may have no more."
    return ""
