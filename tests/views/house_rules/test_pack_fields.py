import re

import pytest

from app.models.base import Refusal, slug
from app.models.effects import VERBS
from app.models.pack.pack import Pack
from app.rules.games.registry import PROCEDURES
from app.rules.packs import checking, schema
from app.rules.packs.editing import get, put
from app.storage.packs.repository import PackRepository, merged_unchecked
from app.views.house_rules import choices, starters, typed
from app.workspace import pack_labels

SHELF = PackRepository()
ROLE = ("lists", "goliath", "roles", "bully")


def fields(raw, place=()):
    """The place of every value that a form shows as one field."""
    value, shape = get(raw, place), schema.at(raw, place)
    if isinstance(value, dict | list) and (shape.name or shape.form == "map"):
        for key in value if isinstance(value, dict) else range(len(value)):
            if key not in pack_labels.UNSHOWN:
                yield from fields(raw, (*place, key))
    elif not shape.name:
        yield place


def gist(value):
    return [gist(it) for it in value] if isinstance(value, list) else slug(str(value))


@pytest.mark.parametrize("pack_id", [it.id for it in SHELF.rulebooks()])
def test_what_a_field_shows_reads_back_as_the_same_value(pack_id):
    raw = merged_unchecked(SHELF.layers(pack_id))
    shapes = ((schema.at(raw, it), it) for it in fields(raw))
    one_of_each = {(shape.owner, shape.key): place for shape, place in shapes}
    for place in one_of_each.values():
        value = get(raw, place) is True or get(schema.spelt_out(raw, place), place)
        if text := typed.show(raw, place, value):
            assert gist(typed.read(raw, place, text)) == gist(value), place


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        (("cost",), " 1,200 ", 1200),
        (("cost",), "55 Credits", 55),
        (("cost",), "1,200cr", 1200),
        (("xp",), "Never", False),
        (("profile", "M"), "5”", 5),
        (("profile", "BS"), "–", "-"),
        (("primary",), "BRAWN; agility,", ["brawn", "agility"]),
        (("subtypes",), "leader, Rat", ["Leader", "Rat"]),
    ],
)
def test_values_are_read_as_players_write_them(key, text, value):
    assert (
        typed.read(merged_unchecked(SHELF.layers("necromunda-2026")), (*ROLE, *key), text) == value
    )


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("cost", "-5", "at least 0"),
        ("cost", "1.5", "not a whole number"),
        ("cost", "1k", "not a whole number"),
        ("name", " ", "cannot be left empty"),
        ("primary", "Brwan", "Did you mean “Brawn”"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(key, text, cause):
    with pytest.raises(Refusal, match=cause):
        typed.read(merged_unchecked(SHELF.layers("necromunda-2026")), (*ROLE, key), text)


def test_every_effect_has_its_phrase_and_starts_valid():
    assert set(pack_labels.PHRASES) == set(VERBS)
    raw, place = merged_unchecked(SHELF.layers("necromunda-2026")), ("actions", "dig", "do", 0)
    do = [starters.effect(raw, place, verb) for verb in VERBS]
    pack = Pack.model_validate(put(raw, place[:2], {"name": "Dig", "do": do}))
    assert checking.mistakes(pack, PROCEDURES) == []


@pytest.mark.parametrize("pack_id", [it.id for it in SHELF.rulebooks()])
def test_no_field_shows_an_id(pack_id):
    raw = merged_unchecked(SHELF.layers(pack_id))
    like_an_id = re.compile(r"[a-z]+([-_.][a-z]+)+")
    suspects = (it for it in fields(raw) if like_an_id.fullmatch(str(get(raw, it))))
    shapes = ((schema.at(raw, it), it) for it in suspects if it[-1] != "name")
    for place in {(shape.owner, shape.key): place for shape, place in shapes}.values():
        assert not like_an_id.fullmatch(typed.show(raw, place, get(raw, place))), place


def test_a_number_that_a_scenario_counts_has_a_name():
    raw = merged_unchecked(SHELF.layers("necromunda-2023"))
    place = ("scenarios", "smash-grab", "rewards", 0, "per")
    assert choices.choices(raw, place, schema.at(raw, place))["count.caskets"] == "Caskets counted"


def test_an_injurys_special_rules_say_what_their_blanks_become(window, packs, winter):
    window.restart()
    packs.open("Winter")
    packs.section("Injuries", "Bitter Enmity")
    assert "{enemy} the name of its gang" in window.text
