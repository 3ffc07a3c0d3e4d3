"""Rules of the Ulfgar, Clan Moulder and the wild animals, as a player meets them."""

import pytest
from PySide6.QtWidgets import QApplication

from app.models.base import Refusal
from app.models.gang import Captive
from app.rules.battle import lineup, rounds, stat_checks
from app.rules.fighter import card_content
from app.rules.gang import legality
from app.storage.packs.repository import PackRepository
from tests import ulfgar, warbands
from tests.builders import buy, change, names
from tests.playing import DATE, play
from tests.printing.printouts import pdf_pages
from tests.rules.games.kings.safari import Safari, expedition
from tests.rules.helpers import knowing
from tests.ulfgar import captured, irons, states, wolves, xp
from tests.warbands import card, having, kit, moulder, reikland


@pytest.fixture(scope="module")
def wildlife():
    return PackRepository().load("wildlife")


def track(window, pack, *gangs):
    window.add(*gangs)
    battle = rounds.begin(lineup.new_battle("battle", DATE, gangs), pack.battle)
    window.widget.workspace.commit("Start", [battle])
    window.widget.workspace.go(battle.id)
    window.settle()
    return window.tracker


def reach_the_actions(window, opponent="Iron Lords", guest=""):
    window.wizard.record(opponent, "Drew", guest)
    window.wizard.report_a_quiet_battle()
    if guest:
        window.wizard.number(f"Captives taken from {guest}", 0)
    window.wizard.go_on_to("Post-battle actions")
    return window.wizard


def leave_camp(wizard):
    wizard.go_on_to("Update roster")
    wizard.roll("Availability", 1, 1)
    wizard.finish()


# Ulfgar


def challenge_zed(window, reply):
    window.add(wolves().but(captives=(Captive(id="zed", name="Zed", gang_name="Sump Rats"),)))
    wizard = reach_the_actions(window, "A guest", "Sump Rats")
    wizard.assign(Sigrun="Challenge!")
    wizard.no_action_for_the_rest()
    wizard.pick("Has a rescue of Zed", "Yes")
    wizard.pick("Does Zed accept", reply)
    return wizard


def test_a_guests_captive_refuses_the_duel_its_gear_is_entered_and_its_owner_is_told(window):
    wizard = challenge_zed(window, "Refuses")
    wizard.pick("Which House list", "None")
    window.click("Choose…")
    window.submit({"Find an item": "Lasgun"}, "Take")
    window.click("Done")
    wizard.roll("Sigrun’s duel", 2)
    wizard.roll("Reputation that Sump Rats lose", 3)
    wizard.go_on_to("Update roster")
    wizard.roll("Availability", 1, 1)
    wizard.go_on_to("Report results")
    window.click("Copy the summary of Sump Rats")
    told = QApplication.clipboard().text()
    assert "Zed loses Lasgun" in told
    assert "Sump Rats lose 3 Reputation" in told
    wizard.finish()
    gang = window.saved("Ashmane Pack")
    assert (names(gang.stash), gang.money, gang.captives) == (["Lasgun"], 255, ())
    assert (xp(gang)["sigrun"], gang.counters["reputation"]) == (1 + 5, 1 + 2)


def test_a_guests_captive_is_fought_in_the_tracker_and_can_win(window):
    wizard = challenge_zed(window, "Accepts")
    window.click("Fight it in the tracker")
    window.tracker.next_phase()
    window.tracker.put_out("Sigrun", by="Zed")
    window.click("Go on ›")
    wizard.roll("Reputation for Zed’s gang", 2)
    assert "Zed gains 5 XP, and its gang 2 Reputation" in window.text
    leave_camp(wizard)
    gang = window.saved("Ashmane Pack")
    assert (states(gang), gang.captives, gang.counters["reputation"]) == ({"sigrun": "dead"}, (), 1)


def test_the_result_of_a_duel_can_just_be_entered(window):
    window.add(*captured(wolves(), irons(), "grom")[::-1])
    wizard = reach_the_actions(window)
    wizard.assign(Sigrun="Challenge!")
    wizard.no_action_for_the_rest()
    wizard.pick("Has a rescue of Grom", "Yes")
    wizard.pick("Does Grom accept", "Accepts")
    wizard.pick("Who wins the duel?", "Grom")
    wizard.roll("Grom’s duel", 3)
    leave_camp(wizard)
    lords = window.saved("Iron Lords")
    assert states(window.saved("Ashmane Pack")) == {"sigrun": "dead"}
    assert (states(lords), xp(lords), lords.counters["reputation"]) == ({}, {"grom": 5}, 1 + 3)


def test_the_wizard_says_which_steps_differ_and_why_an_action_is_closed(window):
    window.add(irons(), wolves())
    reach_the_actions(window)
    for said in ("Pillage in place of Turf", "Ulfgar skip this", "Ulfgar hold no Turf."):
        assert said in window.text
    assert "You hold no captive." in window.text
    assert not window.find("Work the Turf").isEnabled()


def test_an_actions_odds_follow_its_edited_table(window, home):
    (home / "packs").mkdir(exist_ok=True, parents=True)
    (home / "packs" / "lean.toml").write_text(
        'id = "lean"\nname = "Lean times"\nextends = "ulfgar"\n[tables.forage]\nrows = [\n'
        '{ on = "1-4", text = "Nothing" },\n'
        '{ on = "5-6", text = "Scraps", do = [{ gain = "credits", amount = 36 }] }]'
    )
    window.restart()
    window.add(irons(), wolves().but(packs=("lean",)))
    reach_the_actions(window)
    assert "12 credits on average. No risk." in window.text


def test_a_buyer_is_needed_before_the_wizard_offers_to_sell(window):
    window.add(irons(), buy(wolves(), ulfgar.rules(), "boltgun", shop="ulfgar"))
    wizard = reach_the_actions(window)
    wizard.assign(Sigrun="Find A Buyer", Ylva="Find A Buyer")
    wizard.no_action_for_the_rest()
    wizard.go_on_to("Update roster")
    assert "Sell…" not in window.buttons
    wizard.roll("A buyer is found", 2)  # +1 for the second seeker
    assert window.find("Sell…").isEnabled()


def test_a_failed_order_moves_no_wolf(window):
    pack = ulfgar.rules()
    tracker = track(window, pack, knowing(wolves(), pack, "orm", "sic-em"), irons())
    tracker.next_phase()
    tracker.select("Orm")
    window.settle()
    window.click("Sic 'Em")
    window.wizard.pick("Whom?", "Soot")
    window.wizard.roll("Orm", 2, 3)  # Leadership 6+
    window.click("Done")
    assert ("the order fails" in tracker.log, "two actions" in tracker.log) == (True, False)


@pytest.mark.parametrize(
    ("fighter", "secondary"),
    [
        ("halvard", ("agility", "brawn")),
        ("sigrun", ("agility", "brawn", "leadership")),
        ("orm", ("agility", "cunning")),
        ("toke", ("agility", "brawn")),
        ("soot", ()),
    ],
)
def test_each_role_has_its_secondary_skills_and_a_provisional_profile(fighter, secondary):
    hired = wolves().fighter(fighter)
    assert (hired.secondary, hired.provisional) == (secondary, True)


def test_a_wolf_comes_with_sprint_and_its_rules_on_the_card():
    skills = card_content.skills(wolves(), wolves().fighter("soot"))
    assert names(skills) == ["Sprint", "Animal", "Expendable"]


@pytest.mark.parametrize(
    ("skill", "facts"),
    [
        ("ulfgar-evade", ("Seriously Injured", "-1 to hit", "Detect")),
        ("grenadier", ('+4" Long range', 'scatter by 1"')),
        ("ulfgar-rain-of-blows", ("Simple action", "Unwieldy")),
    ],
)
def test_a_skill_that_the_players_apply_is_spelt_out(skill, facts):
    assert [it for it in facts if it not in ulfgar.rules().skills[skill].text] == []


def test_the_ulfgar_list_has_its_nine_sections_at_provisional_prices():
    pack = ulfgar.rules()
    prices = pack.equipment["ulfgar"].prices
    assert {"fighting-harness", "axe", "stub-pistol"} <= set(prices)
    assert all(offer.provisional for offer in prices.values())
    assert len({pack.items[item].category for item in prices}) == 9


@pytest.mark.parametrize("item", ["telescopic-sight", "shotgun-inferno-ammo"])
def test_a_ganger_takes_only_the_attachments_and_ammunition_that_fit_its_weapons(item):
    pack = ulfgar.rules()
    armed = buy(wolves(), pack, "shotgun", "toke", shop="ulfgar")
    assert legality.problems(buy(armed, pack, item, "toke", shop="ulfgar"), pack) == []
    with pytest.raises(Refusal, match="Toke has no weapon that"):
        buy(change(wolves(), "toke", items=()), pack, item, "toke", shop="ulfgar")


# Mordheim and Clan Moulder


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


def test_the_rout_test_comes_up_in_each_own_turn_once_a_quarter_are_out(window):
    rivals = warbands.warband("reikland", ("Ulf", "mercenary-captain", 1), name="Rivals")
    tracker = track(window, warbands.rules("mordheim"), rivals, reikland())

    def pass_turns(turns):
        for _ in range(4 * turns):
            assert window.dialog is None
            tracker.next_phase()

    tracker.select("Pim")
    window.press("O", "1")
    pass_turns(2)
    tracker.select("Otto")
    window.press("O", "1")
    for turns in (1, 2):
        pass_turns(turns)
        window.wizard.roll("Kurt: Rout test, on 8 or less", 4, 4)
        window.click("Done")
    assert tracker.log.count("Free Company pass the Rout test") == 2


def test_the_rat_ogres_stupidity_comes_up_as_the_moulder_turn_starts(window):
    track(window, warbands.rules(), moulder(), reikland())
    assert window.dialog
    assert "Lump" in window.text
    assert "Skaven Hero" in window.text


def test_the_number_of_experiments_is_the_packs_to_set(tmp_path):
    (tmp_path / "twice.toml").write_text(
        'id = "twice"\nname = "Twice"\nextends = "clan-moulder"\n[actions.experiment]\n'
        'do = [{ call = "experiment", with = '
        '{ on = "twistkin", table = "experiment-result", attempts = 2 } }]'
    )
    gang, picks = having(moulder(), wyrdstone=3), {"On whom": "Gnaw", "gain?": "Spines"}
    after = play(
        PackRepository(tmp_path).load("twice"), "experiment", gang, dice=[2, 2], picks=picks
    ).gang
    assert (after.counters["wyrdstone"], kit(after, "gnaw").count("Spines")) == (1, 2)


# Wild animals


def test_animals_join_during_a_battle_and_their_cards_print_from_the_tracker(
    window, wildlife, pick_file, tmp_path
):
    tracker = track(window, wildlife, expedition(wildlife))
    tracker.offer("Add animals")
    window.wizard.pick("Which animals?", "Elephant", "Apes")
    window.wizard.number("Elephant: how many", 1)
    window.wizard.number("Apes: how many", 3)
    window.click("Done")
    printed = pick_file(tmp_path / "animals.pdf")
    window.click("Print their cards…")
    window.click("Save PDF")
    said = "\n".join(pdf_pages(printed)).lower()
    assert [it for it in ("elephant", "apes", "rhinoceros", "sikhs") if it in said] == [
        *("elephant", "apes")
    ]


def test_one_click_offers_the_startle_roll(window, wildlife):
    tracker, wizard = track(window, wildlife, expedition(wildlife)), window.wizard
    tracker.offer("Add animals")
    wizard.pick("Which animals?", "Elephant")
    wizard.number("Elephant: how many", 1)
    window.click("Done")
    tracker.offer("Startle")
    wizard.pick("Who fired", "Sikhs")
    wizard.pick("Startling", "Elephant")
    wizard.roll("Elephant is startled", 4)  # 4 - 1
    window.click("Done")
    assert "Charges Sikhs" in tracker.remark("Elephant")
    assert tracker.models["Elephant"].wounds == 4


@pytest.mark.parametrize(
    ("kind", "avoids"),
    [
        ("Elephant", "jungle, rocky hills, scrub"),
        ("Rhinoceros", "jungle, water, rocky hills, scrub"),
        ("Water buffalo", "rocky hills"),
        ("Large game", "jungle, rocky hills, scrub, swamp or marsh, all troops"),
        ("Small game", "jungle, swamp or marsh, all troops"),
    ],
)
def test_an_animals_card_says_what_it_avoids(wildlife, kind, avoids):
    member = Safari(wildlife).add(kind)[kind]
    face = stat_checks.face(stat_checks.holder(wildlife.game, member), wildlife.battle, member)
    said = ", ".join(term.name for line in face.lines for term in line.terms)
    assert avoids in said.lower().replace(" and ", ", ")
