"""A line on the roster."""

from typing import Literal, Self

from pydantic import Field

from app.models.base import Count, Frozen, Number, Refusal, Value
from app.models.item import Item

ACTIVE, CAPTURED, DEAD, RETIRED = "active", "captured", "dead", "retired"
"""The states that the rules know by id. A pack names them, and may add others."""


class Skill(Frozen):
    name: str
    text: str = ""
    source: str = ""
    origin: Literal["role", "start", "fixed", "specialism", "spell", "learnt"] = "learnt"
    mark: str = ""
    """The Advancement that taught it, and that takes it along if it is removed."""


class Mark(Frozen):
    """An Advancement, an injury or the player's own override. They apply in order."""

    id: str
    kind: Literal["advancement", "injury", "override"]
    name: str
    source: str = ""
    text: str = ""
    changes: dict[str, Number] = {}
    """Steps better or, below zero, worse."""
    sets: dict[str, Value] = {}
    grants: tuple[str, ...] = ()
    """Special rules, such as Fearsome."""
    gains: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()
    """The Subtypes that a promotion gave and took."""
    cost: Number = 0
    xp: Count = 0
    """XP spent on it, in games that spend XP."""
    earned_at: Count = 0
    """The XP total that earned it, in games that do not."""


class Card(Frozen):
    """An equipment set. It lists what it leaves out, so that it can name nothing unowned."""

    id: str = "main"
    name: str = "Card 1"
    leaves_out: tuple[str, ...] = ()


WHOLE_KIT = Card()
"""The card that leaves nothing out."""


class Promotion(Frozen):
    """What a Leader was before succeeding, in case the death is corrected."""

    succeeded: str
    role: str
    role_id: str
    subtypes: tuple[str, ...]
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    advanced_to: Count = 0
    regent: bool = False
    """It leads only until another of the old Leader's role is hired."""


class Bequest(Frozen):
    """An item that left a fighter who died or retired."""

    item: str
    name: str
    cards: tuple[str, ...] = ()
    kept: bool = False


class Fighter(Frozen):
    id: str
    name: str
    role: str
    role_id: str = ""
    """Its role in the gang's list. A custom fighter has none."""
    type: str = "Fighter"
    subtypes: tuple[str, ...] = ()
    count: int = Field(default=1, ge=1, le=1000)
    unit: bool = False
    """Its figures are priced, equipped and tracked as one."""
    leader: str = ""
    """The name of a unit's leader."""
    profile: dict[str, Value] = {}
    maxima: dict[str, int] = {}
    """Its own limits on Advancements, in place of those of its kind."""
    slots: Count | None = None
    base_cost: Count = 0
    paid: Count = 0
    cost_override: Number | None = None
    """What the player's own figure adds to the computed cost."""
    rating: Count | None = None
    """What it adds to the Rating before its XP, where that is not the game's figure."""
    upkeep: Count = 0
    xp: Count = 0
    gains_xp: bool = True
    advanced_to: Count = 0
    """The XP total up to which Advancements have been taken."""
    state: str = ACTIVE
    misses: Count = 0
    """The battles that it has yet to sit out, where a game counts them."""
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    specialism: str = ""
    skills: tuple[Skill, ...] = ()
    marks: tuple[Mark, ...] = ()
    items: tuple[Item, ...] = ()
    cards: tuple[Card, ...] = Field(default=(WHOLE_KIT,), min_length=1)
    owner: str = ""
    """The fighter that a Pet belongs to."""
    captor: str = ""
    """The id of the gang that holds it, where that is known."""
    captor_name: str = ""
    promotion: Promotion | None = None
    bequests: tuple[Bequest, ...] = ()
    notes: str = ""
    portrait: str = ""
    """A JPEG of at most 256 px, in base64."""
    provisional: bool = False

    @property
    def kits(self) -> int:
        """How many times its cost and each of its items count."""
        return 1 if self.unit else self.count

    @property
    def injuries(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.kind == "injury")

    @property
    def advancements(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.kind == "advancement")

    def stepped_down(self) -> Self:
        """As it was before it became the Leader."""
        if (was := self.promotion) is None:
            return self
        return self.but(
            role=was.role,
            role_id=was.role_id,
            subtypes=was.subtypes,
            primary=was.primary,
            secondary=was.secondary,
            promotion=None,
        )

    def card(self, card: str = "") -> Card:
        """The card with this id, or else the first."""
        return next((each for each in self.cards if each.id == card), self.cards[0])

    def item(self, item: str) -> Item:
        for each in self.items:
            if each.id == item:
                return each
        raise Refusal(f"{self.name} no longer has that item.")

    def items_on(self, card: Card) -> tuple[Item, ...]:
        left_out = set(card.leaves_out)
        replaced = {old for item in self.items if item.id not in left_out for old in item.replaces}
        left_out |= {item.id for item in self.items if item.fixed and item.source in replaced}
        return tuple(
            item for item in self.items if not left_out.intersection((item.id, item.attached_to))
        )
