"""Founding the next generation from an Enduring gang."""

from collections import deque
from random import Random

from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.campaign_rules import Bonus
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.rules.campaign import enduring, territory_pool
from app.rules.fighter import card_content
from app.rules.gang import founding
from app.rules.text import listed
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.panels import named
from app.workspace.workspace import Workspace


def _about(old: Gang, fighter: Fighter) -> str:
    names = listed(each.name for each in enduring.with_pets(old, fighter))
    return f"{names}, {fighter.role} · {enduring.price(old, fighter):,}"


def open_heir(parent: QWidget, workspace: Workspace, gang_id: str) -> None:
    old = workspace.library.gang(gang_id)
    if old.legacy is None:
        workspace.told.emit(
            f"{old.name} has not been marked Enduring at the wrap-up of a campaign."
        )
    elif not enduring.may_lead(old, workspace.pack(old)):
        workspace.told.emit(f"Nobody in {old.name} may lead a new {old.game.words.gang}.")
    else:
        forms.show(HeirForm(parent, workspace, old))


class HeirForm(forms.Form):
    def __init__(self, parent: QWidget, workspace: Workspace, old: Gang) -> None:
        hint = (
            f"The old Leader retires. All who come are paid for from the new budget, and keep all "
            f"that they had. {old.name} stays as it is."
        )
        super().__init__(parent, f"The heir of {old.name}", "Found it", hint)
        self.setMinimumWidth(620)
        self.workspace, self.old, self.pack = workspace, old, workspace.pack(old)
        pack = self.pack
        self.bonuses = enduring.bonuses(old, pack)
        self.name = self.add("Name", w.line_edit(f"{old.name} II", "Name"))
        self.budget = self.add("Budget", w.spin(founding.usual_budget(pack, old.list_id), "Budget"))
        heirs = ((each.id, _about(old, each)) for each in enduring.may_lead(old, pack))
        self.leader = self.add("New Leader", w.combo(heirs, "New Leader"))
        won = [
            (k, f"{enduring.triumph_name(old, pack, k)}: {it.text}")
            for k, it in self.bonuses.items()
        ]
        self.triumph = self.add("Triumph", w.combo(won or [("", "It won none")], "Triumph"))
        self.recruit = self.add("Free recruit", w.combo((), "Free recruit"))
        hint = "Your roll, or leave it to the app"
        self.territory = self.add("Its Territory", w.line_edit("", "Its Territory", hint))
        self.veterans = enduring.veterans(old, pack)
        self.ticks = {it.id: w.check(_about(old, it), False, self._show) for it in self.veterans}
        self.xp = {it.id: named(w.spin(0, ""), f"XP for {it.name}") for it in self.veterans}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 8, 0)
        grid.setColumnStretch(0, 1)
        for at, each in enumerate(self.veterans):
            past = [f"{each.xp} XP", *(term.name for term in card_content.injuries(old, each))]
            grid.addWidget(w.tip(self.ticks[each.id], ", ".join(past)), at, 0)
            grid.addWidget(w.styled(self.xp[each.id], "cell"), at, 1)
            self.xp[each.id].setSuffix(" XP")
            self.xp[each.id].valueChanged.connect(self._show)
        grid.setRowStretch(len(self.veterans), 1)
        self.add("Rehire", w.scrolled(grid)).setMinimumHeight(min(230, 32 * len(self.veterans)))
        self.left = self.add("", w.label(kind="strong"))
        self.budget.valueChanged.connect(self._show)
        self.leader.currentIndexChanged.connect(self._show_leader)
        self.triumph.currentIndexChanged.connect(self._show_bonus)
        self._led_by = ""
        self._show_bonus()
        self._show_leader()
        self.submit = self._found

    @property
    def bonus(self) -> Bonus:
        return self.bonuses.get(self.triumph.currentData(), Bonus(text=""))

    def _show_leader(self) -> None:
        leader = self.leader.currentData()
        for key, tick in self.ticks.items():
            tick.setChecked(key == leader or (tick.isChecked() and key != self._led_by))
            tick.setEnabled(key != leader)
        self._led_by = leader
        self._show()

    def _show_bonus(self) -> None:
        roles, bonus = self.pack.hired_guns, self.bonus
        w.refill(
            self.recruit, ((each, roles[each].name) for each in bonus.recruits if each in roles)
        )
        self.fields.setRowVisible(self.recruit, bool(bonus.recruits))
        self.fields.setRowVisible(self.territory, bonus.territories > 0)
        for field in self.xp.values():
            field.setMaximum(bonus.xp_each)
            field.setVisible(bonus.xp > 0)
        self._show()

    def _shares(self) -> dict[str, int]:
        return {key: w.number(field) for key, field in self.xp.items() if field.isEnabled()}

    def _show(self, *_: object) -> None:
        coming = [each for each in self.veterans if self.ticks[each.id].isChecked()]
        for each in self.veterans:
            self.xp[each.id].setEnabled(each in coming and each.gains_xp)
        bonus = self.bonus
        left = (
            self.budget.value() + bonus.budget - sum(enduring.price(self.old, it) for it in coming)
        )
        state = "left to hire with" if left >= 0 else "too much"
        text = f"{abs(left):,} {self.old.game.currency} {state}"
        shared = sum(field.value() for field in self.xp.values() if field.isEnabled())
        self.left.setText(text + (f" · {shared} of {bonus.xp} XP shared" if bonus.xp else ""))

    def _found(self) -> None:
        typed = self.territory.text().split(",")[: self.bonus.territories]
        gang = enduring.found(
            self.old,
            self.pack,
            forms.required(self.name.text(), "a name"),
            self.leader.currentData(),
            budget=w.number(self.budget),
            random=Random(),
            triumph=self.triumph.currentData(),
            rehired=[key for key, tick in self.ticks.items() if tick.isChecked()],
            xp=self._shares(),
            recruit=self.recruit.currentData() or "",
            thrown=deque(territory_pool.read_throw(self.pack, each) for each in typed),
        )
        self.workspace.remember(tab="Roster")
        self.workspace.add_gang(gang, f"Found {gang.name} from {self.old.name}")


def still_free(workspace: Workspace, gang: Gang) -> list[Fighter]:
    """Those of the old gang who can yet be rehired."""
    old = (
        workspace.find_gang(gang.heritage.gang)
        if gang.heritage and gang.stage == "founding"
        else None
    )
    veterans = enduring.veterans(old, workspace.pack(gang)) if old else []
    return [each for each in veterans if not gang.find(enduring.new_id_of(gang, each.id))]


def open_rehire(parent: QWidget, workspace: Workspace, gang_id: str) -> None:
    gang = workspace.library.gang(gang_id)
    if gang.heritage is None or (old := workspace.find_gang(gang.heritage.gang)) is None:
        return
    form = forms.Form(parent, f"Rehire from {old.name}", "Rehire")
    who = form.add(
        "Who", w.combo(((it.id, _about(old, it)) for it in still_free(workspace, gang)), "Who")
    )

    def rehire() -> None:
        fighter, pack = old.fighter(who.currentData()), workspace.pack(gang)
        label = f"Rehire {fighter.name}"
        workspace.edit(gang.id, label, lambda it: enduring.rehire(it, old, pack, fighter.id))

    form.run(rehire)
