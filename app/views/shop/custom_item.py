"""Making up an item, or changing one."""

from PySide6.QtWidgets import QLineEdit, QWidget

from app.models.base import MAX_NUMBER, new_id
from app.models.game import Game
from app.models.item import Item, WeaponProfile
from app.rules.fighter import characteristics, custom
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.profile_fields import ProfileFields, small_box


def _kinds(game: Game) -> dict[str, str]:
    return {
        "weapon": "Weapon",
        "wargear": f"{game.words.wargear}, or anything else",
        "accessory": "Weapon accessory",
        "ammunition": "Ammunition",
    }


class ItemForm(forms.Form):
    def __init__(
        self, parent: QWidget, game: Game, old: Item | None = None, *, free: bool = False
    ) -> None:
        title = f"Edit {old.name}" if old else "Make up an item"
        super().__init__(parent, title, "Save" if old else "Take" if free else "Buy")
        self.game, self.old, self.free = game, old, free
        item = old or Item(id="", name="", kind="weapon", slots=1)
        self.name = self.add("Name", w.line_edit(item.name, "Name"))
        self.kind = w.combo(_kinds(game).items(), "Kind", item.kind)
        self.kind.setMinimumWidth(230)
        self.kind.setEnabled(old is None)
        self.slots = w.spin(item.slots, "Weapon slots", 0, 9)
        kinds = (*game.types.values(), *game.subtypes.values())
        counted = any(kind.slots is not None for kind in kinds)
        slots = (w.label("Weapon slots", "muted"), self.slots) if counted else ()
        self.add_layout("Kind", w.row(self.kind, *slots, None))
        self.value, self.paid = (
            w.spin(item.value, "Value", -MAX_NUMBER),
            w.spin(item.paid, "Price paid", -MAX_NUMBER),
        )
        paying = () if old or free else (w.label("Pay", "muted"), self.paid)
        self.add_layout("Value", w.row(self.value, *paying, None))
        self._modes: list[tuple[QLineEdit, dict[str, QLineEdit], QLineEdit]] = []
        self._profiles = w.column(gap=4)
        more = w.button("+ Profile", lambda: self._add_mode(WeaponProfile()), "quiet")
        self.add_layout("Profile", w.column(self._profiles, w.row(more, None), gap=2))
        for mode in item.profiles or (WeaponProfile(),):
            self._add_mode(mode)
        self.on_bearer, self.on_weapon = (
            ProfileFields(game.characteristics),
            ProfileFields(game.columns),
        )
        self.add_layout("Its bearer", self.on_bearer)
        self.add_layout("Its weapon", self.on_weapon)
        self.add(
            "", w.label('+1 is a step better and -1 a step worse; 9" sets the value.', "small")
        )
        for fields in (self.on_bearer, self.on_weapon):
            for key, box in fields.boxes.items():
                column = fields.columns[key]
                box.setText(custom.show_effect(column, item.changes.get(key), item.sets.get(key)))
        self.text = self.add("Reminder", w.line_edit(item.text, "Reminder"))
        self.value.valueChanged.connect(self.paid.setValue)
        self.kind.currentIndexChanged.connect(self._change_kind)
        self._show_effects()

    @property
    def _attaches(self) -> bool:
        return self.kind.currentData() in ("accessory", "ammunition")

    def _change_kind(self) -> None:
        self.slots.setValue(int(self.kind.currentData() == "weapon"))
        self._show_effects()

    def _show_effects(self) -> None:
        self.fields.setRowVisible(self.on_bearer, not self._attaches)
        self.fields.setRowVisible(self.on_weapon, self._attaches)

    def _add_mode(self, mode: WeaponProfile) -> None:
        name = w.line_edit(mode.name, "Profile name", "Ammunition")
        name.setFixedWidth(120)
        boxes = {key: small_box(column.name) for key, column in self.game.columns.items()}
        for key, box in boxes.items():
            box.setPlaceholderText(key)
            box.setText(self.game.columns[key].show(mode.values.get(key, "")))
        traits = w.line_edit(", ".join(mode.traits), "Traits", "Traits, with commas between")
        traits.setMinimumWidth(220)
        self._modes.append((name, boxes, traits))
        self._profiles.addLayout(w.row(name, *boxes.values(), traits, gap=3))

    def item(self) -> Item:
        profiles = tuple(
            WeaponProfile(
                name=name.text().strip(),
                values={key: characteristics.typed(box.text()) for key, box in boxes.items()},
                traits=tuple(filter(None, map(str.strip, traits.text().split(",")))),
            )
            for name, boxes, traits in self._modes
            if any(box.text().strip() for box in (*boxes.values(), traits))
        )
        changes, sets = custom.read_effects(
            (self.on_weapon if self._attaches else self.on_bearer).texts()
        )
        # The price follows the value, which may still be being typed.
        value = w.number(self.value)
        paid = 0 if self.free else w.number(self.paid)
        item = self.old or Item(id=new_id(), name="", paid=paid, listed=value)
        return item.but(
            name=forms.required(self.name.text(), "a name"),
            kind=self.kind.currentData(),
            slots=w.number(self.slots),
            value=value,
            profiles=profiles,
            changes=changes,
            sets=sets,
            text=self.text.text().strip(),
            provisional=False,
        )
