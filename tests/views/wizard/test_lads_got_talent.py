"""A henchman becomes a hero in the wizard."""

from tests.builders import change
from tests.warbands import card, moulder, reikland


def test_lads_got_talent_is_played_in_the_wizard(window):
    window.add(moulder(), change(reikland(), "spears", xp=1))
    wizard = window.wizard
    wizard.record("The Litter", "Lost")
    wizard.report_a_quiet_battle()
    wizard.go_on_to("Experience")
    wizard.roll("Spears", 5, 5)
    window.fill("The new Hero’s name", "Lutz")
    wizard.pick("Lutz picks 2 skill lists", "Combat", "Speed")
    wizard.roll("Lutz", 4, 5)
    wizard.roll("4-6 Toughness", 4)
    wizard.roll("Spears", 2, 3)  # Strength
    wizard.go_on_to("Exploration")
    wizard.roll("Exploration", 1, 2, 3, 4)
    wizard.go_on_to("Sell wyrdstone")
    wizard.pick("Sell how much", "Keep it all")
    wizard.go_on_to("Veterans")
    wizard.roll("Veterans", 1, 1)
    wizard.go_on_to("Rare items")
    wizard.pick_none("Who looks for a rare item?")
    wizard.go_on_to("Dramatis Personae")
    wizard.pick_none("Who looks for a special character?")
    wizard.finish()
    gang = window.saved("Free Company")
    (lutz,) = (it for it in gang.fighters if it.name == "Lutz")
    assert (lutz.subtypes[0], lutz.primary, lutz.xp) == ("Hero", ("combat", "speed"), 2)
    assert (card(gang, lutz.id), card(gang, "spears")) == ("4 3 3 3 4 1 3 1 7", "4 3 3 4 3 1 3 1 7")
    assert gang.fighter("spears").count == 2
