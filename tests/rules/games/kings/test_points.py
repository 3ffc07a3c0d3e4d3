"""A force is built afresh from its 24 points for any game."""

import pytest

from app.models.base import Refusal
from app.rules.gang import departures, founding, hiring, legality, trade
from tests.builders import found


@pytest.fixture
def force(wildlife):
    """Its founding is over, with 14 points to spare."""
    units = ("Sikhs", "regular-infantry", "elite"), ("Warriors", "tribal-infantry")
    return found(wildlife, "field-force", *units, budget=24)


def disband(force):
    return departures.set_state(force, "sikhs", "retired")[0]


def test_disbanding_a_unit_frees_its_points_and_it_keeps_its_options(force):
    after = disband(force)
    assert (force.money, after.money, after.stash) == (14, 21, ())
    assert after.fighter("sikhs").items == force.fighter("sikhs").items


def test_a_unit_that_comes_back_is_paid_for_again(force):
    assert departures.set_state(disband(force), "sikhs", "active")[0] == force
    with pytest.raises(Refusal, match="Bringing back Sikhs costs 7 points"):
        departures.set_state(disband(force).but(counters={"points": 6}), "sikhs", "active")


def test_deleting_a_unit_or_an_option_frees_its_points_only_once(force):
    elite = force.fighter("sikhs").items[-1].id
    for before, without_elite in ((force, 15), (disband(force), 21)):
        assert hiring.delete_fighter(before, before.fighter("sikhs")).money == 21
        assert trade.discard(before, elite).money == without_elite


def test_a_force_entered_from_paper_frees_its_points_too(wildlife):
    force = founding.new_gang(wildlife, "field-force", "Column", from_paper=True)
    force = hiring.hire(
        force, hiring.recruit(force, wildlife, "regular-infantry", "Sikhs", "sikhs")
    )
    assert disband(founding.finish_founding(force, wildlife)).money == 6


@pytest.mark.parametrize(
    ("unit", "cost"),
    [
        (("tribal-infantry", "poor-shots", "unenthusiastic"), 1),
        (("tribal-infantry", "poor-shots"), None),
        (("regular-infantry", "sharpshooters", "elite"), None),
        (("regular-infantry", "sharpshooters", "elite", "fierce"), 10),
    ],
)
def test_a_unit_costs_2_to_9_points(wildlife, unit, cost):
    force = found(wildlife, "field-force", ("Unit", *unit), budget=24)
    told = f"Points: Unit costs {cost}, and may cost 2 to 9. Change its options."
    assert [it.text for it in legality.problems(force, wildlife)] == ([told] if cost else [])
