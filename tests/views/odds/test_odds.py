from PySide6.QtTest import QTest

from app.views.odds.bar_chart import BarChart
from tests.ulfgar import wolves

WINTER = """
id = "hard-winter"
name = "Hard winter"
extends = "necromunda-2026"

[tables.forage]
dice = "D6"
rows = [
  { on = "5-6", text = "A <b>caravan", do = [{ gain = "credits", amount = "(D6+1)x10" }] },
  { on = "1-4", text = "Slim pickings", do = [{ shop = "take", worth = 10 }] },
]
"""


def test_dice_are_drawn_listed_and_rolled(window, qtmodeltester):
    window.menu("View", "Dice and odds")
    window.type("2d3x10")
    chart = window.find("Chart of the odds", BarChart)
    assert window.column("Outcomes") == ["20", "30", "40", "50", "60"]
    assert window.column("Outcomes", 2) == ["100%", "88.9%", "66.7%", "33.3%", "11.1%"]
    assert "Mean\n40" in window.text
    qtmodeltester.check(window.find("Outcomes").model())

    window.press("Return")
    window.type("32")
    assert chart.caption == "50  ·  22.2% (2/9)  ·  at least this: 33.3%"
    window.type("11")
    assert chart.marked == 0
    assert "1, 1\n20" in window.text
    assert "3, 2\n50" in window.text
    QTest.mouseMove(chart, chart.slot(2).center().toPoint())
    window.settle()
    assert chart.caption.startswith("40  ·  33.3%")

    window.fill("Dice to roll", "2D6+")
    assert "a number or a die is missing" in window.text
    window.fill("Dice to roll", "D100xD100xD100")
    assert "too many outcomes" in window.text
    window.fill("Faces of the dice", "20 30")
    window.press("Return")
    assert "These dice cannot show that." in window.text
    window.fill("Faces of the dice", "20, 30, 7")
    window.press("Return")
    assert "4,200" in window.text


def test_a_house_table_shows_its_rows_and_gains_through_a_change_of_theme(window, home):
    (home / "packs").mkdir(exist_ok=True, parents=True)
    (home / "packs" / "winter.toml").write_text(WINTER)
    window.restart()
    window.menu("View", "Dice and odds")
    window.fill("Game", "Hard winter")
    window.fill("Table", "Forage")
    window.type("6")
    assert window.find("Chart of the odds").caption.startswith("5-6  ·  A <b>caravan  ·  33.3%")
    window.menu("View", "Dark or light theme")
    assert window.column("Outcomes", 3) == ["66.7%", "33.3%"]
    assert window.column("Outcomes", 2) == ["", "45 credits on average"]
    assert "Credits\n+15\n0 to 70\nItems\ndepends" in window.text
    assert "A <b>caravan\nForage · D6\n6" in window.text


def test_the_page_opens_on_a_game_that_is_played_even_if_no_gang_was_open(window):
    window.add(wolves())
    window.click("House rules")
    window.click("Dice and odds")
    assert window.find("Game").currentText() == "Ulfgar"


def test_each_table_with_dice_is_listed_once_by_its_own_name(window):
    window.click("Dice and odds")
    window.fill("Game", "Clan Moulder")
    box = window.find("Table")
    names = [box.itemText(at) for at in range(box.count())]
    assert len(set(names)) == len(names)
    assert [it for it in names if "Advance" in it] == ["Advance", "Henchman Advance"]


def test_a_table_that_gives_nothing_has_no_column_for_it(window, kings):
    window.menu("View", "Dice and odds")
    counts = []
    for table in ("Crew", "Lasting Injury"):
        window.fill("Table", table)
        counts.append(window.find("Outcomes").model().columnCount())
    assert counts == [4, 5]
