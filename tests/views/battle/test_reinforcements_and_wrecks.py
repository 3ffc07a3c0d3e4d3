"""Models that arrive late, and vehicles that are wrecked."""

from app.rules.battle import lineup, rounds
from tests.builders import (
    found,
    names,
    slag_kings,
    wild_roses,
)
from tests.views.battle.tracking import readied, track


def test_reinforcements_arrive_in_the_end_phase_or_by_hand(window, pack):
    kings, roses = slag_kings(pack), wild_roses(pack)
    window.add(kings, roses)
    battle = lineup.new_battle("battle", "2026-01-01", (kings, roses))
    battle = battle.with_side(lineup.side(kings, reserves=("tusk", "nail", "slab")))
    window.widget.workspace.commit("Start", [rounds.begin(battle, pack.battle)])
    window.widget.workspace.go(battle.id)
    window.settle()
    tracker = window.tracker

    def waiting():
        return [name for name, it in tracker.models.items() if it.place == "reserve"]

    assert readied(tracker).isdisjoint({"Tusk", "Nail", "Slab"})
    tracker.next_phase()
    tracker.next_phase()
    window.wizard.roll("Slag Kings: Reinforcements", 2)
    window.wizard.pick("Slag Kings: who arrives?", "Tusk", "Slab")
    window.click("Done")
    assert waiting() == ["Nail"]
    tracker.next_phase()
    assert {"Tusk", "Slab"} <= readied(tracker)
    tracker.select("Nail")
    window.click("Arrive")
    assert waiting() == []


def test_a_wrecked_vehicle_takes_lasting_damage_and_is_worth_1_xp_more(window, pack):
    rig = found(pack, "van-saar", ("Rig", "ash-wastes-arachni-rig"), name="Cold Coils")
    kings = slag_kings(pack)
    tracker, wizard = track(window, pack, rig, kings), window.wizard
    tracker.wound("Rig")
    assert tracker.models["Rig"].wounds == 3
    tracker.set_status("Rig", "Seriously Injured", by="Krag")
    tracker.put_out("Rig", by="Krag")
    tracker.end("Slag Kings win")
    window.click("Settle up Cold Coils")
    wizard.nothing_else_happened()
    assert "Lasting Damage" in window.text
    wizard.roll("Rig", 5, 3)
    wizard.go_on_to("Reassign Territory")
    wizard.pick("At stake", "Nothing")
    wizard.go_on_to("Receive Rewards")
    wizard.pick("Campaign phase", "Occupation")
    wizard.roll("Loss or draw", 1)
    wizard.finish()
    wreck = window.saved("Cold Coils").fighter("rig")
    assert (wreck.state, names(wreck.injuries)) == ("recovery", ["Drive System Fault"])
    window.click("Settle up Slag Kings")
    wizard.nothing_else_happened()
    wizard.go_on_to("Receive Rewards")
    wizard.roll("Victory", 1, 1)
    wizard.finish()
    assert window.saved("Slag Kings").fighter("krag").xp - kings.fighter("krag").xp == 1 + 2 + 1
