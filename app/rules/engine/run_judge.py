"""The judge for a run. It also knows the battle, the enemy and all that the run has learnt."""

from collections.abc import Iterable, Set
from contextlib import suppress
from functools import cached_property

from app.models.base import Refusal, slug
from app.models.battle import Battle, Member, Side
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.engine.context import RunContext
from app.rules.engine.parts import RunFacts, RunGangs
from app.rules.gang.pack_judge import PackJudge

ENEMY = "enemy."


def _parts_played(battle: Battle, side_id: str) -> list[str]:
    """Return the tags of a side's part in the scenario: by its name, and by its id."""
    names = [side.part for side in battle.sides if side.id == side_id]
    parts = battle.scenario.sides if battle.scenario else {}
    return [*map(slug, names), *(key for key, part in parts.items() if part.name in names)]


class RunJudge(PackJudge):
    def __init__(
        self,
        context: RunContext,
        pack: Pack,
        gangs: RunGangs,
        facts: RunFacts,
        battle: Battle | None,
    ) -> None:
        super().__init__(gangs.current, pack)
        self.battle = battle
        self._context = context
        self._gangs = gangs
        self._facts = facts

    def tags(self, fighter: Fighter | None = None) -> Set[str]:
        gang, facts = self.gang, self._facts
        known = {*super().tags(fighter), *facts.tags, *facts.of[gang.id]}
        if self.battle:
            known.update(self.battle.tags)
            known.add(self.battle.outcome(gang.id) or "undecided")
            known.update(_parts_played(self.battle, gang.id))
        if fighter:
            at_first = self._gangs.as_it_began(gang.id).find(fighter.id) or fighter
            known.update(facts.of[fighter.id])
            known.add(f"was-{at_first.state}")
        return known - {""}

    def holds(self, wanted: Iterable[str], fighter: Fighter | None = None, *more: str) -> bool:
        wanted = tuple(wanted)
        if any(ENEMY in clause for clause in wanted):
            more += tuple(f"enemy-{tag}" for tag in self._enemy_tags(fighter))
        return super().holds(wanted, fighter, *more)

    def number(self, name: str, fighter: Fighter | None = None) -> int:
        if name.startswith(ENEMY):
            return self._enemy_number(name, fighter)
        match name.split(".", 1):
            case ["count", count]:
                return self._facts.counts[count]
            case ["injuries"]:
                return self._facts.counts.get(f"injuries/{fighter.id if fighter else ''}", 1)
            case ["gained", counter]:
                at_first = self._gangs.as_it_began(self.gang.id)
                return self.gang.counters.get(counter, 0) - at_first.counters.get(counter, 0)
            case ["took", action]:
                return self._facts.took[action]
        return super().number(name, fighter)

    @property
    def enemy_sides(self) -> list[Side]:
        """The sides that others play against this gang."""
        sides = self.battle.players if self.battle else ()
        return [side for side in sides if side.id != self.gang.id]

    @cached_property
    def enemies(self) -> list[PackJudge]:
        """A judge for each enemy gang that is at hand, as it was when the run began."""
        in_the_run = {gang.id for gang in self._gangs.all}
        gangs = [self._gangs.as_it_began(key) for key in in_the_run - {self.gang.id}]
        if self.battle:
            wanted = {side.gang for side in self.enemy_sides if side.gang}
            gangs = [gang for gang in gangs if gang.id in wanted]
            gangs += self._loaded(wanted - in_the_run)
        pack_of = self._context.pack_of
        return [PackJudge(gang, pack_of(gang) if pack_of else self.pack) for gang in gangs]

    def _loaded(self, gang_ids: Iterable[str]) -> list[Gang]:
        gangs = []
        for gang_id in sorted(gang_ids):
            if self._context.load:
                with suppress(Refusal):
                    gangs.append(self._context.load(gang_id))
        return gangs

    def _attacker(self, fighter: Fighter | None) -> Member | None:
        """Return the model that put this fighter out of action, if the battle knows it."""
        member = self.battle.find(fighter.id) if self.battle and fighter else None
        return self.battle.find(member.out_by) if self.battle and member else None

    def _enemy_tags(self, fighter: Fighter | None) -> set[str]:
        attacker = self._attacker(fighter)
        found = set(attacker.tags if attacker else ())
        return found.union(*(enemy.gang_tags for enemy in self.enemies))

    def _enemy_number(self, name: str, fighter: Fighter | None) -> int:
        """Return the highest among the enemies. A fighter's number is that of the attacker."""
        attacker = self._attacker(fighter)
        numbers = [self._facts.counts[name]] if name in self._facts.counts else []
        for enemy in self.enemies:
            theirs = enemy.gang.find(attacker.fighter) if attacker else None
            numbers.append(enemy.number(name.removeprefix(ENEMY), theirs))
        return max(numbers, default=0)
