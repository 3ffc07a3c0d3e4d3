"""Each gang takes a pack's update, or declines it."""

from tests.builders import named, slag_kings


def test_an_update_is_accepted_by_one_gang_and_declined_by_another(window, packs, kings, pack):
    window.add(slag_kings(pack).but(name="Rivals"))
    packs.open("Necromunda (2026 edition)", "Roles")
    window.fill("List", "Goliath")
    packs.cell("Roles", "Forge Tyrant", "Cost", "150")
    window.click("‹ House rules")
    for gang, answer in (("Slag Kings", "Accept"), ("Rivals", "Decline")):
        window.open_gang(gang)
        window.click("Review…")
        window.click(answer)
    window.restart()
    window.open_gang("Rivals")
    assert "Review…" not in window.buttons
    costs = [named(window.saved(it), "Krag").base_cost for it in ("Slag Kings", "Rivals")]
    assert costs == [150, 140]
