"""Each screen, for each game: it fits a small laptop, and all on it can be read and reached."""

from random import Random

import pytest
from PySide6.QtGui import QColor

from app.views.widgets import theme
from tests import demos
from tests.inspecting import faults, never_tabbed_to

NECROMUNDA = ("gang", "fighter", "credit", "Territory", "Territories", "Lasting")
FOREIGN = {
    "Slag Kings": ("warband", "warrior", "field force", "gold crown"),
    "Crooktail’s Litter": (*NECROMUNDA, "field force", "gold crown"),
    "Bakambo Expedition": (*NECROMUNDA, "warband", "hire", "XP"),
}
DIALOGS = ("Ctrl+H", "Ctrl+B", "Ctrl+G", "Ctrl+P", "Ctrl+R", "F2")


def demo(name):
    return next(gang for gang in demos.gangs().values() if gang.name == name)


def test_the_first_screens(window):
    seen = faults(window.front)
    for key in ("Ctrl+N", "Ctrl+I"):
        window.press(key)
        seen += faults(window.dialog)
        window.press("Esc")
    assert seen == []


@pytest.mark.parametrize("name", FOREIGN)
def test_a_gangs_tabs_and_dialogs(window, name):
    window.add(demo(name))
    seen = []
    for number in (5, 4, 3, 2, 1):
        window.press(f"Ctrl+{number}")
        seen += faults(window.front, FOREIGN[name])
    for key in DIALOGS:
        window.press(key)
        seen += faults(window.front, FOREIGN[name])
        if "Make one up…" in window.buttons:
            window.click("Make one up…")
            seen += faults(window.dialog, FOREIGN[name])
        while window.dialog:
            window.press("Esc")
    assert seen == []


def through_the_wizard(window, foreign):
    """The faults of each page, once all on it has its usual answer."""
    wizard, random = window.widget.page, Random(1)
    while window.widget.page is wizard:
        wizard.playing.change(wizard.run, lambda question, _: question.default(random))
        window.settle()
        yield from faults(window.front, foreign)
        yield from never_tabbed_to(window)
        window.click_on(wizard.next)


@pytest.mark.parametrize("name", FOREIGN)
def test_a_battle_from_before_to_after(window, name):
    window.add(demo(name))
    window.click("Start a battle")
    seen = [*through_the_wizard(window, FOREIGN[name]), *faults(window.front, FOREIGN[name])]
    seen += never_tabbed_to(window)
    window.tracker.end("A draw")
    seen += faults(window.front, FOREIGN[name])
    window.click(f"Settle up {name}")
    seen += through_the_wizard(window, FOREIGN[name])
    assert list(dict.fromkeys(seen)) == []


def test_the_library_is_grouped_by_game(window):
    window.add(*map(demo, (*FOREIGN, "Wild Roses")))
    assert window.column("Library") == [
        *("Mordheim", "Crooktail’s Litter"),
        *("Necromunda 2026", "Slag Kings", "Wild Roses"),
        *("The Men Who Would Be Kings", "Bakambo Expedition"),
    ]


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        linear = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
        return sum(it * weight for it, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", theme.THEMES)
def test_text_stands_out_from_every_ground(name):
    assert contrast("black", "white") == pytest.approx(21)
    c = theme.THEMES[name]
    inks = (c.text, c.muted, c.accent_text, *(ink for ink, _ in c.tones.values()))
    grounds = (c.window, c.sidebar, c.panel, c.raised, c.selected)
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    pairs += [(c.text, c.hover), (c.on_accent, c.accent), *c.tones.values()]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
    # The outline of a tick box is no text, and needs less.
    assert min(contrast(c.faint, ground) for ground in (c.window, c.panel)) >= 3


@pytest.mark.parametrize("name", FOREIGN)
def test_tab_reaches_every_control_of_a_gangs_tabs_and_dialogs(window, name):
    window.add(demo(name))
    missed = []
    for key in (*(f"Ctrl+{number}" for number in (5, 4, 3, 2, 1)), *DIALOGS, "Ctrl+N", "Ctrl+I"):
        window.press(key)
        missed += [(key, it) for it in never_tabbed_to(window)]
        while window.dialog:
            window.press("Esc")
    assert missed == []
