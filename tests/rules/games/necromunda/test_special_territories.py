"""The Special Territories that move between gangs, or act outside their own step."""

import pytest

from app.models.scenario import Scenario
from app.rules.battle import lineup
from tests.builders import change, hellcats, names
from tests.playing import DATE, fight, play
from tests.rules.helpers import holding
from tests.ulfgar import after_battle, captured, counting, irons, rules, run, states, wolves

STEAL = {"winner's Turf": "Steal 1"}


def lands(gang, *sources):
    return holding(gang, rules("gang-war"), *sources)


def cats(*sources):
    return lands(counting(hellcats(rules("gang-war")), turf=3), *sources)


def rob(loser, *dice, picks=STEAL, **answers):
    skip = ["territories"]
    return after_battle(irons(), loser, picks=picks, dice=dice, skip=skip, **answers)


@pytest.mark.parametrize(("face", "won", "left"), [(4, [], ["Workshop"]), (5, ["Workshop"], [])])
def test_stolen_turf_brings_one_of_the_losers_territories_on_a_5(face, won, left):
    loser = cats("workshop")
    played = rob(loser, face, winner=irons())
    after = [
        (it.counters["turf"], names(it.territories)) for it in map(played.other, (irons(), loser))
    ]
    assert after == [(2, won), (2, left)]


def test_turf_stolen_from_a_gang_with_no_territory_rolls_for_none():
    gang = rob(cats(), winner=irons()).gang
    assert (gang.counters["turf"], gang.territories) == (2, ())


def test_two_stolen_turf_never_bring_the_same_territory_twice():
    loser = cats("workshop")
    raid = Scenario(name="Raid", rewards=[{"gain": "turf", "amount": 2, "stolen": True}])
    played = rob(loser, 6, picks={}, battle=fight(irons(), loser, phase="", scenario=raid))
    assert (played.gang.counters["turf"], names(played.gang.territories)) == (3, ["Workshop"])


def test_a_guest_says_which_territory_it_loses_and_is_told():
    battle = lineup.new_battle("b", DATE, [irons()]).but(over=True, winner=irons().id)
    played = rob(cats(), 5, picks=STEAL | {"Which do Guest": "Friendly Doc"}, battle=battle)
    assert names(played.gang.territories) == ["Friendly Doc"]
    assert played.battle.transfers[-1].text == "Iron Lords take the Friendly Doc of Guest"


def test_the_ulfgar_lay_waste_a_territory_on_the_turf_that_they_steal():
    loser = lands(irons(), "workshop")
    played = after_battle(wolves(), loser, winner=wolves(), picks=STEAL, dice=[2, 1, 5, 1, 1])
    assert (played.gang.territories, played.other(loser).territories) == ((), ())


@pytest.mark.parametrize("network", ["tunnel-network", "vent-network"])
def test_two_fighters_come_by_a_network_with_no_roll_when_round_1_ends(network):
    gangs = wolves(), lands(irons(), network)
    picks = {"Opponent": "Iron Lords", "comes by the": ["hask", "dorn"]}
    played = run("pre-battle", *gangs, picks=picks, skip=["begin"])
    assert played.question("comes by the").most == 2
    battle = played.battle
    assert names(it for it in battle.members if it.place == "reserve") == ["Hask", "Dorn"]
    assert battle.side(gangs[1].id).crew_value == 515
    battle = play(rules(), "end-phase", *gangs, battle=battle).battle
    assert {it.place for it in battle.members} == {"table"}


@pytest.mark.parametrize(
    ("face", "lost", "leader"), [(3, {"grom": "sold"}, "hask"), (4, {}, "grom")]
)
def test_a_guilder_contact_gets_a_sold_fighter_back_on_a_4(face, lost, leader):
    captor, home = captured(cats(), lands(irons(), "guilder-contact"), "grom")
    sale = {"actions": {"nyx": "sell-to-the-guilders"}, "picks": {"rescue": "Yes"}}
    played = after_battle(captor, home, dice=[face], **sale)
    after = played.other(home)
    assert (played.gang.money - captor.money, played.gang.captives) == (100, ())  # Half of 195
    assert (states(after), after.fighter("grom").items) == (lost, home.fighter("grom").items)
    assert [it.id for it in after.roster if "Leader" in it.subtypes] == [leader]


def test_a_guilder_contact_gets_back_a_fighter_that_a_guest_sells():
    home = change(lands(irons(), "guilder-contact"), "dorn", state="captured")
    played = run("captive", home, fighter="dorn", picks={"becomes of": "Sold"}, dice=[6])
    assert states(played.gang) == {}


def test_a_guilder_contact_pays_in_full_for_a_sale_from_either_gangs_page():
    captor, home = captured(cats("guilder-contact"), irons(), "dorn")
    for gangs in ((captor, home), (home, captor)):
        played = run("captive", *gangs, picks={"becomes of": "Sold"})
        assert played.other(captor).money == captor.money + 90
