"""Building a field force, and its units' tests."""

import pytest

from app.models.base import Refusal
from app.rules.battle import offers
from app.rules.fighter import card_content, characteristics, equipment, totals
from app.rules.gang import founding, legality, trade
from app.storage.packs.repository import PackRepository
from tests.builders import buy, change, found
from tests.playing import fight, play
from tests.rules.games.kings.safari import STEADY, Safari


def unit(pack, role, *options):
    force = found(pack, "field-force", ("Unit", role, *options), budget=24, finished=False)
    return force, force.fighter("unit")


def test_a_field_force_has_24_points(wildlife):
    assert founding.new_gang(wildlife, "field-force", "Column").money == 24


@pytest.mark.parametrize(
    ("role", "figures", "points"),
    [
        ("regular-infantry", 12, 6),
        ("irregular-infantry", 12, 4),
        ("tribal-infantry", 16, 3),
        ("regular-cavalry", 8, 6),
        ("irregular-cavalry", 8, 4),
        ("tribal-cavalry", 10, 3),
        ("well-drilled-gun", 4, 6),
        ("poorly-drilled-gun", 4, 4),
    ],
)
def test_a_unit_is_paid_for_once_and_its_profile_is_provisional(wildlife, role, figures, points):
    force, line = unit(wildlife, role)
    card = card_content.content_of(force, line)
    assert (card.wounds, card.cost, force.money) == (figures, str(points), 24 - points)
    assert card.provisional


@pytest.mark.parametrize(
    ("role", "options", "points", "changed"),
    [
        ("regular-infantry", ["elite"], 7, {"Disc": "+2"}),
        ("regular-infantry", ["obsolete-rifle", "gurkhas"], 6, {}),
        ("regular-infantry", ["poor-shots", "unenthusiastic"], 4, {"Fire": "6+", "Disc": "-"}),
        ("tribal-infantry", ["fierce", "veteran"], 5, {"Fight": "4+", "Disc": "+1"}),
        ("tribal-infantry", ["villagers"], 2, {"Fight": "6+"}),
        ("tribal-infantry", ["tribal-musket", "unenthusiastic"], 3, {"Disc": "-1"}),
        ("irregular-infantry", ["modern-rifle"], 5, {}),
        ("irregular-infantry", ["fierce", "sharpshooters", "antiquated-musket"], 6, {"Fire": "4+"}),
    ],
)
def test_options_change_the_cost_and_the_card(wildlife, role, options, points, changed):
    force, line = unit(wildlife, role, *options)
    assert (totals.cost(line), force.money) == (points, 24 - points)
    assert characteristics.profile(force, line).items() >= changed.items()
    assert legality.problems(force, wildlife) == []


def test_a_weapon_option_takes_the_place_of_the_units_own_until_it_is_removed(wildlife):
    force, line = unit(wildlife, "irregular-infantry", "modern-rifle")
    assert [(it.name, it.values) for it in card_content.content_of(force, line).weapons] == [
        ("Modern rifle", ('12"', '24"'))
    ]
    force, _ = equipment.take(force, line.items[-1].id)
    assert [it.name for it in card_content.content_of(force, force.fighter("unit")).weapons] == [
        "Obsolete rifle"
    ]


@pytest.mark.parametrize(
    ("role", "options"),
    [
        ("tribal-infantry", ["elite"]),
        ("tribal-infantry", ["fierce", "fierce"]),
        ("irregular-infantry", ["modern-rifle", "antiquated-musket"]),
    ],
)
def test_an_option_that_a_unit_may_not_have_is_a_problem(wildlife, role, options):
    assert len(legality.problems(unit(wildlife, role, *options)[0], wildlife)) == 1


def test_the_point_that_an_option_saved_is_paid_back_with_it(wildlife):
    force, line = unit(wildlife, "regular-infantry", "poor-shots")
    assert trade.discard(force, line.items[-1].id).money == 18
    with pytest.raises(Refusal, match="Giving up Poor shots costs 1"):
        trade.discard(force.but(counters={"points": 0}), line.items[-1].id)


@pytest.mark.parametrize(
    ("who", "dice", "obeyed"),
    [("sikhs", [3, 3], True), ("sikhs", [2, 3], False), ("askaris", [3, 3], False)],
)
def test_an_order_needs_2d6_and_discipline_to_reach_leadership(safari, who, dice, obeyed):
    safari.play("order", fighter=who, picks={"The order": "Move"}, dice=dice)
    assert ("fails" not in safari.battle.log[-1].text) == obeyed
    assert safari.battle.member(who).marker == "done"


@pytest.mark.parametrize(
    ("who", "order"), [("sikhs", "Fire"), ("warriors", "Move"), ("gun", "Stand To")]
)
def test_a_free_action_needs_no_roll(safari, who, order):
    safari.play("order", fighter=who, picks={"The order": order})
    assert (safari.rolls, safari.battle.member(who).marker) == ([], "done")


def test_at_the_double_adds_a_d6_to_the_move(safari):
    safari.play("order", fighter="warriors", picks={"The order": "At the Double"}, dice=[4, 3, 5])
    assert safari.battle.log[-1].text == 'Warriors: At the Double, up to 13"'


def test_only_regulars_fire_volleys_and_only_tribal_units_go_to_ground(safari):
    def orders(who):
        return {it.name for it in safari.tried("order", fighter=who).question("order").choices}

    assert orders("sikhs") - orders("askaris") == {"Close Order", "Volley Fire"}
    assert orders("warriors") - orders("askaris") == {"Go to Ground"}


def test_a_pinned_unit_may_only_rally(safari):
    def offered():
        return offers.for_model(safari.battle, safari.pack, safari["Sikhs"]).keys()

    assert offered() & {"order", "rally"} == {"order"}
    safari.pin("Sikhs")
    assert offered() & {"order", "rally"} == {"rally"}
    assert "may only rally" in safari.tried("order", fighter="sikhs").warnings[0]


@pytest.mark.parametrize(
    ("dice", "pins", "place"), [([4, 4], 0, "table"), ([3, 4], 2, "table"), ([1, 2], 2, "fled")]
)
def test_a_rally_is_at_minus_one_for_each_pin_and_2_or_less_routs(safari, dice, pins, place):
    sikhs = safari.pin("Sikhs", 2).play("rally", fighter="sikhs", dice=dice)["Sikhs"]
    assert (sikhs.tokens.get("pin", 0), sikhs.place) == (pins, place)


@pytest.mark.parametrize(("dice", "pins"), [([4, 5], 1), ([4, 4], 2)])
def test_pinning_counts_the_casualties_just_taken_and_pins_stack(safari, dice, pins):
    safari.left("Sikhs", 8).pin("Sikhs")
    safari.play("casualties", fighter="sikhs", picks={"Figures lost": 3}, dice=[3, 3, *dice])
    assert (safari["Sikhs"].wounds, safari["Sikhs"].tokens["pin"]) == (5, pins)


def test_double_one_kills_the_leader_who_is_then_missed_and_never_rolled_for_again(safari):
    safari.force = change(safari.force, "sikhs", leader="Subedar Gill")
    safari.play("casualties", fighter="sikhs", dice=[1, 1, 3, 4])
    assert "Subedar Gill is killed" in safari.log
    assert (safari["Sikhs"].conditions, safari["Sikhs"].tokens) == (("leaderless",), {"pin": 1})
    assert safari.play("casualties", fighter="sikhs", dice=[6, 6]).rolls == ["2D6"]


def test_a_leader_survives_a_three_however_many_fall(safari):
    safari.play("casualties", fighter="sikhs", picks={"Figures lost": 5}, dice=[1, 2, 6, 6])
    assert safari["Sikhs"].conditions == ()


def test_the_tests_can_follow_figures_that_were_taken_off_by_hand(safari):
    safari.left("Sikhs", 6)
    safari.play("after-losses", fighter="sikhs", picks={"just lost": 6}, dice=[3, 3, 6, 5])
    assert (safari["Sikhs"].wounds, safari["Sikhs"].tokens) == (6, {"pin": 1})


def test_a_unit_that_is_wiped_out_takes_no_tests(safari):
    safari.play("casualties", fighter="gun", picks={"Figures lost": 4})
    assert (safari["Gun"].place, safari.rolls) == ("out", [])


def test_the_game_plays_without_the_animals():
    battle = Safari(PackRepository().load("kings"))
    assert offers.for_battle(battle.battle, battle.pack) == {}
    assert battle.play("casualties", fighter="sikhs", dice=STEADY)["Sikhs"].wounds == 11


def test_object_cards_stay_in_the_stash_unless_they_are_used_up(safari):
    force = safari.force
    for card in ("ammunition", "ammunition", "rum"):
        force = buy(force, safari.pack, card)
    picks = {"Used up": ["Case of Ammunition"]}
    after = play(safari.pack, "post-battle", force, battle=fight(force), picks=picks).gang
    assert [item.name for item in after.stash] == ["Case of Ammunition", "Barrel of Rum"]
    assert (after.fighters, after.money) == (force.fighters, force.money)
