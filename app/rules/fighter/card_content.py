"""What a card says, ready to be drawn on screen or on paper."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.models.base import Value, slug
from app.models.fighter import Card, Fighter, Mark
from app.models.game import Game
from app.models.gang import Gang
from app.models.item import Item, WeaponProfile
from app.rules.fighter import characteristics, experience, tags, totals
from app.rules.text import plural


class CardTerm(NamedTuple):
    """A skill, trait, item or injury, with its reminder if there is one."""

    name: str
    text: str = ""


class CardStat(NamedTuple):
    """One characteristic on a card. `why` lists all that went into its value."""

    name: str
    text: str
    trend: int = 0
    shaded: bool = False
    why: str = ""


class WeaponLine(NamedTuple):
    """One profile of a weapon, with a value for each of the game's columns."""

    name: str
    values: tuple[str, ...]
    traits: tuple[CardTerm, ...] = ()
    further: bool = False
    """Another profile of the weapon on the line above."""


class CardLine(NamedTuple):
    """A heading and what stands after it, such as the skills or the wargear."""

    heading: str
    terms: tuple[CardTerm, ...]


class CardContent(NamedTuple):
    """Everything on one of a fighter's cards."""

    key: str
    """The fighter's id and the card's. A blank card has none."""
    name: str
    subtitle: str
    cost: str
    currency: str
    stats: tuple[CardStat, ...]
    columns: tuple[str, ...]
    weapons: tuple[WeaponLine, ...] = ()
    lines: tuple[CardLine, ...] = ()
    cost_why: str = ""
    wounds: int = 0
    wounds_name: str = "Wounds"
    """What those boxes stand for: a unit ticks off its figures, and a group its members."""
    boxes: tuple[tuple[str, int], ...] = ()
    """More things to tick off in battle, and how many of each the fighter can take."""
    xp: str = ""
    gains_xp: bool = True
    xp_to_go: int = 0
    """How much more XP the next Advancement needs."""
    portrait: str = ""
    provisional: bool = False

    @property
    def fingerprint(self) -> str:
        """Return a hash that changes when the printed card would.

        XP is left out, since it is ticked off by hand.
        """
        weapons = [
            (line.name, line.values, [trait.name for trait in line.traits]) for line in self.weapons
        ]
        printed = (
            (self.name, self.subtitle, self.cost, self.portrait),
            [stat.text for stat in self.stats],
            weapons,
            [(line.heading, [term.name for term in line.terms]) for line in self.lines],
        )
        return hashlib.sha256(repr(printed).encode()).hexdigest()[:12]


def reminder_key(name: str) -> str:
    """Return the key of a rule's reminder. Rapid Fire (1) and Rapid Fire (2) share one."""
    return slug(name.split("(")[0]) or name


def term(gang: Gang, name: str, text: str = "") -> CardTerm:
    """Return a name with its reminder: the player's own words, or else `text`."""
    return CardTerm(name, gang.reminders.get(reminder_key(name), text))


def skills(gang: Gang, fighter: Fighter, card: Card | None = None) -> tuple[CardTerm, ...]:
    """Return its own skills, those that come with its Subtypes, and rules that injuries grant."""
    known = {skill.name: skill.text for skill in fighter.skills if skill.origin != "spell"}
    inherent = [name for kind in tags.kinds(gang.game, fighter, card) for name in kind.skills]
    granted = [name for mark in fighter.marks for name in mark.grants]
    names = dict.fromkeys((*known, *inherent, *granted))
    return tuple(term(gang, name, known.get(name, "")) for name in names)


def spells(gang: Gang, fighter: Fighter) -> tuple[CardTerm, ...]:
    return tuple(
        term(gang, skill.name, skill.text) for skill in fighter.skills if skill.origin == "spell"
    )


def spells_heading(game: Game) -> str:
    return plural(game.words.spell or "Spell", game.plurals)


def terms_of_hire(game: Game, fighter: Fighter) -> tuple[CardTerm, ...]:
    """Return what a Hired Sword asks for each battle, and what it adds to the Rating."""
    if not fighter.upkeep and fighter.rating is None:
        return ()
    rating = f"{game.words.rating} +{totals.rating_of(game, fighter):,}"
    return CardTerm(f"{money(game, fighter.upkeep)} a battle"), CardTerm(rating)


def money(game: Game, amount: int) -> str:
    """Return an amount with the game's currency: 1 point, 2 points."""
    currency = game.currency
    if abs(amount) == 1:
        currency = currency.removesuffix("s")
    return f"{amount:,} {currency}"


def role_text(fighter: Fighter) -> str:
    """Return the fighter's role, with the size of a group or a unit."""
    if fighter.count <= 1:
        return fighter.role
    if fighter.unit:
        return f"{fighter.role}, {fighter.count} figures"
    return f"{fighter.count} × {fighter.role}"


def named(fighter: Fighter) -> str:
    """Return name and role, for a list to pick from. A role that starts the name is said once."""
    if not fighter.name.startswith(fighter.role):
        return f"{fighter.name}, {role_text(fighter)}"
    if fighter.kits > 1:
        return f"{fighter.name} ({fighter.kits} models)"
    return fighter.name


def tallied(terms: Iterable[CardTerm]) -> tuple[CardTerm, ...]:
    """Return the terms with repeats made into one: Hobbled × 2."""
    merged = []
    for (name, text), times in Counter(terms).items():
        label = f"{name} × {times}" if times > 1 else name
        merged.append(CardTerm(label, text))
    return tuple(merged)


def injuries(gang: Gang, fighter: Fighter) -> tuple[CardTerm, ...]:
    return tallied(term(gang, mark.name, mark.text) for mark in fighter.injuries)


def _in_role(subtype: str, fighter: Fighter) -> bool:
    """Return whether the name of the fighter's role already says this Subtype."""
    if slug(subtype) == slug(fighter.role):
        return True
    return fighter.unit and slug(subtype) in slug(fighter.role).split("-")


def subtitle(fighter: Fighter, card: Card | None = None) -> str:
    """Return the line under the name: role, Type and Subtypes, and which card of several it is."""
    kinds = []
    if slug(fighter.type) != "fighter":
        kinds.append(fighter.type)
    for subtype in tags.subtypes(fighter, card):
        if _in_role(subtype, fighter):
            continue
        if fighter.specialism and slug(subtype) == "specialist":
            kinds.append(f"{subtype} ({fighter.specialism})")
        else:
            kinds.append(subtype)
    parts = [role_text(fighter), ", ".join(kinds)]
    if card and len(fighter.cards) > 1:
        parts.append(card.name)
    return " · ".join(part for part in parts if part)


def weapon_lines(gang: Gang, weapon: Item, attached: Iterable[Item] = ()) -> Iterator[WeaponLine]:
    """Yield a line for each profile of a weapon, and of the ammunition attached to it."""
    attached = list(attached)
    modes = list(weapon.profiles)
    for attachment in attached:
        modes += [mode.but(name=mode.name or attachment.name) for mode in attachment.profiles]
    for position, mode in enumerate(modes):
        further = position > 0
        if further:
            name = f"or {mode.name or weapon.name}"
        elif mode.name:
            name = f"{weapon.name}, {mode.name}"
        else:
            name = weapon.name
        values = tuple(_column(gang.game, column, mode, attached) for column in gang.game.columns)
        traits = tuple(term(gang, trait) for trait in mode.traits)
        yield WeaponLine(name, values, traits, further)


def _weapons(gang: Gang, items: tuple[Item, ...]) -> Iterator[WeaponLine]:
    for item in items:
        if not item.attached_to:
            attached = [other for other in items if other.attached_to == item.id]
            yield from weapon_lines(gang, item, attached)


def _column(game: Game, name: str, mode: WeaponProfile, attached: list[Item]) -> str:
    """Return what a weapon's profile shows in one column, once its attachments have applied."""
    column = game.columns[name]
    value: Value = mode.values.get(name, "-")
    for item in attached:
        if name in item.changes:
            value = characteristics.step(column, value, item.changes[name])
        value = item.sets.get(name, value)
    shown = column.show(value)
    return "–" if shown == "-" else shown


def _stats(game: Game, fighter: Fighter, card: Card, passing: list[Mark]) -> Iterator[CardStat]:
    for name, column in game.characteristics.items():
        reading = characteristics.read(game, fighter, name, card, passing)
        why = "\n".join((column.name, *reading.causes))
        yield CardStat(name, column.show(reading.value), reading.trend, column.shaded, why)


def _wargear(gang: Gang, items: tuple[Item, ...]) -> Iterator[CardTerm]:
    """Yield each item that has no weapon profile. An attachment names the weapon that it is on."""
    names = {item.id: item.name for item in items}
    for item in items:
        if item.profiles:
            continue
        label = item.name
        if item.attached_to in names:
            label += f" ({names[item.attached_to]})"
        yield CardTerm(label, term(gang, item.name, item.text).text)


def _is_grown(item: Item) -> bool:
    """Return whether the item is part of the fighter's body, as a mutation is."""
    return item.at_hiring and item.fixed and bool(item.category)


def _grown(gang: Gang, items: tuple[Item, ...]) -> Iterator[CardLine]:
    """Yield a line for each category of mutation, since those are no equipment."""
    grown = list(filter(_is_grown, items))
    for category in dict.fromkeys(item.category for item in grown):
        alike = tuple(item for item in grown if item.category == category)
        yield CardLine(category, tallied(_wargear(gang, alike)))


def _pets(gang: Gang, owner: Fighter, card: Card) -> Iterator[CardTerm]:
    for pet in gang.roster:
        if pet.owner == owner.id and pet.id not in card.leaves_out:
            yield CardTerm(pet.name if pet.name == pet.role else f"{pet.name} ({pet.role})")


def _lines(gang: Gang, fighter: Fighter, card: Card, items: tuple[Item, ...]) -> Iterator[CardLine]:
    """Yield the lines under the weapons, in order. Some may be empty."""
    game = gang.game
    if fighter.leader:
        yield CardLine("Leader", (CardTerm(fighter.leader),))
    yield CardLine(game.words.skills, skills(gang, fighter, card))
    yield CardLine(spells_heading(game), spells(gang, fighter))
    carried = tuple(item for item in items if not _is_grown(item))
    wargear = tallied(_wargear(gang, carried))
    yield CardLine(game.words.wargear, (*wargear, *_pets(gang, fighter, card)))
    yield from _grown(gang, items)
    if owner := gang.find(fighter.owner):
        yield CardLine("Owner", (CardTerm(owner.name),))
    yield CardLine("Upkeep", terms_of_hire(game, fighter))
    yield CardLine("Injuries", injuries(gang, fighter))
    if fighter.notes.strip():
        yield CardLine("Notes", (CardTerm(fighter.notes),))


def full_wounds(game: Game, fighter: Fighter, card: Card | None = None) -> int:
    """Return the Wounds of one member of a group, or those of all a unit's figures.

    A card may have no column for them.
    """
    wounds = fighter.profile.get(game.wounds, 1)
    if game.wounds in game.characteristics:
        wounds = characteristics.read(game, fighter, game.wounds, card).value
    per_model = max(0, wounds) if isinstance(wounds, int) else 1
    if fighter.unit:
        return per_model * fighter.count
    return per_model


def _wounds_name(fighter: Fighter, wounds: int) -> str:
    if fighter.unit and fighter.count > 1 and wounds == fighter.count:
        return "Figures"
    if wounds == 1 and fighter.kits > 1:
        return "Models"
    return "Wounds"


def _boxes(game: Game, fighter: Fighter, card: Card) -> Iterator[tuple[str, int]]:
    """Yield the heading of each further row of boxes to tick, and how many it has."""
    for heading, name in game.boxes.items():
        value = characteristics.read(game, fighter, name, card).value
        yield heading, value - 1 if isinstance(value, int) else 0


def content_of(
    gang: Gang, fighter: Fighter, card: Card | None = None, passing: Iterable[Mark] = ()
) -> CardContent:
    """Return what one of a fighter's cards says. `passing` changes last only for this battle."""
    game = gang.game
    card = card or fighter.card()
    items = fighter.items_on(card)
    wounds = full_wounds(game, fighter, card)
    next_xp = experience.next_threshold(game, fighter)
    # Nobody pays for a model that belongs to no gang, such as a wild animal.
    cost = currency = ""
    if gang.id:
        cost = f"{totals.cost(fighter, card):,}"
        currency = game.currency
    return CardContent(
        key=f"{fighter.id}/{card.id}",
        name=fighter.name,
        subtitle=subtitle(fighter, card),
        cost=cost,
        cost_why=totals.explain_cost(fighter, card),
        currency=currency,
        stats=tuple(_stats(game, fighter, card, list(passing))),
        columns=tuple(game.columns),
        weapons=tuple(_weapons(gang, items)),
        lines=tuple(line for line in _lines(gang, fighter, card, items) if line.terms),
        wounds=wounds * fighter.kits,
        wounds_name=_wounds_name(fighter, wounds),
        boxes=tuple(_boxes(game, fighter, card)),
        xp=experience.xp_text(game, fighter) if fighter.gains_xp else "",
        gains_xp=fighter.gains_xp,
        xp_to_go=next_xp - fighter.xp if next_xp else 0,
        portrait=fighter.portrait,
        provisional=fighter.provisional or any(item.provisional for item in items),
    )


def blank_face(game: Game) -> CardContent:
    """Return a card with only its headings, to be filled in by hand."""
    words = game.words
    headings = [words.skills, words.wargear]
    wounds_name = "Wounds"
    if game.wounds not in game.characteristics:
        # The game's cards are for units, which have a leader and lose figures.
        headings.insert(0, "Leader")
        wounds_name = "Figures"
    if words.injuries:
        headings.append("Injuries")
    stats = (
        CardStat(name, "", shaded=column.shaded) for name, column in game.characteristics.items()
    )
    return CardContent(
        key="",
        name="",
        subtitle="",
        cost="",
        currency=game.currency,
        stats=tuple(stats),
        columns=tuple(game.columns),
        lines=tuple(CardLine(heading, ()) for heading in headings if heading),
        wounds_name=wounds_name,
        gains_xp=bool(words.advancement),
    )


def _weapon_traits(gang: Gang, fighter: Fighter) -> Iterator[CardTerm]:
    for item in fighter.items:
        for mode in item.profiles:
            yield from (term(gang, trait) for trait in mode.traits)


def reminders(gang: Gang) -> dict[str, list[CardTerm]]:
    """Return every skill, special rule and weapon trait that the gang has, once, by heading."""
    game = gang.game
    rules_heading = game.words.skills
    if rules_heading == "Skills":
        rules_heading = "Skills and rules"
    headings = (rules_heading, spells_heading(game), "Weapon traits", game.words.wargear)
    found: dict[str, dict[str, CardTerm]] = {heading: {} for heading in headings}
    for fighter in gang.roster:
        wargear = (term(gang, item.name, item.text) for item in fighter.items if not item.profiles)
        groups = (
            skills(gang, fighter),
            spells(gang, fighter),
            _weapon_traits(gang, fighter),
            wargear,
        )
        for heading, terms in zip(headings, groups, strict=True):
            for full_name, text in terms:
                name = full_name.split("(")[0].strip() or full_name
                found[heading].setdefault(reminder_key(name), CardTerm(name, text))
    return {
        heading: sorted(known.values(), key=lambda reminder: reminder.name.casefold())
        for heading, known in found.items()
        if known
    }
