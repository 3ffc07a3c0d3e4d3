"""Pointing at a number on a card shows where it comes from."""

from tests.lamplighters import night_watch
from tests.views.battle.tracking import track


def test_a_weapon_shows_the_strength_that_is_rolled_and_why(window, wicks):
    window.select("Orla")
    assert window.card.weapons[0].values[window.card.columns.index("Str")] == "4"
    tip = window.point_at("Lamp pole: Str")
    assert "S+1" in tip
    assert "Strength 3" in tip
    assert "Click" not in tip


def test_each_save_names_its_armour_and_takes_no_reminder(window, wicks):
    window.select("Orla")
    for save in ("Sv", "4+ in the dark", "Glow 6+"):
        assert "Oilskin" in window.point_at(save)
    window.click_card("value", "4+ in the dark")
    assert window.dialog is None


def test_the_tracker_shows_the_same_causes(window, lamps):
    rivals = night_watch(lamps).but(name="Rivals", fighters=())
    track(window, lamps, rivals, night_watch(lamps)).select("Orla")
    assert "S+1" in window.point_at("Lamp pole: Str")
    assert "Oilskin" in window.point_at("Sv")


def test_a_typed_save_is_listed_and_can_be_removed(window, wicks):
    window.select("Orla")
    window.edit_card("Sv", "3+")
    assert window.card.save == "3+"
    window.click("Remove Sv 3+")
    assert window.card.save == "5+"


def test_an_emptied_save_goes_back_to_the_rules(window, wicks):
    window.select("Tam")
    window.edit_card("Sv", "4+")
    assert window.card.save == "4+"
    window.edit_card("Sv", "")
    assert window.card.save == ""
