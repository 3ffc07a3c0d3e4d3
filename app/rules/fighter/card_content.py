"""What a card says, ready to be drawn on screen or on paper."""

import hashlib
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
    name: str
    text: str
    trend: int = 0
    shaded: bool = False
    why: str = ""


class WeaponLine(NamedTuple):
    name: str
    values: tuple[str, ...]
    traits: tuple[CardTerm, ...] = ()
    further: bool = False
    """Another profile of the weapon on the line above."""


class CardLine(NamedTuple):
    heading: str
    terms: tuple[CardTerm, ...]


class CardContent(NamedTuple):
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
        """Changes when the printed card would, but not for XP, which is ticked off by hand."""
        printed = (
            (self.name, self.subtitle, self.cost, self.portrait),
            [stat.text for stat in self.stats],
            [(line.name, line.values, [t.name for t in line.traits]) for line in self.weapons],
            [(line.heading, [term.name for term in line.terms]) for line in self.lines],
        )
        return hashlib.sha256(repr(printed).encode()).hexdigest()[:12]


def reminder_key(name: str) -> str:
    """Rapid Fire (1) and Rapid Fire (2) share one reminder."""
    return slug(name.split("(")[0]) or name


def term(gang: Gang, name: str, text: str = "") -> CardTerm:
    return CardTerm(name, gang.reminders.get(reminder_key(name), text))


def skills(gang: Gang, fighter: Fighter, card: Card | None = None) -> tuple[CardTerm, ...]:
    """Its own skills, those that come with its Subtypes, and rules that injuries grant."""
    known = {skill.name: skill.text for skill in fighter.skills if skill.origin != "spell"}
    inherent = [name for kind in tags.kinds(gang.game, fighter, card) for name in kind.skills]
    granted = [name for mark in fighter.marks for name in mark.grants]
    names = dict.fromkeys((*known, *inherent, *granted))
    return tuple(term(gang, name, known.get(name, "")) for name in names)


def spells(gang: Gang, fighter: Fighter) -> tuple[CardTerm, ...]:
    return tuple(term(gang, it.name, it.text) for it in fighter.skills if it.origin == "spell")


def spells_heading(game: Game) -> str:
    return plural(game.words.spell or "Spell", game.plurals)


def terms_of_hire(game: Game, fighter: Fighter) -> tuple[CardTerm, ...]:
    """What a Hired Sword asks for each battle, and what it adds to the Rating."""
    if not fighter.upkeep and fighter.rating is None:
        return ()
    rating = f"{game.words.rating} +{totals.rating_of(game, fighter):,}"
    return CardTerm(f"{money(game, fighter.upkeep)} a battle"), CardTerm(rating)


def money(game: Game, amount: int) -> str:
    """1 point, and 2 points."""
    return f"{amount:,} {game.currency.removesuffix('s') if abs(amount) == 1 else game.currency}"


def role_text(fighter: Fighter) -> str:
    if fighter.unit and fighter.count > 1:
        return f"{fighter.role}, {fighter.count} figures"
    return f"{fighter.count} × {fighter.role}" if fighter.count > 1 else fighter.role


def named(fighter: Fighter) -> str:
    """For a list to pick from. A name that starts with the role needs no more."""
    if fighter.name.startswith(fighter.role):
        return f"{fighter.name} ({fighter.kits} models)" if fighter.kits > 1 else fighter.name
    return f"{fighter.name}, {role_text(fighter)}"


def tallied(terms: Iterable[CardTerm]) -> tuple[CardTerm, ...]:
    """Repeats become one term: Hobbled × 2."""
    terms = list(terms)
    return tuple(
        CardTerm(f"{each.name} × {terms.count(each)}", each.text) if terms.count(each) > 1 else each
        for each in dict.fromkeys(terms)
    )


def injuries(gang: Gang, fighter: Fighter) -> tuple[CardTerm, ...]:
    return tallied(term(gang, mark.name, mark.text) for mark in fighter.injuries)


def _in_role(subtype: str, fighter: Fighter) -> bool:
    return slug(subtype) in slug(fighter.role).split("-")


def subtitle(fighter: Fighter, card: Card | None = None) -> str:
    kind = [fighter.type] if slug(fighter.type) != "fighter" else []
    named = [
        f"{subtype} ({fighter.specialism})"
        if fighter.specialism and slug(subtype) == "specialist"
        else subtype
        for subtype in tags.subtypes(fighter, card)
        if slug(subtype) != slug(fighter.role) and not (fighter.unit and _in_role(subtype, fighter))
    ]
    set_name = card.name if card and len(fighter.cards) > 1 else ""
    return " · ".join(filter(None, (role_text(fighter), ", ".join(kind + named), set_name)))


def weapon_lines(gang: Gang, weapon: Item, attached: Iterable[Item] = ()) -> Iterator[WeaponLine]:
    attached = list(attached)
    modes: list[WeaponProfile] = list(weapon.profiles)
    modes += [mode.but(name=mode.name or it.name) for it in attached for mode in it.profiles]
    for position, mode in enumerate(modes):
        first = f"{weapon.name}, {mode.name}" if mode.name else weapon.name
        yield WeaponLine(
            f"or {mode.name or weapon.name}" if position else first,
            tuple(_column(gang.game, name, mode, attached) for name in gang.game.columns),
            tuple(term(gang, trait) for trait in mode.traits),
            further=position > 0,
        )


def _column(game: Game, name: str, mode: WeaponProfile, attached: list[Item]) -> str:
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
    names = {item.id: item.name for item in items}
    for item in items:
        if not item.profiles:
            on = f" ({names[item.attached_to]})" if item.attached_to in names else ""
            yield CardTerm(item.name + on, term(gang, item.name, item.text).text)


def _is_grown(item: Item) -> bool:
    return item.at_hiring and item.fixed and bool(item.category)


def _grown(gang: Gang, items: tuple[Item, ...]) -> Iterator[CardLine]:
    """Mutations are no equipment, so they get a line of their own."""
    grown = list(filter(_is_grown, items))
    for category in dict.fromkeys(item.category for item in grown):
        alike = tuple(item for item in grown if item.category == category)
        yield CardLine(category, tallied(_wargear(gang, alike)))


def full_wounds(game: Game, fighter: Fighter, card: Card | None = None) -> int:
    """One member's, or all those of a unit's figures. A card may have no column for them."""
    wounds = fighter.profile.get(game.wounds, 1)
    if game.wounds in game.characteristics:
        wounds = characteristics.read(game, fighter, game.wounds, card).value
    each = max(0, wounds) if isinstance(wounds, int) else 1
    return each * fighter.count if fighter.unit else each


def _wounds_name(fighter: Fighter, wounds: int) -> str:
    if fighter.unit and fighter.count > 1 and wounds == fighter.count:
        return "Figures"
    return "Models" if wounds == 1 and fighter.kits > 1 else "Wounds"


def _boxes(game: Game, fighter: Fighter, card: Card) -> Iterator[tuple[str, int]]:
    for heading, name in game.boxes.items():
        value = characteristics.read(game, fighter, name, card).value
        yield heading, value - 1 if isinstance(value, int) else 0


def content_of(
    gang: Gang, fighter: Fighter, card: Card | None = None, passing: Iterable[Mark] = ()
) -> CardContent:
    game = gang.game
    card = card or fighter.card()
    items = fighter.items_on(card)
    weapons = [
        line
        for item in items
        if not item.attached_to
        for line in weapon_lines(gang, item, (it for it in items if it.attached_to == item.id))
    ]
    owner, carried = gang.find(fighter.owner), tuple(it for it in items if not _is_grown(it))
    pets = [
        CardTerm(pet.name if pet.name == pet.role else f"{pet.name} ({pet.role})")
        for pet in gang.roster
        if pet.owner == fighter.id and pet.id not in card.leaves_out
    ]
    lines = (
        CardLine("Leader", (CardTerm(fighter.leader),) if fighter.leader else ()),
        CardLine(game.words.skills, skills(gang, fighter, card)),
        CardLine(spells_heading(game), spells(gang, fighter)),
        CardLine(game.words.wargear, (*tallied(_wargear(gang, carried)), *pets)),
        *_grown(gang, items),
        CardLine("Owner", (CardTerm(owner.name),) if owner else ()),
        CardLine("Upkeep", terms_of_hire(game, fighter)),
        CardLine("Injuries", injuries(gang, fighter)),
        CardLine("Notes", (CardTerm(fighter.notes),) if fighter.notes.strip() else ()),
    )
    # Nobody pays for a model that belongs to no gang, such as a wild animal.
    priced = bool(gang.id)
    coming, wounds = experience.next_threshold(game, fighter), full_wounds(game, fighter, card)
    return CardContent(
        key=f"{fighter.id}/{card.id}",
        name=fighter.name,
        subtitle=subtitle(fighter, card),
        cost=f"{totals.cost(fighter, card):,}" if priced else "",
        cost_why=totals.explain_cost(fighter, card),
        currency=game.currency if priced else "",
        stats=tuple(_stats(game, fighter, card, list(passing))),
        columns=tuple(game.columns),
        weapons=tuple(weapons),
        lines=tuple(line for line in lines if line.terms),
        wounds=wounds * fighter.kits,
        wounds_name=_wounds_name(fighter, wounds),
        boxes=tuple(_boxes(game, fighter, card)),
        xp=experience.xp_text(game, fighter) if fighter.gains_xp else "",
        gains_xp=fighter.gains_xp,
        xp_to_go=coming - fighter.xp if coming else 0,
        portrait=fighter.portrait,
        provisional=fighter.provisional or any(item.provisional for item in items),
    )


def blank_face(game: Game) -> CardContent:
    stats = (CardStat(name, "", shaded=it.shaded) for name, it in game.characteristics.items())
    words, single = game.words, game.wounds in game.characteristics
    headings = (
        "" if single else "Leader",
        words.skills,
        words.wargear,
        "Injuries" if words.injuries else "",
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
        wounds_name="Wounds" if single else "Figures",
        gains_xp=bool(words.advancement),
    )


def reminders(gang: Gang) -> dict[str, list[CardTerm]]:
    """Every skill, special rule and weapon trait that the gang has, once each, by heading."""
    game = gang.game
    rules_heading = "Skills and rules" if game.words.skills == "Skills" else game.words.skills
    headings = (rules_heading, spells_heading(game), "Weapon traits", game.words.wargear)
    found: dict[str, dict[str, CardTerm]] = {heading: {} for heading in headings}
    for fighter in gang.roster:
        traits = (t for item in fighter.items for mode in item.profiles for t in mode.traits)
        wargear = (term(gang, item.name, item.text) for item in fighter.items if not item.profiles)
        rules = (term(gang, trait) for trait in traits)
        groups = (skills(gang, fighter), spells(gang, fighter), rules, wargear)
        for heading, terms in zip(headings, groups, strict=True):
            for each in terms:
                name = each.name.split("(")[0].strip() or each.name
                found[heading].setdefault(reminder_key(name), CardTerm(name, each.text))
    return {
        heading: sorted(known.values(), key=lambda each: each.name.casefold())
        for heading, known in found.items()
        if known
    }
