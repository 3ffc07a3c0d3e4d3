import pytest

from app.models.base import Refusal
from app.models.operations import Hire, Resize, Sell, Split
from app.rules.fighter import totals
from app.rules.gang import groups, operations
from tests.builders import change
from tests.warbands import (
    broken,
    card,
    having,
    kit,
    purchase,
    reikland,
    rules,
    run,
    taught,
    warband,
    with_hired_sword,
)

LEADERS = {
    "reikland": "mercenary-captain",
    "middenheim": "mercenary-captain",
    "marienburg": "mercenary-captain",
    "cult-of-the-possessed": "magister",
    "witch-hunters": "witch-hunter-captain",
    "sisters-of-sigmar": "sigmarite-matriarch",
    "undead": "vampire",
    "clan-eshin": "assassin-adept",
}


def do(gang, operation):
    return operations.apply(gang, rules(gang.pack), operation)


@pytest.mark.parametrize(
    ("list_id", "gold", "most", "leader", "profile", "filler"),
    [
        ("reikland", 500, 15, 60, "4 4 4 3 3 1 4 1 8", "warrior"),
        ("middenheim", 500, 15, 60, "4 4 4 4 3 1 4 1 8", "warrior"),
        ("marienburg", 600, 15, 60, "4 4 4 3 3 1 4 1 8", "warrior"),
        ("cult-of-the-possessed", 500, 15, 70, "4 4 4 3 3 1 3 1 8", "brethren"),
        ("witch-hunters", 500, 12, 60, "4 4 4 3 3 1 4 1 8", "zealot"),
        ("sisters-of-sigmar", 500, 15, 70, "4 4 4 3 3 1 4 1 8", "sigmarite-sister"),
        ("undead", 500, 15, 110, "6 4 4 4 4 2 5 2 8", "zombie"),
        ("clan-eshin", 500, 20, 60, "6 4 4 4 3 1 5 1 7", "verminkin"),
    ],
)
def test_each_warband_has_its_gold_leader_and_size(list_id, gold, most, leader, profile, filler):
    gang = warband(list_id, ("Boss", LEADERS[list_id], 1))
    assert (gang.money, card(gang, "boss"), totals.rating(gang)) == (gold - leader, profile, 25)
    assert broken(gang) == ["Warriors: the warband has 1, and needs 3. Hire more."]
    gang = having(gang, gold=1000)
    for number in range(most):
        assert broken(gang) == [] or number < 2
        gang = do(gang, Hire(id=f"w{number}", role=filler, name="W"))
    assert broken(gang) == [f"Warriors: the warband has {most + 1}, and may have {most}. Retire 1."]
    assert (broken(purchase(gang, "halfling-cookbook", "boss")) == []) == (list_id != "undead")


def test_three_henchmen_at_25_each_with_a_10_sword_cost_105():
    gang = warband("reikland", ("Swords", "warrior", 3, "sword"))
    assert (totals.cost(gang.fighter("swords")), gang.money) == (105, 395)


def test_a_group_is_one_to_five_and_can_be_split():
    gang = warband("reikland", ("Kurt", "mercenary-captain", 1), ("Men", "warrior", 6, "axe"))
    assert broken(gang) == ["Men are 6, and a group may be 5. Split it."]
    parted = do(gang, Split(id="more", fighter="men", count=2, name="More"))
    assert [(it.count, len(it.items)) for it in parted.fighters[1:]] == [(4, 2), (2, 2)]
    assert (broken(parted), totals.roster_cost(parted)) == ([], 240)
    with pytest.raises(Refusal, match="only 6"):
        do(gang, Split(id="all", fighter="men", count=6, name="All"))


def test_the_rating_is_5_a_warrior_and_each_members_xp(company):
    assert totals.rating(company) == 68
    assert totals.rating(change(company, "spears", xp=2)) == 68 + 3 * 2


def test_a_new_member_pays_for_kit_and_2_gold_for_each_xp(company):
    gang = change(company, "spears", xp=3)
    assert groups.resize_price(gang, rules("mordheim"), gang.fighter("spears"), 5) == 2 * (
        25 + 10 + 6
    )
    grown = do(purchase(gang, "spear"), Resize(fighter="spears", count=4))
    assert (grown.money, kit(grown)) == (195 - 10 - 31, [])
    assert totals.cost(grown.fighter("spears")) == 140


def test_members_who_leave_are_refunded_at_founding_and_later_leave_their_kit(company):
    assert do(reikland(finished=False), Resize(fighter="spears", count=1)).money == 195 + 70
    later = do(company, Resize(fighter="spears", count=1))
    assert (later.money, kit(later)) == (195, ["Spear", "Spear"])


def test_a_hired_sword_has_its_own_rating_and_stands_outside_the_limits():
    gang = warband("witch-hunters", ("A", "witch-hunter-captain", 1), ("B", "zealot", 5))
    gang = do(
        do(gang, Hire(id="c", role="zealot", name="C", count=5)),
        Hire(id="d", role="zealot", name="D"),
    )
    hired = change(with_hired_sword(gang), "grug", xp=2)
    assert (broken(hired), totals.rating(hired)) == ([], 12 * 5 + 20 + 25 + 2)


def test_a_warrior_has_two_weapons_besides_the_dagger_and_two_different_missile_weapons(company):
    gang = purchase(company, "axe", "kurt")
    assert broken(gang) == []
    assert "Kurt has 3, and may have 2" in broken(purchase(gang, "mace", "kurt"))[0]
    gang = purchase(gang, "bow", "kurt")
    assert "they must differ" in broken(purchase(gang, "bow", "kurt"))[0]
    gang = purchase(purchase(gang, "pistol", "kurt"), "pistol", "kurt")
    assert (broken(gang), kit(gang, "kurt")[-1]) == ([], "Brace of pistols")
    assert "Kurt has 3, and may have 2" in broken(purchase(gang, "crossbow", "kurt"))[0]


def test_weapons_come_from_a_warriors_own_list_unless_trained(company):
    assert broken(purchase(company, "gromril-sword", "otto")) == []
    gang = purchase(company, "flail", "otto")
    assert "not on the Champion’s equipment list" in broken(gang)[0]
    assert broken(taught(gang, "otto", "weapons-training")) == []


def test_miscellaneous_equipment_is_for_heroes(company):
    assert broken(purchase(company, "lantern", "pim")) == []
    assert "Bows has Lantern" in broken(purchase(company, "lantern", "bows"))[0]


def test_an_item_sells_for_half_its_list_price(company):
    sword = company.fighter("otto").items[1]
    assert do(company, Sell(item=sword.id)).money == 195 + 5


def test_a_second_mutation_costs_double_and_a_mutant_needs_one():
    lines = [("Boss", "magister", 1), ("Men", "brethren", 1)]
    assert "needs 1" in broken(warband("cult-of-the-possessed", *lines, ("M", "mutant", 1)))[0]
    gang = warband("cult-of-the-possessed", *lines, ("M", "mutant", 1, "cloven-hoofs", "spines"))
    assert (broken(gang), totals.cost(gang.fighter("m"))) == ([], 25 + 40 + 70)
    assert card(gang, "m").startswith("5 ")


@pytest.mark.parametrize(("role", "starting_xp"), [("mutant", 0), ("possessed", 8)])
def test_mutations_are_sold_only_to_a_new_warrior(role, starting_xp):
    gang = warband("cult-of-the-possessed", ("Boss", "magister", 1), ("M", role, 1, "spines"))
    assert purchase(gang, "hideous", "m").money == gang.money - 2 * 40
    with pytest.raises(Refusal, match="M could only buy Hideous when hired"):
        purchase(change(gang, "m", xp=starting_xp + 1), "hideous", "m")
    with pytest.raises(Refusal, match="only be bought for a new warrior"):
        purchase(gang, "hideous")


def test_a_mutant_that_went_without_can_still_buy_the_one_that_it_needs():
    gang = warband("cult-of-the-possessed", ("Boss", "magister", 1), ("M", "mutant", 1))
    gang = purchase(change(gang, "m", xp=3), "spines", "m")
    assert totals.cost(gang.fighter("m")) == 25 + 35


def test_a_roster_from_paper_is_entered_with_all_its_mutations():
    gang = warband("clan-moulder", ("M", "twistkin", 1, "spines"), finished=False)
    gang = purchase(gang.but(stage="entering"), "hideous", "m")
    assert [item.name for item in gang.fighter("m").items][-2:] == ["Spines", "Hideous"]


def test_the_hero_with_the_best_leadership_succeeds_and_keeps_its_own_skill_lists(company):
    heir = run("succession", change(company, "kurt", state="dead")).gang.fighter("otto")
    assert (heir.role, heir.subtypes[0]) == ("Mercenary Captain", "Leader")
    assert heir.primary == ("combat", "shooting", "strength")


def test_a_tie_goes_to_the_most_xp_and_then_to_chance(company):
    gang = change(do(company, Hire(id="udo", role="champion", name="Udo")), "kurt", state="dead")
    assert "Leader" in run("succession", change(gang, "udo", xp=9)).gang.fighter("udo").subtypes
    drawn = run("succession", gang, picks={"Roll off": "Otto"})
    assert "Leader" in drawn.gang.fighter("otto").subtypes


def test_the_undead_end_without_a_necromancer_who_leads_until_a_vampire_is_hired():
    gang = warband("undead", ("V", "vampire", 1), ("N", "necromancer", 1), ("D", "dreg", 1))
    gang = change(gang, "v", state="dead")
    assert run("succession", change(gang, "n", state="dead")).gang.stage == "dissolved"
    played = run("succession", gang)
    assert "N takes over from V: Bound" in played.log
    led = played.gang
    assert (led.fighter("n").role, led.fighter("n").subtypes[0]) == ("Necromancer", "Leader")
    restored = do(led, Hire(id="v2", role="vampire", name="V2"))
    assert ("Leader" in restored.fighter("n").subtypes, broken(restored)) == (False, [])


def test_heavy_armour_slows_a_warrior_only_with_a_shield(company):
    gang = purchase(company, "heavy-armour", "otto")
    assert (card(gang, "otto")[0], card(purchase(gang, "shield", "otto"), "otto")[0]) == ("4", "3")
