"""The one window: the library on the left, and the open gang, battle or wizard beside it."""

import sys
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

from app.models.base import Refusal
from app.views.gang.page import GangPage
from app.views.library.banner import TroubleBanner
from app.views.library.recovery import RecoveryActions
from app.views.shell import menus
from app.views.shell.library_actions import LibraryActions
from app.views.shell.routes import page_for
from app.views.shell.sidebar import Sidebar
from app.views.shell.welcome import WelcomePage
from app.views.widgets import builders as w
from app.views.widgets import focus_order, forms, theme
from app.views.widgets.page import Page
from app.views.widgets.relay import WorkspaceRelay, listen
from app.workspace.workspace import Workspace

SIZE = QSize(1366, 768)
FRAME = QSize(16, 40)
"""Room for a title bar and borders, whose size is not known until the window is shown."""


def _app() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        # First, since a window keeps the font that there was when it was made.
        theme.choose(_app(), workspace.settings.theme)
        super().__init__()
        self.workspace = workspace
        theme.dress(_app())
        self.relay = WorkspaceRelay(workspace, self)
        self.library_actions = library_actions = LibraryActions(self, workspace)
        self.page = Page(workspace, "")
        self._last_gang = ""
        self._quit_unsaved = False
        self.sidebar = Sidebar(workspace, library_actions)
        self.rescue = RecoveryActions(self, workspace)
        self.banner = TroubleBanner(workspace, self.rescue)
        self.body = w.row(self.sidebar, self.page, gap=0)
        self.setCentralWidget(w.frame(w.column(self.banner, self.body, gap=0, grow=self.body)))
        self.toast = w.label(kind="toast", wrap=True)
        self.toast.setParent(self)
        self.toast.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.toast.hide()
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.toast.hide)
        self.menus = menus.Menus(self)
        self.setAcceptDrops(True)
        self.resize(SIZE)
        listen(self, workspace.changed, self._follow)
        listen(self, workspace.written, self.banner.refresh)
        listen(self, workspace.told, self.tell)
        listen(self, workspace.went, self.show_document)
        listen(self, workspace.file_chosen, library_actions.open_file)
        self.show_document(workspace.settings.page)

    def show_to_fit(self, screen: QRect) -> None:
        """As it was last time. On a screen that it would overflow, it fills the screen instead."""
        self.restoreGeometry(QByteArray.fromBase64(self.workspace.settings.geometry.encode()))
        fitting = self.size().boundedTo(screen.size() - FRAME)
        if fitting != self.size() and not self.isFullScreen():
            self.resize(fitting)
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def show_document(self, document_id: str, *, afresh: bool = False) -> None:
        """If it is not there: the last gang that was open, or the first, or the welcome page."""
        if not page_for(self.workspace, document_id):
            others = (self._last_gang, *(each.id for each in self.workspace.library.gangs()))
            document_id = next((each for each in others if page_for(self.workspace, each)), "")
        kind = page_for(self.workspace, document_id)
        try:
            if not kind:
                self._welcome(afresh)
            elif afresh or document_id != self.page.id or kind is not type(self.page):
                self._swap(kind(self.workspace, document_id))
            self.page.refresh()
        except Exception as error:
            # One page that cannot be shown must not shut the player out of all the others.
            if isinstance(error, Refusal):
                self.tell(str(error))
            else:
                sys.excepthook(type(error), error, error.__traceback__)
            self._last_gang = ""
            self._welcome(afresh=True)
        self._refresh()

    def _welcome(self, afresh: bool) -> None:

        if afresh or not isinstance(self.page, WelcomePage):
            self._swap(WelcomePage(self.workspace, self.library_actions))

    def _swap(self, page: Page) -> None:
        old, self.page = self.page, page
        self.body.replaceWidget(old, page)
        old.hide()
        old.deleteLater()
        self.body.setStretchFactor(page, 1)
        self.sidebar.setVisible(not page.fills_window)
        page.show()
        page.take_focus()
        self._last_gang = page.id if isinstance(page, GangPage) else self._last_gang
        self.workspace.remember(page=page.id)

    def _follow(self) -> None:
        """After any change the page may have gone, or become another kind: a battle has ended."""
        self.show_document(self.page.id)

    def _refresh(self) -> None:
        self.menus.follow(self.page)
        if not self.sidebar.isHidden():
            self.sidebar.refresh(self.page.id)
        # Qt reads "[*]" in a title as the place for its mark of unsaved work.
        title = self.page.title.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{title} – Readymark" if title else "Readymark")
        self.banner.refresh()
        focus_order.keep_place(self)

    def go_to_library(self) -> None:
        if self.sidebar.isHidden():
            self.workspace.go(self._last_gang)
        focus_order.go_to(self.sidebar.list)

    def tell(self, text: str) -> None:
        toast = self.toast
        toast.setText(text)
        toast.ensurePolished()
        toast.setFixedWidth(min(680, toast.fontMetrics().horizontalAdvance(text) + 48))
        toast.setFixedHeight(toast.heightForWidth(toast.width()))
        toast.move((self.width() - toast.width()) // 2, self.height() - toast.height() - 72)
        toast.show()
        toast.raise_()
        self._fade.start(2500 + 60 * len(text))

    def switch_theme(self) -> None:
        self.workspace.remember(
            theme="light" if self.workspace.settings.theme == "dark" else "dark"
        )
        theme.choose(_app(), self.workspace.settings.theme)
        theme.dress(_app())
        self.show_document(self.page.id, afresh=True)

    def switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def event(self, event: QEvent) -> bool:
        """In a text field, Ctrl+Del deletes a word and not the fighter."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self.menus.deletes_fighter(event)
            and isinstance(self.focusWidget(), QLineEdit)
        ):
            event.accept()
            return True
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return focus_order.step(self, forward=forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.library_actions.open_file(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        w.finish_typing()
        self.workspace.library.flush()
        if self.rescue.at_risk and not self._quit_unsaved:
            event.ignore()
            self._ask_before_quitting()
            return
        self.workspace.remember(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
        self.workspace.close()

    def _ask_before_quitting(self) -> None:
        hint = " ".join(self.workspace.library.troubles()[:1])
        form = forms.Form(self, "Some changes are not saved", "Save elsewhere…", hint)

        def save() -> None:
            self.rescue.save_elsewhere()
            QTimer.singleShot(0, self, self.close)

        def lose() -> None:
            form.reject()
            self._quit_anyway()

        form.buttons.insertWidget(2, w.button("Quit and lose them", lose))
        form.run(save)

    def _quit_anyway(self) -> None:
        self._quit_unsaved = True
        QTimer.singleShot(0, self, self.close)
