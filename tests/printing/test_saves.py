"""The save column and the line of other saves, on paper."""

import pytest

from app.printing.card_pages import card_pages
from app.printing.options import PrintOptions
from app.rules.fighter.card_content import content_of
from tests import lamplighters
from tests.printing.printouts import misplaced, words


@pytest.mark.parametrize("size", ["large", "sleeve"])
def test_every_save_fits_on_one_card(home, size):
    gang = lamplighters.night_watch(lamplighters.install(home))
    (page,) = card_pages([content_of(gang, gang.fighter("orla"))], PrintOptions(size=size))
    printed = words(page)
    assert "Ld Sv 4 4 3 3 3 1 3 1 8 5+" in printed
    assert "4+ in the dark" in printed
    assert "Glow 6+" in printed
    assert "continue" not in printed
    assert misplaced(page) == []
