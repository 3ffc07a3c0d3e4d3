"""A pack, with everything that it extends merged in. docs/house-rules.md describes each key."""

from functools import cache
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.models.base import Count, Frozen, Number, Refusal, Value
from app.models.campaign_rules import CampaignRules
from app.models.dice import Amount
from app.models.effects import Action, Effect, Sequence, Several, Table, TableAction
from app.models.game import Game
from app.models.item import Gear
from app.models.pack.battle_rules import BattleRules
from app.models.pack.wildlife import Wildlife
from app.models.scenario import Scenario, Tactics


class Offer(Frozen):
    """An item's place on an equipment list."""

    price: Number
    dice: Amount | None = None
    """Rolled, and added to the price."""
    further: Count = 1
    """The price is so many times over for a fighter that has one of this category already."""
    points: Count = 0
    """Trade Points."""
    rarity: Count = 0
    """The availability roll that finds it. A Common item has none."""
    illegal: bool = False
    most: Count | None = None
    """How many one fighter may have."""
    only: tuple[str, ...] = ()
    """Tags that the buyer must have."""
    provisional: bool = False


class Shop(Frozen):
    """An equipment list."""

    name: str
    open: bool = False
    """Any gang may buy here once it is founded, as at the Trading Post."""
    prices: dict[
        str,
        Annotated[Offer, BeforeValidator(lambda at: at if isinstance(at, dict) else {"price": at})],
    ] = {}


class Role(Frozen):
    name: str
    cost: Count
    type: str = "Fighter"
    subtypes: tuple[str, ...] = ()
    profile: dict[str, Value]
    xp: Count | Literal[False] = 0
    """Starting XP, or false for one that never gains any."""
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    picks: Count = 0
    """Primary skills chosen when hired."""
    fixed_picks: dict[str, Count] = {}
    """Skills chosen when hired, and then fixed: how many from which set."""
    optional_picks: dict[str, Count] = {}
    gear: tuple[str, ...] = ()
    """Items that its cost includes."""
    never_carries: tuple[str, ...] = ()
    """Categories of item."""
    figures: int | None = Field(default=None, ge=1, le=1000)
    """Makes it a unit of so many."""
    equipment: tuple[str, ...] | None = None
    """The lists that it buys from, in place of its gang list's."""
    slots: Count | None = None
    tables: dict[str, str] = {}
    hired: bool = True
    """False for a Pet, which is bought as wargear."""
    provisional: bool = False


class Limit(Frozen):
    """How many fighters of one sort a gang may have."""

    name: str
    """The sort, in the plural: "Champions, Brutes and Hangers-on"."""
    who: Several
    least: Count = 0
    lacking: str = ""
    """What to say when there are too few."""
    most: Count | None = None
    more_per: dict[str, Annotated[int, Field(gt=0)]] = {}
    """One more is allowed for each full so much of a counter."""
    more_with: Several = ()
    """One more is allowed while any fighter has these tags."""
    ceiling: Count | None = None
    """However high the counters go."""
    no_more_than: tuple[str, ...] | None = None
    others: str = "others"
    """The name of the sort in `no_more_than`."""
    led_by: tuple[str, ...] = ()
    """Applies only if the Leader has these tags."""
    provisional: bool = False


class Load(Frozen):
    """How many items of some categories one fighter may have."""

    name: str
    """In the plural: "missile weapons"."""
    categories: Several
    who: Several = ()
    least: Count = 0
    most: Count | None = None
    different: bool = False
    bought: bool = False
    """Counts only what has a value, and so not a free dagger or a gift."""


class Names(Frozen):
    first: tuple[str, ...] = ()
    last: tuple[str, ...] = ()
    beasts: tuple[str, ...] = ()


class Heir(Frozen):
    """The role that follows the Leader, in a list that names one."""

    role: str
    rule: str
    """What the rule is called."""
    needed: bool = False
    """With no such heir the gang ends. Otherwise it must end only if both fall in one battle."""
    regent: bool = False
    """It keeps its own role, and gives way when another Leader is hired."""


class GangList(Frozen):
    name: str
    text: str = ""
    equipment: tuple[str, ...] = ()
    stash: tuple[str, ...] | None = None
    """The lists that the Stash buys from, if not those of all the roles."""
    roles: dict[str, Role] = {}
    limits: dict[str, Limit | Literal[False]] = {}
    """Added to the pack's limits, or in place of the one with the same id; false lifts one."""
    never: tuple[str, ...] = ()
    """What it never has: "hired-guns", "territories", or a side's flag such as "home-turf"."""
    tags: tuple[str, ...] = ()
    """True of every gang of this list."""
    budget: Count | None = None
    tactics: str = ""
    """Which tactics it may use."""
    heir: Heir | None = None
    action_limits: dict[str, Count] = {}
    names: str = ""


@cache
def _no_list(name: str) -> GangList:
    return GangList(name=name)


class SkillEntry(Frozen):
    name: str
    text: str = ""
    who: Several = ()
    """Who may learn it."""
    action: TableAction | None = None
    provisional: bool = False


class SkillSet(Frozen):
    name: str
    skills: tuple[str, ...] = Field(min_length=1)
    """In the order of the die."""
    provisional: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} (provisional)" if self.provisional else self.name


class Specialism(Frozen):
    name: str
    skill: str


class Injury(Frozen):
    name: str
    text: str = ""
    changes: dict[str, Number] = {}
    grants: tuple[str, ...] = ()
    """May name {attacker}, {enemy} or {enemy_list}."""
    provisional: bool = False


class Advance(Frozen):
    """One thing that an Advancement can buy."""

    name: str
    cost: Count
    on: int = 0
    """The least roll that allows it."""
    improve: str = ""
    skill: Literal["", "random", "chosen"] = ""
    sets: Literal["primary", "secondary", "any"] = "primary"
    xp: Count = 0
    """What it costs, in games that spend XP."""
    repeat: Count = 0
    """How much more XP it costs for each time that it has been taken."""
    who: Several = ()
    gains: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()


class RankUp(Frozen):
    """A promotion that comes with reaching an XP total."""

    name: str
    who: tuple[str, ...]
    at: Count
    gains: tuple[str, ...]
    loses: tuple[str, ...]
    cost: Count = 0
    rolls: bool = True
    """False if it takes the place of that total's Advancement."""


class TerritoryEntry(Frozen):
    name: str
    on: str = ""
    income: Count = 0
    text: str = ""
    staked: str = ""
    """What it changes in a battle that is fought for it."""
    permanent: bool = False
    trade_points: Count = 0
    while_held: dict[str, Number] = {}
    """Counters that go up when it is gained, and down again when it is lost."""
    do: tuple[Effect, ...] = ()
    """What it gives whenever income is collected, such as a rolled amount."""
    instead: tuple[Effect, ...] = ()
    """A boon that may be taken in place of the income."""


class Phase(Frozen):
    """A part of a campaign. Its id is a tag of the battles fought in it."""

    name: str
    text: str = ""


class Selling(Frozen):
    percent: Count = 100
    less: Amount = "0"
    least: Count = 0
    stash_only: bool = False


class Leadership(Frozen):
    """Who leads, and who is next."""

    subtype: str = "Leader"
    characteristic: str = "Ld"
    heirs: dict[str, tuple[str, ...]] = {}
    """Groups in order, by name."""
    never: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()
    own_skills: bool = False
    """The heir keeps its own Skill Sets."""
    by_lot: bool = False
    """Chance settles a tie, and not the player."""


class Pack(Frozen):
    id: str
    name: str
    text: str = ""
    extends: tuple[str, ...] = ()
    game: Game
    budget: Count = 0
    accessories: Count = 1
    """How many one weapon takes."""
    weapons_stay: bool = False
    """A fighter may not give up a weapon."""
    illegal: Count = 0
    """How much harder an illegal item is to find, for a gang that is not an outlaw."""
    standings: dict[str, str] = {}
    """What can be true of a gang between battles, such as being an outlaw. Each is a tag."""
    selling: Selling = Field(default_factory=Selling)
    tactics: Tactics = Field(default_factory=Tactics)
    leadership: Leadership = Field(default_factory=Leadership)
    lists: dict[str, GangList] = {}
    hired_guns: dict[str, Role] = {}
    names: dict[str, Names] = {}
    limits: dict[str, Limit] = {}
    loads: dict[str, Load] = {}
    items: dict[str, Gear] = {}
    equipment: dict[str, Shop] = {}
    skills: dict[str, SkillEntry] = {}
    skill_sets: dict[str, SkillSet] = {}
    specialisms: dict[str, Specialism] = {}
    injuries: dict[str, Injury] = {}
    advances: dict[str, Advance] = {}
    promotions: dict[str, RankUp] = {}
    territories: dict[str, TerritoryEntry] = {}
    phases: dict[str, Phase] = {}
    campaign: CampaignRules = Field(default_factory=CampaignRules)
    scenarios: dict[str, Scenario] = {}
    wildlife: Wildlife = Field(default_factory=Wildlife)
    battle: BattleRules = Field(default_factory=BattleRules)
    tables: dict[str, Table] = {}
    actions: dict[str, Action] = {}
    sequences: dict[str, Sequence] = {}

    def gang_list(self, gang_list: str) -> GangList:
        """A list that has left the pack offers nothing, and breaks nothing."""
        return self.lists.get(gang_list) or _no_list(gang_list)

    def table(self, table: str) -> Table:
        if table not in self.tables:
            raise Refusal(f"{self.name} has no table called “{table}”.")
        return self.tables[table]
