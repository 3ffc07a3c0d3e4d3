import copy

import pytest

from app.rules.packs import merging

BASE = {"steps": [{"id": "a", "name": "A"}, {"id": "b"}, {"id": "c"}]}


def order(*changes, base=BASE):
    return "".join(step["id"] for step in merging.merge(base, {"steps": list(changes)})["steps"])


def test_entries_are_added_changed_and_removed_by_id():
    base = {"items": {"axe": {"name": "Axe", "slots": 1}, "bow": {"name": "Bow"}}}
    over = {"items": {"axe": {"slots": 2}, "bow": {"remove": True}, "cane": {"name": "Cane"}}}
    untouched = copy.deepcopy((base, over))
    assert merging.merge(base, over) == {
        "items": {"axe": {"name": "Axe", "slots": 2}, "cane": {"name": "Cane"}}
    }
    assert (base, over) == untouched


def test_rows_are_replaced_whole_and_an_effect_may_be_a_removal():
    rows = [{"on": "1-6", "do": [{"remove": "injury"}]}]
    base = {"table": {"dice": "D6", "rows": [{"on": "1"}, {"on": "2+"}]}}
    assert merging.merge(base, {"table": {"rows": rows}}) == {"table": {"dice": "D6", "rows": rows}}


def test_a_packs_name_and_text_are_not_inherited():
    base = {"id": "old", "name": "Old", "text": "About", "extends": ["older"], "budget": 5}
    assert merging.merge(base, {"id": "new"}) == {"id": "new", "budget": 5}


def test_a_changed_step_keeps_its_place_and_says_who_changed_it():
    merged = merging.merge(BASE, {"name": "Winter", "steps": [{"id": "a", "skip": True}]})
    assert merged["steps"][0] == {"id": "a", "name": "A", "skip": True, "changed_by": "Winter"}


def test_steps_are_added_moved_and_removed():
    assert order({"id": "x"}) == "abcx"
    assert order({"id": "x", "after": "a"}) == "axbc"
    assert order({"id": "a", "after": "c"}) == "bca"
    assert order({"id": "b", "remove": True}) == "ac"


def test_a_step_may_follow_one_that_is_written_below_it():
    assert order({"id": "y", "after": "x"}, {"id": "x", "after": "a"}) == "axybc"


def test_the_steps_of_a_new_sequence_are_ordered_too_and_are_no_change():
    steps = [{"id": "a"}, {"id": "c"}, {"id": "b", "after": "a"}]
    assert order(*steps, base={}) == "abc"
    merged = merging.merge({}, {"name": "Book", "steps": steps})
    assert not any(step["changed_by"] for step in merged["steps"])


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([{"id": "x", "after": "z"}], "there is no other step “z”."),
        ([{"id": "a", "after": "a"}], "there is no other step “a”."),
        ([{"id": "bb", "skip": True}], "there is no step “bb”. Did you mean “b”?"),
        ([{"id": "z", "remove": True}], "there is no step “z”."),
        ([{"id": "x"}, {"id": "x"}], "an earlier step has the same id."),
    ],
)
def test_a_step_that_names_nothing_is_a_mistake(steps, cause):
    assert [each.cause for each in merging.mistakes(BASE, {"steps": steps})] == [cause]


def test_joining_files_keeps_removals_and_every_step():
    first = {"id": "winter", "items": {"axe": {"remove": True}}, "steps": [{"id": "a"}]}
    second = {"items": {"bow": {"remove": True}}, "steps": [{"id": "b"}]}
    assert merging.join(first, second) == {
        "id": "winter",
        "items": {"axe": {"remove": True}, "bow": {"remove": True}},
        "steps": [{"id": "a"}, {"id": "b"}],
    }
    assert list(merging.clashes(first, second)) == []


def test_files_clash_only_where_they_disagree():
    first, second = {"axe": {"name": "Axe", "slots": 1}}, {"axe": {"name": "Axe", "slots": 2}}
    assert list(merging.clashes(first, second)) == [("axe", "slots")]
