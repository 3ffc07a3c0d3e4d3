"""A Rescue Mission has one outcome, whichever side tells it."""

import pytest

from app.rules.gang import counters
from tests.builders import change
from tests.playing import fight
from tests.rules.helpers import settle
from tests.ulfgar import captured


@pytest.fixture
def mission(n23, irons, cats):
    """The Iron Lords come for Dorn and Pug. A third gang holds Runt."""
    for fighter in ("dorn", "pug"):
        cats, irons = captured(cats, irons, fighter)
    irons = change(irons, "runt", state="captured", captor="another-gang")
    irons, cats = (counters.set_counter(gang, "reputation", 8) for gang in (irons, cats))
    battle = fight(irons, cats, scenario=n23.scenarios["rescue-mission"])
    attacker, defender = battle.sides
    sides = attacker.but(part="Attacker"), defender.but(part="Defender")
    return irons, cats, battle.but(sides=sides)


def test_the_defender_loses_what_the_attacker_said_was_freed(n23, mission):
    irons, cats, battle = mission
    picks = {"Captives freed": 2, "Who freed": "grom", "got away": ["dorn", "pug"]}
    first = settle(n23, irons, cats, battle, picks=picks, dice=[1, 3])
    assert first.gang.counters["reputation"] == 8 + 2 * 2
    assert first.gang.fighter("grom").xp - irons.fighter("grom").xp == 1 + 1 + 3

    second = settle(n23, first.other(cats), first.gang, first.battle)
    assert (second.gang.counters["reputation"], second.gang.captives) == (8 - 2, ())


def test_the_attacker_gets_no_more_away_than_the_defender_said(n23, mission):
    irons, cats, battle = mission
    first = settle(n23, cats, irons, battle, picks={"Captives freed": 1})
    assert first.question("Captives freed").most == 2

    second = settle(n23, irons, first.gang, first.battle, picks={"got away": "dorn"})
    away = second.question("got away")
    assert (away.open, away.most) == (["dorn", "pug"], 1)
    assert second.gang.counters["reputation"] == 8 + 2
    assert second.gang.fighter("grom").xp - irons.fighter("grom").xp == 1
