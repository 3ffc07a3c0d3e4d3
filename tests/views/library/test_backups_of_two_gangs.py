"""Restoring one gang's backup, after something that it did with another gang."""

import pytest

from app.models.battle import Stake
from app.rules.engine import finish
from app.storage.packs.repository import PackRepository
from tests.builders import hellcats, iron_lords, names, slag_kings, wild_roses
from tests.playing import fight, play
from tests.rules.helpers import holding, out


class Club:
    """Plays by the rules, and saves as the wizard does."""

    def __init__(self, window, pack, *gangs):
        self.window, self.workspace, self.pack = window, window.widget.workspace, pack
        self.minute = 0
        window.add(*gangs)

    def play(self, sequence, name, other, **answers):
        gang, other = self.window.saved(name), self.window.saved(other)
        played = play(self.pack, sequence, gang, here=(other,), **answers)
        self.minute += 1
        at = f"2026-03-14T21:{self.minute:02}:00"
        done = finish.finish(played.progress, at, self.workspace.find_gang)
        self.workspace.commit(done.label, [*done.gangs, *filter(None, [done.battle])], backup=True)
        return done.battle

    def restore(self, name, made_after):
        """Gives what the dialog said."""
        window = self.window
        window.open_gang(name)
        window.tab("History")
        window.click("Backups…")
        for _ in window.column("Backups"):
            said = window.find("What would change").toPlainText()
            if said.startswith(f"Made after “{made_after}"):
                window.click("Restore")
                return said
            window.press("Down")
        raise AssertionError(f"No backup was made after {made_after}")


@pytest.mark.parametrize("restored", ["Slag Kings", "Wild Roses"])
@pytest.mark.parametrize("winner_first", [True, False])
def test_the_stake_stays_with_the_winner_and_settling_is_offered_again(
    window, pack, restored, winner_first
):
    kings, roses = slag_kings(pack), holding(wild_roses(pack), pack, "tunnels")
    club = Club(window, pack, kings, roses)
    stake = Stake(territory=roses.territories[-1], holder=roses.id)
    battle = fight(kings, roses, stake=stake, phase="takeover")
    turns = {
        "Slag Kings": ("Wild Roses", [1, 1]),
        "Wild Roses": ("Slag Kings", [1]),
    }

    def settle(name, battle):
        other, dice = turns[name]
        return club.play("post-battle", name, other, battle=battle, dice=dice)

    def state():
        gangs = map(window.saved, turns)
        return [(names(gang.territories), gang.counters) for gang in gangs]

    for name in sorted(turns, reverse=not winner_first):
        battle = settle(name, battle)
    settled = state()
    said = club.restore(restored, "Add")
    assert "This stands, for both sides: Slag Kings take Tunnels." in said
    assert f"waits for {restored} to settle up again" in said
    assert [lands for lands, _ in state()] == [["Settlement", "Tunnels"], ["Settlement"]]
    assert "Settle up" in window.buttons
    window.press("Ctrl+Z")
    assert (state(), "Settle up" in window.buttons) == (settled, False)
    window.menu("Edit", "Redo")
    settle(restored, club.workspace.library.battle(battle.id))
    assert state() == settled


@pytest.fixture
def captured(window):
    """The Hellcats hold Dorn. The Iron Lords have 485 credits, and the Hellcats 630."""
    pack = PackRepository().load("necromunda-2023")
    irons, cats = iron_lords(pack), hellcats(pack)
    club = Club(window, pack, irons, cats)
    battle = fight(irons, cats)
    club.play(
        "post-battle", "Iron Lords", "Hellcats", battle=battle, grid=out("dorn"), dice=[5, 5, 1]
    )
    return club


def both(window):
    irons, cats = window.saved("Iron Lords"), window.saved("Hellcats")
    return irons.fighter("dorn").state, names(cats.captives), irons.money, cats.money


def test_a_capture_is_taken_back_from_the_captor_who_keeps_its_later_work(window, captured):
    settled = window.saved("Iron Lords").history[-1].label
    captured.workspace.edit(
        window.saved("Hellcats").id, "Notes", lambda gang: gang.but(notes="Later")
    )
    said = captured.restore("Iron Lords", "Add")
    assert "For Hellcats too: Take back “Hellcats hold Dorn captive”" in said
    assert both(window) == ("active", [], 485, 630)
    assert window.saved("Hellcats").notes == "Later"
    captured.restore("Iron Lords", settled)
    assert both(window) == ("captured", ["Dorn"], 485, 630)
    assert "Settle up" not in window.buttons


def test_a_captor_that_goes_back_still_holds_its_captive(window, captured):
    captured.restore("Hellcats", "Add")
    assert both(window) == ("captured", ["Dorn"], 485, 630)


@pytest.mark.parametrize("restored", ["Iron Lords", "Hellcats"])
@pytest.mark.parametrize(
    ("picks", "after"),
    [
        ({"What becomes": "ransomed", "ransom": 60}, ("active", [], 425, 690)),
        ({"What becomes": "killed"}, ("dead", [], 485, 630)),
    ],
)
def test_a_captives_fate_is_taken_back_on_both_sides(window, captured, restored, picks, after):
    last = window.saved(restored).history[-1].label
    captured.play("captive", "Iron Lords", "Hellcats", fighter="dorn", picks=picks)
    captured.restore(restored, last)
    assert both(window) == ("captured", ["Dorn"], 485, 630)
    assert len(window.saved("Iron Lords").fighter("dorn").items) == 2
    window.press("Ctrl+Z")
    assert both(window) == after
