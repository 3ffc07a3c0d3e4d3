"""Priority, activations, Injury dice, the End phase and tests, by each edition's rules."""

from fractions import Fraction

import pytest

from app.models.base import Refusal
from app.rules.battle import casualties, lineup, rounds, stat_checks, tracker
from tests.builders import buy, names
from tests.playing import DATE, play
from tests.rules.helpers import joined, knowing, made_up, settle

DOWN = "seriously-injured"
PASS, FAIL = [6, 6], [1, 1]


class Table:
    """A battle in its first round."""

    def __init__(self, pack, *gangs):
        self.pack, self.rules, self.gangs = pack, pack.battle, gangs
        self.battle = rounds.begin(lineup.new_battle("battle", DATE, gangs), pack.battle)

    def __getitem__(self, member):
        return self.battle.member(member)

    def do(self, move, *arguments):
        self.battle = move(self.battle, self.rules, *arguments)

    def out(self, *members):
        for member in members:
            self.do(tracker.put_out, member)

    def place(self, place, *members):
        for member in members:
            self.battle = self.battle.with_member(self[member].but(place=place, marker="none"))

    def flag(self, flag):
        self.do(tracker.toggle_flag, self.gangs[0].id, flag)

    def play(self, name, *dice, fighter="", picks=None):
        answers = {"fighter": fighter, "dice": dice, "picks": picks}
        played = play(self.pack, name, *self.gangs, battle=self.battle, **answers)
        self.battle = played.battle
        return played

    def at(self, place):
        return names(each for each in self.battle.members if each.place == place)

    def tests(self, member):
        return stat_checks.checks_of(self.gangs[0], self.rules, self[member])

    def deeds(self, member):
        return casualties.deeds(self.battle, self.rules, self[member])


@pytest.fixture
def old(n23, irons, cats):
    return Table(n23, irons, cats)


@pytest.fixture
def new(pack, kings, roses):
    return Table(pack, kings, roses)


def test_a_priority_tie_is_rolled_again_in_round_1_and_later_changes_hands(old, irons, cats):
    old.play("priority", 3, 3, 5, 2)
    assert old.battle.priority == irons.id
    for _ in range(3):
        old.do(rounds.next_phase)
    old.play("priority", 4, 4)
    assert (old.battle.priority, old.battle.turn) == (cats.id, cats.id)


def test_sides_take_turns_until_one_has_nobody_ready(old, irons, cats):
    old.do(rounds.activate, ["grom", "dorn", "brak"])
    assert (old.battle.turn, old["brak"].marker) == (cats.id, "done")
    old.do(rounds.activate, ["nyx", "mara", "fern", "lux", "pip"])
    old.do(rounds.activate, ["hask"])
    assert old.battle.turn == irons.id


def test_a_leader_activates_two_friends_and_a_champion_one(old):
    groups = [rounds.groups(old.rules, old[it]) for it in ("grom", "hask", "dorn")]
    assert [[group.count for group in led] for led in groups] == [[2], [1], []]


@pytest.mark.parametrize(
    ("dice", "state"),
    [
        ([2], ("table", "", 1, 1)),
        ([3], ("table", DOWN, 0, 1)),
        ([5, 4, 1], ("table", DOWN, 2, 1)),
        ([6, 1, 6], ("out", "", 0, 2)),
        ([1, 1, 2, 2], ("out", "", 4, 1)),
    ],
)
def test_every_injury_die_counts_in_2023(old, dice, state):
    old.play("injury-dice", *dice, fighter="dorn", picks={"Who hit": "nyx", "How many": len(dice)})
    dorn = old["dorn"]
    assert (dorn.place, dorn.status, dorn.flesh_wounds, dorn.injuries) == state
    assert (dorn.wounds, dorn.out_by) == (0, "nyx" if dorn.place == "out" else "")


def test_the_attacker_picks_one_injury_die_in_2026(new):
    picks = {"Who hit": "vex", "How many": 2, "counts?": "Serious Injury"}
    new.play("injury-dice", 6, 3, fighter="bront", picks=picks)
    bront = new["bront"]
    assert (bront.place, bront.status, bront.conditions) == ("table", DOWN, ("injured",))


def test_flesh_wounds_and_conditions_change_the_card_for_the_battle(old):
    old.do(tracker.flesh_wound, "grom", 4)
    old.do(tracker.toggle_condition, "grom", "concussion")
    assert [old.tests("grom")[key].need for key in ("T", "I")] == ["3 or less", "5+"]
    for _ in range(3):
        old.do(rounds.next_phase)
    assert [old.tests("grom")[key].need for key in ("T", "I")] == ["3 or less", "3+"]


def test_a_broken_fighter_loses_its_marker(old):
    old.do(tracker.toggle_condition, "pug", "broken")
    assert old["pug"].marker == "done"


@pytest.mark.parametrize(
    ("test", "chance"),
    [("WS", "4/6"), ("S", "4/6"), ("Ld", "30/36"), ("Wil", "15/36"), ("Boltgun", "1/6")],
)
def test_a_test_knows_its_chance(old, test, chance):
    assert old.tests("grom")[test].chance == Fraction(chance)


def test_mental_tests_roll_low_in_2026_and_a_bonus_still_helps(pack, kings, roses):
    cool = Table(pack, joined(kings, made_up("Sage")), roses).tests("sage")["Cl"]
    assert (str(cool), cool.eased(1).chance) == ("Cool: 6 or less (42%)", Fraction(21, 36))


def test_a_failed_ammo_test_empties_the_weapon_and_a_passed_one_reloads_it(old):
    old.play("test", 5, fighter="grom", picks={"Test": "Boltgun"})
    assert old["grom"].no_ammo == ("Boltgun",)
    old.play("test", 5, fighter="grom", picks={"Test": "Boltgun", "Modifier": 1})
    assert old["grom"].no_ammo == ()


@pytest.mark.parametrize("table", ["old", "new"])
def test_an_end_phase_with_no_casualty_asks_nothing(request, table):
    assert request.getfixturevalue(table).play("end-phase").asked == []


def test_a_gang_bottles_when_a_d6_and_its_casualties_pass_its_crew(old):
    old.out("pug", "runt")
    assert "on 4 or less" in old.play("end-phase", 4).log
    assert old.battle.sides[0].flags == ()
    old.play("end-phase", 5, *PASS * 4)
    old.play("end-phase", *PASS * 4)
    assert old.battle.sides[0].flags == ("bottled",)


def test_reinforcements_count_toward_the_crew_for_a_bottle_test_and_pets_do_not(n23, irons, cats):
    table = Table(n23, buy(irons, n23, "sumpkroc", "grom"), cats)
    table.place("reserve", "runt")
    table.out("pug")
    assert "(1 down, crew of 6), on 5 or less" in table.play("end-phase", 5, 3).log


def test_home_turf_takes_the_lower_of_two_dice_and_iron_will_takes_1_off(n23, irons, cats):
    table = Table(n23, knowing(irons, n23, "grom", "iron-will"), cats)
    table.flag("home-turf")
    table.out("pug", "runt")
    table.play("end-phase", 6, 5)
    assert table.battle.sides[0].flags == ("home-turf",)


def test_a_leader_who_stays_keeps_those_near_it_from_fleeing(old):
    old.flag("bottled")
    near = {'within 12" of Grom': ["dorn", "pug"]}
    old.play("end-phase", *PASS, *FAIL, 2, 3, 3, 3, picks=near)
    assert old.at("fled") == ["Hask", "Runt"]


@pytest.mark.parametrize(
    ("die", "state"), [(1, ("table", "pinned", 1)), (4, ("table", DOWN, 1)), (6, ("out", DOWN, 0))]
)
def test_the_seriously_injured_roll_to_recover(old, die, state):
    old.do(tracker.set_status, "dorn", DOWN)
    old.play("end-phase", 1, die)
    assert (old["dorn"].place, old["dorn"].status, old["dorn"].flesh_wounds) == state


@pytest.mark.parametrize(("die", "status", "deeds"), [(2, "pinned", {"assist": 1}), (3, DOWN, {})])
def test_a_helper_adds_a_die_spares_the_flesh_wound_and_may_earn_xp(old, die, status, deeds):
    old.do(tracker.set_status, "dorn", DOWN)
    old.play("end-phase", 1, 6, die, picks={"Who helps": "pug"})
    assert (old["dorn"].status, old["dorn"].flesh_wounds, old.deeds("pug")) == (status, 0, deeds)


@pytest.mark.parametrize(
    ("friends", "conditions", "deeds"), [(1, ("broken",), {}), (2, (), {"rallied": 1})]
)
def test_each_friend_nearby_helps_the_broken_to_rally(old, friends, conditions, deeds):
    old.do(tracker.toggle_condition, "pug", "broken")
    old.play("end-phase", 2, 3, picks={"Steady friends": friends})
    assert (old["pug"].conditions, old.deeds("pug")) == (conditions, deeds)


@pytest.mark.parametrize(
    ("dice", "fled"), [([3, 3], []), ([3, 4], ["Nail"]), ([6, 6], ["Nail", "Slab"])]
)
def test_a_2026_bottle_check_is_on_the_best_leadership_that_is_no_loners(
    pack, kings, roses, dice, fled
):
    meek = tuple(each.but(profile=each.profile | {"Ld": 5}) for each in kings.fighters)
    loner = made_up("Loner", "Loner", profile={"Ld": 10, "W": 1})
    table = Table(pack, joined(kings.but(fighters=meek), made_up("Sage"), loner), roses)
    table.out("bront")
    table.play("end-phase", *dice, picks={"must flee": fled} if fled else None)
    assert table.at("fled") == fled


def test_a_2026_gang_checks_only_in_a_round_with_a_loss_and_may_concede_at_a_third(new):
    new.out("bront")
    assert "may concede" not in new.play("end-phase", 1, 1).log
    new.out("tusk")
    for _ in range(3):
        new.do(rounds.next_phase)
    assert new.play("end-phase").log == "Slag Kings have lost 2 of 6, and may concede."


def test_a_2026_recovery_test_is_for_one_model_and_leaves_no_flesh_wound(new):
    for member in ("bront", "tusk"):
        new.do(tracker.set_status, member, DOWN)
    new.play("recovery-test", 1, fighter="bront")
    assert (new["bront"].status, new["bront"].flesh_wounds, new["tusk"].status) == ("", 0, DOWN)


def test_d3_reinforcements_arrive_in_a_round(new):
    new.place("reserve", "tusk", "nail", "slab")
    new.play("end-phase", 2, picks={"who arrives": ["tusk", "slab"]})
    assert new.at("reserve") == ["Nail"]


def test_xp_for_downing_an_enemy_stands_in_2023_unless_it_goes_out_at_once(old):
    for victim in ("fern", "nyx"):
        old.do(tracker.set_status, victim, DOWN, "dorn")
    old.do(tracker.put_out, "fern", "dorn")
    old.do(rounds.activate, ["dorn"])
    old.do(tracker.put_out, "nyx", "dorn")
    assert old.deeds("dorn") == {"downed": 1, "takedown": 2, "big-takedown": 1}


def test_an_early_mistake_is_corrected_without_undoing_what_came_later(old):
    old.do(tracker.put_out, "fern", "dorn")
    old.do(tracker.put_out, "lux", "dorn")
    old.do(tracker.put_out, "pip", "dorn")
    old.do(tracker.correct, old["fern"].but(place="table"))
    old.do(tracker.correct, old["lux"].but(out_by="brak"))
    assert old.at("out") == ["Lux", "Pip"]
    assert old.deeds("dorn") == old.deeds("brak") == {"takedown": 1}


def test_xp_from_the_tracker_is_paid_once_and_the_report_is_kept(old, n23, irons, cats):
    old.do(tracker.put_out, "mara", "pug")
    old.do(tracker.count_deed, "pug", ("rallied",))
    battle = rounds.end(old.battle, irons.id).but(stake_agreed=True)
    first = settle(n23, irons, cats, battle)
    second = settle(n23, cats, first.gang, first.battle, dice=[2, 1])
    assert second.other(first.gang).fighter("pug").xp == 1 + 3 + 1
    for gang in (first.gang, second.gang):
        assert "Round 1: Pug takes Mara Out of Action" in gang.history[-1].lines


def test_steady_friends_make_a_nerve_test_easier(old):
    old.out("nyx")
    # A Sister's Cool is 7+.
    old.play("nerve", 3, 3, fighter="nyx", picks={"Who is within": ["lux"], "Steady": 1})
    assert old["lux"].conditions == ()


def test_a_correction_moves_the_xp_for_one_that_has_got_up(old):
    old.do(tracker.set_status, "nyx", DOWN, "hask")
    old.do(tracker.set_status, "nyx", "pinned")
    old.do(tracker.correct, tracker.blamed(old.rules, old["nyx"], old["nyx"], "grom"))
    assert (old.deeds("hask"), old.deeds("grom")) == ({}, {"downed": 1})


def tagged(table, member, tag):
    table.battle = table.battle.with_member(table[member].but(tags=(*table[member].tags, tag)))


def test_iron_man_keeps_its_toughness_until_the_last_flesh_wound(old):
    tagged(old, "dorn", "has-iron-man")
    for _ in range(3):
        old.do(tracker.flesh_wound, "dorn", 4)
    assert old.tests("dorn")["T"].target == 4
    old.do(tracker.flesh_wound, "dorn", 4)
    assert old.at("out") == ["Dorn"]


def test_commanding_presence_leads_one_more(old):
    tagged(old, "hask", "has-commanding-presence")
    assert [group.count for group in rounds.groups(old.rules, old["hask"])] == [2]


def test_a_champion_cannot_lead_two(old):
    (group,) = rounds.groups(old.rules, old["hask"])
    with pytest.raises(Refusal, match="up to 1"):
        old.do(rounds.lead, "hask", group, ("dorn", "pug"))


def test_a_vehicle_is_damaged_and_not_injured(new):
    tagged(new, "krag", "vehicle")
    new.do(tracker.set_status, "krag", DOWN)
    assert new.battle.log[-1].text == "Krag is Seriously Damaged"
