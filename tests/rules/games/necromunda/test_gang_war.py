"""The Gang War campaign, for a House of the 2023 edition."""

import pytest

from app.models.operations import Buy
from app.rules.fighter import totals
from app.rules.gang import hiring
from tests.builders import change, names
from tests.rules.helpers import changed_stats, holding, out, problems
from tests.ulfgar import after_battle, captured, counting, irons, rules, run, states, wolves, xp

PURSE = 485


def lands(*sources, gang=None):
    return holding(gang or irons(), rules("gang-war"), *sources)


def settle(gang=None, **answers):
    return after_battle(gang or irons(), wolves(), **answers)


def test_a_house_starts_with_1_turf_and_plays_seven_steps_before_and_six_after():
    assert (irons().counters["turf"], irons().counters["reputation"]) == (1, 1)
    steps = [len(rules("gang-war").sequences[it].steps) for it in ("pre-battle", "post-battle")]
    assert steps == [7, 6]


def test_the_rating_leaves_out_captives_and_adds_50_for_each_special_territory():
    gang = change(lands("workshop", "settlement"), "hask", state="captured")
    assert totals.rating(gang) == 515 - 100 + 2 * 50


@pytest.mark.parametrize(
    ("champions", "gangers", "reputation", "legal"),
    [(0, 1, 1, False), (0, 2, 1, True), (1, 3, 1, True), (2, 4, 9, False), (2, 4, 10, True)],
)
def test_gangers_match_all_others_and_there_are_two_champions(
    champions, gangers, reputation, legal
):
    gang, pack = counting(irons(), reputation=reputation), rules("gang-war")
    for number, role in enumerate(["forge-boss"] * champions + ["bruiser"] * gangers):
        gang = gang.with_fighter(hiring.recruit(gang, pack, role, "New", f"new-{number}"))
    assert (problems(gang, pack) == []) == legal


@pytest.mark.parametrize(
    ("dice", "state", "worse", "gained"),
    [
        ((1, 1, 3), "recovery", {}, 3),
        ((1, 2), "active", {}, 0),
        ((2, 6), "active", {}, 0),
        ((3, 1), "recovery", {}, 0),
        ((4, 5), "recovery", {}, 0),
        ((4, 6), "recovery", {"Ld": "9+", "Cl": "6+"}, 0),
        ((5, 1), "recovery", {"Int": "9+", "Wil": "10+"}, 0),
        ((5, 2), "recovery", {"BS": "5+"}, 0),
        ((5, 3), "recovery", {"WS": "5+"}, 0),
        ((5, 4), "recovery", {"M": '3"'}, 0),
        ((5, 5), "recovery", {"S": "3"}, 0),
        ((5, 6), "recovery", {"T": "3"}, 0),
        ((6, 1), "critical", {}, 0),
        ((6, 5), "critical", {}, 0),
        ((6, 6), "dead", {}, 0),
    ],
)
def test_each_lasting_injury(dice, state, worse, gained):
    gang = run("lasting-injury", irons(), fighter="dorn", dice=dice).gang
    assert (gang.fighter("dorn").state, gang.fighter("dorn").xp) == (state, gained)
    assert changed_stats(irons(), gang, "dorn") == worse


@pytest.mark.parametrize(("dice", "hurt"), [((2, 3, 1), {"dorn": "recovery"}), ((3,), {})])
def test_the_seriously_injured_succumb_on_1_or_2(dice, hurt):
    assert states(settle(grid={"dorn": {"end": "seriously-injured"}}, dice=dice).gang) == hurt


@pytest.mark.parametrize(("dice", "taken"), [((5, 5), []), ((5, 6), ["Brak"])])
def test_a_captive_is_taken_on_13_with_1_for_each_fighter_out_of_action(dice, taken):
    picks = {"who is drawn": ["brak"]} if taken else {}
    lost = {"winner": wolves(), "grid": out("dorn", "brak"), "picks": picks}
    played = settle(dice=[2, 1, 2, 1, *dice], **lost)
    assert names(it for it in played.gang.roster if it.state == "captured") == taken
    assert names(played.other(wolves()).captives) == taken


def test_a_gang_that_did_not_lose_rolls_for_capture_only_if_it_left_the_field():
    fallen = {"grid": out("dorn"), "dice": [2, 1]}
    assert settle(**fallen).progress.waiting is None
    waiting = settle(facts={"held-field": False}, **fallen).progress.waiting
    assert "takes a captive" in waiting.question.prompt


def test_xp_is_1_for_a_takedown_and_1_more_for_a_leader_or_a_kill():
    grid = {"dorn": {"deeds": {"takedown": 2, "big-takedown": 1, "rallied": 1}}}
    assert xp(settle(grid=grid).gang)["dorn"] == 1 + 2 + 1 + 1
    played = settle(grid=out("pug", by="toke") | out("runt", by="soot"), dice=[6, 6, 6, 6])
    assert xp(played.other(wolves())) == {"toke": 1}


@pytest.mark.parametrize("dice", [(1, 1), (6, 6)])
def test_a_gangers_2_or_12_makes_it_a_specialist_at_no_cost(dice):
    played = run("pre-battle", change(irons(), "dorn", xp=6), dice=dice, skip=["begin"])
    dorn = played.gang.fighter("dorn")
    assert ("Specialist" in dorn.subtypes, dorn.skills, dorn.xp) == (True, (), 0)
    assert totals.cost(dorn) == 90


@pytest.mark.parametrize(
    ("dice", "found"),
    [
        ((4,), []),
        *[((5, 1, 1), ["Chem-pit"]), ((5, 1, 6), ["Chem-pit"]), ((6, 2, 3), ["Settlement"])],
        *[((5, 2, 4), ["Mine Workings"]), ((5, 3, 3), ["Tunnel Network"])],
        *[((5, 3, 4), ["Vent Network"]), ((5, 4, 3), ["Drinking Hole"])],
        *[((5, 4, 4), ["Guilder Contact"]), ((5, 5, 3), ["Friendly Doc"])],
        *[((5, 5, 4), ["Workshop"]), ((5, 6, 3), ["Gambling Den"]), ((5, 6, 4), ["Spore Cave"])],
    ],
)
def test_new_turf_holds_a_special_territory_on_7_with_the_turf_size(dice, found):
    gang = settle(winner=irons(), dice=dice, skip=["territories"]).gang
    assert (gang.counters["turf"], names(gang.territories)) == (2, found)


DORN = {"Who works": ["dorn"]}


@pytest.mark.parametrize(
    ("land", "picks", "dice", "income", "hurt"),
    [
        ("chem-pit", DORN, (2, 5), 70, {}),
        ("chem-pit", DORN, (4, 4, 3, 1), 0, {"dorn": "recovery"}),
        ("chem-pit", DORN, (4, 4, 6, 1), 0, {"dorn": "dead"}),
        ("settlement", {}, (), 10, {}),
        ("mine-workings", {"Who works": ["dorn", "brak"]}, (1, 6), 60, {"dorn": "recovery"}),
        *[("mine-workings", DORN, (face,), face * 10, {}) for face in range(2, 6)],
        ("gambling-den", {"how many": 5}, (1, 3, 4, 5, 6), 80, {}),
        ("spore-cave", DORN, (1,), 0, {"dorn": "spore-sickness"}),
        *[("spore-cave", DORN, (face,), face * 20, {}) for face in range(2, 7)],
    ],
)
def test_a_special_territory_pays_at_its_risk(land, picks, dice, income, hurt):
    gang = settle(lands(land), picks=picks, dice=dice).gang
    assert (gang.money - PURSE, states(gang), len(gang.territories)) == (income, hurt, 1)


@pytest.mark.parametrize(("reputation", "income"), [(1, 10), (8, 80), (9, 80)])
def test_a_drinking_hole_pays_by_reputation_up_to_80(reputation, income):
    gang = lands("drinking-hole", gang=counting(irons(), reputation=reputation))
    assert settle(gang).gang.money == PURSE + income


def test_a_settlement_gives_a_free_juve_in_place_of_its_credits():
    balanced = change(change(irons(), "pug", state="dead"), "runt", subtypes=("Ganger",))
    gang = settle(lands("settlement", gang=balanced), picks={"Settlement": "boon"}).gang
    assert (gang.money, len(gang.fighters), gang.fighters[-1].role) == (PURSE, 7, "Bully")


def test_three_dropped_dice_lose_the_gambling_den():
    gang = settle(lands("gambling-den"), picks={"how many": 4}, dice=(2, 5, 5, 6)).gang
    assert (gang.money, gang.territories) == (PURSE + 20, ())


@pytest.mark.parametrize(("face", "sick"), [(3, {"dorn": "spore-sickness"}), (4, {})])
def test_recovery_ends_after_a_battle_sat_out_and_spore_sickness_on_a_4(face, sick):
    gang = change(change(irons(), "dorn", state="spore-sickness"), "hask", state="recovery")
    played = settle(gang, dice=[face])
    assert played.question("Post-battle actions").allowed.get("hask") is None
    assert states(played.gang) == sick


def test_working_the_turf_pays_each_leader_or_champion():
    actions = dict.fromkeys(["grom", "hask", "dorn"], "work-the-turf")
    assert settle(actions=actions, dice=[2, 5]).gang.money == PURSE + 70


@pytest.mark.parametrize(("land", "price"), [("workshop", 55), ("guilder-contact", 105)])
def test_the_guilders_pay_half_or_with_a_contact_all(land, price):
    gangs = captured(lands(land), wolves(), "ylva")
    sale = {"actions": {"grom": "sell-to-the-guilders"}, "picks": {"rescue": "Yes"}}
    played = after_battle(*gangs, **sale)
    assert (played.gang.money - PURSE, states(played.other(gangs[1]))) == (price, {"ylva": "sold"})


@pytest.mark.parametrize(
    ("land", "dice", "fee", "state", "worse"),
    [
        ("workshop", (1,), 70, "dead", {}),
        ("workshop", (2, 2), 70, "recovery", {"BS": "5+"}),
        ("friendly-doc", (5, 5), 60, "recovery", {"S": "3"}),
        ("friendly-doc", (6,), 60, "recovery", {}),
    ],
)
def test_a_medical_escort(land, dice, fee, state, worse):
    escort = {"actions": {"hask": "medical-escort"}, "picks": {"Pay for": "pay"}}
    gang = settle(lands(land), grid=out("dorn"), dice=[6, 1, 3, 4, *dice], **escort).gang
    assert (PURSE - gang.money, states(gang)) == (fee, {"dorn": state})
    assert changed_stats(irons(), gang, "dorn") == worse


def test_a_critical_fighter_dies_without_the_doc():
    assert states(settle(grid=out("dorn"), dice=[6, 1]).gang) == {"dorn": "dead"}


@pytest.mark.parametrize(
    ("land", "dice", "bought"),
    [("friendly-doc", (2, 3), 1), ("friendly-doc", (2, 2), 0), ("workshop", (1, 2), 1)],
)
def test_trade_adds_2_for_the_leader_1_for_a_champion_and_2_in_a_workshop(land, dice, bought):
    order = {"update-roster": [Buy(id="rare-8", item="boltgun", shop="trading-post")]}
    actions = {"grom": "trade", "hask": "trade"}
    assert len(settle(lands(land), actions=actions, dice=dice, shop=order).gang.stash) == bought


def test_a_bounty_is_staked_and_then_claimed_or_taken_back():
    posted = settle(actions={"grom": "post-bounty"}).gang
    assert posted.money == PURSE - 20
    claimed = settle(
        posted, grid={each: {"deeds": {"big-takedown": 1}} for each in ("pug", "runt")}
    )
    assert (claimed.gang.money, claimed.gang.counters["bounties"]) == (PURSE + 40, 0)
    removed = settle(posted, actions=dict.fromkeys(["grom", "hask"], "remove-bounty"))
    assert removed.gang.money == PURSE


def test_the_winner_is_asked_whether_its_turf_is_gained_or_stolen():
    played = after_battle(irons(), wolves(), winner=irons())
    assert played.question("The winner's Turf").assumed is None
