"""Selling, handing out, resizing and retiring."""

from random import Random

from PySide6.QtWidgets import QCheckBox, QWidget

from app.models.base import Refusal, new_id
from app.models.gang import Gang
from app.models.operations import Move, Resize, Retire, Sell, SellModel, Split
from app.rules.engine import shops
from app.rules.fighter import card_content, equipment
from app.rules.gang import groups, recruits, trade
from app.views.shop.pricing import SaleForm
from app.views.shop.shop_target import ShopTarget, purse
from app.views.widgets import builders as w
from app.views.widgets import forms


def _movable(gang: Gang, *, stash_only: bool = False) -> list[tuple[str, str]]:
    found = []
    for owner in (None,) if stash_only else (None, *gang.roster):
        items = equipment.held_by(gang, owner)
        names = {item.id: item.name for item in items}
        where = owner.name if owner else gang.game.words.stash
        for item in items:
            on = f" on {names[item.attached_to]}" if item.attached_to in names else ""
            if not (item.fixed and owner):
                found.append((item.id, f"{item.name}{on} ({where})"))
    return found


def _chosen(value: str | None) -> str:
    if not value:
        raise Refusal("There is nothing to choose from.")
    return value


def open_sell(parent: QWidget, target: ShopTarget, item: str = "") -> None:
    """`item` may also be a Pet or a Vehicle."""
    gang, pack, form = target.gang, target.pack, SaleForm(parent, target)
    by_the_rules = target.page is not None and target.page.offers != shops.BY_HAND
    stash_only = by_the_rules and pack.selling.stash_only
    owned = (*gang.stored, *gang.roster)
    models = {it.id: it for it in owned if recruits.is_property(gang.game, it)}
    options = _movable(gang, stash_only=stash_only)
    options += ((key, f"{each.name} ({each.role})") for key, each in models.items())
    items = form.add("Item", w.combo(options, "Item", item))
    if stash_only:
        said = f"Of equipment, only what is in the {gang.game.words.stash} can be sold."
        form.add("", w.label(said, "small"))

    def quote(roll: int) -> int:
        if model := models.get(items.currentData()):
            return trade.model_price(pack, model, roll)
        return trade.sale_price(gang, pack, items.currentData(), roll) if items.count() else 0

    def sell() -> None:
        if (chosen := _chosen(items.currentData())) in models:
            target.do(SellModel(fighter=chosen, price=form.price))
        else:
            target.do(Sell(item=chosen, price=form.price, roll=form.roll or 0))

    form.ask_price(quote)
    items.currentIndexChanged.connect(form.show_quote)
    form.run(sell)


def open_move(
    parent: QWidget,
    target: ShopTarget,
    item: str = "",
    fighter: str = "",
    *,
    stash_only: bool = False,
) -> None:
    gang = target.gang
    form = forms.Form(parent, "Hand out" if stash_only else "Move an item", "Move")
    items = form.add("Item", w.combo(_movable(gang, stash_only=stash_only), "Item", item))
    holders = [(each.id, card_content.named(each)) for each in gang.roster]
    holders.append(("", f"The {gang.game.words.stash}"))
    to = form.add("To", w.combo(holders, "To", fighter or holders[0][0]))
    weapon = form.add("On", w.combo((), "Weapon"))
    form.add_layout("Cards", ticks := w.column(gap=4))
    cards: dict[str, QCheckBox] = {}

    def offer() -> None:
        owner = gang.find(to.currentData())
        moved = equipment.locate(gang, items.currentData())[0] if items.currentData() else None
        mounts = (
            equipment.mounts_for(moved, owner.items) if moved and moved.attaches and owner else []
        )
        w.refill(weapon, ((each.id, each.name) for each in mounts))
        form.fields.setRowVisible(weapon, bool(mounts))
        w.clear(ticks)
        cards.clear()
        cards.update({card.id: w.check(card.name, True) for card in (owner.cards if owner else ())})
        w.fill(ticks, *cards.values())
        form.fields.setRowVisible(ticks, len(cards) > 1)

    def move() -> None:
        target.do(
            Move(
                item=_chosen(items.currentData()),
                fighter=to.currentData(),
                weapon=weapon.currentData() or "",
                cards=tuple(key for key, box in cards.items() if box.isChecked()),
            )
        )

    items.currentIndexChanged.connect(offer)
    to.currentIndexChanged.connect(offer)
    offer()
    form.run(move)


def open_resize(parent: QWidget, target: ShopTarget, fighter_id: str) -> None:
    gang = target.gang
    fighter, stash = gang.fighter(fighter_id), gang.game.words.stash
    form = forms.Form(parent, f"The size of {fighter.name}", "Change", purse(target, labelled=True))
    heading = "Figures" if fighter.unit else "Models"
    count = form.add(heading, w.spin(fighter.count, heading, 1, 1000))
    count.setKeyboardTracking(True)
    count.selectAll()
    price, about = (
        form.add("Pay", w.spin(0, "Price paid")),
        form.add("", w.label(kind="small", wrap=True)),
    )

    def quote() -> None:
        more = 0 if fighter.unit else count.value() - fighter.count
        price.setValue(groups.resize_price(gang, fighter, count.value()))
        form.fields.setRowVisible(price, more > 0)
        if fighter.unit:
            about.setText("The cost stays the same.")
        elif more >= 0:
            about.setText(f"New members get the same equipment, from the {stash} if it is there.")
        elif gang.stage == "founding":
            about.setText("Those who leave are refunded, with their equipment.")
        else:
            about.setText(f"The equipment of those who leave goes to the {stash}.")

    count.valueChanged.connect(quote)
    quote()
    form.run(
        lambda: target.do(Resize(fighter=fighter_id, count=w.number(count), price=w.number(price)))
    )


def open_split(parent: QWidget, target: ShopTarget, fighter_id: str) -> None:
    gang = target.gang
    fighter = gang.fighter(fighter_id)
    form = forms.Form(parent, f"Split {fighter.name}", "Split", "They keep their equipment and XP.")
    count = form.add("How many leave", w.spin(1, "How many leave", 1, fighter.count - 1))
    name = form.add(
        "Name", w.line_edit(recruits.fresh_name(gang, target.pack, fighter, Random()), "Name")
    )

    def split() -> None:
        named = forms.required(name.text(), "a name")
        target.do(Split(id=new_id(), fighter=fighter_id, count=w.number(count), name=named))

    form.run(split)


def open_retire(parent: QWidget, target: ShopTarget) -> None:
    words = target.gang.game.words
    form = forms.Form(parent, f"Retire a {words.fighter}", "Retire")
    options = ((each.id, card_content.named(each)) for each in target.gang.roster)
    who = form.add("Who", w.combo(options, "Who"))
    form.run(lambda: target.do(Retire(fighter=_chosen(who.currentData()))))
