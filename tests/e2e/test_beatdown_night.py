"""The Beatdown through the window, from crews to rewards."""

from PySide6.QtWidgets import QApplication

from app.storage.packs.repository import PackRepository
from tests.builders import hellcats, iron_lords, named


def readied(tracker):
    return {name for name, it in tracker.models.items() if it.marker != "none"}


def test_a_beatdown_from_crews_to_rewards(window):
    pack, wizard, tracker = PackRepository().load("necromunda-2023"), window.wizard, window.tracker
    window.add(hellcats(pack), iron_lords(pack))
    window.click("Start a battle")
    wizard.pick("Opponent", "Hellcats")
    wizard.pick("At stake", "Nothing")
    wizard.go_on_to("Determine Scenario")
    wizard.pick("Scenario", "The Beatdown")
    wizard.go_on_to("Choose Crews")
    wizard.roll("Iron Lords", 1)  # D3+4: five of the six
    wizard.pick("Iron Lords: draw", "Grom", "Hask", "Dorn", "Brak", "Pug")
    wizard.roll("Hellcats", 3)  # Seven, so all five
    wizard.go_on_to("Gang Tactics")
    assert "Hellcats are 110 behind" in window.text  # 480 against 370
    wizard.go_on_to("Deployment")
    wizard.roll("Iron Lords", 6)
    wizard.roll("Hellcats", 2)
    assert '12"' in window.text
    wizard.finish()

    assert len(readied(tracker)) == 2
    for name in {"Grom", "Nyx"} - readied(tracker):
        tracker.activate(name)  # As if real cards had been drawn
    assert readied(tracker) == {"Grom", "Nyx"}
    assert "A win gives 2D3 Reputation." in window.text
    tracker.next_phase()
    tracker.wound("Lux")
    assert (tracker.remark("Lux"), tracker.models["Lux"].wounds) == ("Spectating", 1)
    window.click("Out of Action")
    menu = QApplication.activePopupWidget()
    assert [entry.text() for entry in menu.actions()] == ["A spectator cannot be hurt"]
    menu.close()
    tracker.next_phase()
    tracker.next_phase()

    tracker.activate("Grom")
    assert "A second marker drops it to D6." in window.text
    window.restart()
    for name in ("Hask", "Dorn", "Mara"):
        tracker.activate(name)
    assert readied(tracker) == {"Grom", "Hask", "Mara"}  # Round 2 has two markers
    tracker.next_phase()
    tracker.put_out("Mara", by="Hask")
    tracker.next_phase()
    wizard.roll("Hellcats: Bottle test", 1)
    window.click("Done")
    tracker.next_phase()

    tracker.activate("Grom")
    assert "With no marker placed, they concede." in window.text
    tracker.next_phase()
    assert "Iron Lords beat Hellcats" in window.text

    before = window.saved("Iron Lords")
    window.click("Settle up Iron Lords")
    wizard.go_on_to("Receive Rewards")
    assert "The Beatdown: Reputation · D6" in window.text
    wizard.roll("Reputation", 5)
    wizard.go_on_to("Post-battle Actions")
    wizard.no_action_for_the_rest()
    wizard.finish()
    after = window.saved("Iron Lords")
    assert after.counters["reputation"] - before.counters["reputation"] == 5
    assert {it.name: it.xp - named(before, it.name).xp for it in after.fighters} == {
        "Grom": 2,  # 1 for taking part, 1 as one of only two Readied
        "Hask": 5,  # the same, and 2 + 1 for a Champion
        "Dorn": 1,
        "Brak": 1,
        "Pug": 1,
        "Runt": 0,
    }
    assert "Round 2: Hask takes Mara Out of Action" in after.history[-1].lines
