"""A guest's units, which have no cards."""

import pytest

from app.models.battle import Side
from app.rules.battle import tracker


@pytest.fixture
def ruga(safari):
    battle = safari.battle.but(sides=(*safari.battle.sides, Side(id="guest", name="Slavers")))
    safari.battle = tracker.add_quick_member(battle, "guest", "Ruga Ruga", 12, "", ())
    return safari["Ruga Ruga"].id


def test_its_leadership_and_discipline_are_kept_from_one_test_to_the_next(safari, ruga):
    picks = {"The order": "Move", "Leadership": 5, "Discipline": -1}
    safari.play("order", fighter=ruga, picks=picks, dice=[3, 3])
    safari.play("casualties", fighter=ruga, dice=[3, 3, 3, 4])
    assert "pinning test, on 5+" in safari.log
    assert safari["Ruga Ruga"].tokens == {}
    assert (
        safari.play("casualties", fighter=ruga, dice=[3, 3, 3, 3])["Ruga Ruga"].tokens["pin"] == 1
    )


def test_it_misses_its_leader_like_any_other_unit(safari, ruga):
    safari.play("casualties", fighter=ruga, picks={"Leadership": 6}, dice=[1, 1, 6, 6])
    assert "pinning test, on 7+" in safari.log
    assert (
        "on 7+" in safari.play("order", fighter=ruga, picks={"The order": "Move"}, dice=[6, 6]).log
    )


def test_the_player_says_which_of_its_actions_are_free(safari, ruga):
    safari.play("order", fighter=ruga, picks={"The order": "Fire", "a free action": "Yes"})
    assert safari.rolls == []
    assert safari["Ruga Ruga"].marker == "done"
