from PySide6.QtCore import Qt

from app.rules.battle import lineup, rounds, tracker
from app.storage.packs.repository import PackRepository
from app.views.wizard.actions_row import ActionsRow
from app.views.wizard.roll_row import RollRow
from tests.builders import change, hellcats, iron_lords, slag_kings, wild_roses
from tests.finding import shown


def to_the_scenario(window):
    window.open_gang("Iron Lords")
    window.click("Start a battle")
    window.wizard.pick("Opponent", "Hellcats")
    window.wizard.pick("At stake", "Nothing")
    window.wizard.go_on_to("Determine Scenario")


def test_a_scenario_that_was_made_up_and_kept_is_offered_after_a_restart(window):
    pack, wizard = PackRepository().load("necromunda-2023"), window.wizard
    window.add(hellcats(pack), iron_lords(pack))
    to_the_scenario(window)
    wizard.pick("Scenario", "Set one up")
    window.fill("Its name", "Sump race")
    wizard.pick("Crew", "Custom")
    window.fill("Credits for a win", "2D6x10")
    wizard.pick("Play it again", "Keep it")
    wizard.finish()
    window.click("End battle", "Discard the battle")
    window.restart()
    to_the_scenario(window)
    assert "Sump race" in wizard.offered("Scenario")


def test_a_gang_of_another_edition_cannot_be_picked_and_the_wizard_says_why(window, pack):
    window.add(slag_kings(pack), iron_lords(PackRepository().load("necromunda-2023")))
    window.click("Start a battle")
    assert window.wizard.offered("Opponent") == ["A guest"]
    assert "another game or edition" in window.text


def test_undo_in_a_wizard_with_no_answers_undoes_what_opened_it(window, pack):
    window.add(slag_kings(pack))
    window.wizard.record("A guest", "Won")
    window.press("Ctrl+Z")
    assert window.title == "Slag Kings – Readymark"
    assert window.files("battles") == window.files("runs") == []


def test_typed_dice_bring_the_next_roll_into_view_wherever_the_pointer_rests(window, pack, qtbot):
    window.add(change(slag_kings(pack), "bront", state="critical"))
    window.widget.resize(1366, 640)
    window.click("After the Cycle…")
    window.wizard.assign(Krag="Medical Escort")
    window.wizard.no_action_for_the_rest()
    window.wizard.pick("Pay for better care?", "No bonus")
    (actions,) = shown(window.widget, ActionsRow)
    actions.setMinimumHeight(330)
    window.settle()
    actions.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    window.wizard.roll("Medical Escort for Bront", 3)
    due = shown(window.widget, RollRow)[-1]
    qtbot.waitUntil(lambda: due.visibleRegion().boundingRect() == due.rect(), timeout=2000)


def test_a_half_typed_roll_does_not_pass_to_another_fighter(window, pack):
    gangs = [slag_kings(pack), wild_roses(pack)]
    window.add(*gangs)
    battle = rounds.begin(lineup.new_battle("battle", "2026-01-01", gangs), pack.battle)
    for fighter in ("krag", "bront"):
        battle = tracker.put_out(battle, pack.battle, fighter)
    window.widget.workspace.commit("Fight", [rounds.end(battle, "")])
    window.open_gang("Slag Kings")
    window.click("Settle up")
    window.wizard.nothing_else_happened()
    window.wizard.roll("Krag", 2, 2)
    window.type("6")
    window.click("Change")
    window.wizard.roll("Krag", 2, 3)
    window.wizard.roll("Bront", 2, 4)
