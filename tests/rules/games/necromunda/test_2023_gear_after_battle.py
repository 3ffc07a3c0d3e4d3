"""What the 2023 edition's gear does after a battle."""

import pytest

from app.rules.gang import hiring
from tests.playing import fight
from tests.rules.helpers import out, settle


def carrying(gang, pack, fighter, source):
    owner = gang.fighter(fighter)
    item = hiring.item(pack, source, source)
    return gang.with_fighter(owner.but(items=(*owner.items, item)))


@pytest.mark.parametrize(("trader", "bonus"), [("grom", 2 + 1), ("hask", 1)])
def test_exotic_furs_help_only_when_their_wearer_trades(n23, irons, cats, trader, bonus):
    gang = carrying(irons, n23, "grom", "exotic-furs")
    played = settle(n23, gang, cats, actions={trader: "trade"}, dice=[3, 4])
    assert played.question("Update Roster").rarity == 7 + bonus


@pytest.mark.parametrize(("die", "state"), [(2, "active"), (1, "captured")])
def test_a_skinblade_adds_two_to_the_escape_roll(n23, irons, cats, die, state):
    gang = carrying(irons, n23, "dorn", "skinblade")
    played = settle(n23, gang, cats, grid=out("dorn"), dice=[5, 6, die])
    assert played.gang.fighter("dorn").state == state


@pytest.mark.parametrize(
    ("source", "dice", "credits"),
    [("cred-sniffer", [1, 2, 3, 4], 10), ("uphive-raiments", [3], 30)],
)
def test_some_gear_earns_credits(n23, irons, cats, source, dice, credits):
    gang = carrying(irons, n23, "grom", source)
    played = settle(n23, gang, cats, fight(gang, cats), dice=dice)
    assert played.gang.money == irons.money + credits


def test_a_cred_sniffer_finds_nothing_for_one_that_was_taken_out(n23, irons, cats):
    gang = carrying(irons, n23, "dorn", "cred-sniffer")
    played = settle(n23, gang, cats, grid=out("dorn"), dice=[2, 1])
    assert played.gang.money == irons.money
