"""Selling, handing out, resizing and retiring."""

from random import Random

from PySide6.QtWidgets import QCheckBox, QWidget

from app.models.base import Refusal, new_id
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.operations import Move, Resize, Retire, Sell, SellModel, Split
from app.rules.engine import shops
from app.rules.fighter import equipment, labels
from app.rules.gang import groups, recruits, trade
from app.views.shop.pricing import SaleForm
from app.views.shop.shop_target import ShopTarget, purse
from app.views.widgets import builders as w
from app.views.widgets import forms


def _movable(gang: Gang, *, stash_only: bool = False) -> list[tuple[str, str]]:
    """Return the id and the description of each item that can leave where it is."""
    owners: list[Fighter | None] = [None]
    if not stash_only:
        owners += gang.roster
    found = []
    for owner in owners:
        items = equipment.held_by(gang, owner)
        names = {item.id: item.name for item in items}
        where = owner.name if owner else gang.game.words.stash
        for item in items:
            if item.fixed and owner:
                continue
            name = item.name
            if item.attached_to in names:
                name += f" on {names[item.attached_to]}"
            found.append((item.id, f"{name} ({where})"))
    return found


def _chosen(value: str | None) -> str:
    if not value:
        raise Refusal("There is nothing to choose from.")
    return value


def open_sell(parent: QWidget, target: ShopTarget, item: str = "") -> None:
    """Ask what to sell, and for how much. `item` may also be a Pet or a Vehicle."""
    gang, pack = target.gang, target.pack
    form = SaleForm(parent, target)
    by_the_rules = target.page is not None and target.page.offers != shops.BY_HAND
    stash_only = by_the_rules and pack.selling.stash_only
    owned = (*gang.stored, *gang.roster)
    models = {model.id: model for model in owned if recruits.is_property(gang.game, model)}
    options = _movable(gang, stash_only=stash_only)
    options += [(model.id, f"{model.name} ({model.role})") for model in models.values()]
    items = form.add("Item", w.combo(options, "Item", item))
    if stash_only:
        said = f"Of equipment, only what is in the {gang.game.words.stash} can be sold."
        form.add("", w.label(said, "small"))

    def quote(roll: int) -> int:
        if model := models.get(items.currentData()):
            return trade.model_price(pack, model, roll)
        if not items.count():
            return 0
        return trade.sale_price(gang, pack, items.currentData(), roll)

    def sell() -> None:
        chosen = _chosen(items.currentData())
        if chosen in models:
            target.do(SellModel(fighter=chosen, price=form.price))
        else:
            target.do(Sell(item=chosen, price=form.price, roll=form.roll or 0))

    form.ask_price(quote)
    items.currentIndexChanged.connect(form.show_quote)
    form.run(sell)


class MoveForm(forms.Form):
    """Asks which item goes to whom, on which weapon and on which cards."""

    def __init__(
        self, parent: QWidget, target: ShopTarget, item: str, fighter: str, *, stash_only: bool
    ) -> None:
        super().__init__(parent, "Hand out" if stash_only else "Move an item", "Move")
        self.target = target
        self.gang = gang = target.gang
        self.submit = self._move
        holders = [(holder.id, labels.picker_label(holder)) for holder in gang.roster]
        holders.append(("", f"The {gang.game.words.stash}"))
        self.items = self.add("Item", w.combo(_movable(gang, stash_only=stash_only), "Item", item))
        self.holder = self.add("To", w.combo(holders, "To", fighter or holders[0][0]))
        self.weapon = self.add("On", w.combo((), "Weapon"))
        self._card_boxes: dict[str, QCheckBox] = {}
        self._card_column = w.column(gap=4)
        self._cards = self.add("Cards", w.frame(self._card_column))
        self.items.currentIndexChanged.connect(self._show_choices)
        self.holder.currentIndexChanged.connect(self._show_choices)
        self._show_choices()

    def _show_choices(self) -> None:
        holder = self.gang.find(self.holder.currentData())
        self._show_weapons(holder)
        self._show_cards(holder)

    def _show_weapons(self, holder: Fighter | None) -> None:
        mounts = []
        if holder and self.items.currentData():
            item = equipment.locate(self.gang, self.items.currentData())[0]
            if item.attaches:
                mounts = equipment.mounts_for(item, holder.items)
        w.refill(self.weapon, ((mount.id, mount.name) for mount in mounts))
        self.fields.setRowVisible(self.weapon, bool(mounts))

    def _show_cards(self, holder: Fighter | None) -> None:
        cards = holder.cards if holder else ()
        boxes = {}
        for card in cards:
            box = self._card_boxes.get(card.id) or w.check("", True)
            box.setText(w.literal(card.name))
            box.setChecked(True)
            boxes[card.id] = box
        self._card_boxes = boxes
        w.arrange(self._card_column, list(boxes.values()))
        self.fields.setRowVisible(self._cards, len(boxes) > 1)

    def _move(self) -> None:
        move = Move(
            item=_chosen(self.items.currentData()),
            fighter=self.holder.currentData(),
            weapon=self.weapon.currentData() or "",
            cards=tuple(card for card, box in self._card_boxes.items() if box.isChecked()),
        )
        self.target.do(move)


def open_move(
    parent: QWidget,
    target: ShopTarget,
    item: str = "",
    fighter: str = "",
    *,
    stash_only: bool = False,
) -> None:
    """Ask where an item goes. `item` and `fighter` are what the form starts with."""
    forms.show(MoveForm(parent, target, item, fighter, stash_only=stash_only))


def open_resize(parent: QWidget, target: ShopTarget, fighter_id: str) -> None:
    """Ask for the new size of a group or a unit."""
    gang = target.gang
    fighter = gang.fighter(fighter_id)
    stash = gang.game.words.stash
    form = forms.Form(parent, f"The size of {fighter.name}", "Change", purse(target, labelled=True))
    heading = "Figures" if fighter.unit else "Models"
    count = form.add(heading, w.spin(fighter.count, heading, 1, 1000))
    count.setKeyboardTracking(True)
    count.selectAll()
    price = form.add("Pay", w.spin(0, "Price paid"))
    about = form.add("", w.label(kind="small", wrap=True))

    def quote() -> None:
        price.setValue(groups.resize_price(gang, target.pack, fighter, count.value()))
        form.fields.setRowVisible(price, not fighter.unit and count.value() > fighter.count)
        if fighter.unit:
            about.setText("The cost stays the same.")
        elif count.value() >= fighter.count:
            about.setText(f"New members get the same equipment, from the {stash} if it is there.")
        elif gang.stage == "founding":
            about.setText("Those who leave are refunded, with their equipment.")
        else:
            about.setText(f"The equipment of those who leave goes to the {stash}.")

    def resize() -> None:
        target.do(Resize(fighter=fighter_id, count=w.number(count), price=w.number(price)))

    count.valueChanged.connect(quote)
    quote()
    form.run(resize)


def open_split(parent: QWidget, target: ShopTarget, fighter_id: str) -> None:
    """Ask how many leave a group to form a new one, and what it is called."""
    gang = target.gang
    fighter = gang.fighter(fighter_id)
    form = forms.Form(parent, f"Split {fighter.name}", "Split", "They keep their equipment and XP.")
    count = form.add("How many leave", w.spin(1, "How many leave", 1, fighter.count - 1))
    suggestion = recruits.fresh_name(gang, target.pack, fighter, Random())
    name = form.add("Name", w.line_edit(suggestion, "Name"))

    def split() -> None:
        named = forms.required(name.text(), "a name")
        target.do(Split(id=new_id(), fighter=fighter_id, count=w.number(count), name=named))

    form.run(split)


def open_retire(parent: QWidget, target: ShopTarget) -> None:
    """Ask who retires."""
    words = target.gang.game.words
    form = forms.Form(parent, f"Retire a {words.fighter}", "Retire")
    options = ((fighter.id, labels.picker_label(fighter)) for fighter in target.gang.roster)
    who = form.add("Who", w.combo(options, "Who"))
    form.run(lambda: target.do(Retire(fighter=_chosen(who.currentData()))))
