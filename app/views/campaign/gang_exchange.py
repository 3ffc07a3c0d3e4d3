"""Gangs going to another laptop with their house packs, and coming back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.campaign import Campaign, Parcel
from app.models.gang import Gang
from app.rules.campaign import catch_up, members
from app.rules.campaign.catch_up import MissingChange
from app.rules.gang import history
from app.storage import documents, overwriting
from app.storage.overlay import Files
from app.storage.packs import pack_sharing
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.campaign_editor import save, state_of
from app.workspace.workspace import Workspace

KINDS = "A player’s file (*.json)"
_TALLEST = 170
_BRIEF = 5


def send(parent: QWidget, workspace: Workspace, gang: Gang) -> None:
    """Ask where to save a gang, and save it with its house packs."""

    def write(path: Path) -> None:
        parcel = Parcel(gang=gang, packs=pack_sharing.bundle(workspace.packs, gang))
        overwriting.save_copy(path, parcel, workspace.library.folder)

    suggested = f"{documents.file_name(gang.name)}.json"
    if path := forms.save_file(parent, f"Send {gang.name}", suggested, KINDS, write):
        workspace.told.emit(f"Saved {path}. Hand that file over.")


class AttachedPacks:
    """The house packs that came with a gang. Making one may raise a Refusal.

    A pack that is here already is replaced only if the player says so.
    """

    def __init__(self, workspace: Workspace, texts: Mapping[str, str]) -> None:
        self.repository = workspace.packs
        self.texts = texts
        self._names = {pack.id: pack.name for pack in workspace.packs.sources() if pack.id in texts}
        self.differing = [key for key, text in texts.items() if self._changes(key, text)]
        self._wanted: dict[str, Callable[[], bool]] = {}

    def _changes(self, key: str, text: str) -> bool:
        return bool(pack_sharing.unbundle(self.repository, {key: text})) and key in self._names

    def ask(self, form: forms.Form) -> None:
        """Add a tick box to the form for each pack that differs from the one here."""
        for key in self.differing:
            tick = w.check(f"Replace my {self._names[key]} with the one in this file", False)
            self._wanted[key] = form.add("House rules", tick).isChecked

    def files(self) -> Files:
        """Return the files of the packs that are new here, or that the player has ticked."""
        taken = {key for key, wanted in self._wanted.items() if wanted()}
        texts = {
            key: text for key, text in self.texts.items() if key in taken or key not in self._names
        }
        return pack_sharing.unbundle(self.repository, texts)


def unpacked(workspace: Workspace, sent: Gang | Parcel) -> tuple[Gang, AttachedPacks]:
    """Return the gang in a file that was sent, and the packs that came with it."""
    if isinstance(sent, Gang):
        return sent, AttachedPacks(workspace, {})
    return sent.gang, AttachedPacks(workspace, sent.packs)


def bring_in(workspace: Workspace, path: Path, game: str) -> str:
    """Put a new player's gang in the library, and give its id. A copy that is here stays."""
    sent = documents.read_as_sent(path)
    if not isinstance(sent, Gang | Parcel):
        raise Refusal(f"“{path.name}” is a {documents.NOUNS[sent.kind]}, not a player’s file.")
    gang, attached = unpacked(workspace, sent)
    if gang.game.id != game:
        raise Refusal(f"{gang.name} plays another game or edition: {gang.game.name}.")
    if workspace.library.find(gang.id) is None:
        workspace.commit(f"Open {path.name}", [gang], packs=attached.files())
    return gang.id


def lacks(workspace: Workspace, campaign: Campaign, gang: Gang) -> list[MissingChange]:
    """Return the changes made here that this copy of a gang does not have."""
    battles = (battle for battle in workspace.library.battles() if battle.campaign == campaign.id)
    return catch_up.lacks(state_of(workspace, campaign), gang, battles)


def open_receipt(
    parent: QWidget,
    workspace: Workspace,
    campaign: Campaign,
    gang: Gang,
    attached: AttachedPacks | None = None,
) -> None:
    """Open the form for a member's copy that has come, or for the one here if it is behind."""
    state, known = state_of(workspace, campaign), workspace.find_gang(gang.id)
    own = known is gang
    gang = gang if own else catch_up.recognised(state, gang)
    offered = lacks(workspace, campaign, gang)
    title, verb = (
        (f"Catch {gang.name} up", "Apply") if own else (f"Receive {gang.name}", "Take this copy")
    )
    form = forms.Form(parent, title, verb, "" if own else _which_is_newer(known, gang))
    form.setMinimumWidth(620)
    if known and not own:
        differences = [str(each) for each in history.changes(known, gang)]
        lines: list[QWidget] = [w.label(each, wrap=True) for each in differences]
        _add_list(form, "What differs", lines or [w.label("Nothing on the roster.", "muted")])
    ticks = {
        it.id: w.tip(w.check(f"{it.date}  {it.text}", not it.doubt), it.doubt) for it in offered
    }
    if ticks:
        doubts = [w.label(it.doubt, "small") if it.doubt else None for it in offered]
        rows = (part for pair in zip(ticks.values(), doubts, strict=True) for part in pair)
        _add_list(form, "It lacks", list(filter(None, rows)))
        form.add("", w.label("What is ticked is applied. The rest is not offered again.", "small"))
    if attached:
        attached.ask(form)

    def chosen() -> list[str]:
        return [key for key, tick in ticks.items() if tick.isChecked()]

    if known and ticks and not own:
        net = form.add("In all", w.label(wrap=True))

        def show_net() -> None:
            net.setText(_briefly(known, catch_up.catch_up(state, gang, offered, chosen())))

        for tick in ticks.values():
            tick.toggled.connect(show_net)
        show_net()

    def take() -> None:
        now = state_of(workspace, workspace.library.campaign(campaign.id))
        caught_up = catch_up.catch_up(now, gang, offered, chosen())
        with suppress(Refusal):
            caught_up = members.with_rules(caught_up, now.campaign, workspace.packs.load)
        now = catch_up.receive(now, caught_up, title)
        workspace.library.back_up_now(gang.id)
        save(workspace, title, now, packs=attached.files() if attached else None)
        workspace.go(campaign.id)

    form.run(take)


def _briefly(before: Gang, after: Gang) -> str:
    changes = [str(change) for change in history.changes(before, after)]
    more = [f"and {len(changes) - _BRIEF} more"] if len(changes) > _BRIEF else []
    return " · ".join((*changes[:_BRIEF], *more)) or "Nothing changes on the roster."


def _which_is_newer(known: Gang | None, gang: Gang) -> str:
    if known is None:
        return "Its file was missing here."
    if {entry.id for entry in gang.history} <= {entry.id for entry in known.history}:
        return "This file is no newer: the copy here has every change in it."
    return "It takes the place of the copy here, which stays among the backups."


def _add_list(form: forms.Form, heading: str, lines: list[QWidget]) -> None:
    area = form.add(heading, w.scrolled(w.column(*lines, None, gap=4)))
    area.setFixedHeight(min(_TALLEST, 24 * len(lines)))
