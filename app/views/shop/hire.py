"""Hiring from the gang's list, or taking on a Hired Gun."""

from functools import partial
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from app.models.base import Refusal, new_id
from app.models.fighter import Fighter
from app.models.operations import Hire, HireCustom
from app.rules.engine import shops
from app.rules.fighter import card_content
from app.rules.gang import groups, hiring, legality, loads, recruits
from app.rules.text import counted
from app.views.shop.buy import open_buy
from app.views.shop.catalogue import CatalogueLine, CatalogueView
from app.views.shop.custom_fighter import FighterForm, skill_headings
from app.views.shop.shop_target import ShopTarget, offers, too_dear
from app.views.shop.status import ShopStatus
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.card_view import CardView
from app.views.widgets.focus_order import Dialog

_LEADER_ROW, _COUNT_ROW = 1, 2
_NO_ROLES = "The roles are yours to make up. Each one then stays on this list."


class HireDialog(Dialog):
    """Stays open, since a new gang hires many in a row."""

    def __init__(self, parent: QWidget, target: ShopTarget) -> None:
        super().__init__(parent.window())
        self.target = target
        self.hired = ""
        """The id of the last fighter hired."""
        self._roles: dict[str, Fighter] = {}
        self._guns = offers(target, "hired-gun") and not offers(target, "hire")
        words = target.gang.game.words
        title = "Hired Guns" if self._guns else f"{words.hire} {words.fighters}"
        self.setWindowTitle(f"{title} for {target.gang.name}")
        self.resize(1000, 600)
        self.catalogue = CatalogueView("Find a role")
        self.card = CardView()
        self.about = w.label(kind="muted", wrap=True)
        self.short = w.label(tone="warning", wrap=True)
        self.name = w.line_edit(name="Name")
        self.price = w.spin(0, "Price paid")
        self.status = ShopStatus(target)
        self.count, self.leader = w.spin(1, "How many", 1, 1000), w.line_edit(name="Leader")
        self.count.setKeyboardTracking(True)
        self.hire = w.button(words.hire, self._hire, "primary")
        self.hire.setDefault(True)
        self._fields = QFormLayout()
        self._fields.setLabelAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._another = w.button("Another name", self._rename)
        for heading, field in (
            ("Name", w.row(self.name, self._another)),
            ("Leader", w.row(self.leader, w.button("Another leader", self._rename))),
            ("How many", w.row(self.count, None)),
            ("Pay", w.row(self.price, None, self.hire)),
        ):
            self._fields.addRow(label := w.label(heading, "muted"), field)
            label.setMinimumHeight(34)
        self._offer = w.frame(w.column(self._fields))
        shown = w.scrolled(w.column(self.card, self.about, None))
        right = w.frame(w.column(shown, self.short, self._offer, grow=shown))
        right.setFixedWidth(450)
        made_up = w.button("Make one up…", self._make_up, hint="Anyone who is in no list")
        self.equip = w.button("Equip…", self._equip)
        outsiders = [
            w.button(f"{kind.name}…", partial(self._make_up, kind.name))
            for kind in target.gang.game.subtypes.values()
            if kind.upkeep
        ]
        done = w.button("Done", self.accept)
        own = target.pack.gang_list(target.gang.list_id).roles
        hint = [] if self._guns or own else [w.label(_NO_ROLES, tone="info")]
        left = w.column(self.catalogue, *hint, grow=self.catalogue)
        self.setLayout(
            w.column(
                body := w.row(left, right, gap=16),
                w.row(self.status, self.equip, *outsiders, made_up, done, grow=self.status),
                gap=14,
                margins=(20,),
                grow=body,
            )
        )
        self.catalogue.picked.connect(self._picked)
        self.catalogue.activated.connect(self._hire)
        self.name.textChanged.connect(self._preview)
        self.leader.textChanged.connect(self._preview)
        self.count.valueChanged.connect(self._price)
        self.price.valueChanged.connect(self._preview)
        self._list()
        self.catalogue.search.setFocus()

    @property
    def _to_equip(self) -> str:
        """The last one hired. A page of Hired Guns has no other way to buy for them."""
        gang = self.target.gang
        if self._guns:
            guns = [it.id for it in gang.roster if recruits.is_hired_gun(gang.game, it)]
            return guns[-1] if guns else ""
        return self.hired if self.target.page is None or offers(self.target, "buy") else ""

    def _equip(self, wanted: str = "") -> None:
        open_buy(self, self.target, self._to_equip, wanted=wanted).finished.connect(self._equipped)

    def _equipped(self) -> None:
        self.status.refresh()
        self._list()

    def _list(self) -> None:
        self._roles = shops.roles_at(self.target.page, self.target.gang, self.target.pack)
        self.equip.setVisible(bool(self._to_equip))
        entries = [self._entry(key, recruit) for key, recruit in self._roles.items()]
        headings = ["Role", "Type", "Cost"]
        if any(len(entry.cells) > len(headings) for entry in entries):
            headings.append("Limit")
        with_room = (key for key, recruit in self._roles.items() if not self._no_room(recruit))
        first = "" if self.catalogue.current else next(with_room, "")
        self.catalogue.show_entries(headings, entries, first)

    def _entry(self, key: str, recruit: Fighter) -> CatalogueLine:
        """Make a role's line. Its limit is one that is full, or else the smallest."""
        cells = [recruit.role, _sort(recruit), f"{recruit.base_cost:,}"]
        limits = legality.limits_on(self.target.gang, self.target.pack, recruit)
        full = [limit for limit in limits if limit.have >= limit.most]
        if limits:
            shown = (full or limits)[0]
            cells.append(f"{shown.have} of {shown.most}")
        dear = too_dear(self.target, recruit.base_cost)
        return CatalogueLine(key, tuple(cells), dim=bool(full or dear))

    def _picked(self) -> None:
        fighter = self._roles.get(self.catalogue.current)
        self._offer.setEnabled(fighter is not None)
        if fighter is None:
            self.card.show_face(None)
            self.about.setText("Nothing matches." if self.catalogue.search.text() else "")
            self.short.clear()
            return
        self.about.setText("\n".join(self._facts(fighter)))
        game = self.target.gang.game
        most = 1 if fighter.unit else groups.largest(game, fighter)
        self.count.setMaximum(most)
        self.count.setValue(1)
        self._fields.setRowVisible(_COUNT_ROW, most > 1)
        self._fields.setRowVisible(_LEADER_ROW, fighter.unit)
        self._another.setVisible(not recruits.has_members(game, fighter))
        self._price()

    def _facts(self, recruit: Fighter) -> list[str]:
        """Return the lines under the card: the role's limits, and its skill sets."""
        gang, pack = self.target.gang, self.target.pack
        limits = legality.limits_on(gang, pack, recruit)
        used = " · ".join(f"{limit.name}: {limit.have} of {limit.most}" for limit in limits)
        lines = [used] if used else []
        access = (recruit.primary, recruit.secondary)
        for heading, sets in zip(skill_headings(pack), access, strict=True):
            names = [pack.skill_sets[key].label for key in sets if key in pack.skill_sets]
            if names:
                lines.append(f"{heading}: {', '.join(names)}")
        return lines

    @property
    def _recruit(self) -> Fighter | None:
        """As the fields describe it."""
        if (fighter := self._roles.get(self.catalogue.current)) is None:
            return None
        return fighter.but(
            id=new_id(),
            name=self.name.text().strip() or fighter.role,
            leader=self.leader.text().strip() if fighter.unit else "",
            count=fighter.count if fighter.unit else self.count.value(),
        )

    def _price(self) -> None:
        self._rename(typed_too=False)
        if fighter := self._recruit:
            self.price.setValue(fighter.base_cost * fighter.kits)
            self._preview()

    def _rename(self, typed_too: bool = True) -> None:
        gang, pack = self.target.gang, self.target.pack
        if (fighter := self._recruit) is None:
            return
        if not self.name.isModified() or (typed_too and not fighter.unit):
            self.name.setText(recruits.fresh_name(gang, pack, fighter, Random()))
        if fighter.unit and (typed_too or not self.leader.isModified()):
            self.leader.setText(recruits.leader_name(gang, pack, Random()))

    def _preview(self) -> None:
        if fighter := self._recruit:
            self.card.show_face(card_content.content_of(self.target.gang, fighter.but(id="-")))
            self.short.setText(self._no_room(fighter) or too_dear(self.target, self.price.value()))

    def _no_room(self, recruit: Fighter) -> str:
        """Say which limit the recruit would pass, if any. It can be hired all the same."""
        gang = self.target.gang
        return legality.limit_passed(gang, hiring.hire(gang, recruit, 0), self.target.pack)

    def _hire(self) -> None:
        if (new := self._recruit) is None:
            return
        price = w.number(self.price)
        listed = Hire(
            id=new.id,
            role=new.role_id,
            name=new.name,
            count=new.count,
            leader=new.leader,
            price=price,
        )
        try:
            self.target.do(listed if new.role_id else HireCustom(fighter=new, price=price))
        except Refusal as refusal:
            self.status.refresh(refused=str(refusal))
        else:
            self._joined(new.id, new.name)
            gang = self.target.gang
            wanted = loads.must_buy(gang.game, self.target.pack, gang.fighter(new.id))
            if wanted and self._to_equip == new.id:
                self._equip(wanted)

    def _joined(self, fighter_id: str, name: str) -> None:
        self.hired = fighter_id
        self.status.refresh(f"{name} joins")
        self.name.setModified(False)
        self.leader.setModified(False)
        self._list()
        self.catalogue.search.selectAll()
        self.catalogue.search.setFocus()

    def _make_up(self, subtype: str = "") -> None:
        gang, pack = self.target.gang, self.target.pack
        form = FighterForm(self, gang, pack, hired_gun=self._guns, subtype=subtype)

        def hire() -> None:
            fighter = form.fighter()
            self.target.do(HireCustom(fighter=fighter, price=w.number(form.paid)))
            self.catalogue.search.clear()
            self._joined(fighter.id, fighter.name)

        form.run(hire)


def _sort(fighter: Fighter) -> str:
    if fighter.unit:
        return counted(fighter.count, "figure")
    return card_content.subtitle(fighter).partition(" · ")[2]


def open_hire(parent: QWidget, target: ShopTarget) -> HireDialog:
    forms.show(dialog := HireDialog(parent, target))
    return dialog
