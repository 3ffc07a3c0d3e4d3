from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from app.rules.odds import coverage
from app.rules.packs import merging
from app.rules.packs.editing import minimal_overlay, put, same

BASE = {
    "budget": 1000,
    "items": {"axe": {"name": "Axe", "slots": 1}, "net": {"name": "Net"}},
    "sequences": {"end": {"steps": [{"id": it, "name": it.upper()} for it in "abcd"]}},
}


def test_a_pack_says_only_what_differs():
    wanted = put(put(BASE, ("items", "axe", "slots"), 2), ("items", "net"), None)
    assert minimal_overlay(BASE, {}, wanted) == {
        "items": {"axe": {"slots": 2}, "net": {"remove": True}}
    }


def test_a_value_that_is_put_back_leaves_the_pack():
    assert minimal_overlay(BASE, {"budget": 1200}, BASE) == {}


def test_no_xp_is_not_the_same_as_never_gaining_any():
    assert same(minimal_overlay({"xp": 0}, {}, {"xp": False}), {"xp": False})


def test_a_table_that_replaces_another_says_everything():
    own = {"items": {"axe": {"replace": True, "name": "Adze"}}}
    wanted = put(merging.merge(BASE, own), ("items", "axe", "slots"), 1)
    assert minimal_overlay(BASE, own, wanted)["items"]["axe"] == own["items"]["axe"] | {"slots": 1}


@given(st.lists(st.sampled_from("abcdxy"), unique=True, min_size=1))
def test_any_order_of_old_and_new_steps_can_be_said(order):
    steps = [{"id": it, "name": it.upper()} for it in order]
    own = minimal_overlay(BASE, {}, put(BASE, ("sequences", "end", "steps"), steps))
    assert [it["id"] for it in merging.merge(BASE, own)["sequences"]["end"]["steps"]] == order
    assert not list(merging.mistakes(BASE, own))


def test_a_table_in_the_making_shows_its_chances_gaps_and_overlaps():
    cover = coverage.coverage("2D6", ["2-6", "6-7", "1 1", "12"])
    assert cover.chances == [Fraction(15, 36), Fraction(11, 36), 0, Fraction(1, 36)]
    assert coverage.complaint(cover) == "No row covers 8-11. More than one row covers 6."
