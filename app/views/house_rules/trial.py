"""Try it: the ordinary wizard, in a library of its own that is thrown away afterwards."""

from contextlib import suppress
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
from app.storage.documents import Document
from app.storage.library import Library
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.focus_order import Dialog
from app.views.widgets.relay import listen
from app.views.wizard.dialog import WizardPage
from app.workspace.clock import today
from app.workspace.pack_editor import PackEditor, gangs, uses
from app.workspace.workspace import Workspace


def open_trial(parent: QWidget, editor: PackEditor, name: str) -> None:
    """Play a sequence, a table or an action on a copy of a gang, or say why that cannot be."""
    pack = editor.pack
    if pack is None:
        why = "Put the pack’s mistakes right."
    elif candidates := _candidates(editor, pack):
        forms.show(TrialDialog(parent, editor.workspace, candidates, name))
        return
    else:
        why = "It needs a gang list with a role."
    editor.workspace.told.emit(editor.say(f"It cannot be tried yet. {why}"))


def _candidates(editor: PackEditor, pack: Pack) -> list[Gang]:
    """Return the gangs to try it on: those that use the pack, samples of its own lists, the other
    gangs of its game, and samples of the lists that it inherits."""
    workspace = editor.workspace
    using, own_samples, others, inherited_samples = [], [], [], []
    for gang in gangs(workspace):
        if gang.game.id != pack.game.id or not gang.roster:
            continue
        packs = tuple(dict.fromkeys((*gang.packs, pack.id)))
        with suppress(Refusal):
            copy = founding.with_packs(gang, packs, workspace.packs.load(gang.pack, *packs))
            if uses(workspace, gang, pack.id):
                using.append(copy)
            else:
                others.append(copy)
    for list_id, gang_list in pack.lists.items():
        if not gang_list.roles:
            continue
        if editor.is_changed(("lists", list_id)):
            own_samples.append(_sample(pack, list_id))
        else:
            inherited_samples.append(_sample(pack, list_id))
    return [*using, *own_samples, *others, *inherited_samples]


def _sample(pack: Pack, list_id: str) -> Gang:
    """Return a gang with one fighter of each role that the list can hire."""
    gang = founding.new_gang(pack, list_id, f"Sample {pack.lists[list_id].name}")
    for key, role in pack.lists[list_id].roles.items():
        if role.hired:
            gang = gang.with_fighter(hiring.recruit(gang, pack, key, role.name, new_id()))
    return gang


class TrialDialog(Dialog):
    """Holds the wizard of a trial, under a choice of gangs."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, candidates: list[Gang], name: str
    ) -> None:
        super().__init__(parent.window())
        self.real_workspace = workspace
        self.name = name
        self.candidates = candidates
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self.workspace = Workspace(Library(Path(self._folder.name)))
        self.workspace.packs = workspace.packs
        self.wizard: WizardPage | None = None
        self.gang = w.combo(((gang.id, gang.name) for gang in candidates), "Try it on")
        self.gang.setMinimumWidth(240)
        self.said = w.Elided("Nothing here is saved.", "muted")
        again = w.button("Start again", self._start)
        close = w.button("Close", self.reject)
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
        workspace = self.workspace
        gang = self.candidates[self.gang.currentIndex()]
        gang = founding.finish_founding(gang, workspace.pack(gang))
        documents: list[Document] = [
            gang,
            *(other for other in self.candidates if other.id != gang.id),
        ]
        battle_id = ""
        if self.name == POST_BATTLE:
            # A post-battle sequence follows a win over a guest.
            battle = lineup.new_battle(new_id(), today(), [gang]).but(over=True, winner=gang.id)
            documents.append(battle)
            battle_id = battle.id
        old_runs = [run.id for run in workspace.library.runs()]
        workspace.library.commit("", documents, old_runs)
        workspace.start(self.name, gang.id, battle=battle_id)

    def _show(self, document: str) -> None:
        """Show the wizard of a run. The trial ends when it leads anywhere else."""
        if not isinstance(self.workspace.library.find(document), Run):
            self.accept()
            return
        self.wizard = WizardPage(self.workspace, document)
        self.wizard.pause.hide()
        self.wizard.discard.hide()
        w.arrange(self.body, [self.wizard])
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
        self.real_workspace.told.emit("That was a trial: nothing has changed.")
