"""A pack, with everything that it extends merged in. docs/pack-reference.md lists each key."""

from functools import cache
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.models.base import Count, Frozen, Number, Refusal, Value
from app.models.campaign_rules import CampaignRules
from app.models.carrier import Carrier, Term
from app.models.dice import Amount, Quantity
from app.models.effects import Effect
from app.models.game import Game
from app.models.item import Gear
from app.models.pack.battle_rules import BattleRules
from app.models.pack.sequences import Action, Sequence, Table, TableAction
from app.models.pack.wildlife import Wildlife
from app.models.references import (
    ActionId,
    Category,
    CharacteristicId,
    CounterId,
    EquipmentListId,
    Idle,
    ItemId,
    ItemTag,
    ListId,
    Many,
    Names,
    NewTag,
    PowerId,
    PowerSetId,
    RoleId,
    SkillId,
    SkillSetId,
    SubtypeName,
    TableId,
    Tags,
)
from app.models.scenario import Scenario, Tactics


class Offer(Frozen):
    """An item's place on an equipment list."""

    price: Number
    """A bare number in place of the whole entry is this."""
    dice: Amount | None = None
    """Rolled, and added to the price."""
    further: Count = 1
    """The price is so many times over for a fighter that has one of this category already."""
    points: Count = 0
    """Trade Points."""
    rarity: Count = 0
    """The availability roll that finds it. A Common item has none."""
    illegal: bool = False
    """It is harder to find, by the number `illegal-rarity`."""
    most: Count | None = None
    """How many one fighter may have."""
    only: Tags = ()
    """Tags that the buyer must have."""
    provisional: bool = False


class Shop(Frozen):
    """An equipment list."""

    name: str
    open: bool = False
    """Any gang may buy here once it is founded, as at the Trading Post."""
    prices: dict[
        ItemId,
        Annotated[Offer, BeforeValidator(lambda at: at if isinstance(at, dict) else {"price": at})],
    ] = {}
    """By item."""


class Limit(Frozen):
    """How many there may be: of fighters in a gang, of items, or of takers of an action."""

    name: str
    """What it counts, in the plural: "Champions", "missile weapons"."""
    who: Tags = ()
    """The fighters that it counts, or whose items it counts."""
    items: Many[ItemTag] = ()
    """It counts the items that have any of these tags."""
    within: Literal["fighter", "gang", "weapon"] = "fighter"
    """Where items are counted: on each fighter, in the whole gang, or on each weapon."""
    action: ActionId = ""
    """It counts those who take this action in one sequence, in place of the action's own `most`."""
    least: Quantity = "0"
    most: Quantity | None = None
    if_: Tags = Field(default=(), alias="if")
    """It applies only while these hold for the gang."""
    lacking: str = ""
    """What to say when there are too few."""
    others: str = ""
    """Where `most` is a count of other models, what they are called."""
    different: bool = False
    """No two of the items may be alike."""
    bought: bool = False
    """It counts only items that have a value, and so not a free dagger or a gift."""
    provisional: bool = False


class OptionChoice(Carrier):
    """Something that a gang or a fighter can take. Its id is then a tag."""

    name: str
    text: str = ""
    cost: Number = 0
    """Its price. A fighter's option adds that to its cost."""
    who: Tags = ()
    """Who may take it."""
    tags: Many[NewTag] = ()
    """More tags that it gives."""
    adds_roles: Many[RoleId] = ()
    """Roles that can then be hired: the list's own with `hired = false`, or hirelings."""
    bars_roles: Many[RoleId] = ()
    adds_equipment: Many[EquipmentListId] = ()
    bars_equipment: Many[EquipmentListId] = ()
    adds_skill_sets: Many[SkillSetId] = ()
    """They count as Primary."""
    bars_skill_sets: Many[SkillSetId] = ()
    provisional: bool = False


class OptionGroup(Frozen):
    """Options to pick so many of."""

    name: str
    text: str = ""
    least: Count = 0
    most: Quantity = "1"
    when: Literal["founding", "hiring", "later"] = "later"
    """Only while the gang is founded; only before the fighter has earned XP; or at any time."""
    choices: dict[str, OptionChoice] = {}


class Role(Carrier):
    """What a fighter is hired as."""

    name: str
    extends: Annotated[str, Names("role to extend")] = ""
    """A role that it takes all else from: `champion`, or another list's, `goliath/champion`."""
    cost: Count
    """Its price, or a hireling's fee."""
    upkeep: Count = 0
    """What a hireling asks after each battle."""
    rating: Count | None = None
    """What it adds to the Rating before its XP, if not the game's figure."""
    hired_by: Tags = ()
    """Tags of the gangs that may hire it."""
    type: Annotated[str, Names("Type")] = "Fighter"
    subtypes: Many[SubtypeName] = ()
    """Such as Leader or Champion. Each is a tag."""
    profile: dict[CharacteristicId, Value]
    """A value for each characteristic of its Type."""
    xp: Count | Literal[False] = 0
    """Starting XP, or false for one that never gains any."""
    primary: Many[SkillSetId] = ()
    """Its Primary skill sets."""
    secondary: Many[SkillSetId] = ()
    """Its Secondary skill sets."""
    skills: Many[SkillId] = ()
    """Those that it starts with."""
    picks: Count = 0
    """Primary skills chosen when hired."""
    fixed_picks: dict[SkillSetId, Count] = {}
    """Skills chosen when hired, and then fixed: how many from which set."""
    optional_picks: dict[SkillSetId, Count] = {}
    """The same, but it may go without."""
    gear: Many[ItemId] = ()
    """Items that its cost includes."""
    never_carries: Many[Category] = ()
    """Categories of item."""
    figures: int | None = Field(default=None, ge=1, le=1000)
    """Makes it a unit of so many."""
    equipment: Many[EquipmentListId] | None = None
    """The lists that it buys from, in place of its gang list's."""
    slots: Count | None = None
    """Weapon slots, if not those of its Type."""
    tables: dict[TableId, TableId] = {}
    """Tables that it rolls on in place of others."""
    hired: bool = True
    """False for one that is bought as wargear, or that only an option adds."""
    power_sets: Many[PowerSetId] = ()
    """Those that it learns spells or powers from."""
    options: dict[str, OptionGroup] = {}
    limits: dict[str, Limit] = {}
    """They are for this role, unless they say `who`."""
    provisional: bool = False


class NameList(Frozen):
    """Names to suggest for recruits."""

    first: tuple[str, ...] = ()
    last: tuple[str, ...] = ()
    beasts: tuple[str, ...] = ()


class Heir(Frozen):
    """The role that follows the Leader, in a list that names one."""

    role: Idle[RoleId]
    rule: str
    """What the rule is called."""
    needed: bool = False
    """With no such heir the gang ends. Otherwise it must end only if both fall in one battle."""
    regent: bool = False
    """It keeps its own role, and gives way when another Leader is hired."""


class GangList(Carrier):
    """What a gang is founded from. Its modifiers fall on all its fighters."""

    name: str
    extends: ListId = ""
    """A list that it takes all else from."""
    text: str = ""
    equipment: Many[EquipmentListId] = ()
    """The lists that its fighters buy from."""
    stash: Many[EquipmentListId] | None = None
    """The lists that the Stash buys from, if not those of all the roles."""
    roles: dict[str, Role] = {}
    limits: dict[str, Limit | Literal[False]] = {}
    """Added to the pack's limits, or in place of the one with the same id; false lifts one."""
    never: Many[Idle[Annotated[str, Names("thing to rule out")]]] = ()
    """What it never has: "hired-guns", "territories", or a side's flag such as "home-turf"."""
    tags: Many[NewTag] = ()
    """True of every gang of this list. It starts with any that is a standing."""
    budget: Count | None = None
    """What it is founded with, if not the pack's."""
    tactics: str = ""
    """Which tactics it may use."""
    heir: Heir | None = None
    options: dict[str, OptionGroup] = {}
    names: Annotated[str, Names("list of names")] = ""
    """The names that are suggested for its recruits."""


@cache
def _no_list(name: str) -> GangList:
    return GangList(name=name)


class SkillEntry(Carrier):
    """A skill or a fighter's special rule."""

    name: str
    text: str = ""
    who: Tags = ()
    """Who may learn it."""
    action: TableAction | None = None
    """What it lets a model do in the tracker."""
    provisional: bool = False


class SkillSet(Frozen):
    """Skills to roll or pick from."""

    name: str
    skills: tuple[SkillId, ...] = Field(min_length=1)
    """In the order of the die."""
    who: Tags = ()
    """Who may learn from it."""
    provisional: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} (provisional)" if self.provisional else self.name


class Power(Carrier):
    """A spell, a prayer or a psychic power."""

    name: str
    text: str = ""
    difficulty: Value = ""
    """What is rolled to cast it."""
    provisional: bool = False


class PowerSet(Frozen):
    """Powers to roll or pick from."""

    name: str
    powers: tuple[PowerId, ...] = Field(min_length=1)
    """In the order of the die."""
    provisional: bool = False


class GangRule(Carrier):
    """A rule for every gang that plays by the pack. Those of all packs count."""

    name: str
    text: str = ""
    provisional: bool = False


class Specialism(Frozen):
    """What a Specialist can be, and the skill that comes with it."""

    name: str
    skill: SkillId


class Injury(Carrier):
    """A lasting injury."""

    name: str
    text: str = ""
    rules: Many[str] = ()
    """Special rules that are only shown. They may name {attacker}, {enemy} or {enemy_list}."""
    provisional: bool = False


class Advance(Carrier):
    """One thing that an Advancement can buy."""

    name: str
    cost: Count
    """What it adds to the fighter's cost."""
    on: int = 0
    """The least roll that allows it."""
    improve: CharacteristicId = ""
    """The characteristic that it makes one step better."""
    skill: Literal["", "random", "chosen"] = ""
    """It gives a skill, in this way."""
    skill_sets: Many[Annotated[str, Names("skill set, or rank of sets")]] = ("primary",)
    """Where the skill is from: `primary`, `secondary`, `any`, or sets by id."""
    xp: Count = 0
    """What it costs, in games that spend XP."""
    repeat: Count = 0
    """How much more XP it costs for each time that it has been taken."""
    who: Tags = ()
    """Who may take it."""
    gains: Many[SubtypeName] = ()
    """Subtypes that the fighter gains."""
    loses: Many[SubtypeName] = ()
    """Subtypes that it loses."""


class RankUp(Frozen):
    """A promotion that comes with reaching an XP total."""

    name: str
    who: Tags
    at: Count
    """The XP total."""
    gains: Many[SubtypeName]
    loses: Many[SubtypeName]
    cost: Count = 0
    """What it adds to the fighter's cost."""
    rolls: bool = True
    """False if it takes the place of that total's Advancement."""


class TerritoryEntry(Carrier):
    """A Territory. Its modifiers fall on the whole gang that holds it."""

    name: str
    on: str = ""
    """The roll that gives it."""
    income: Count = 0
    """Money that it gives whenever income is collected."""
    text: str = ""
    staked: str = ""
    """What it changes in a battle that is fought for it."""
    permanent: bool = False
    """It cannot be lost."""
    trade_points: Count = 0
    while_held: dict[CounterId, Number] = {}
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
    """What an item fetches."""

    percent: Count = 100
    """Of its value."""
    less: Amount = "0"
    """Rolled, and taken off."""
    least: Count = 0
    """It never fetches less."""
    stash_only: bool = False
    """Only what is in the Stash can be sold."""


class Leadership(Frozen):
    """Who leads, and who is next."""

    subtype: SubtypeName = "Leader"
    """The Leader's."""
    characteristic: Idle[CharacteristicId] = "Ld"
    """It decides among the heirs of one group."""
    heirs: dict[str, Tags] = {}
    """Groups in order, by name."""
    never: Tags = ()
    """Who never leads."""
    loses: Many[SubtypeName] = ()
    """Subtypes that an heir gives up."""
    own_skills: bool = False
    """The heir keeps its own Skill Sets."""
    by_lot: bool = False
    """Chance settles a tie, and not the player."""


class Pack(Frozen):
    id: str
    """Its own, by which other packs extend it."""
    name: str
    text: str = ""
    extends: tuple[str, ...] = ()
    """The packs that it builds on. Later ones win."""
    game: Game
    budget: Count = 0
    """What a gang is founded with."""
    accessories: Count | Literal[False] = 1
    """How many one weapon takes, or false for any number."""
    weapons_stay: bool = False
    """A fighter may not give up a weapon."""
    standings: dict[str, str] = {}
    """What can be true of a gang between battles, such as being an outlaw. Each is a tag."""
    selling: Selling = Field(default_factory=Selling)
    tactics: Tactics = Field(default_factory=Tactics)
    leadership: Leadership = Field(default_factory=Leadership)
    lists: dict[str, GangList] = {}
    hired_guns: dict[str, Role] = {}
    """Hirelings: roles that belong to no one list."""
    names: dict[str, NameList] = {}
    limits: dict[str, Limit] = {}
    """For every list."""
    items: dict[str, Gear] = {}
    equipment: dict[str, Shop] = {}
    skills: dict[str, SkillEntry] = {}
    skill_sets: dict[str, SkillSet] = {}
    traits: dict[str, Term] = {}
    """Weapon traits, and special rules that are no skill, for their reminders and modifiers."""
    powers: dict[str, Power] = {}
    power_sets: dict[str, PowerSet] = {}
    gang_rules: dict[str, GangRule] = {}
    situations: dict[str, str] = {}
    """What can be so for a moment, in words to follow a number: "from the front". They are tags."""
    numbers: dict[str, str] = {}
    """Numbers that `adjusts` can add to, and formulas can read, with what each is."""
    rolls: dict[str, str] = {}
    """Rolls that `rerolls` can name, with what each is."""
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

    def roles_of(self, gang_list: str) -> dict[str, Role]:
        """Return every role that a gang of this list can have, with the hirelings, by id."""
        return self.hired_guns | self.gang_list(gang_list).roles

    def table(self, table: str) -> Table:
        if table not in self.tables:
            raise Refusal(f"{self.name} has no table called “{table}”.")
        return self.tables[table]
