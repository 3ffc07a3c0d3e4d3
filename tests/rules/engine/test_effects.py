import pytest

from app.models.base import Refusal
from app.rules.fighter import totals
from tests.builders import change
from tests.playing import play
from tests.rules.helpers import changed_stats, house_rules, names, skills, with_money

RULES = """
[tables.forage]
dice = "D6"
[[tables.forage.rows]]
on = "1-3"
text = "Slim pickings"
do = [{ gain = "credits", amount = "D3x5" }]
[[tables.forage.rows]]
on = "4-6"
text = "A lost caravan"
do = [{ gain = "credits", amount = "(D6+1)x10" }, { gain = "reputation", amount = "1" }]

[tables.mauling]
dice = "D6"
injury = true
rows = [{ on = "1-6", text = "Mauled", do = [{ roll = "lasting-injury", times = 2 }] }]

[tables.echo]
dice = "1"
rows = [{ on = "1", do = [{ fighters = "all", do = [{ roll = "echo" }] }] }]

[actions]
brawl = { name = "Brawl", do = [{ state = "recovery" }] }
scout = { name = "Scout", by = ["prospect"], do = [{ gain = "credits", amount = 7 }] }
feast = { name = "Feast", alone = true, do = [{ gain = "reputation" }] }
raid = { name = "Raid", closed = "Not in winter." }
boast = { name = "Boast", if = { number = "reputation", at_least = 2 }, why_not = "Who are you?" }
"""
OFFER = '{ actions = ["brawl", "scout", "feast", "raid", "boast"] }'


@pytest.fixture
def house(pack):
    return house_rules(pack, RULES)


@pytest.fixture
def do(house, kings):
    def run(effects, gang=kings, **answers):
        toml = f'[sequences.s]\nname = "S"\n[[sequences.s.steps]]\nid = "a"\ndo = [{effects}]'
        return play(house_rules(house, toml), "s", gang, **answers)

    return run


@pytest.mark.parametrize(("dice", "credits", "reputation"), [([3, 2], 290, 1), ([4, 6], 350, 2)])
def test_a_house_table_is_played_like_any_other(house, kings, dice, credits, reputation):
    gang = play(house, "forage", kings, dice=dice).gang
    assert (gang.money, gang.counters["reputation"]) == (credits, reputation)


def test_an_unknown_table_is_refused_with_the_nearest(house, kings):
    with pytest.raises(Refusal, match="Did you mean “forage”"):
        play(house, "forrage", kings)


def test_a_loss_stops_at_the_floor(do):
    gang = do('{ lose = "credits", amount = 300 }, { lose = "reputation", amount = 5 }').gang
    assert (gang.money, gang.counters["reputation"]) == (0, 1)


def test_a_procedure_takes_a_fixed_number_in_place_of_its_dice(do):
    income = '{ call = "risky-income", with = { dice = [30], double = [] } }'
    assert do(income).gang.money == 280 + 30
    assert do('{ call = "veterans", with = { dice = 7 } }').warnings == []


def test_a_fixed_number_leaves_the_roll_before_it_as_it_was_told(do):
    effects = '{ gain = "credits", amount = "D6" }, { call = "veterans", with = { dice = 7 } }'
    assert do(effects, dice=[4]).log.endswith("(D6: 4): Credits +4")


def test_a_carried_item_goes_to_the_fighter_and_not_to_the_stash(do):
    recruit = '{ add_fighter = "bully", do = [{ add_item = "boltgun", carried = true }] }'
    gang = do(recruit).gang
    assert (gang.fighters[-1].items[-1].name, gang.stash) == ("Boltgun", ())


def test_times_repeats_an_effect_with_fresh_dice(do):
    gang = do('{ gain = "credits", amount = "D6", times = "D3" }', dice=[2, 6, 1]).gang
    assert gang.money == 280 + 6 + 1


def test_an_added_item_or_fighter_is_free_and_has_its_value(do):
    effects = '{ add_item = "boltgun" }, { add_fighter = "bully", do = [{ xp = 2 }] }'
    gang = do(effects, picks={"name": "Dagg"}).gang
    assert (gang.money, totals.stash_value(gang), totals.rating(gang)) == (280, 55, 745)
    assert (gang.fighters[-1].name, gang.fighters[-1].xp) == ("Dagg", 3)


def test_effects_on_a_fighter_change_its_card(do, kings):
    effects = """
        { xp = "D3" }, { improve = "BS" }, { worsen = "M", amount = 2 }, { add = "dodge" },
        { add = "enfeebled" }, { remove = "shotgun" }, { state = "recovery" }
    """
    gang = do(effects, fighter="bront", dice=[2]).gang
    bront = gang.fighter("bront")
    assert changed_stats(kings, gang, "bront") == {"BS": "3+", "M": '2"', "T": "3"}
    assert (bront.xp, bront.state, skills(gang, "bront")) == (15, "recovery", ["Dodge"])
    assert (names(bront.items), gang.stash) == (["Fighting knife"], ())


def test_an_effect_on_a_fighter_asks_which_if_nobody_is_named(do):
    gang = do('{ remove = "equipment" }', picks={"which fighter": "Slab"}).gang
    assert totals.rating(gang) == 720 - 15


def test_one_that_gains_no_xp_is_given_none(do, kings):
    gang = do('{ xp = "D3" }', change(kings, "nail", gains_xp=False), fighter="nail").gang
    assert gang.fighter("nail").xp == 1


def test_a_role_can_swap_in_its_own_table(house, kings):
    goliath = house.lists["goliath"]
    bully = goliath.roles["bully"].but(tables={"lasting-injury": "stabilised"})
    swapped = house.but(lists={"goliath": goliath.but(roles={"bully": bully})})
    gang = play(swapped, "lasting-injury", kings, fighter="nail", dice=[3]).gang
    assert names(gang.fighter("nail").injuries) == ["Hobbled"]


def test_a_result_to_reroll_is_rolled_until_it_is_another(do):
    assert do('{ roll = "forage", reroll = ["4-6"] }', dice=[6, 4, 1, 3]).gang.money == 295


def test_injuries_rolled_inside_another_are_one_result(house, kings):
    gang = play(house, "mauling", kings, fighter="bront", dice=[1, 1, 1, 2, 5, 3]).gang
    (result,) = gang.history[-1].results
    assert (result.text, result.amount, len(result.marks)) == ("Bront: Mauled", 2, 1)


@pytest.mark.parametrize(("face", "credits"), [(4, 270), (5, 290)])
def test_a_test_passes_on_what_it_needs(do, face, credits):
    ends = 'pass = [{ gain = "credits", amount = 10 }], fail = [{ lose = "credits", amount = 10 }]'
    assert do(f'{{ test = "D6", needs = 5, {ends} }}', dice=[face]).gang.money == credits


CHOICE = """{ text = "Deal?", choose = [
    { name = "Bribe", pay = 50, do = [{ gain = "reputation" }] },
    { name = "Buy", pay = 500 }, { name = "Brag", if = { is = ["won"] } }] }"""


def test_a_choice_is_paid_for_and_offers_only_what_is_possible(do):
    played = do(CHOICE)
    assert played.question("Deal?").open == ["bribe"]
    assert (played.gang.money, played.gang.counters["reputation"]) == (230, 2)


def test_an_effect_that_cannot_happen_does_not_stop_the_rest_of_its_step(do, kings):
    played = do(f'{CHOICE}, {{ gain = "credits", amount = 5 }}', with_money(kings, 0))
    assert (played.gang.money, len(played.warnings)) == (5, 1)


@pytest.mark.parametrize("how", ["random", "chosen"])
def test_so_many_fighters_are_drawn_or_chosen_from_those_named(do, how):
    who = 'text = "Watch", count = 2, who = ["not leader", "not champion"]'
    played = do(
        f'{{ fighters = "{how}", {who}, do = [{{ xp = 1 }}] }}', picks={"Watch": ["Tusk", "Slab"]}
    )
    assert played.question("Watch").open == ["bront", "tusk", "nail", "slab"]
    assert [each.xp for each in played.gang.fighters] == [61, 37, 13, 14, 1, 2]


@pytest.mark.parametrize(("condition", "xp"), [("alive", 14), ("available", 13)])
def test_who_is_judged_when_the_step_begins_and_if_at_that_moment(do, kings, condition, xp):
    effects = f"""
        {{ fighters = "random", count = "D3", who = ["available"], do = [
            {{ roll = "lasting-injury" }}] }},
        {{ fighters = "all", who = ["available"], do = [
            {{ xp = 1, if = {{ is = ["{condition}"] }} }}] }}
    """
    gang = change(kings, "slab", state="recovery")
    gang = do(effects, gang, dice=[2, 3, 1, 6, 6], picks={"drawn": ["Bront", "Tusk"]}).gang
    assert [each.xp for each in gang.fighters] == [62, 38, xp, 13, 2, 1]


def test_after_the_actions_who_is_judged_as_the_step_began(do):
    effects = f'{OFFER}, {{ fighters = "all", who = ["available"], do = [{{ xp = 1 }}] }}'
    gang = do(effects, actions={"bront": "brawl", "nail": "scout"}).gang
    assert gang.fighter("bront").xp == 14


@pytest.mark.parametrize(
    ("number", "at_least", "holds"),
    [
        ("gained.credits", 14, True),
        ("gained.credits", 15, False),
        ("took.scout", 2, True),
        ("took.brawl", 1, False),
        ("credits", 294, True),
        ("fighters.prospect", 3, False),
    ],
)
def test_a_condition_can_ask_for_a_number(do, number, at_least, holds):
    effects = (
        f'{OFFER}, {{ remind = "Yes", if = {{ number = "{number}", at_least = {at_least} }} }}'
    )
    assert do(effects, actions={"nail": "scout", "slab": "scout"}).log.endswith("Yes") == holds


def test_a_closed_action_says_why(do):
    closed = {it.id: it.closed for it in do(OFFER).asked[0].question.choices if it.closed}
    assert closed == {"raid": "Not in winter.", "boast": "Who are you?"}


def test_an_action_is_taken_only_by_those_that_it_names(do):
    assert do(OFFER, actions={"krag": "scout", "nail": "scout"}).gang.money == 287


def test_an_action_taken_alone_happens_once_and_shuts_out_the_rest(do):
    gang = do(OFFER, actions={"krag": "feast", "mungo": "feast", "nail": "scout"}).gang
    assert (gang.counters["reputation"], gang.money) == (2, 280)


def test_an_action_can_be_played_by_itself(house, kings):
    assert play(house, "scout", kings, picks={"Who takes": "Nail"}).gang.money == 287
    assert play(house, "raid", kings).warnings == ["Raid: Not in winter."]


def test_a_table_that_keeps_calling_itself_is_refused(do):
    refusal = do('{ roll = "echo" }').progress.refusal
    assert refusal == "Echo keeps calling itself, so it cannot be played."


def test_a_call_with_the_wrong_numbers_is_a_warning(do):
    (warning,) = do('{ call = "repair", with = { price = "dear" } }').warnings
    assert warning.endswith("calls “repair” with a wrong or missing price.")


def test_an_advancement_can_be_called_with_a_fixed_result(do):
    effects = '{ call = "advance", with = { dice = 3 } }'
    gang = do(effects, fighter="bront", picks={"gain?": "cool"}).gang
    assert names(gang.fighter("bront").advancements) == ["Cool +1"]


def test_an_effect_happens_as_often_as_it_says(do, kings):
    gang = do('{ gain = "credits", amount = 1, times = 250 }').gang
    assert gang.money == kings.money + 250


def test_a_step_that_would_take_too_much_work_is_refused_whole(do):
    played = do('{ fighters = "all", times = 100, do = [{ xp = 1, times = 100 }] }')
    assert "more than 10,000 effects" in played.progress.refusal
    with pytest.raises(Refusal):
        assert played.finished
