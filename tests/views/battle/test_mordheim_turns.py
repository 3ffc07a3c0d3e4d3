"""The tests that come up as a warband's turn starts."""

from tests import warbands
from tests.views.battle.tracking import track
from tests.warbands import moulder, reikland


def test_the_rout_test_comes_up_in_each_own_turn_once_a_quarter_are_out(window):
    rivals = warbands.warband("reikland", ("Ulf", "mercenary-captain", 1), name="Rivals")
    tracker = track(window, warbands.rules("mordheim"), rivals, reikland())

    def pass_turns(turns):
        for _ in range(4 * turns):
            assert window.dialog is None
            tracker.next_phase()

    tracker.select("Pim")
    window.press("O", "1")
    pass_turns(2)
    tracker.select("Otto")
    window.press("O", "1")
    for turns in (1, 2):
        pass_turns(turns)
        window.wizard.roll("Kurt: Rout test, on 8 or less", 4, 4)
        window.click("Done")
    assert tracker.log.count("Free Company pass the Rout test") == 2


def test_the_rat_ogres_stupidity_comes_up_as_the_moulder_turn_starts(window):
    track(window, warbands.rules(), moulder(), reikland())
    assert window.dialog
    assert "Lump" in window.text
    assert "Skaven Hero" in window.text
