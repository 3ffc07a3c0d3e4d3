"""Orders to the Ulfgar's wolves in the tracker."""

from tests import ulfgar
from tests.rules.helpers import knowing
from tests.ulfgar import irons, wolves
from tests.views.battle.tracking import track


def test_a_failed_order_moves_no_wolf(window):
    pack = ulfgar.rules()
    tracker = track(window, pack, knowing(wolves(), pack, "orm", "sic-em"), irons())
    tracker.next_phase()
    tracker.select("Orm")
    window.settle()
    window.click("Sic 'Em")
    window.wizard.pick("Whom?", "Soot")
    window.wizard.roll("Orm", 2, 3)  # Leadership 6+
    window.click("Done")
    assert ("the order fails" in tracker.log, "two actions" in tracker.log) == (True, False)
