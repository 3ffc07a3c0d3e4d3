"""The campaign page says when it is saved."""

from tests.views.campaign.test_campaign import begin


def test_a_campaign_says_that_it_is_saved(window):
    begin(window, guests="Strays")
    window.widget.workspace.library.flush()
    window.settle()
    assert "Saved · Undo “Begin Sump Road”" in window.text
