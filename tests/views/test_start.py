import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QLabel

from app.storage.lending import UnreadShelf
from app.storage.library import Library
from app.views.desk import Desk
from app.views.start import AfterPaint
from app.views.window import Window
from tests.finding import shown

UNTIL_SHOWN = """
import sys
from PySide6.QtWidgets import QApplication
from app.cli import main

QApplication.exec = lambda _: print(*sys.modules) or 0
main([])
"""


def restart_in_stages(window):
    window.quit()
    QApplication.instance().setStyleSheet("")
    QApplication.setFont(QFont("Monospace", 7))
    QApplication.setPalette(QPalette(QColor("pink")))
    library = Library(window.folder)
    window.widget = Window(Desk(library, UnreadShelf(library.packs_folder)))
    window.widget.show()
    window.settle()


def test_the_first_paint_has_the_gang_and_the_rest_follows_by_itself(window, kings):
    kings()
    restart_in_stages(window)
    assert window.widget.page.roster.table.fighter and not window.widget.page.start.isEnabled()
    AfterPaint(window.widget)
    window.widget.repaint()
    window.settle()
    assert window.card.name == "Krag" and window.widget.page.start.isEnabled()
    window.press("Ctrl+H")
    assert window.dialog.windowTitle().startswith("Hire")


@pytest.mark.parametrize("tab", ["Roster", "Cards", "Stash", "Campaign", "History"])
def test_a_start_in_stages_ends_as_the_window_otherwise_looks(window, kings, tab):
    kings()
    window.tab(tab)
    window.restart()
    window.settle()
    usual = window.widget.grab().toImage()
    restart_in_stages(window)
    window.widget.desk.shown.emit()
    window.widget.desk.finish_starting()
    window.settle()
    window.settle()
    assert window.widget.grab().toImage() == usual


def test_the_start_imports_no_procedure_and_no_other_screen(window, kings):
    kings()
    window.restart()
    command, root = [sys.executable, "-c", UNTIL_SHOWN], Path(__file__).parents[2]
    imported = subprocess.check_output(command, cwd=root, text=True).split()
    assert "app.views.gang.roster" in imported
    later = ("app.rules.play", "app.views.shop", "app.views.wizard", "app.views.battle", "tomlkit")
    assert [name for name in imported if name.startswith(later)] == []
    assert "importlib.metadata" not in imported


def test_tooltips_have_what_the_pack_adds_once_it_is_read(window, kings):
    def tips():
        return [it.toolTip() for it in shown(window.widget.page.roster.panel, QLabel)]

    kings()
    usual = tips()
    restart_in_stages(window)
    window.widget.desk.shown.emit()
    window.widget.desk.finish_starting()
    window.settle()
    assert tips() == usual and any("from the" in tip for tip in usual)
