"""The Ulfgar's roles, skills and Wolves, on the roster and at the table."""

import pytest

from app.bundled import RESOURCES
from app.rules.battle import lineup, offers, rounds, tracker
from app.rules.gang import advancements, hiring, legality
from tests.builders import buy, change, names
from tests.playing import DATE, play
from tests.rules.helpers import changed_stats, knowing, out, problems
from tests.ulfgar import after_battle, counting, irons, pack_of, rules, run, states, wolves, xp

AVAILABILITY = (3, 3)


def test_no_code_knows_the_ulfgar():
    code = list((RESOURCES.parent / "app").rglob("*.py"))
    assert code and [it for it in code if "ulfgar" in it.read_text("utf-8").lower()] == []


@pytest.mark.parametrize(
    ("role", "reputation", "more"),
    [
        *[("leader", 30, 0), ("packmaster", 30, 0), ("merc", 30, 1)],
        *[("champion", 9, 1), ("champion", 10, 2), ("champion", 20, 3)],
        *[("wolf", 9, 3), ("wolf", 10, 4), ("wolf", 29, 5)],
    ],
)
def test_composition_replaces_that_of_gang_war(role, reputation, more):
    gang = counting(wolves(), reputation=reputation)
    for number in range(more + 1):
        assert problems(gang, rules()) == []
        gang = gang.with_fighter(hiring.recruit(gang, rules(), role, "New", f"new-{number}"))
    assert len(problems(gang, rules())) == 1


@pytest.mark.parametrize(
    ("fighter", "item", "allowed"),
    [
        *[("toke", item, True) for item in ("boltgun", "axe", "frag-grenade", "fighting-harness")],
        *[("toke", "flamer", False), ("toke", "grenade-launcher", False), ("orm", "flamer", True)],
        *[("soot", "axe", False), ("soot", "fighting-harness", False)],
    ],
)
def test_a_ganger_carries_no_special_weapon_and_a_wolf_nothing(fighter, item, allowed):
    gang = buy(wolves(), rules(), item, fighter, shop="ulfgar")
    assert (legality.problems(gang, rules()) == []) == allowed


@pytest.mark.parametrize(
    ("fighter", "primary", "fixed"),
    [
        *[("halvard", 1, {}), ("sigrun", 1, {}), ("toke", 0, {})],
        *[("orm", 1, {"packmaster": True}), ("soot", 0, {"wolf": False})],
    ],
)
def test_each_role_is_owed_its_skills_when_hired(fighter, primary, fixed):
    hired = wolves(), rules(), wolves().fighter(fighter)
    assert (hiring.starting_skills_due(*hired), hiring.fixed_skills_due(*hired)) == (primary, fixed)


def test_an_ulfgar_skill_stands_in_for_a_primary_and_only_a_packmaster_learns_its_own():
    def sets(fighter, advance):
        return advancements.skill_sets(
            wolves(), rules(), wolves().fighter(fighter), rules().advances[advance]
        )

    assert sets("halvard", "chosen-primary") == ["ferocity", "leadership", "ulfgar"]
    assert {"ulfgar", "packmaster"} <= set(sets("orm", "chosen-primary"))
    assert "packmaster" not in sets("sigrun", "random-any")


@pytest.mark.parametrize("skill", ["evade", "rain-of-blows"])
def test_the_standard_skill_of_the_same_name_is_untouched(skill):
    assert rules().skills[skill] == rules("necromunda-2023").skills[skill]
    gang = knowing(knowing(wolves(), rules(), "orm", skill), rules(), "orm", f"ulfgar-{skill}")
    assert len(gang.fighter("orm").skills) == 2


@pytest.mark.parametrize(
    ("face", "state"), list(enumerate(["dead", *["recovery"] * 2, *["active"] * 3], 1))
)
def test_a_wolf_rolls_a_d6_on_its_own_chart_and_gains_neither_injury_nor_xp(face, state):
    played = after_battle(wolves(), irons(), grid=out("soot"), dice=[face, *AVAILABILITY])
    soot = played.gang.fighter("soot")
    assert (soot.state, soot.marks, soot.xp) == (state, (), 0)


@pytest.mark.parametrize(
    ("dice", "state", "worse"),
    [
        ((1,), "dead", {}),
        ((2, 4), "recovery", {"M": '3"'}),
        ((5, 6), "recovery", {"T": "3"}),
        ((6,), "recovery", {}),
    ],
)
def test_a_critical_beastman_rolls_on_the_survivor_table(dice, state, worse):
    gang = run("lasting-injury", wolves(), fighter="toke", dice=[6, 1, *dice]).gang
    assert (states(gang), changed_stats(wolves(), gang, "toke")) == ({"toke": state}, worse)


def test_the_capture_roll_never_takes_a_wolf():
    lost = {"winner": irons(), "grid": out("toke", "soot", "ember")}
    played = after_battle(wolves(), irons(), dice=[2, 1, 4, 4, 5, 5, *AVAILABILITY], **lost)
    assert states(played.gang) == {"toke": "captured"}


@pytest.mark.parametrize("order", [1, -1])
def test_whoever_starts_the_battle_the_ulfgar_have_no_hired_guns_or_home_turf(order):
    gangs = (wolves(), irons())[::order]
    played = play(pack_of(gangs[0]), "pre-battle", *gangs, pack_of=pack_of)
    hiring_pages = [it.question for it in played.asked if "shop" in it.question.key]
    assert names(page.gang for page in hiring_pages) == ["Iron Lords"]
    assert played.question("Home Turf").open == ["nobody", irons().id]
    assert "Goliath cards if the opponent agrees" in played.log


class Table:
    def __init__(self, enemy=None, **skills):
        gang = wolves()
        for fighter, skill in skills.items():
            gang = knowing(gang, rules(), fighter, skill)
        self.gangs = gang, enemy or irons()
        self.battle = rounds.begin(lineup.new_battle("battle", DATE, self.gangs), rules().battle)

    def do(self, move, *arguments):
        self.battle = move(self.battle, rules().battle, *arguments)

    def ask(self, name, fighter, **answers):
        return play(rules(), name, *self.gangs, battle=self.battle, fighter=fighter, **answers)

    def offered(self, member):
        return offers.for_model(self.battle, rules(), self.battle.member(member))


@pytest.mark.parametrize("packs", ["gang-war", "necromunda-2023"])
@pytest.mark.parametrize("order", [1, -1])
def test_captivater_takes_a_captive_with_no_injury_whichever_gang_settles_first(packs, order):
    table = Table(irons(packs), sigrun="captivater")
    battle = table.ask("captivater", "sigrun", picks={"Whom": "Hask"}).battle
    assert not any(tracker.on_table(battle.member(each)) for each in ("sigrun", "hask"))
    battle, gangs = rounds.end(battle, ""), table.gangs
    for turn in (0, 1)[::order]:
        dice = AVAILABILITY if turn == 0 else ()
        played = after_battle(gangs[turn], gangs[1 - turn], battle=battle, dice=dice)
        battle, gangs = played.battle, [played.other(each) for each in gangs]
    own, home = gangs
    # Taking part, a takedown, a Champion, and Captivater's own.
    assert (xp(own)["sigrun"], states(own), names(own.captives)) == (4, {}, ["Hask"])
    assert (states(home), home.fighter("hask").marks) == ({"hask": "captured"}, ())


def test_a_captive_that_is_sent_home_before_its_gang_settles_stays_in_recovery():
    table = Table(sigrun="captivater")
    battle = rounds.end(table.ask("captivater", "sigrun", picks={"Whom": "Dorn"}).battle, "")
    duel = {"actions": {"halvard": "challenge"}, "picks": {"rescue": "Yes", "accept": "Refuses"}}
    first = after_battle(*table.gangs, battle=battle, dice=[1, 1, *AVAILABILITY], **duel)
    second = after_battle(first.other(irons()), first.gang, battle=first.battle)
    assert (states(second.gang), second.other(first.gang).captives) == ({"dorn": "recovery"}, ())


def test_captivater_takes_no_animal_and_nobody_twice():
    enemy = change(irons(), "pug", subtypes=("Animal",))
    table = Table(enemy, sigrun="captivater", ylva="captivater")
    table.battle = table.ask("captivater", "ylva", picks={"Whom": "Hask"}).battle
    assert table.ask("captivater", "sigrun").question("Whom").open == [
        *("grom", "dorn", "brak", "runt")
    ]
    assert "captivater" not in table.offered("halvard")


@pytest.mark.parametrize(("dice", "obeys"), [((3, 3), True), ((2, 3), False)])
def test_sic_em_takes_a_leadership_check_and_leaves_the_wolf_ready(dice, obeys):
    played = Table(orm="sic-em").ask("sic-em", "orm", picks={"Whom": "Soot"}, dice=dice)
    assert played.question("Whom").open == ["soot", "ember"]
    assert ("Soot: takes two actions at once" in played.log) == obeys
    assert played.battle.member("soot").marker == "ready"


@pytest.mark.parametrize("status", ["pinned", "engaged", "seriously-injured"])
def test_only_an_active_fighter_gives_the_order(status):
    table = Table(orm="sic-em")
    assert "sic-em" in table.offered("orm")
    table.do(tracker.set_status, "orm", status)
    assert "sic-em" not in table.offered("orm")


def test_a_packleader_leads_three_and_only_wolves():
    battle = Table(orm="packleader").battle
    [group] = rounds.groups(rules().battle, battle.member("orm"))
    followers = rounds.followers(battle, battle.member("orm"), group)
    assert (group.count, names(followers)) == (3, ["Soot", "Ember"])
    assert rounds.groups(rules().battle, Table().battle.member("orm")) == []


@pytest.mark.parametrize(("fallen", "shaken"), [("soot", 1), ("toke", 6)])
def test_only_the_expendable_test_their_nerve_for_a_wolf(fallen, shaken):
    table = Table()
    table.do(tracker.put_out, fallen)
    testing = table.ask("nerve", fallen).question("within 3").open
    assert (len(testing), testing[-1]) == (shaken, "ember")


def test_a_wolfs_injury_that_was_rolled_at_the_table_is_applied_once():
    table = Table()
    table.do(tracker.put_out, "soot")
    battle = rounds.end(tracker.roll_injury(table.battle, "soot", (2,), "Licks its wounds"), "")
    played = after_battle(*table.gangs, battle=battle, dice=AVAILABILITY)
    assert states(played.gang) == {"soot": "recovery"}
