"""The same XP for several fighters, in one action."""

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.gang import Gang
from app.rules.fighter import experience
from app.rules.text import counted
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.profile_fields import Ticks
from app.workspace.gang_editor import GangEditor


def open_give_xp(parent: QWidget, editor: GangEditor, selected: str) -> None:
    """Ask who gains how much XP, with the `selected` fighter ticked, and give it."""
    able = {fighter.id: fighter.name[:28] for fighter in editor.gang.roster if fighter.gains_xp}
    if not able:
        editor.workspace.told.emit("Nobody here gains XP.")
        return
    form = forms.Form(parent, "Give XP", "Give")
    amount = form.add("XP each", w.spin(1, "XP each", -999, 999))
    ticks = Ticks(able, 2 + len(able) // 20)
    ticks.tick((selected,))
    everyone = w.button("Everyone", lambda: ticks.tick(tuple(able)), "small")
    nobody = w.button("Nobody", lambda: ticks.tick(()), "small")
    form.add_layout("To", w.column(ticks, w.row(everyone, nobody, None)))

    def give(gang: Gang) -> Gang:
        for fighter_id in ticks.ticked():
            fighter = experience.give_xp(gang.fighter(fighter_id), amount.value())
            gang = gang.with_fighter(fighter)
        return gang

    def submit() -> None:
        words = editor.gang.game.words
        if not ticks.ticked():
            raise Refusal(f"Tick at least one {words.fighter}.")
        whom = counted(len(ticks.ticked()), words.fighter, words.fighters)
        editor.apply(f"{w.number(amount):+} XP to {whom}", give)

    form.run(submit)
