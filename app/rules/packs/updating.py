"""Where a gang's own copies differ from its pack. Nothing changes until the player accepts."""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from app.models.base import Frozen
from app.models.fighter import Fighter
from app.models.game import Characteristic, Game
from app.models.gang import Gang
from app.models.item import Gear, Item, WeaponProfile
from app.models.pack.pack import Pack
from app.rules.caching import backdrop, by_identity, last_few
from app.rules.gang import founding, hiring
from app.rules.text import capital, listed

_Copy = TypeVar("_Copy", bound=Frozen)
_WORDS = {
    "base_cost": "cost",
    "text": "reminder",
    "primary": "Primary skills",
    "secondary": "Secondary skills",
    "subtypes": "Subtypes",
    "gains_xp": "gains XP",
    "slots": "weapon slots",
    "slots_become": "its weapon’s slots",
    "at_hiring": "only when hired",
    "alongside": "works with",
    "like": "allowed as",
    "pair": "two become",
}


class PackUpdate(NamedTuple):
    key: str
    """The same for the same change, whoever it falls on. Declining goes by it."""
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}"


def offered(gang: Gang, pack: Pack) -> list[PackUpdate]:
    review = _Review(gang, pack)
    review.updated()
    return list(dict.fromkeys(review.found))


def accept(gang: Gang, pack: Pack) -> Gang:
    """What was paid stays paid, and so do injuries, Advancements and the player's own figures."""
    return _Review(gang, pack).updated()


def decline(gang: Gang, pack: Pack) -> Gang:
    """They are offered again only if the pack changes again."""
    return _declining(gang, {each.key for each in offered(gang, pack)})


def keep_own(before: Gang, after: Gang, pack: Pack) -> Gang:
    """A difference that comes of changing the gang, and not the pack, is no update."""
    old = {each.id: each for each in before.fighters}
    changed = tuple(each for each in after.fighters if each is not old.get(each.id))
    keys = {each.key for each in offered(after.but(fighters=changed), pack)}
    if not keys or before.packs != after.packs:
        return after
    return _declining(after, keys - {each.key for each in offered(before, pack)})


def _declining(gang: Gang, keys: set[str]) -> Gang:
    return gang.but(declined=(*gang.declined, *sorted(keys))) if keys else gang


@last_few
def _game_change(old: Game, new: Game) -> PackUpdate | None:
    if old == new:
        return None
    parts = (key.replace("_", " ") for key, value in new if value != getattr(old, key))
    key = _key(new.model_dump(exclude_defaults=True))
    return PackUpdate(key, new.name, f"changes to its {listed(parts)}")


def _key(change: object) -> str:
    return hashlib.sha256(repr(change).encode()).hexdigest()[:12]


@by_identity
def _reviewed(gang: Gang, pack: Pack, fighter: Fighter) -> tuple[Fighter, list[PackUpdate]]:
    review = _Review(gang, pack)
    return review.fighter(fighter), review.found


class _Review:
    def __init__(self, gang: Gang, pack: Pack) -> None:
        self.gang, self.pack = gang, pack
        self.found: list[PackUpdate] = []

    def updated(self) -> Gang:
        gang, pack = self.gang, self.pack
        if (change := _game_change(gang.game, pack.game)) and self._take(change):
            gang = founding.with_packs(gang, gang.packs, pack)
        living = {each.id for each in (*gang.roster, *gang.stored)}
        setting, fighters = backdrop(self.gang), []
        for old in gang.fighters:
            new, found = _reviewed(setting, pack, old) if old.id in living else (old, [])
            fighters.append(new)
            self.found += found
        return gang.but(
            fighters=tuple(fighters),
            stash=tuple(self._item(gang.game.words.stash, each) for each in gang.stash),
            territories=tuple(
                self._copy(it.name, it, pack.territories.get(it.source), "name", "income", "text")
                for it in gang.territories
            ),
        )

    def _offer(self, subject: str, text: str, change: object) -> bool:
        return self._take(PackUpdate(_key(change), subject, text))

    def _take(self, update: PackUpdate) -> bool:
        if update.key not in self.gang.declined:
            self.found.append(update)
        return update.key not in self.gang.declined

    def _with(self, subject: str, old: _Copy, source: str, values: dict[str, Any]) -> _Copy:
        """Each value is offered on its own, so that one which the player typed can stay."""
        taken = {}
        for key, new in values.items():
            if (was := getattr(old, key)) != new:
                text = ", ".join(_differences(self.pack, key, was, new))
                if self._offer(subject, text, (source, key, was, new)):
                    taken[key] = new
        return old.but(**taken) if taken else old

    def _copy(self, subject: str, old: _Copy, entry: Frozen | None, *keys: str) -> _Copy:
        values = {key: getattr(entry, key) for key in keys} if entry else {}
        return self._with(subject, old, getattr(old, "source", ""), values)

    def fighter(self, fighter: Fighter) -> Fighter:
        pack, name = self.pack, fighter.name
        fighter = self._role(fighter)
        skills = (
            self._copy(f"{name}, {it.name}", it, pack.skills.get(it.source), "name", "text")
            for it in fighter.skills
        )
        marks = (
            self._copy(f"{name}, {it.name}", it, pack.injuries.get(it.source), "text", "changes")
            if it.kind == "injury"
            else it
            for it in fighter.marks
        )
        items = (self._item(name, each) for each in fighter.items)
        return fighter.but(skills=tuple(skills), marks=tuple(marks), items=tuple(items))

    def _role(self, fighter: Fighter) -> Fighter:
        """One that has been promoted keeps what that gave it, and the profile that it had."""
        role_id = (fighter.promotion or fighter).role_id
        role = hiring.role_of(self.gang, self.pack, fighter.but(role_id=role_id))
        if role is None:
            return fighter
        fresh = hiring.recruit(self.gang, self.pack, role_id, "", fighter.id)
        keys = ["slots", "provisional"]
        # A Pet is worth its price on the equipment list.
        if role.hired:
            keys.append("base_cost")
        if not fighter.promotion and not any(it.gains or it.loses for it in fighter.marks):
            keys += ["role", "type", "subtypes", "primary", "secondary", "gains_xp"]
        fighter = self._with(fighter.name, fighter, role_id, {k: getattr(fresh, k) for k in keys})
        for name, new in role.profile.items():
            was = {name: fighter.profile.get(name, "-")}
            text = "".join(_columns(self.pack.game.characteristics, was, {name: new}))
            if text and self._offer(fighter.name, text, (role_id, was, new)):
                fighter = fighter.but(profile=fighter.profile | {name: new})
        for skill in fresh.skills:
            lacks = all(each.source != skill.source for each in fighter.skills)
            if lacks and self._offer(fighter.name, f"+ {skill.name}", (role_id, skill.source)):
                fighter = hiring.learn(fighter, skill)
        for skill in fighter.skills:
            dropped = skill.origin == "role" and skill.source not in ("", *role.skills)
            if dropped and self._offer(fighter.name, f"− {skill.name}", (skill.source, role_id)):
                fighter = hiring.forget(fighter, skill)
        for item in fresh.items:
            lacks = all(each.source != item.source for each in fighter.items)
            if lacks and self._offer(fighter.name, f"+ {item.name}", (role_id, item.source)):
                fighter = fighter.but(items=(*fighter.items, item.but(id=item.id + item.source)))
        return fighter

    def _item(self, owner: str, item: Item) -> Item:
        gear, shop = self.pack.items.get(item.source), self.pack.equipment.get(item.bought_from)
        if gear is None:
            return item
        followed = (key for key in Gear.model_fields if key not in ("fixed", "also_called"))
        values = {key: getattr(gear, key) for key in followed}
        subject, offer = f"{owner}, {item.name}", shop.prices.get(item.source) if shop else None
        if offer:
            values["provisional"] = gear.provisional or offer.provisional
            was, new = item.listed or item.value, offer.price
            text = f"price {was:,} → {new:,}"
            # One that is worth more or less than its list said has a reason of its own.
            at_list = item.value == was
            if at_list and was != new and self._offer(subject, text, (item.source, was, new)):
                item = item.but(listed=new, value=new)
        return self._with(subject, item, item.source, values)


def _differences(pack: Pack, key: str, old: Any, new: Any) -> Iterator[str]:
    word = _WORDS.get(key, key.replace("_", " "))
    if key == "provisional":
        yield "now provisional" if new else "no longer provisional"
    elif key == "not_on":
        if barred := [each for each in new if each not in old]:
            yield f"no longer fits {listed(barred, 'or')} weapons"
        if allowed := [each for each in old if each not in new]:
            yield f"now fits {listed(allowed)} weapons"
    elif key in ("fits", "replaces", "alongside", "like", "pair"):
        nothing = "any weapon" if key == "fits" else "none"
        yield f"{word} {_item_names(pack, old) or nothing} → {_item_names(pack, new) or nothing}"
    elif key == "profiles" and len(old) == len(new):
        for was, now in zip(old, new, strict=True):
            yield from _weapon(pack.game, was, now)
    elif key == "profiles":
        yield f"weapon profiles {len(old)} → {len(new)}"
    else:
        if key in ("primary", "secondary"):
            sets = {key: each.name for key, each in pack.skill_sets.items()}
            old, new = (tuple(sets.get(it, capital(it)) for it in each) for each in (old, new))
        yield f"{word} {_shown(old)} → {_shown(new)}"


def _item_names(pack: Pack, ids: str | tuple[str, ...]) -> str:
    sources = [ids] if isinstance(ids, str) else ids
    return ", ".join(pack.items[it].name if it in pack.items else capital(it) for it in sources)


def _columns(columns: dict[str, Characteristic], old: Any, new: Any) -> Iterator[str]:
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            show = (columns.get(name) or Characteristic(name=name)).show
            yield f"{name} {show(old.get(name, '-'))} → {show(new.get(name, '-'))}"


def _weapon(game: Game, old: WeaponProfile, new: WeaponProfile) -> Iterator[str]:
    yield from (f"{new.name} {it}".strip() for it in _columns(game.columns, old.values, new.values))
    for word in ("name", "traits"):
        if getattr(old, word) != getattr(new, word):
            yield f"{word} {_shown(getattr(old, word))} → {_shown(getattr(new, word))}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = tuple(f"{key} {each}" for key, each in value.items())
    if isinstance(value, tuple):
        value = ", ".join(map(str, value))
    return "none" if value in (None, "") else str(value)
