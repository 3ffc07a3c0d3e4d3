"""The part of a pack that describes animals, which nobody plays."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from app.models.base import Count, Frozen, Number
from app.models.dice import Amount
from app.models.references import (
    AnimalId,
    ItemId,
    Many,
    TableId,
)

MOST_WOUNDS = 100


class Attack(Frozen):
    """It either runs over the figures that it `catches`, or stops in contact and fights."""

    text: str
    within: Count = 0
    """It attacks, unprovoked, troops that it sees this near."""
    through: bool = False
    """Whenever it moves, it goes through every unit in its path."""
    catches: Amount | None = None
    kills_up_to: int = Field(default=3, ge=1, le=6)
    """A caught figure dies on a D6 of this or less."""
    hits_on: int | None = Field(default=None, ge=1, le=6)
    """In a fight that it starts, if not as when it defends."""
    strike_back: Literal["all", "half"] = "all"
    """How much of the unit fights back."""


class Throw(Frozen):
    """What an animal throws."""

    name: str
    range: Count
    hits_on: int = Field(ge=1, le=6)
    provisional: bool = False


class Startle(Frozen):
    """How near troops startle it, and the modifier to that roll."""

    within: Count
    modifier: Number = 0
    in_terrain: Number | None = None
    """The modifier in an area of terrain, if that is another."""


class Spoil(Frozen):
    """What a dead animal leaves."""

    item: ItemId
    count: int = Field(default=1, ge=1, le=100)
    needs_a_unit: bool = False
    """Only for a force that has a unit left on the table."""


class Animal(Frozen):
    """One that nobody plays."""

    name: str
    text: str = ""
    move: Amount
    wounds: int = Field(default=1, ge=1, le=MOST_WOUNDS)
    defends_on: int = Field(ge=1, le=6)
    """What it needs to hit when it is attacked."""
    leadership: int | None = None
    avoids: Many[str] = ()
    """Terrain that it keeps out of."""
    large: bool = False
    """It rolls an attack die for each wound that it has left, and not one for each head."""
    rampages: bool = False
    """Hits on it go to the table, and it is tracked on its own. Others are tracked by the herd."""
    attack: Attack | None = None
    throws: Throw | None = None
    startle: Startle | None = None
    bolts: bool = False
    """Left alone, it heads off the nearest table edge."""
    flees_gunfire: bool = False
    spoils: tuple[Spoil, ...] = ()
    usual: int = Field(default=1, ge=1, le=20)
    """How many are offered when it is added to a battle."""
    herd: "Animal | None" = None
    """Its profile in company. The pack gives only what differs."""
    provisional: bool = False

    @model_validator(mode="before")
    @classmethod
    def _herd_takes_after_it(cls, given: Any) -> Any:
        if not (isinstance(given, dict) and isinstance(given.get("herd"), dict)):
            return given
        herd: dict[str, Any] = {**given, "herd": None}
        for key, value in given["herd"].items():
            both = isinstance(value, dict) and isinstance(herd.get(key), dict)
            herd[key] = {**herd[key], **value} if both else value
        return {**given, "herd": herd}

    def profile(self, *, in_herd: bool) -> "Animal":
        return self.herd if in_herd and self.herd else self


class Stampede(Frozen):
    """A herd on the run."""

    name: str = "Stampede"
    of: AnimalId
    """The animal that it is made of."""
    may_hold: Many[AnimalId] = ()
    """Others that can be in it."""


class Weapon(Frozen):
    """So many `dice` on the table for each full so many `hits`."""

    name: str
    dice: int = Field(default=1, ge=1, le=10)
    hits: int = Field(default=1, ge=1, le=100)
    wounds: bool = True
    """Its hits can wound."""
    melee: bool = False
    gunfire: bool = True
    items: Many[ItemId] = ()
    """The weapons on a unit's card that count as this one."""

    def dice_for(self, hits: int) -> int:
        return hits // self.hits * self.dice


class Wildlife(Frozen):
    """The animals of a game."""

    name: str = "Animals"
    """Of their side."""
    table: TableId = ""
    """Each row `means` a reaction and, if it wounds, so many wounds: ["2 wounds", "charge"]."""
    animals: dict[str, Animal] = {}
    stampedes: dict[str, Stampede] = {}
    weapons: dict[str, Weapon] = {}
    cover: dict[str, Annotated[int, Field(ge=1, le=100)]] = {}
    """The hits that make a standard casualty, in each kind of cover."""
    long_range: Count = 1
    """The further hits that a casualty takes at long range."""
