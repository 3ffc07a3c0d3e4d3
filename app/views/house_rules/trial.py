"""Try it: the ordinary wizard, in a library of its own that is thrown away afterwards."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from app.models.base import Refusal, new_id
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.models.run import POST_BATTLE, Run
from app.rules.battle import lineup
from app.rules.gang import founding, hiring
from app.storage.library import Library
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.focus_order import Dialog
from app.views.widgets.relay import listen
from app.views.wizard.dialog import WizardPage
from app.workspace.clock import today
from app.workspace.pack_editor import PackEditor, gangs, uses
from app.workspace.workspace import Workspace


def open_trial(parent: QWidget, shop: PackEditor, name: str) -> None:
    pack = shop.pack
    able = _candidates(shop, pack) if pack else []
    if able:
        forms.show(TrialDialog(parent, shop.workspace, able, name))
    else:
        why = "It needs a gang list with a role." if pack else "Put the pack’s mistakes right."
        shop.workspace.told.emit(shop.say(f"It cannot be tried yet. {why}"))


def _candidates(shop: PackEditor, pack: Pack) -> list[Gang]:
    """Gangs that use the pack, then one of each role of its own lists, then the other gangs."""
    workspace, found = shop.workspace, []
    for gang in gangs(workspace):
        try:
            packs = tuple(dict.fromkeys((*gang.packs, pack.id)))
            if gang.game.id == pack.game.id and gang.roster:
                copy = founding.with_packs(gang, packs, workspace.shelf.load(gang.pack, *packs))
                found.append((0 if uses(workspace, gang, pack.id) else 2, copy))
        except Refusal:
            continue
    for key in (key for key, each in pack.lists.items() if each.roles):
        found.append((1 if shop.is_changed(("lists", key)) else 3, _sample(pack, key)))
    return [gang for _, gang in sorted(found, key=lambda each: each[0])]


def _sample(pack: Pack, list_id: str) -> Gang:
    gang = founding.new_gang(pack, list_id, f"Sample {pack.lists[list_id].name}")
    for key, role in pack.lists[list_id].roles.items():
        if role.hired:
            gang = gang.with_fighter(hiring.recruit(gang, pack, key, role.name, new_id()))
    return gang


class TrialDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, able: list[Gang], name: str) -> None:
        super().__init__(parent.window())
        self.real, self.name, self.able = workspace, name, able
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self.workspace = Workspace(Library(Path(self._folder.name)))
        self.workspace.shelf = workspace.shelf
        self.wizard: WizardPage | None = None
        self.gang = w.combo(((each.id, each.name) for each in able), "Try it on")
        self.gang.setMinimumWidth(240)
        self.said = w.Elided("Nothing here is saved.", "muted")
        again, close = w.button("Start again", self._start), w.button("Close", self.reject)
        top = (w.label("Try it on a copy of", "strong"), self.gang, self.said, again, close)
        self.body = w.column()
        bar = w.row(*top, gap=10, margins=(14, 8), grow=self.said)
        self.setLayout(w.column(bar, w.frame(kind="rule"), self.body, gap=0, grow=self.body))
        self.setWindowTitle("Try it")
        self.resize(parent.window().width() - 40, parent.window().height() - 70)
        self.gang.activated.connect(self._start)
        listen(self, self.workspace.went, self._show)
        listen(self, self.workspace.told, self.said.setText)
        self.finished.connect(self._throw_away)
        self._start()

    def _start(self) -> None:
        """A post-battle sequence follows a win over a guest."""
        workspace, gang = self.workspace, self.able[self.gang.currentIndex()]
        gang = founding.finish_founding(gang, workspace.pack(gang))
        battle = lineup.new_battle(new_id(), today(), [gang]).but(over=True, winner=gang.id)
        fought = [battle] if self.name == POST_BATTLE else []
        others = (each for each in self.able if each.id != gang.id)
        workspace.library.commit(
            "", [gang, *others, *fought], [it.id for it in workspace.library.runs()]
        )
        workspace.start(self.name, gang.id, battle=battle.id if fought else "")

    def _show(self, document: str) -> None:
        """It ends when the wizard leads anywhere but to another wizard."""
        if not isinstance(self.workspace.library.find(document), Run):
            self.accept()
            return
        w.clear(self.body)
        self.wizard = WizardPage(self.workspace, document)
        self.body.addWidget(self.wizard)
        self.wizard.pause.hide()
        self.wizard.discard.hide()
        self.wizard.refresh()
        self.wizard.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.wizard and event.matches(QKeySequence.StandardKey.Undo):
            self.wizard.undo()
        else:
            super().keyPressEvent(event)

    def _throw_away(self) -> None:
        self.workspace.close()
        self._folder.cleanup()
        self.real.told.emit("That was a trial: nothing has changed.")
