from PySide6.QtWidgets import QLineEdit

from app.views.widgets import builders as w
from app.views.widgets.row_list import RowList


class NameField(QLineEdit):
    def show_value(self, name):
        self.setText(name)


def test_rows_come_go_and_move_while_one_that_stays_keeps_the_keyboard(qtbot):
    names = RowList(w.column(), lambda key: NameField())
    qtbot.addWidget(frame := w.frame(names.box))
    frame.show()
    names.show_values({1: "Ash", 2: "Bront", 3: "Cor"})
    dropped, kept = names.rows[1], names.rows[3]
    kept.setFocus()
    names.show_values({3: "Corvo", 4: "Dax", 2: "Bront"})
    assert [row.text() for row in w.held(names.box).values()] == ["Corvo", "Dax", "Bront"]
    assert frame.focusWidget() is kept
    assert not dropped.isVisible()
