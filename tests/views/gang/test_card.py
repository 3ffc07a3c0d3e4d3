from base64 import b64decode

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QScrollArea

from app.rules.fighter import totals
from tests.builders import change, names, slag_kings, wild_roses


def stats(window):
    return {it.name: it.text for it in window.card.stats}


def test_each_edit_on_the_card_is_saved_undone_and_redone(window, kings):
    before = kings()
    for what, text in {"name": "Krag II", "BS": "2", "xp": "70", "cost": "1,300"}.items():
        window.edit_card(what, text)
    after = kings()
    krag = after.fighter("krag")
    assert (krag.name, krag.xp, totals.cost(krag)) == ("Krag II", 70, 1300)
    assert stats(window)["BS"] == "2+"
    window.press(*["Ctrl+Z"] * 4)
    assert (kings(), window.card.name) == (before, "Krag")
    window.press(*["Ctrl+Shift+Z"] * 4)
    assert kings() == after


def test_an_emptied_figure_goes_back_to_the_rules(window, kings):
    for what, text in (("T", "6"), ("cost", "9"), ("T", ""), ("cost", "")):
        window.edit_card(what, text)
    assert (stats(window)["T"], window.card.cost) == ("4", "275")


def test_escape_and_nonsense_change_nothing(window, kings):
    before = kings()
    window.click_card("name")
    window.type("Oops")
    window.press("Esc")
    window.edit_card("name", "")
    window.edit_card("xp", "lots")
    assert "XP must be a whole number" in window.text
    assert kings() == before


def test_tab_goes_on_to_the_next_characteristic(window, kings):
    window.click_card("stat", "M")
    for text in ("7", "2", "6"):
        window.type(text)
        window.press("Tab")
    assert list(stats(window).values())[:3] == ['7"', "2+", "6+"]


@pytest.mark.parametrize("tab", ["Roster", "Cards"])
@pytest.mark.parametrize(
    "leave",
    [
        pytest.param(lambda window: window.open_gang("Wild Roses"), id="another gang"),
        pytest.param(lambda window: window.press("Ctrl+5"), id="another tab"),
        pytest.param(lambda window: window.press("Ctrl+T"), id="a wizard"),
        pytest.param(lambda window: window.press("Ctrl+L"), id="the theme"),
        pytest.param(lambda window: window.restart(), id="quitting"),
    ],
)
def test_what_is_being_typed_is_kept_on_leaving(window, kings, pack, tab, leave):
    window.add(wild_roses(pack))
    window.open_gang("Slag Kings")
    window.tab(tab)
    window.click_card("name", fighter="Krag")
    window.type("Krag II")
    leave(window)
    assert names(kings().fighters)[:2] == ["Krag II", "Mungo"]


def test_a_shortcut_acts_on_the_card_as_it_is_being_typed(window, kings):
    window.click_card("name")
    window.type("Krag II")
    window.press("Ctrl+Shift+C")
    assert "Krag II" in QApplication.clipboard().text()


def test_a_button_acts_on_the_card_as_it_is_being_typed(window, kings):
    window.click_card("name")
    window.type("Krag II")
    window.click("Give XP")
    assert "Krag II" in window.buttons


def test_deleting_a_word_does_not_delete_the_fighter(window, kings):
    window.click_card("name")
    window.type("Old Krag")
    window.press("Home", "Ctrl+Del", "Return")
    assert names(kings().fighters)[:2] == ["Krag", "Mungo"]


def test_skills_injuries_advancements_and_notes_go_straight_on_the_card(window, kings):
    window.select("Bront")
    window.click("Skill", "Agility", "Sprint")
    window.click("Injury", "Hobbled")
    window.click("Advance", "Toughness +1")
    window.menu("Fighter", "Notes…")
    window.submit({"Notes": "Owes Krag money"}, "OK")
    bront = kings().fighter("bront")
    assert (names(bront.skills), bront.notes) == (["Sprint"], "Owes Krag money")
    assert (stats(window)["M"], stats(window)["T"], window.card.cost) == ('3"', "5", "105")
    for name in ("Sprint", "Hobbled", "Toughness"):
        window.click(f"Remove {name}")
    bront = kings().fighter("bront")
    assert bront.skills == bront.marks == ()


def test_a_reminder_is_typed_once_for_the_whole_gang(window, kings):
    window.click_card("term", "Inspiring")
    window.submit({"Reminder": "Lends its Cool"}, "OK")
    window.select("Mungo")
    terms = {it.name: it.text for line in window.card.lines for it in line.terms}
    assert terms["Inspiring"] == "Lends its Cool"


def test_a_second_card_shows_what_is_ticked_and_costs_nothing(window, kings):
    window.click("+ Card")
    window.submit({"Name": "Close work"}, "OK")
    window.click("Boltgun is on this card")
    assert (names(window.card.weapons), window.card.cost) == (["Power hammer"], "220")
    window.click("Card 1")
    assert (window.card.cost, totals.rating(kings())) == ("275", 720)
    window.click("Card", "Rename this card…")
    window.submit({"Name": "Gun line"}, "OK")
    assert names(kings().fighter("krag").cards) == ["Gun line", "Close work"]
    window.click("Card", "Remove this card")
    krag = kings().fighter("krag")
    assert (names(krag.cards), len(krag.items)) == (["Close work"], 3)


def test_a_portrait_is_scaled_down_into_the_file(window, kings, pick_file, tmp_path):
    photo = QImage(1200, 600, QImage.Format.Format_RGB32)
    photo.fill(0xAA3322)
    photo.save(str(pick_file(tmp_path / "krag.png")))
    window.click("More", "Portrait…")
    kept = QImage.fromData(b64decode(kings().fighter("krag").portrait))
    assert (kept.width(), kept.height()) == (256, 128)
    window.click("More", "Remove the portrait")
    assert kings().fighter("krag").portrait == ""


def test_a_file_that_is_no_picture_is_refused(window, kings, pick_file, tmp_path):
    pick_file(tmp_path / "krag.png").write_text("not a picture")
    window.click("More", "Portrait…")
    assert "“krag.png” cannot be read as a picture" in window.text
    assert kings().fighter("krag").portrait == ""


def test_cards_that_only_just_fit_do_not_make_the_scroll_bar_flicker(window, kings):
    """A scroll bar narrows the cards. Were they then shorter, it would come and go for ever."""
    window.widget.resize(1200, 1000)
    window.tab("Cards")
    (area,) = (it for it in window.widget.findChildren(QScrollArea) if it.isVisible())
    spare = area.height() - area.widget().minimumSizeHint().height()
    window.widget.resize(1200, 1000 - spare - 2)
    bar = []
    for _ in range(6):
        window.settle()
        bar.append(area.verticalScrollBar().isVisible())
    assert bar[2:] == [True] * 4


def test_a_tick_box_keeps_the_keyboard(window, kings):
    window.click("+ Card")
    window.submit({"Name": "Close work"}, "OK")
    window.click("Boltgun is on this card")
    window.press("Space")
    assert "Boltgun" in names(window.card.weapons)


def test_buy_stays_in_view_below_a_tall_card(window, pack):
    window.add(change(slag_kings(pack), "krag", notes="A line\n" * 40))
    assert not window.find("Buy…").visibleRegion().isEmpty()


def test_what_an_edit_leaves_on_screen_is_what_a_whole_repaint_gives(window, pack):
    window.add(slag_kings(pack))
    window.select("Bront")
    for spot, text in (("xp", "19"), ("cost", "1234"), ("name", "Bront the Unbowed")):
        window.edit_card(spot, text)
        window.settle()
        screen = window.widget.screen().grabWindow(window.widget.winId()).toImage()
        assert screen == window.widget.grab().toImage().convertToFormat(screen.format())
