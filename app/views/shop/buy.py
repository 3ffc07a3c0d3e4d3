"""Buying from the equipment lists, or taking from them for nothing."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QTabBar, QWidget

from app.models.base import MAX_NUMBER, Refusal, new_id, slug
from app.models.fighter import Fighter
from app.models.operations import Buy, BuyCustom, HireCustom, Operation
from app.rules.engine import shops
from app.rules.fighter import card_content, equipment
from app.rules.gang import hiring, recruits, trade
from app.rules.text import counted
from app.views.shop import wares
from app.views.shop.catalogue import CatalogueLine, CatalogueView
from app.views.shop.custom_item import ItemForm
from app.views.shop.pricing import PriceForm
from app.views.shop.shop_target import ShopTarget, offers, too_dear
from app.views.shop.status import ShopStatus
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.card_view import CardView
from app.views.widgets.focus_order import Dialog


class BuyDialog(Dialog):
    """Stays open, and can go from one fighter to the next."""

    def __init__(
        self, parent: QWidget, target: ShopTarget, fighter: str = "", card: str = ""
    ) -> None:
        super().__init__(parent.window())
        self.target, self._card = target, (fighter, card)
        self._wares: dict[str, trade.Ware] = {}
        self._extras: dict[str, QCheckBox] = {}
        self._free = offers(target, "take")
        verb = "Take" if self._free else "Buy"
        self.setWindowTitle(f"{verb} for {target.gang.name}")
        self.resize(1140, 660)
        self.buyer = w.combo(self._buyers(), "Buy for", fighter)
        self.buyer.setMinimumWidth(380)
        self.shops = QTabBar()
        self.shops.setExpanding(False)
        self.shops.setAccessibleName("Lists")
        self.hint = w.Elided(kind="small")
        self.closed = w.label(tone="warning", wrap=True)
        self.catalogue = CatalogueView("Find an item or a trait")
        self.title, self.about = (
            w.label(kind="heading", wrap=True),
            w.label(kind="small", wrap=True),
        )
        self.profile, self.extras = QGridLayout(), w.column(gap=4)
        self.profile.setHorizontalSpacing(10)
        self.weapon = w.combo((), "Goes on")
        self.pet = w.line_edit(name="The Pet’s name")
        self.price, self.each = w.spin(0, "Price paid"), w.label(kind="small")
        self.buy = w.button(verb, self._buy, "primary")
        self.buy.setDefault(True)
        self.card, self.slots = CardView(), w.label(kind="small")
        self.status = ShopStatus(target)
        pay, whom = w.label("Pay", "muted"), w.label("For", "muted")
        paying = w.row(pay, self.price, self.each, self.weapon, self.pet, None, self.buy)
        facts = (self.title, self.profile, self.about, self.extras, self.closed)
        self.offer = w.frame(w.column(*facts, paying, margins=(14, 12)), "panel")
        right = w.scrolled(w.column(self.offer, self.slots, self.card, None))
        right.setFixedWidth(470)
        top = w.row(self.shops, None, whom, self.buyer)
        made_up = w.button("Make one up…", self._make_up, hint="An item that is in no list")
        self.setLayout(
            w.column(
                top,
                body := w.row(
                    w.column(self.hint, self.catalogue, grow=self.catalogue), right, gap=16
                ),
                w.row(self.status, made_up, w.button("Done", self.accept), grow=self.status),
                gap=12,
                margins=(20, 16),
                grow=body,
            )
        )
        for paid_for in (pay, self.price, self.each, whom, self.buyer):
            paid_for.setVisible(not self._free)
        made_up.setVisible(self._takes_made_up)
        self.price.valueChanged.connect(self._show_total)
        self.buyer.currentIndexChanged.connect(self._list_shops)
        self.shops.currentChanged.connect(self._list)
        self.catalogue.picked.connect(self._picked)
        self.catalogue.activated.connect(self._buy)
        self.catalogue.search.textEdited.connect(
            self._search_further, Qt.ConnectionType.QueuedConnection
        )
        self._list_shops()
        self.catalogue.search.setFocus()

    @property
    def _takes_made_up(self) -> bool:
        return not (self.target.page and self.target.page.list)

    def _buyers(self) -> list[tuple[str, str]]:
        gang = self.target.gang
        stash = [("", f"The {gang.game.words.stash}")]
        fighters = {each.id: card_content.named(each) for each in gang.roster}
        if offers(self.target, "hired-gun") and not offers(self.target, "buy"):
            guns = (it.id for it in gang.roster if recruits.is_hired_gun(gang.game, it))
            return [(each, fighters[each]) for each in guns]
        return stash if self._free else [*stash, *fighters.items()]

    @property
    def fighter(self) -> Fighter | None:
        return self.target.gang.find(self.buyer.currentData())

    @property
    def _cards(self) -> tuple[str, ...] | None:
        """What is bought from one of several cards goes on that card."""
        fighter, card = self._card
        return (card,) if card and fighter == self.buyer.currentData() else None

    def _list_shops(self) -> None:
        gang, pack = self.target.gang, self.target.pack
        lists = shops.lists_at(self.target.page, gang, pack, self.buyer.currentData())
        names = {each: pack.equipment[each].name for each in lists}
        if self._takes_made_up and wares.made_up(gang):
            names[wares.MADE_UP] = "Made up"
        was = self._shop
        self.shops.blockSignals(True)
        while self.shops.count():
            self.shops.removeTab(0)
        for shop, name in names.items():
            tab = self.shops.addTab(w.literal(name))
            self.shops.setTabData(tab, shop)
            if shop == was:
                self.shops.setCurrentIndex(tab)
        self.shops.blockSignals(False)
        self._list()

    @property
    def _shop(self) -> str:
        return self.shops.tabData(self.shops.currentIndex()) or ""

    @property
    def _common(self) -> int:
        """The rarity that Common items count as on this list. The gang's own is always open."""
        gang, pack, page = self.target.gang, self.target.pack, self.target.page
        if page is None or page.rarity is None or self._shop == wares.MADE_UP:
            return 0
        return 0 if trade.is_own(gang, pack, self._shop) and not page.list else page.common

    def _why_not(self, ware: trade.Ware) -> str:
        gear, fighter = ware.gear, self.fighter
        if gear.pet and fighter is None:
            return f"A {gear.name} needs an owner."
        if gear.attaches and fighter and not equipment.mounts_for(gear, fighter.items):
            return f"{fighter.name} has no weapon that this fits."
        if ware.shop == wares.MADE_UP:
            return ""
        gang, pack = self.target.gang, self.target.pack
        too_late = trade.why_too_late(gang, pack, fighter, ware)
        return too_late or shops.why_not(self.target.page, gang, pack, ware)

    def _warning(self, ware: trade.Ware) -> str:
        """What stands in the way of buying it, or what rule it would break."""
        fighter = self.fighter
        price = trade.asking_price(ware, fighter) * (fighter.kits if fighter else 1)
        return (
            self._why_not(ware)
            or wares.caution(self.target.gang, self.target.pack, fighter, ware)
            or too_dear(self.target, price)
        )

    def _show_total(self) -> None:
        """A group is equipped alike, and pays for each member."""
        ware, fighter = self._wares.get(self.catalogue.current), self.fighter
        kits = fighter.kits if fighter else 1
        if ware and self._to_roll(ware):
            self.each.setText(f"+ {ware.offer.dice}" + f", for each of {kits}" * (kits > 1))
        else:
            self.each.setText(f"each: {kits * self.price.value():,} for all {kits}" * (kits > 1))

    def _to_roll(self, ware: trade.Ware) -> bool:
        """A price that the player has typed needs no dice."""
        charged = not self._free and self.target.gang.stage != "entering"
        typed = self.price.value() != trade.asking_price(ware, self.fighter)
        return charged and bool(ware.offer.dice) and not typed

    def _search_further(self) -> None:
        """What is not on this list is looked for on the others, by name."""
        gang, pack, typed = self.target.gang, self.target.pack, slug(self.catalogue.search.text())
        for tab in range(0 if self.catalogue.current else self.shops.count()):
            listed = wares.on_list(gang, pack, self.shops.tabData(tab))
            if any(typed in slug(ware.gear.name) for ware in listed):
                self.shops.setCurrentIndex(tab)
                return

    def look_for(self, category: str) -> None:
        for tab in range(self.shops.count()):
            listed = wares.on_list(self.target.gang, self.target.pack, self.shops.tabData(tab))
            if category in (kinds := {ware.gear.category for ware in listed}):
                self.shops.setCurrentIndex(tab)
                self.catalogue.search.setText(category * (len(kinds) > 1))
                self.catalogue.search.selectAll()
                return

    def _show_hint(self) -> None:
        gang, pack, shop = self.target.gang, self.target.pack, self._shop
        away = shop in trade.open_shops(pack) and not trade.is_own(gang, pack, shop)
        self.hint.setVisible(away and self.target.page is None and gang.stage == "active")
        if away:
            name = pack.equipment[shop].name
            self.hint.setText(
                f"By the rules, the {name} is visited between battles. No limit applies here."
            )

    def _list(self) -> None:
        gang, pack, page, fighter = (
            self.target.gang,
            self.target.pack,
            self.target.page,
            self.fighter,
        )
        listed = wares.on_list(gang, pack, self._shop)
        if page:
            listed.sort(key=lambda ware: bool(self._why_not(ware)))
        self._wares = {ware.source: ware for ware in listed}
        worth = "Worth" if page and page.worth is not None else ""
        figures = wares.columns(listed, worth if self._free else "Price", fighter, self._common)
        names = wares.names(pack, listed)
        entries = (
            CatalogueLine(
                ware.source,
                (
                    names[ware.source],
                    ware.gear.category,
                    *(show(ware) for show in figures.values()),
                ),
                " ".join(trait for mode in ware.gear.profiles for trait in mode.traits),
                bool(self._warning(ware)),
            )
            for ware in listed
        )
        self.catalogue.show_entries(("Item", "Kind", *figures), entries)
        self._show_hint()
        card = fighter.card(self._card[1] if self._cards else "") if fighter else None
        self.card.show_face(card_content.content_of(gang, fighter, card) if fighter else None)
        limit = equipment.slot_limit(gang.game, fighter) if fighter else None
        used = equipment.slots_used(fighter, card) if fighter and card else 0
        self.slots.setText("" if limit is None else f"{used} of {counted(limit, 'weapon slot')}")

    def _picked(self) -> None:
        ware, fighter = self._wares.get(self.catalogue.current), self.fighter
        gang, pack = self.target.gang, self.target.pack
        w.clear(self.profile)
        w.clear(self.extras)
        self.offer.setEnabled(ware is not None)
        self.title.setText(ware.gear.name if ware else self._nothing)
        self.about.setText(wares.about(gang, ware) if ware else "")
        why = self._why_not(ware) if ware else ""
        self.closed.setText(self._warning(ware) if ware else "")
        self.closed.setVisible(bool(self.closed.text()))
        self.buy.setEnabled(not why)
        self.price.setMinimum(-MAX_NUMBER if ware and ware.offer.price < 0 else 0)
        self.price.setValue(trade.asking_price(ware, fighter) if ware else 0)
        self._show_total()
        mounts = equipment.mounts_for(ware.gear, fighter.items) if ware and fighter else []
        w.refill(self.weapon, ((each.id, f"On {each.name}") for each in mounts))
        self.weapon.setMinimumWidth(160)
        self.weapon.setVisible(bool(ware and ware.gear.attaches and mounts))
        self.pet.setVisible(bool(ware and ware.gear.pet and fighter))
        self._extras = {}
        if ware is None:
            return
        if ware.gear.pet:
            self.pet.setText(hiring.random_name(gang, pack, ware.gear.pet, Random()))
        if rows := wares.profile(gang, wares.sample(gang, pack, ware)):
            self._table(rows)
        for extra in trade.ammunition_for(pack, ware):
            rare = f" ({wares.rarity(extra.offer)})" if extra.offer.rarity else ""
            price = "" if self._free else f", +{extra.offer.price}"
            box = self._extras[extra.source] = w.check(extra.gear.name + price + rare, False)
            why = shops.why_not(self.target.page, gang, pack, extra)
            w.tip(box, why).setEnabled(not why)
            self.extras.addWidget(box)

    @property
    def _nothing(self) -> str:
        return "Nothing matches" if self.catalogue.search.text() else "Nothing to buy here"

    def _table(self, rows: list[list[str]]) -> None:
        for column in range(self.profile.columnCount()):
            self.profile.setColumnStretch(column, 0)
        for line, cells in enumerate(rows):
            for column, text in enumerate(cells):
                last = column == len(cells) - 1
                self.profile.addWidget(
                    w.label(text, "" if line else "small", wrap=last), line, column
                )
        self.profile.setColumnStretch(len(rows[0]) - 1, 1)

    def _order(self, ware: trade.Ware, price: int) -> Operation:
        fighter, weapon = self.buyer.currentData(), self.weapon.currentData() or ""
        name = self.pet.text().strip() if ware.gear.pet else ""
        if ware.shop != wares.MADE_UP:
            return Buy(
                id=new_id(),
                item=ware.source,
                shop=ware.shop,
                fighter=fighter,
                weapon=weapon,
                extras=tuple(key for key, box in self._extras.items() if box.isChecked()),
                price=price,
                name=name,
                cards=self._cards,
            )
        thing = wares.sample(self.target.gang, self.target.pack, ware).but(id=new_id(), paid=price)
        if isinstance(thing, Fighter):
            pet = thing.but(name=name or thing.role, owner=fighter)
            return HireCustom(fighter=pet, price=price)
        return BuyCustom(
            item=thing.but(fixed=False), fighter=fighter, weapon=weapon, cards=self._cards
        )

    def _buy(self) -> None:
        ware = self._wares.get(self.catalogue.current)
        if ware is None or self._why_not(ware):
            return
        price = 0 if self._free else w.number(self.price)

        def buy(price: int) -> None:
            self.target.do(self._order(ware, price))
            self._bought(ware.gear.name)

        if self._to_roll(ware):
            title = f"The price of {ware.gear.name}"
            form = PriceForm(self, self.target, title, "Buy", ware.offer.dice or "0")
            form.ask_price(lambda roll: price + roll)
            form.run(lambda: buy(form.price))
            return
        try:
            buy(price)
        except Refusal as refusal:
            self.status.refresh(refused=str(refusal))

    def _bought(self, name: str) -> None:
        self.status.refresh(f"{'Took' if self._free else 'Bought'} {name}")
        w.refill(self.buyer, self._buyers(), self.buyer.currentData())
        self._list_shops()
        self.catalogue.search.selectAll()
        self.catalogue.search.setFocus()

    def _make_up(self) -> None:
        form = ItemForm(self, self.target.gang.game, free=self._free)

        def buy() -> None:
            item = form.item()
            self.target.do(
                BuyCustom(item=item, fighter=self.buyer.currentData(), cards=self._cards)
            )
            self._bought(item.name)

        form.run(buy)


def open_buy(
    parent: QWidget, target: ShopTarget, fighter: str = "", card: str = "", wanted: str = ""
) -> BuyDialog:
    """`wanted` is a category of item to start at."""
    forms.show(dialog := BuyDialog(parent, target, fighter, card))
    if wanted:
        dialog.look_for(wanted)
    return dialog
