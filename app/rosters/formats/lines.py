"""From one member of a roster to a fighter, with the file's own profiles and prices."""

from collections.abc import Iterator

from app.models.base import new_id, slug
from app.models.fighter import Fighter, Mark, Skill
from app.models.item import Item, WeaponProfile
from app.rosters.formats import columns
from app.rosters.formats.columns import GuessedColumns
from app.rosters.formats.selections import ArmyProfile, ArmySelection
from app.rules.fighter import card_content, totals

_LONGEST_TRAIT = 40
_MOST_COPIES = 10
_HEADINGS = {
    *("weapon", "weapons", "wargear", "equipment", "armour", "armor", "options", "upgrades"),
    *("skills", "injuries", "advances", "advancements"),
}


class FighterReader:
    def __init__(self, bodies: GuessedColumns, weapons: GuessedColumns) -> None:
        self._bodies, self._weapons = bodies, weapons
        self.reminders: dict[str, str] = {}
        """What the file says about each weapon trait."""

    def fighter(self, member: ArmySelection) -> Fighter:
        body, *other_bodies = member.of_sort("body") or [ArmyProfile("", "", {})]
        gear = [each for child in member.children for each in child.everything()]
        earned = [each for each in gear if slug(each.name) in ("experience", "xp")]
        gear = [each for each in gear if each not in earned]
        about = [f"{name}: {text}" for name, text in self._bodies.left_over(body).items()]
        about += (f"{other.name}: {_figures(other)}" for other in other_bodies)
        about += (f"{it.name}: {_figures(p)}" for it in gear for p in it.of_sort("body"))
        items = [self._weapon(each.name, [each], []) for each in member.of_sort("weapon")]
        items += (_wargear(each.name, each.text) for each in member.of_sort("wargear"))
        items += (item for each in gear for item in self.items(each, member.number))
        xp = sum(each.number for each in earned)
        fighter = Fighter(
            id=new_id(),
            name=member.own_name or member.name,
            role=member.name,
            subtypes=tuple(filter(None, [member.category])),
            count=member.number,
            profile=self._bodies.values(body),
            xp=xp,
            advanced_to=xp,
            gains_xp=bool(earned),
            skills=_skills(member, gear),
            marks=tuple(
                Mark(id=new_id(), kind="injury", name=injury.name, text=injury.text)
                for each in (member, *gear)
                for injury in each.of_sort("injury")
            ),
            items=tuple(items),
            notes="\n".join(filter(None, (member.notes, *(it.notes for it in gear), *about))),
        )
        return _priced(fighter, max(0, round(member.total)))

    def items(self, gear: ArmySelection, bearers: int = 1) -> Iterator[Item]:
        """What each bearer has. Some games count a unit's items, and some only each bearer's."""
        name = gear.own_name or gear.name
        if weapons := gear.of_sort("weapon"):
            item = self._weapon(name, weapons, gear.of_sort("rule") + gear.of_sort("wargear"))
        elif _is_wargear(gear):
            item = _wargear(name, " ".join(each.text for each in gear.of_sort("wargear")))
        else:
            return
        copies, odd = divmod(gear.number, bearers)
        if gear.number > 1 and (odd or copies > _MOST_COPIES):
            item, copies = item.but(name=f"{name} × {gear.number}"), 1
        copies = max(1, copies)
        value = max(0, round(gear.cost)) // (bearers * copies)
        yield from (item.but(id=new_id(), value=value, paid=value) for _ in range(copies))

    def _weapon(self, name: str, profiles: list[ArmyProfile], rules: list[ArmyProfile]) -> Item:
        for rule in rules:
            self._remind(rule.name, rule.text)
        modes = []
        for profile in profiles:
            mode = profile.name.removeprefix("➤ ").removeprefix(name).strip(" -–,:")
            mode = mode[1:-1] if mode.startswith("(") and mode.endswith(")") else mode
            modes.append(
                WeaponProfile(
                    name=mode if len(profiles) > 1 else "",
                    values=self._weapons.values(profile),
                    traits=tuple(dict.fromkeys(self._traits(profile))),
                )
            )
        return Item(id=new_id(), name=name, kind="weapon", profiles=tuple(modes))

    def _traits(self, profile: ArmyProfile) -> Iterator[str]:
        """A whole sentence becomes a trait with the weapon's name, and that trait's reminder."""
        for name, text in self._weapons.left_over(profile).items():
            parts = [part.strip() for part in text.split(",") if part.strip()]
            if text.endswith(".") or any(len(part) > _LONGEST_TRAIT for part in parts):
                self._remind(profile.name, text)
                yield profile.name
            elif columns.is_prose(name):
                yield from parts
            else:
                yield f"{name} {text}"

    def _remind(self, name: str, text: str) -> None:
        if text:
            self.reminders.setdefault(card_content.reminder_key(name), text)


def _figures(profile: ArmyProfile) -> str:
    return ", ".join(f"{name} {text}" for name, text in profile.values.items() if text)


def _wargear(name: str, text: str) -> Item:
    return Item(id=new_id(), name=name, text=text)


def _is_wargear(gear: ArmySelection) -> bool:
    """The rest are skills, injuries, and headings such as "Weapons" over a choice."""
    if gear.of_sort("wargear") or gear.of_sort("body"):
        return True
    heading = gear.children and not gear.cost and slug(gear.name).split("-")[-1] in _HEADINGS
    return not gear.profiles and not heading


def _skills(member: ArmySelection, gear: list[ArmySelection]) -> tuple[Skill, ...]:
    owners = (member, *(each for each in gear if not each.of_sort("weapon")))
    found: dict[str, Skill] = {}
    for rule in (rule for owner in owners for rule in owner.of_sort("rule")):
        # A row of a table, such as "0-10", or a psyker's own name, says little by itself.
        vague = rule.name == member.name or (not rule.name[:1].isalpha() and len(rule.values) > 1)
        name = f"{rule.type} {rule.name}" if vague and rule.type != "Rule" else rule.name
        found.setdefault(name, Skill(name=name, text=rule.text))
    return tuple(found.values())


def _priced(fighter: Fighter, total: int) -> Fighter:
    fighter = fighter.but(base_cost=max(0, total - totals.cost(fighter)) // fighter.count)
    if totals.cost(fighter) != total:
        fighter = totals.override_cost(fighter, total)
    return fighter.but(paid=fighter.base_cost * fighter.count)
