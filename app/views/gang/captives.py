"""Captives on a gang's page: its own fighters in enemy hands, and those that it holds."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.base import new_id
from app.models.fighter import CAPTURED
from app.models.gang import Captive
from app.models.operations import HoldCaptive
from app.rules.gang import captives
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.gang_editor import GangEditor

SEQUENCE = "captive"


def held(editor: GangEditor) -> list[Captive]:
    homes = {it.gang: editor.workspace.find_gang(it.gang) for it in editor.gang.captives if it.gang}
    return captives.held(editor.gang, homes)


def cases(editor: GangEditor) -> Iterator[tuple[str, str, str]]:
    """Each captive's id and name, and the rest of a sentence about it."""
    for fighter in editor.gang.roster:
        if fighter.state == CAPTURED:
            yield fighter.id, fighter.name, f"is held by {fighter.captor_name or 'another gang'}"
    for captive in held(editor):
        home = f"of {captive.gang_name} " if captive.gang_name else ""
        worth = f"{captive.value:,} {editor.gang.game.currency}"
        yield captive.id, captive.name, f"{home}is your captive, worth {worth}"


def settling(editor: GangEditor, captive: str) -> dict[str, w.Handler]:
    if SEQUENCE not in editor.pack.sequences:
        return {}
    return {"Settle…": partial(editor.start, SEQUENCE, captive)}


def add_guest(parent: QWidget, editor: GangEditor) -> None:
    form = forms.Form(parent, "Add a captive", "Add", "From a gang that is not in this library.")
    name = form.add("Name", w.line_edit(name="Name"))
    home = form.add("Of", w.line_edit(name="Its gang"))
    value = form.add("Value", w.spin(0, "Value"))
    outlaw = form.add("", w.check("An outlaw", False))
    form.fields.setRowVisible(outlaw, "outlaw" in editor.pack.standings)

    def add() -> None:
        captive = Captive(
            id=new_id(),
            name=forms.required(name.text(), "a name"),
            gang_name=home.text().strip(),
            value=w.number(value),
            outlaw=outlaw.isChecked(),
        )
        editor.do(HoldCaptive(captive=captive))

    form.run(add)
