"""The Ulfgar's duels and post-battle actions in the wizard."""

from PySide6.QtWidgets import QApplication

from app.models.gang import Captive
from tests import ulfgar
from tests.builders import buy, names
from tests.ulfgar import captured, irons, states, wolves, xp


def reach_the_actions(window, opponent="Iron Lords", guest=""):
    window.wizard.record(opponent, "Drew", guest)
    window.wizard.report_a_quiet_battle()
    if guest:
        window.wizard.number(f"Captives taken from {guest}", 0)
    window.wizard.go_on_to("Post-battle actions")
    return window.wizard


def leave_camp(wizard):
    wizard.go_on_to("Update roster")
    wizard.roll("Availability", 1, 1)
    wizard.finish()


def challenge_zed(window, reply):
    window.add(wolves().but(captives=(Captive(id="zed", name="Zed", gang_name="Sump Rats"),)))
    wizard = reach_the_actions(window, "A guest", "Sump Rats")
    wizard.assign(Sigrun="Challenge!")
    wizard.no_action_for_the_rest()
    wizard.pick("Has a rescue of Zed", "Yes")
    wizard.pick("Does Zed accept", reply)
    return wizard


def test_a_guests_captive_refuses_the_duel_its_gear_is_entered_and_its_owner_is_told(window):
    wizard = challenge_zed(window, "Refuses")
    wizard.pick("Which House list", "None")
    window.click("Choose…")
    window.submit({"Find an item": "Lasgun"}, "Take")
    window.click("Done")
    wizard.roll("Sigrun’s duel", 2)
    wizard.roll("Reputation that Sump Rats lose", 3)
    wizard.go_on_to("Update roster")
    wizard.roll("Availability", 1, 1)
    wizard.go_on_to("Report results")
    window.click("Copy the summary of Sump Rats")
    told = QApplication.clipboard().text()
    assert "Zed loses Lasgun" in told
    assert "Sump Rats lose 3 Reputation" in told
    wizard.finish()
    gang = window.saved("Ashmane Pack")
    assert (names(gang.stash), gang.money, gang.captives) == (["Lasgun"], 255, ())
    assert (xp(gang)["sigrun"], gang.counters["reputation"]) == (1 + 5, 1 + 2)


def test_a_guests_captive_is_fought_in_the_tracker_and_can_win(window):
    wizard = challenge_zed(window, "Accepts")
    window.click("Fight it in the tracker")
    window.tracker.next_phase()
    window.tracker.put_out("Sigrun", by="Zed")
    window.click("Go on ›")
    wizard.roll("Reputation for Zed’s gang", 2)
    assert "Zed gains 5 XP, and its gang 2 Reputation" in window.text
    leave_camp(wizard)
    gang = window.saved("Ashmane Pack")
    assert (states(gang), gang.captives, gang.counters["reputation"]) == ({"sigrun": "dead"}, (), 1)


def test_the_result_of_a_duel_can_just_be_entered(window):
    window.add(*captured(wolves(), irons(), "grom")[::-1])
    wizard = reach_the_actions(window)
    wizard.assign(Sigrun="Challenge!")
    wizard.no_action_for_the_rest()
    wizard.pick("Has a rescue of Grom", "Yes")
    wizard.pick("Does Grom accept", "Accepts")
    wizard.pick("Who wins the duel?", "Grom")
    wizard.roll("Grom’s duel", 3)
    leave_camp(wizard)
    lords = window.saved("Iron Lords")
    assert states(window.saved("Ashmane Pack")) == {"sigrun": "dead"}
    assert (states(lords), xp(lords), lords.counters["reputation"]) == ({}, {"grom": 5}, 1 + 3)


def test_the_wizard_says_which_steps_differ_and_why_an_action_is_closed(window):
    window.add(irons(), wolves())
    reach_the_actions(window)
    for said in ("Pillage in place of Turf", "Ulfgar skip this", "Ulfgar hold no Turf."):
        assert said in window.text
    assert "You hold no captive." in window.text
    assert not window.find("Work the Turf").isEnabled()


def test_an_actions_odds_follow_its_edited_table(window, home):
    (home / "packs").mkdir(exist_ok=True, parents=True)
    (home / "packs" / "lean.toml").write_text(
        'id = "lean"\nname = "Lean times"\nextends = "ulfgar"\n[tables.forage]\nrows = [\n'
        '{ on = "1-4", text = "Nothing" },\n'
        '{ on = "5-6", text = "Scraps", do = [{ gain = "credits", amount = 36 }] }]'
    )
    window.restart()
    window.add(irons(), wolves().but(packs=("lean",)))
    reach_the_actions(window)
    assert "12 credits on average. No risk." in window.text


def test_a_buyer_is_needed_before_the_wizard_offers_to_sell(window):
    window.add(irons(), buy(wolves(), ulfgar.rules(), "boltgun", shop="ulfgar"))
    wizard = reach_the_actions(window)
    wizard.assign(Sigrun="Find A Buyer", Ylva="Find A Buyer")
    wizard.no_action_for_the_rest()
    wizard.go_on_to("Update roster")
    assert "Sell…" not in window.buttons
    wizard.roll("A buyer is found", 2)  # +1 for the second seeker
    assert window.find("Sell…").isEnabled()
