import pytest

from app.rules.battle import offers, rounds, tracker
from tests.warbands import purchase, rules, run, table, with_model


@pytest.fixture
def battle(company, litter):
    return table(company, litter)


def fallen(battle, *models):
    for model in models:
        battle = with_model(battle, model, place="out")
    return battle


def test_each_side_plays_a_whole_turn(battle, company, litter):
    seen = []
    for _ in range(9):
        seen.append((battle.round, battle.turn, battle.phase))
        battle = rounds.next_phase(battle, rules().battle)
    assert seen[3:5] == [(1, company.id, "combat"), (1, litter.id, "recovery")]
    assert seen[8] == (2, company.id, "recovery")


def test_the_rout_test_is_due_with_a_quarter_out(battle):
    assert offers.guide(fallen(battle, "pim"), rules()) == ""
    assert offers.guide(fallen(battle, "pim", "bows/2"), rules()) == "start-of-turn"


@pytest.mark.parametrize(
    ("kurt", "dice", "routed"),
    [
        ("", (4, 4), False),
        ("", (4, 5), True),
        ("knocked-down", (4, 4), False),
        ("stunned", (4, 4), True),
    ],
)
def test_the_leader_takes_the_rout_test_unless_stunned(battle, company, litter, kurt, dice, routed):
    battle = with_model(fallen(battle, "pim", "bows"), "kurt", status=kurt)
    after = run("start-of-turn", company, litter, battle=battle, dice=dice).battle
    assert (after.over, after.winner) == ((True, litter.id) if routed else (False, None))


def test_a_warband_may_rout_by_choice_but_never_tests_in_occupy(battle, company, litter):
    battle = fallen(battle, "pim", "bows")
    picks = {"out of action": "Rout by choice"}
    assert (
        run("start-of-turn", company, litter, battle=battle, picks=picks).battle.winner == litter.id
    )
    assert not run("start-of-turn", company, litter, battle=battle.but(tags=("no-rout",))).asked


def test_in_recovery_the_stunned_turn_over_and_the_knocked_down_stand(battle, company, litter):
    for model, status in (("spears", "stunned"), ("spears/2", "knocked-down"), ("vask", "stunned")):
        battle = with_model(battle, model, status=status)
    after = run("start-of-turn", company, litter, battle=battle).battle
    assert [after.member(it).status for it in ("spears", "spears/2", "vask")] == [
        "knocked-down",
        "",
        "stunned",
    ]
    again = run("start-of-turn", company, litter, battle=after).battle
    assert again.member("spears").status == "knocked-down"


@pytest.mark.parametrize(("dice", "left"), [((3, 3), ()), ((3, 4), ("fleeing",))])
def test_the_fleeing_rally_on_their_leadership(battle, company, litter, dice, left):
    battle = with_model(battle, "pim", conditions=("fleeing",))
    after = run("start-of-turn", company, litter, battle=battle, dice=dice).battle
    assert after.member("pim").conditions == left


@pytest.mark.parametrize(
    ("model", "dice", "status", "place"),
    [
        ("spears/2", [2], "knocked-down", "table"),
        ("spears/2", [3], "stunned", "table"),
        ("spears/2", [1, 5], "", "out"),
        ("kurt", [4, 4], "knocked-down", "table"),
        ("kurt", [4, 3], "stunned", "table"),
    ],
)
def test_the_worst_injury_die_counts_and_a_helmet_may_help(
    battle, company, litter, model, dice, status, place
):
    picks = {"Who hit": "Vask", "How many": 1 if model == "kurt" else len(dice)}
    after = run(
        "injury-roll", company, litter, battle=battle, fighter=model, dice=dice, picks=picks
    ).battle
    assert (after.member(model).status, after.member(model).place) == (status, place)
    assert after.member("spears") == battle.member("spears")


@pytest.mark.parametrize(
    ("picks", "face", "status"),
    [
        ({}, 1, "knocked-down"),
        ({}, 2, "stunned"),
        ({"With what": "Any other weapon"}, 2, "knocked-down"),
    ],
)
def test_concussion_stuns_on_a_2(company, litter, picks, face, status):
    armed = purchase(company, "hammer", "pim")
    played = run(
        "injury-roll",
        armed,
        litter,
        battle=table(armed, litter),
        fighter="vask",
        dice=[face],
        picks={"Who hit": "Pim"} | picks,
    )
    assert played.battle.member("vask").status == status


@pytest.mark.parametrize("status", ["knocked-down", "stunned"])
def test_a_roaring_beast_that_falls_loses_its_frenzy_but_not_its_hatred(litter, company, status):
    picks = {"Who goads": "Skrit", "Which beasts": "Rats"}
    battle = table(litter, company)
    battle = run("goad", litter, company, battle=battle, picks=picks, dice=[4, 4, 5]).battle
    battle = tracker.set_status(battle, rules().battle, "rats", status)
    assert battle.member("rats").conditions == ("goaded", "roar")
    assert battle.member("rats/2").conditions == ("goaded", "roar", "roar-frenzy")


def test_a_knock_down_ends_frenzy_but_not_hatred(battle, company, litter):
    battle = with_model(battle, "otto", conditions=("frenzy", "hatred"))
    played = run(
        "injury-roll",
        company,
        litter,
        battle=battle,
        fighter="otto",
        dice=[1],
        picks={"Who hit": "Vask"},
    )
    assert played.battle.member("otto").conditions == ("hatred",)


@pytest.mark.parametrize(("whose", "left"), [("Its own", ("afraid",)), ("Kurt", ())])
def test_fear_is_tested_on_a_warriors_own_leadership_or_its_leaders(
    battle, company, litter, whose, left
):
    played = run(
        "fear", company, litter, battle=battle, fighter="pim", dice=[4, 4], picks={"Whose": whose}
    )
    assert played.battle.member("pim").conditions == left


def test_what_causes_fear_takes_no_fear_test(battle):
    assert "fear" in offers.for_model(battle, rules(), battle.member("vask"))
    assert "fear" not in offers.for_model(battle, rules(), battle.member("lump"))


def test_a_rat_ogre_is_stupid_only_with_no_skaven_hero_near(company, litter):
    def start(near, *dice):
        played = run(
            "start-of-turn",
            litter,
            company,
            battle=table(litter, company),
            picks={"Skaven Hero": near},
            dice=dice,
        )
        return played.battle.member("lump").conditions

    assert (start("Yes"), start("No", 2, 2), start("No", 2, 3, 1)) == ((), (), ("stupid",))
