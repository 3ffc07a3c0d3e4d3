"""The part of a pack that a gang keeps a copy of, so that it shows and prints with no pack."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.models.base import Frozen, Value, slug
from app.models.effects import Effect, Several
from app.models.fighter import ACTIVE, DEAD, RETIRED

Effects = Annotated[
    tuple[Effect, ...], BeforeValidator(lambda it: [it] if isinstance(it, dict) else it)
]
Tone = Literal["plain", "good", "info", "warning", "bad"]


class Characteristic(Frozen):
    """A column of a fighter's profile or of a weapon's. Its id is its heading."""

    name: str
    form: Literal["number", "inches", "target", "modifier"] = "number"
    better: Literal["high", "low"] = "high"
    best: int | None = None
    worst: int | None = None
    most_advances: int | None = None
    shaded: bool = False
    test: str = ""
    """The dice of a test against it, if it can be tested."""

    def show(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        match self.form:
            case "inches":
                return f'{value}"'
            case "target":
                return f"{value}+"
            case "modifier":
                return f"{value:+}" if value else "-"
            case "number":
                return str(value)


class Counter(Frozen):
    """Credits, Reputation, battles fought: a number that a gang keeps."""

    name: str
    start: int = 0
    floor: int = 0
    shown: bool = True
    lasts: bool = True
    """False for one that is lost when the sequence that gave it ends, as Trade Points are."""
    instead: Effects = ()
    """What happens for each point that the gang would gain. It then never gains or loses any."""


class State(Frozen):
    """Where a fighter stands between battles."""

    name: str
    tone: Tone = "plain"
    text: str = ""
    fights: bool = False
    acts: bool = False
    severity: int = 0
    """A second injury never leaves a fighter in a less severe state than the first did."""
    gone: bool = False
    """Off the roster for good: kept on view, and worth nothing."""
    stored: bool = False
    """Off the roster, but whole and part of the Stash, as a Pet or a Vehicle can be."""

    @property
    def fit(self) -> bool:
        return self.fights and self.acts


class Triumph(Frozen):
    name: str
    measure: str
    """A counter's id, "wealth", "rating" or "territories"."""
    text: str = ""


class Rank(Frozen):
    name: str
    xp: tuple[int, ...]
    """Each of these totals earns an Advancement."""


class Kind(Frozen):
    """What comes with a Type or a Subtype."""

    name: str
    skills: tuple[str, ...] = ()
    only: str = ""
    """The one Type that has this Subtype."""
    picks: int = 0
    """Starting skills, for a made-up fighter."""
    slots: int | None = None
    tables: dict[str, str] = {}
    """Tables that it rolls on in place of others."""
    extra: bool = False
    """Comes to battle without taking a place in the crew."""
    keeps_gear: bool = False
    """Its equipment leaves the gang with it."""
    one_battle: bool = False
    """Leaves the gang after the battle that it was hired for."""
    spends_at: int | None = None
    """In games that spend XP: the least that buys it an Advancement."""
    must_spend: bool = False
    flat_prices: bool = False
    """Pays no more for taking the same Advancement again."""
    thresholds: tuple[int, ...] | None = None
    """The XP totals that earn it an Advancement, if not the game's."""
    maxima: dict[str, int] = {}
    """The best that Advancements can make each characteristic."""
    most_advances: int | None = None
    """To any one characteristic."""
    group: int | None = None
    """The most models on one roster line. They are equipped alike, and share their XP."""
    veteran_price: int = 0
    """What a new member of a group pays for each of its XP."""
    rating: int | None = None
    """What each model adds to the Rating, in place of the game's figure."""
    provisional: bool = False
    never_carries: tuple[str, ...] = ()
    """Categories of item."""
    upkeep: bool = False
    """Each has an upkeep and a rating of its own, as a Hired Sword does."""


class Rating(Frozen):
    """What a gang's Rating is made of."""

    text: str = ""
    cost: bool = True
    each: int = 0
    """For each model."""
    xp: bool = False
    territory: int = 0
    """For each Territory."""
    without: tuple[str, ...] = ()
    """States that do not count."""
    provisional: bool = False


class Words(Frozen):
    gang: str = "gang"
    fighter: str = "fighter"
    fighters: str = "fighters"
    list: str = "House"
    rating: str = "Gang Rating"
    stash: str = "Stash"
    injury: str = "Lasting Injury"
    injuries: str = "Lasting Injuries"
    advancement: str = "Advancement"
    territories: str = "Territories"
    tactics: str = "Gang Tactics"
    wealth: str = "Wealth"
    """A word that is empty hides what it stands for, here and in the two above."""
    wargear: str = "Wargear"
    skills: str = "Skills"
    hire: str = "Hire"
    spell: str = ""
    """What a game that has magic calls a spell."""


class Game(Frozen):
    id: str
    """Gangs can fight each other only if this is the same."""
    name: str
    money: str
    """The counter that prices are in."""
    rebuilt: bool = False
    """A gang is built afresh from its budget for any battle: what it gives up is refunded."""
    costs: tuple[int, int] | None = None
    """The least and the most that one roster line may cost."""
    wounds: str = "W"
    boxes: dict[str, str] = {}
    """More boxes for a printed card: a heading, and the characteristic that they wear down."""
    buried: tuple[str, ...] | Literal[True] = ()
    """Categories of item that never leave the dead, or true for everything."""
    listed_only: dict[str, Several] = {}
    """Categories that a fighter may only have from its own lists, unless it has these tags."""
    words: Words = Field(default_factory=Words)
    plurals: dict[str, str] = {}
    """For its words and roles whose plural follows no rule."""
    rating: Rating = Field(default_factory=Rating)
    characteristics: dict[str, Characteristic] = {}
    columns: dict[str, Characteristic] = {}
    counters: dict[str, Counter] = {}
    states: dict[str, State] = {}
    types: dict[str, Kind] = {}
    subtypes: dict[str, Kind] = {}
    ranks: tuple[Rank, ...] = ()
    triumphs: dict[str, Triumph] = {}

    @property
    def currency(self) -> str:
        """The word that follows a price."""
        return self.counter(self.money).name.lower()

    def kinds_of(self, subtypes: Iterable[str]) -> list[Kind]:
        """What the game says about each of these Subtypes that it knows."""
        return [self.subtypes[key] for key in map(slug, subtypes) if key in self.subtypes]

    def counter(self, counter: str) -> Counter:
        return self.counters.get(counter) or Counter(name=counter.capitalize())

    def state(self, state: str) -> State:
        return self.states.get(state) or State(
            name=state.capitalize(),
            fights=state == ACTIVE,
            acts=state == ACTIVE,
            gone=state in (DEAD, RETIRED),
        )
