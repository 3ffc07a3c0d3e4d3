import pytest

from app.models.base import Refusal
from app.rules.fighter import characteristics, experience, profile_changes, tags, totals
from app.rules.gang import counters, departures, founding, hiring, legality, trade
from tests.builders import buy, change, found, slag_kings
from tests.rules.helpers import (
    holding,
    house_rules,
    hurt,
    item_id,
    joined,
    made_up,
    names,
    problems,
    second_card,
    settle,
    skills,
    stats,
)

LEADER = ("Krag", "forge-tyrant")
TWO_CHAMPIONS = (LEADER, ("Mungo", "forge-boss"), ("Hask", "stimmer"))


def test_the_budget_is_1000_unless_the_arbitrator_sets_another(pack):
    assert founding.new_gang(pack, "goliath", "A").money == 1000
    assert founding.new_gang(pack, "goliath", "A", budget=1500).money == 1500


def test_founding_may_spend_all_of_the_budget_but_no_more(pack):
    gang = found(pack, "goliath", (*LEADER, "stub-gun"), budget=145, finished=False)
    assert gang.money == 0
    with pytest.raises(Refusal, match="costs 5 credits, and Slag Kings has 0"):
        buy(gang, pack, "fighting-knife", "krag")


def test_the_budget_cannot_be_cut_below_what_is_spent(pack):
    gang = slag_kings(pack, finished=False)
    assert founding.set_budget(gang, 750).money == 30
    with pytest.raises(Refusal, match="already spent 720"):
        founding.set_budget(gang, 700)


def test_a_campaign_gang_keeps_what_is_left_and_has_a_settlement(kings):
    assert (kings.money, names(kings.territories)) == (280, ["Settlement"])


def test_a_skirmish_gang_loses_what_is_left(pack):
    gang = founding.finish_founding(slag_kings(pack, finished=False).but(mode="skirmish"), pack)
    assert (gang.money, gang.territories) == (0, ())


def test_what_is_removed_during_founding_is_refunded(pack):
    gang = slag_kings(pack, finished=False)
    assert trade.discard(gang, item_id(gang, "krag", "Boltgun")).money == 280 + 55
    assert hiring.delete_fighter(gang, gang.fighter("mungo")).money == 280 + 155


def test_what_is_removed_after_founding_is_not_refunded(kings):
    assert trade.discard(kings, item_id(kings, "krag", "Boltgun")).money == 280
    assert hiring.delete_fighter(kings, kings.fighter("mungo")).money == 280


def test_models_come_from_the_gangs_own_list(pack):
    with pytest.raises(Refusal, match="Goliath"):
        found(pack, "goliath", ("Vex", "gang-queen"))


def test_the_trading_post_is_shut_until_the_gang_is_founded(pack):
    gang = buy(slag_kings(pack, finished=False), pack, "lasgun", "bront", "trading-post")
    assert problems(gang, pack) == [
        "Bront has Lasgun, which is not on the Bruiser’s equipment list. Take it away."
    ]
    assert problems(founding.finish_founding(gang, pack), pack) == []


def test_a_rule_may_name_a_role_a_type_or_a_subtype(pack):
    gang = found(pack, "goliath", *TWO_CHAMPIONS)

    def touched(tag):
        return [each.id for each in gang.fighters if tags.matches(gang.game, each, [tag])]

    assert touched("Fighter") == ["krag", "mungo", "hask"]
    assert touched("Champion") == ["mungo", "hask"]
    assert touched("Forge Boss") == ["mungo"]


def test_a_gang_has_one_leader_no_more_and_no_fewer(pack):
    assert problems(found(pack, "goliath", LEADER), pack) == []
    assert problems(found(pack, "goliath", ("Bront", "bruiser")), pack) == [
        "The gang needs a Leader. Hire one."
    ]
    assert problems(found(pack, "goliath", LEADER, ("Zorn", "forge-tyrant")), pack) == [
        "Leaders: the gang has 2, and may have 1. Retire 1."
    ]


TWO_TO_ONE = "Champions, Brutes and Hangers-on outnumber the rest by 2 to 1: retire 1 or hire 1."


def test_a_leader_and_a_champion_are_one_to_one(pack):
    assert problems(found(pack, "goliath", *TWO_CHAMPIONS[:2]), pack) == []


def test_a_leader_and_two_champions_must_retire_one_or_hire_one(pack):
    gang = found(pack, "goliath", *TWO_CHAMPIONS)
    assert problems(gang, pack) == [TWO_TO_ONE]
    assert problems(departures.leave(gang, "hask", "retired"), pack) == []
    assert problems(found(pack, "goliath", *TWO_CHAMPIONS, ("Nail", "bully")), pack) == []


def test_a_pet_is_in_neither_group(pack):
    gang = buy(found(pack, "goliath", *TWO_CHAMPIONS), pack, "sumpkroc", "krag")
    assert problems(gang, pack) == [TWO_TO_ONE]


def test_four_to_four_is_legal_until_a_death_breaks_it(pack):
    gangers = [(name, "bruiser") for name in "ABC"]
    gang = found(pack, "goliath", *TWO_CHAMPIONS, ("Lump", "zerker"), *gangers)
    gang = joined(gang, made_up("Doc", "Hanger-on"))
    assert problems(gang, pack) == []
    assert "by 4 to 3" in problems(departures.leave(gang, "a", "dead"), pack)[0]


def test_a_model_with_two_limited_subtypes_is_counted_once(pack):
    gang = joined(found(pack, "goliath", LEADER), made_up("Ogryn", "Brute", "Hanger-on"))
    assert problems(gang, pack) == []


def test_a_gang_list_may_replace_the_composition_rules(pack):
    own = house_rules(pack, '[lists.goliath]\nname = "Goliath"\nlimits = { balance = false }')
    assert problems(found(pack, "goliath", *TWO_CHAMPIONS), own) == []


def test_in_cawdor_the_other_kind_may_not_outnumber_the_leaders(pack):
    zealots = [(name, "redemptionist-zealot") for name in "AB"]
    assert problems(found(pack, "cawdor", ("Eli", "word-keeper"), zealots[0]), pack) == []
    assert problems(found(pack, "cawdor", ("Eli", "redemptionist-priest"), *zealots), pack) == []
    assert problems(found(pack, "cawdor", ("Eli", "word-keeper"), *zealots), pack) == [
        "Fanatic models outnumber Pious ones by 2 to 1: retire 1 or hire 1."
    ]


def test_a_breach_that_is_allowed_comes_back_when_it_grows(pack):
    gang = found(pack, "goliath", *TWO_CHAMPIONS)
    gang = legality.allow(gang, legality.problems(gang, pack)[0])
    assert problems(gang, pack) == []
    assert "by 3 to 1" in problems(joined(gang, made_up("Doc", "Hanger-on")), pack)[0]


def test_a_pet_has_a_roster_line_of_its_own(pack, kings):
    gang = buy(kings, pack, "sumpkroc", "krag", name="Chomp")
    pet = gang.fighters[-1]
    assert (pet.name, pet.owner, pet.xp, totals.cost(pet)) == ("Chomp", "krag", 13, 65)
    assert (totals.rating(gang), gang.money) == (720 + 65, 280 - 65)


def test_a_pet_whose_owner_dies_needs_another(pack, kings):
    gang = departures.leave(buy(kings, pack, "sumpkroc", "bront", name="Chomp"), "bront", "dead")
    assert problems(gang, pack) == ["Chomp has no owner. Give it to another fighter."]


def test_leaders_and_champions_start_with_inspiring_and_one_primary_skill(pack, kings):
    due = [hiring.starting_skills_due(kings, pack, each) for each in kings.fighters]
    assert due == [1, 1, 0, 0, 0, 0]
    assert skills(kings, "krag") == skills(kings, "mungo") == ["Inspiring"]


@pytest.mark.parametrize(
    ("specialism", "skill"),
    [
        ("heavy", "Bulging Biceps"),
        ("gunner", "Hip-shooting"),
        ("gunslinger", "Gunfighter"),
        ("scout", "Clamber"),
        ("sniper", "Precision Shot"),
        ("brawler", "Berserker"),
        ("medic", "Medicate"),
        ("tech", "Munitioneer"),
    ],
)
def test_a_specialist_has_one_free_skill(pack, kings, specialism, skill):
    bront = hiring.specialise(pack, kings.fighter("bront"), "scout")
    bront = hiring.specialise(pack, bront, specialism)
    assert (names(bront.skills), totals.cost(bront)) == ([skill], 85)


def test_a_duplicate_gang_shares_no_id_with_its_original(pack, kings):
    gang = second_card(buy(kings, pack, "telescopic-sight", "krag"), "krag", "Boltgun")
    twin = founding.duplicate_gang(gang, "Twins")
    krag = twin.fighters[0]

    def ids(each):
        return {each.id, *(it.id for one in each.fighters for it in (one, *one.items))}

    assert not ids(gang) & ids(twin)
    assert names(krag.items_on(krag.card("second"))) == ["Power hammer", "Mesh armour"]


def test_a_duplicate_fighter_is_paid_for_in_full(kings, pack):
    gang = hiring.duplicate_fighter(kings, pack, kings.fighter("bront"), "Brant")
    assert (gang.money, totals.rating(gang)) == (280 - 85, 720 + 85)


@pytest.fixture
def paper(pack):
    gang = founding.new_gang(pack, "goliath", "Old Hands", from_paper=True)
    gang = hiring.hire(gang, hiring.recruit(gang, pack, "bruiser", "Bront", "bront"))
    return counters.set_counter(gang, "credits", 35)


def typed(gang, name, value):
    bront = characteristics.override(gang, gang.fighter("bront"), name, value)
    return founding.keep_stated(gang, gang.with_fighter(bront))


def test_a_gang_from_paper_is_charged_nothing(pack, paper):
    gang = founding.finish_founding(buy(paper, pack, "meltagun", "bront"), pack)
    assert (gang.money, totals.rating(gang)) == (35, 45 + 140)


def test_a_typed_characteristic_counts_a_past_injury_once_and_a_later_one_too(pack, paper):
    gang = typed(paper, "M", 3)
    gang = founding.keep_stated(gang, hurt(gang, pack, "bront", "hobbled"))
    assert stats(gang, "bront")["M"] == '3"'

    gang = founding.finish_founding(gang, pack)
    gang = founding.keep_stated(gang, hurt(gang, pack, "bront", "hobbled"))
    assert stats(gang, "bront")["M"] == '2"'


def test_a_characteristic_typed_after_its_injury_counts_it_once(pack, paper):
    gang = typed(hurt(paper, pack, "bront", "hobbled"), "M", 3)
    assert stats(gang, "bront")["M"] == '3"'
    assert stats(typed(gang, "M", 5), "bront")["M"] == '5"'


def test_a_typed_cost_holds_its_past_advancements_and_gear(pack, paper):
    gang = paper.with_fighter(totals.override_cost(paper.fighter("bront"), 150))
    tougher = profile_changes.add(
        gang.fighter("bront"), profile_changes.advancement(pack, "toughness", "t")
    )
    gang = founding.keep_stated(gang, gang.with_fighter(tougher))
    gang = founding.keep_stated(gang, buy(gang, pack, "shotgun", "bront"))
    assert totals.rating(gang) == 150

    gang = founding.finish_founding(gang, pack)
    assert totals.rating(founding.keep_stated(gang, buy(gang, pack, "maul", "bront"))) == 170


def test_xp_from_paper_has_had_its_advancements(pack, paper):
    gang = founding.finish_founding(change(paper, "bront", xp=26), pack)
    assert experience.due(gang.game, gang.fighter("bront")) == []


def test_reputation_from_paper_holds_its_territories_boons(pack, paper):
    assert holding(paper, pack, "generatorium").counters["reputation"] == 1


def test_a_recorded_battle_ends_the_entering_so_that_its_xp_earns_advancements(pack, paper, roses):
    gang = settle(pack, change(paper, "bront", xp=24), roses).gang
    assert gang.stage == "active"
    assert experience.due(gang.game, gang.fighter("bront")) == [25]
