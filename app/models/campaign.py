"""A campaign: who is in it, where it has got to, and what has been fought."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app.models.base import Count, Frozen, Number, Refusal, slug
from app.models.battle import Outcome, Side
from app.models.campaign_rules import CampaignPhase, CampaignRules
from app.models.fighter import Fighter, Mark, Skill
from app.models.game import Game
from app.models.gang import Captive, Gang, Heritage, Territory
from app.models.item import Item


class Player(Frozen):
    """A member. Its id is its gang's, unless it is a guest."""

    id: str
    name: str
    list_name: str = ""
    guest: bool = False
    joined: str = ""
    """Local date and time, in ISO 8601."""
    after: str = ""
    """The last entry in its gang's history from before it joined."""
    until: str = ""
    """The entry in which it left, or saw the wrap-up."""
    left: bool = False
    lot: Count = 0
    """Its place in the first Cycle's challenges, lowest first."""
    owes: tuple[str, ...] = ()
    """Every sequence that it has been left to play. Its gang's history says which are done."""
    holds: tuple[Territory, ...] = ()
    """As last known here. It counts only while there is no gang to ask."""


class LoggedBattle(Frozen):
    """A line of the battle log. It has the id of its battle, if that was played here."""

    id: str
    date: str
    cycle: Count = 0
    players: tuple[str, ...] = Field(min_length=2)
    """The challenger first."""
    winner: str | None = None
    """Empty for a draw; None while it is being fought."""
    scenario: str = ""
    stake: Territory | None = None
    holder: str = ""
    settled: bool = True
    """False until the stake has changed hands."""
    note: str = ""

    def outcome(self, player: str) -> Outcome | None:
        if self.winner is None or player not in self.players:
            return None
        return "drew" if not self.winner else "won" if self.winner == player else "lost"


class FighterPatch(Frozen):
    xp: Number = 0
    state: str = ""
    captor: tuple[str, str] | None = None
    """Its id and name."""
    promoted: Fighter | None = None
    """For its role and Subtypes alone."""
    advanced_to: Count = 0
    count: Number = 0
    misses: Number = 0
    marks: tuple[Mark, ...] = ()
    skills: tuple[Skill, ...] = ()
    items: tuple[Item, ...] = ()


class GangPatch(Frozen):
    """What one change did to a gang, in a form that fits another copy of it."""

    counters: dict[str, Number] = {}
    fighters: dict[str, FighterPatch] = {}
    recruits: tuple[Fighter, ...] = ()
    stash: tuple[Item, ...] = ()
    territories: tuple[Territory, ...] = ()
    captives: tuple[Captive, ...] = ()
    tactics: tuple[str, ...] = ()
    received: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """The ids of whatever left its place."""


class Dealing(Frozen):
    """A battle, sequence or grant that changed a member here. It has the id of the entry that it
    made in the gang's history, and so another copy of the gang takes it once at most."""

    id: str
    player: str
    at: str
    text: str
    sequence: str = ""
    battle: str = ""
    granted: bool = False
    patch: GangPatch = Field(default_factory=GangPatch)


class LapsedBonus(Frozen):
    """An heir's bonus that the wrap-up took, kept in case the campaign is reopened."""

    heritage: Heritage
    patch: GangPatch


class Campaign(Frozen):
    format: Literal[2] = 2
    kind: Literal["campaign"] = "campaign"
    id: str
    name: str
    pack: str
    packs: tuple[str, ...] = ()
    """House rules that are switched on for all its gangs."""
    budget: Count = 0
    began: str = ""
    ends: tuple[str, ...] = ()
    """When each Cycle so far was ended."""
    passed: tuple[str, ...] = ()
    """Those who make no challenge in this Cycle."""
    players: tuple[Player, ...] = ()
    territories: tuple[Territory, ...] = ()
    """All that it has dealt out or put in the pool, whoever holds them now."""
    battles: tuple[LoggedBattle, ...] = ()
    finished: str = ""
    awards: dict[str, tuple[str, ...]] = {}
    """Who won each Triumph."""
    enduring: tuple[str, ...] = ()
    lapsed: dict[str, LapsedBonus] = {}
    rules: CampaignRules = Field(default_factory=CampaignRules)
    game: Game
    """Like `rules`, its own copy, which the Arbitrator can change."""
    dealings: tuple[Dealing, ...] = ()

    @model_validator(mode="after")
    def _names_only_its_own_players(self) -> Self:
        known = {each.id for each in self.players}
        if len(known) < len(self.players):
            raise ValueError("two of its players have the same id")
        named = [each for battle in self.battles for each in battle.players]
        named += [each or "" for battle in self.battles for each in (battle.winner, battle.holder)]
        named += [each for winners in self.awards.values() for each in winners]
        named += [*self.enduring, *(each.player for each in self.dealings)]
        if stranger := next((each for each in named if each and each not in known), ""):
            raise ValueError(f"it names “{stranger}”, and none of its players has that id")
        return self

    @property
    def playing(self) -> tuple[Player, ...]:
        return tuple(each for each in self.players if not each.left)

    @property
    def cycles(self) -> int:
        return sum(phase.cycles for phase in self.rules.phases.values())

    @property
    def cycle(self) -> int:
        """From 1, and one more than `cycles` when all have ended. With no Cycles, 0."""
        return len(self.ends) + 1 if self.rules.phases else 0

    @property
    def phase(self) -> CampaignPhase | None:
        return self.rules.phases.get(self.phase_of(self.cycle))

    def phase_of(self, cycle: int) -> str:
        for key, phase in self.rules.phases.items():
            if 0 < cycle <= phase.cycles:
                return key
            cycle -= phase.cycles
        return ""

    def has(self, gang: str) -> bool:
        """Whether that gang is playing in it now."""
        return not self.finished and any(each.id == gang for each in self.playing)

    def player(self, player: str) -> Player:
        for each in self.players:
            if each.id == player:
                return each
        raise Refusal(f"That {self.game.words.gang} is not in {self.name}.")

    def player_for(self, side: Side) -> Player | None:
        """A side with no gang is known by its name."""
        by_name = (it for it in self.playing if slug(it.name) == slug(side.name) and not side.gang)
        return next((it for it in self.players if it.id == side.gang), next(by_name, None))

    def with_player(self, player: Player) -> Self:
        """With this player in place of the one with its id, or added at the end."""
        if all(each.id != player.id for each in self.players):
            return self.but(players=(*self.players, player))
        return self.but(players=tuple(player if it.id == player.id else it for it in self.players))

    def with_battle(self, fought: LoggedBattle) -> Self:
        if all(each.id != fought.id for each in self.battles):
            return self.but(battles=(*self.battles, fought))
        return self.but(battles=tuple(fought if it.id == fought.id else it for it in self.battles))


class Parcel(Frozen):
    """A gang on its way to another laptop."""

    format: Literal[2] = 2
    kind: Literal["parcel"] = "parcel"
    gang: Gang
    packs: dict[str, str] = {}
    """Each of its house packs as one TOML text, by id."""
