"""All that a built-in rulebook can put on a card or in the tracker has a reminder."""

import pytest

from app.models.carrier import Modifiers
from app.models.game import Kind
from app.rules.fighter import carriers
from app.rules.packs import walking
from app.storage.packs.repository import PackRepository

BUILT_IN = PackRepository()


def entries(pack):
    """Yield the kind and the entry of each thing that has a `text` of its own."""
    battle = pack.battle
    sections = {
        "skill": pack.skills,
        "rule": pack.traits,
        "item": {key: item for key, item in pack.items.items() if not item.profiles},
        "injury": pack.injuries,
        "power": pack.powers,
        "condition": battle.statuses | battle.conditions | battle.tokens,
    }
    for kind, section in sections.items():
        for entry in section.values():
            yield kind, entry


def named_rules(pack):
    """Return the weapon traits, and the rules of Types and Subtypes, which go by name."""
    contents = walking.contents(pack)
    profiles = (profile for item in pack.items.values() for profile in item.profiles)
    names = {trait for profile in profiles for trait in profile.traits}
    names.update(trait for _, entry in contents.all(Modifiers) for trait in entry.adds_traits)
    names.update(skill for _, kind in contents.all(Kind) for skill in kind.skills)
    return names


@pytest.mark.parametrize("rulebook", [listing.id for listing in BUILT_IN.rulebooks()])
def test_nothing_lacks_a_reminder(rulebook):
    pack = BUILT_IN.load(rulebook)
    lacking = {f"{kind} {entry.name}" for kind, entry in entries(pack) if not entry.text.strip()}
    for name in named_rules(pack):
        if carriers.find_term(pack.game, name) is None:
            lacking.add(f"trait {name}")
    assert not lacking, "; ".join(sorted(lacking))
