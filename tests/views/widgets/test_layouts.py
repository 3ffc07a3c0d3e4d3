import shiboken6
from PySide6.QtWidgets import QWidgetItem

from app.views.widgets import builders as w
from app.views.widgets import focus_order


def test_going_through_a_layout_keeps_hold_of_no_item_that_qt_may_free(qtbot):
    def items():
        return {id(it) for it in shiboken6.getAllValidWrappers() if isinstance(it, QWidgetItem)}

    one, two, three = map(w.button, "123")
    before, row = items(), w.row(one, two)
    qtbot.addWidget(frame := w.frame(w.column(row, None, three)))
    frame.show()
    w.arrange(row, [two, one])
    assert list(focus_order.in_reading_order(frame)) == [frame, two, one, three]
    assert items() <= before
