"""Roll it in: having a table rolled at the end of a sequence, by a rule for every gang."""

from PySide6.QtWidgets import QMenu, QWidget

from app.models.effects import FightersEffect
from app.rules.packs import editing, offering, schema
from app.views.house_rules import tag_menus, typed
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.pack_editor import PackEditor


class RollInForm(forms.Form):
    """Asks for whom a table is rolled, and whether that is optional."""

    def __init__(self, parent: QWidget, editor: PackEditor, table: str, sequence: str) -> None:
        self.table_name = editor.name(("tables", table))
        self.sequence_name = editor.name(("sequences", sequence))
        title = f"Roll {self.table_name} in “{self.sequence_name}”"
        super().__init__(parent, title, "Roll it in")
        self.editor = editor
        self.table = table
        self.sequence = sequence
        rollers = [("gang", editor.say("The gang, once")), ("fighters", editor.say("Each fighter"))]
        self.roller = self.add("For", w.combo(rollers, "For"))
        self.who = w.line_edit(name="Who", placeholder="Everybody, or such as: leader or champion")
        self.choose = w.menu_button("Choose", self._fill_tags, "quiet")
        self.choose.setAccessibleName("Choose Who")
        self.who_row = w.row(self.who, self.choose, grow=self.who)
        self.add_layout("Who", self.who_row)
        self.optional = self.add("", w.check("Optional: the player may pass", False))
        self.setMinimumWidth(520)
        self.roller.currentIndexChanged.connect(self._show_who)
        self._show_who()

    @property
    def _is_for_fighters(self) -> bool:
        return bool(self.roller.currentData() == "fighters")

    def _show_who(self) -> None:
        self.fields.setRowVisible(self.who_row, self._is_for_fighters)

    def _fill_tags(self, menu: QMenu) -> None:
        shape = schema.keys(FightersEffect)["who"]
        groups = tag_menus.tag_groups(self.editor, ("sequences", self.sequence), shape)
        tag_menus.fill_tags(menu, self.editor, groups, self._add_tag)

    def _add_tag(self, joint: str, words: str) -> None:
        self.who.setText(tag_menus.joined(self.who.text(), joint, words))

    def save(self) -> None:
        """Add the rule to the pack, or raise a Refusal."""
        editor = self.editor
        name = self.table_name
        who = typed.read_tags(editor, self.who.text()) if self._is_for_fighters else None
        effect = offering.table_roll(self.table, who, optional=self.optional.isChecked())
        rule = {"name": name, "triggers": [{"when": self.sequence, "do": [effect]}]}
        place = ("gang_rules", editing.free_id(name, editor.get(("gang_rules",), {})))
        editor.save(f"Roll {name} in", editing.put(editor.raw, place, rule))
        where = editor.say("Gang rules can change that.")
        editor.workspace.told.emit(
            f"{name} is now rolled at the end of “{self.sequence_name}”. {where}"
        )
