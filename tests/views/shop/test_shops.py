from app.rules.fighter import totals
from tests.builders import named, names


def new_gang(window, house, button="Found it", **fields):
    window.submit({"Name": "Newcomers", "List": house, **fields}, button)
    return lambda: window.saved("Newcomers")


def test_a_gang_needs_a_name(window):
    window.click("Found a gang")
    window.click("Found it")
    assert "Type a name." in window.text
    assert window.files("gangs") == []


def test_founding_stays_within_its_budget_and_a_skirmish_gang_loses_the_rest(window):
    window.click("Found a gang")
    window.click("Skirmish")
    gang = new_gang(window, "Orlock", Budget=200)
    window.click("+ Hire")
    window.fill("Find a role", "captain")
    suggested = window.card.name
    window.press("Return")
    window.hire("Road Sergeant", "Dusty")
    assert "85 credits left of 200" in window.text
    window.click("Done")
    window.click("Finish founding")
    assert suggested
    assert (names(gang().fighters), gang().money) == ([suggested], 0)


def test_the_rating_rises_by_the_value_whatever_is_paid(window, kings):
    window.select("Nail")
    window.click("Buy…")
    window.submit({"Find an item": "Mesh armour", "Price paid": 10}, "Buy")
    window.click("Done")
    assert (totals.rating(kings()), kings().money) == (760, 270)
    window.click("Mesh armour: more", "Return for what was paid")
    assert (totals.rating(kings()), kings().money) == (720, 280)


def test_the_stash_takes_hands_out_and_sells(window, kings):
    window.click("Boltgun: more", "Move to the Stash")
    window.click("Power hammer: more", "Move to the Stash")
    assert (totals.rating(kings()), totals.wealth(kings())) == (625, 1000)
    window.tab("Stash (2)")
    window.click("Hand out Power hammer")
    window.submit({"To": "Mungo"}, "Move")
    window.click("Sell Boltgun")
    window.click("Sell")
    gang = kings()
    assert names(gang.fighter("mungo").items)[-1] == "Power hammer"
    assert (gang.stash, gang.money) == ((), 308)  # Half of 55, rounded up


def test_a_made_up_item_behaves_like_any_other(window, kings):
    window.select("Nail")
    window.click("Buy…")
    window.click("Make one up…")
    window.submit({"Name": "Sump boots", "Kind": "Wargear", "Value": 30, "Movement": "+1"}, "Buy")
    window.click("Done")
    assert (window.card.stats[0].text, window.card.cost, kings().money) == ('5"', "85", 250)
    window.click("Sump boots: more", "Edit…")
    window.submit({"Value": 50}, "Save")
    window.click("Sump boots: more", "Sell…")
    window.click("Sell")
    assert (window.card.stats[0].text, kings().money) == ('4"', 275)


def test_a_made_up_fighter_is_refused_until_it_can_be_paid_for(window, kings):
    window.click("+ Hire")
    window.click("Make one up…")
    window.click("Hanger-on")
    window.submit({"Name": "Stitch", "Role": "Rogue Doc", "Toughness": 3, "Cost": 300}, "Hire")
    assert len(kings().fighters) == 6
    window.submit({"Price paid": 20}, "Hire")
    window.click("Done")
    doc = named(kings(), "Stitch")
    assert (doc.subtypes, doc.profile["T"], totals.cost(doc)) == (("Hanger-on",), 3, 300)
    assert (kings().money, window.card.name) == (260, "Stitch")


def test_an_other_gang_makes_up_its_roles_and_buys_from_the_trading_post(window):
    window.click("Found a gang")
    gang = new_gang(window, "Other gang")
    window.click("+ Hire")
    window.click("Make one up…")
    window.submit({"Name": "Pike", "Role": "Nomad", "Cost": 50}, "Hire")
    window.hire("Nomad", "Rue")
    window.click("Done")
    window.click("Buy…")
    window.buy("Rue", "Boltgun")
    window.click("Done")
    assert [(it.role, totals.cost(it)) for it in gang().fighters] == [("Nomad", 50), ("Nomad", 105)]
    assert gang().money == 845


def test_a_gang_from_paper_is_charged_nothing_and_counts_its_past_once(window):
    window.click("Enter a gang I already play")
    gang = new_gang(window, "Orlock", "Enter it")
    window.click("+ Hire")
    window.hire("Road Captain", "Rook")
    window.click("Done")
    window.click("Credits")
    window.submit({"Now": 85}, "OK")
    for what, text in {"BS": "4", "xp": "75", "cost": "190"}.items():
        window.edit_card(what, text)
    window.click("Injury", "Eye Injury")
    window.click("Buy…")
    window.buy("Rook", "Boltgun")
    window.click("Done")
    window.click("Finish entering")
    assert (window.card.stats[2].text, totals.rating(gang()), gang().money) == ("4+", 190, 85)
    assert "Can advance" not in window.column("Roster", 4)[0]
    window.click("Injury", "Eye Injury")
    assert window.card.stats[2].text == "5+"


def test_territories_and_tactics_are_kept_on_the_campaign_tab(window, kings):
    window.tab("Campaign")
    window.click("Add", "Generatorium")
    window.click("Add…")
    window.submit({"Name": "Ambush"}, "OK")
    assert (kings().counters["reputation"], kings().tactics) == (2, ("Ambush",))
    window.click("Remove Generatorium")
    assert (kings().counters["reputation"], names(kings().territories)) == (1, ["Settlement"])
