from fractions import Fraction
from itertools import product

import pytest

from app.models.base import Refusal
from app.models.operations import Hire
from app.rules.battle import offers, rounds
from app.rules.fighter import card_content, totals
from app.rules.gang import hiring, legality, operations, trade
from tests.builders import change, names
from tests.warbands import (
    broken,
    card,
    having,
    kit,
    purchase,
    rules,
    run,
    settle,
    table,
    taught,
    warband,
    with_model,
)


def hire(gang, role, count=1):
    order = Hire(id=f"new-{len(gang.fighters)}", role=role, name="New", count=count)
    return operations.apply(having(gang, gold=1000), rules(), order)


@pytest.mark.parametrize(
    ("warrior", "profile", "kind", "cost", "xp", "lists"),
    [
        ("skrit", "6 4 4 4 3 1 5 1 7", "Leader", 75, 20, ("heroes", "clan")),
        ("vask", "6 4 3 4 3 1 4 1 6", "Hero", 40, 8, ("heroes",)),
        # Its Great Claw adds an attack.
        ("gnaw", "6 4 3 4 3 1 4 2 6", "Hero", 40, 8, ("heroes",)),
        ("nib", "6 2 2 3 3 1 4 1 4", "Hero", 20, 0, ("heroes", "clan")),
        ("clanrats", "5 3 3 3 3 1 4 1 5", "Henchman", 20, 0, ("henchmen",)),
        ("rats", "6 2 0 3 3 1 4 1 4", "Henchman", 15, 0, ()),
        ("wolves", "9 3 0 3 3 1 4 1 4", "Henchman", 30, 0, ()),
        ("lump", "6 3 3 5 5 3 4 3 4", "Henchman", 210, 0, ()),
    ],
)
def test_the_eight_warriors(litter, warrior, profile, kind, cost, xp, lists):
    line = litter.fighter(warrior)
    assert (card(litter, warrior), line.subtypes[0], line.base_cost, line.xp) == (
        profile,
        kind,
        cost,
        xp,
    )
    shops = [each for each in trade.own_shops(litter, rules(), line) if each != "mutations"]
    assert shops == [f"moulder-{each}" for each in lists]
    assert line.provisional


def test_prices_are_in_warp_tokens_and_a_rat_ogre_rates_20(litter):
    assert (litter.game.currency, litter.counters["gold"]) == ("warp tokens", 300)
    assert (totals.rating(litter), broken(litter)) == (111, [])
    assert warband("clan-moulder").money == 500


@pytest.mark.parametrize(
    ("role", "room", "limit"),
    [
        ("packmaster", 0, "Leaders"),
        ("stormvermin", 1, "Stormvermin"),
        ("twistkin", 0, "Twistkin"),
        ("apprentice", 0, "Apprentices"),
        ("ratwolf", 1, "Ratwolves"),
        ("rat-ogre", 0, "Rat Ogres"),
        ("clanrat", 8, "Warriors"),
        ("giant-rat", 8, "Warriors"),
    ],
)
def test_the_limits(litter, role, room, limit):
    for _ in range(room):
        litter = hire(litter, role)
    assert broken(litter) == []
    assert broken(hire(litter, role))[0].startswith(limit)


def test_the_equipment_lists():
    def prices(shop):
        return {it.source: it.offer.price for it in trade.wares(rules(), f"moulder-{shop}")}

    common = {"dagger": 2, "club": 3, "sword": 10, "spear": 10, "sling": 2}
    common |= {"light-armour": 20, "shield": 5, "helmet": 10}
    more = {"mace": 3, "flail": 15, "halberd": 10, "heavy-armour": 50, "buckler": 5}
    more |= {"warplock-pistol": 35, "brace-of-warplock-pistols": 75}
    assert (prices("henchmen"), prices("heroes")) == (common, common | more)
    assert prices("clan") == {"beastwhip": 25, "thingcatcher": 20}


def test_the_first_dagger_is_free_and_the_next_is_2(litter):
    assert kit(litter, "vask") == ["Dagger", "Halberd"]
    assert totals.cost(purchase(litter, "dagger", "vask").fighter("vask")) == 52


def test_two_pistols_are_a_brace_at_75(litter):
    one = purchase(litter, "warplock-pistol", "vask")
    two = purchase(one, "warplock-pistol", "vask")
    assert (one.money, two.money, totals.cost(two.fighter("vask"))) == (265, 225, 125)
    assert kit(two, "vask")[2:] == ["Brace of warploque pistols"]


def test_only_the_handlers_have_the_clan_list(litter):
    assert "not on the Stormvermin’s" in broken(purchase(litter, "beastwhip", "vask"))[0]
    whip, catcher = card_content.content_of(litter, litter.fighter("skrit")).weapons[1:]
    assert (whip.values[1], names(whip.traits)[0]) == ("4", "Cannot Be Parried")
    assert (catcher.values[1], names(catcher.traits)[0]) == ("5", "Two-handed")


def test_the_packmaster_starts_with_two_handling_skills_and_the_apprentice_with_none(litter):
    def due(gang, warrior):
        return hiring.fixed_skills_due(gang, rules(), gang.fighter(warrior))

    for skill in ("giant-rat-handler", "ratwolf-handler"):
        assert due(litter, "skrit") == {"beast-handling": True}
        picked = hiring.skill(rules(), skill).but(origin="fixed")
        litter = litter.with_fighter(hiring.learn(litter.fighter("skrit"), picked))
    assert due(litter, "skrit") == due(litter, "nib") == {}
    for warrior, xp in (("skrit", 24), ("nib", 2)):
        picks = {"A skill": "Rat Ogre Handler"}
        played = run(
            "advance", change(litter, warrior, xp=xp), fighter=warrior, dice=[1, 1], picks=picks
        )
        assert played.gang.fighter(warrior).skills[-1].name == "Rat Ogre Handler"


def test_the_twistkin_buys_exactly_one_mutation(litter):
    bare = change(litter, "gnaw", items=())
    assert broken(bare) == ["Bought Mutations: Gnaw has 0, and needs 1. Buy 1."]
    assert broken(purchase(bare, "spines", "gnaw")) == []
    with pytest.raises(Refusal, match="Gnaw has 1, and may have no more"):
        purchase(litter, "spines", "gnaw")


@pytest.mark.parametrize("beast", ["rats", "wolves", "lump"])
def test_beasts_have_no_gear_and_no_xp(litter, company, beast):
    for item in ("sword", "light-armour"):
        assert "is not on" in broken(purchase(litter, item, beast))[0]
    assert settle(litter, company, "experience").gang.fighter(beast).xp == 0


def test_the_ratwolfs_bite_and_the_rat_ogres_rules(litter):
    (bite,) = card_content.content_of(litter, litter.fighter("wolves")).weapons
    assert (bite.values, names(bite.traits)) == (("–", "4", "–"), ["No save modifier"])
    assert names(card_content.skills(litter, litter.fighter("lump"))) == [
        "Fear",
        "Stupidity",
        "Large Target",
    ]


class TestGoading:
    @pytest.fixture
    def goad(self, litter, company):
        def goad(*dice, by="Skrit", beasts="Rats", gang=litter, battle=None, **picks):
            picks = {"Who goads": by, "Which beasts": beasts, **picks}
            return run(
                "goad", gang, company, battle=battle or table(gang, company), dice=dice, picks=picks
            )

        return goad

    @pytest.mark.parametrize(
        ("beasts", "tool", "chance"),
        [
            ("Rats", "Thingcatcher", "13/18"),
            ("Wolves", "Thingcatcher", "5/12"),
            ("Lump", "Thingcatcher", "1/6"),
            ("Rats", "Beastwhip", "5/6"),
            ("Wolves", "Beastwhip", "7/12"),
            ("Lump", "Beastwhip", "5/18"),
        ],
    )
    def test_the_chance_that_is_shown_is_the_true_one(self, goad, beasts, tool, chance):
        rolls = [
            goad(*dice, by="Nib", beasts=beasts, tool=tool)
            for dice in product(range(1, 7), repeat=2)
        ]
        assert Fraction(sum(": passed" in it.log for it in rolls), 36) == Fraction(chance)
        assert chance in rolls[0].question("Nib goads").prompt

    @pytest.mark.parametrize(
        ("face", "effect"),
        [(1, "yelp"), (2, "yelp"), (3, "growl"), (4, "growl"), (5, "roar"), (6, "roar")],
    )
    def test_a_pass_puts_the_effect_on_the_whole_group(self, goad, face, effect):
        battle = goad(2, 3, face).battle
        assert [it.id for it in battle.members if effect in it.conditions] == [
            "rats",
            "rats/2",
            "rats/3",
        ]

    def test_one_model_can_be_goaded_alone(self, goad):
        battle = goad(2, 3, 1, **{"or one": "Rats 2"}).battle
        assert [it.id for it in battle.members if "yelp" in it.conditions] == ["rats/2"]

    @pytest.mark.parametrize(
        ("face", "effect", "phases"), [(1, "yelp", 4), (3, "growl", 4), (5, "roar", 8)]
    )
    def test_the_effect_stays_until_it_runs_out(self, goad, face, effect, phases):
        battle = goad(2, 3, face).battle
        for _ in range(phases):
            assert effect in battle.member("rats").conditions
            battle = rounds.next_phase(battle, rules().battle)
        assert battle.member("rats").conditions == ()

    def test_a_double_6_picks_the_effect_but_11_and_the_whip_does_not(self, goad):
        assert "roar" in goad(6, 6, double="Roar").battle.member("rats").conditions
        assert "yelp" in goad(5, 6, 1).battle.member("rats").conditions

    def test_a_double_1_is_an_attack_from_each_beast_in_place_of_the_test(self, goad):
        battle = goad(1, 1).battle
        assert "turn on Skrit, with 3 attacks" in battle.log[-1].text
        assert battle.member("rats").conditions == ("goaded",)

    def test_a_failure_is_a_stupidity_test_that_a_thingcatcher_rerolls(self, goad):
        def stupid(*dice, **more):
            return "stupid" in goad(1, 2, *dice, **more).battle.member("rats/3").conditions

        assert not stupid(2, 2)
        assert not stupid(2, 3, 2, 2)
        assert stupid(2, 3, 2, 3, 1)
        assert stupid(2, 3, 1, Thingcatcher="Let it stand")
        assert stupid(2, 3, 1, by="Nib", tool="Beastwhip")
        assert not stupid(2, 3, 2, 2, by="Nib", tool="Thingcatcher")

    def test_a_handler_lends_its_leadership(self, goad, litter):
        played = goad(1, 2, 3, 4, gang=taught(litter, "skrit", "giant-rat-handler"))
        assert "stupid" not in played.battle.member("rats").conditions

    def test_a_reroll_uses_the_same_leadership_as_the_test(self, goad, litter):
        gang = taught(litter, "skrit", "giant-rat-handler")
        played = goad(1, 2, 4, 4, 3, 4, by="Nib", tool="Thingcatcher", gang=gang, Whose="Skrit")
        assert "on 7 or less" in played.question("rerolled").prompt
        assert "stupid" not in played.battle.member("rats").conditions

    def test_each_handler_goads_once_and_each_target_is_goaded_once(self, goad):
        second = goad(
            5, 5, 1, by="Nib", beasts="Lump", tool="Beastwhip", battle=goad(2, 3, 1).battle
        )
        assert second.question("Who goads").open == ["nib"]
        assert second.question("Which beasts").open == ["wolves", "lump"]
        assert "goad" not in offers.for_battle(second.battle, rules())

    def test_it_is_offered_only_at_the_start_of_the_moulder_turn(self, litter, company):
        battle, offered = table(company, litter), []
        for _ in range(8):
            offered.append("goad" in offers.for_battle(battle, rules()))
            battle = rounds.next_phase(battle, rules().battle)
        assert offered == [False] * 4 + [True] + [False] * 3
        down = with_model(
            with_model(table(litter, company), "skrit", place="out"), "nib", status="stunned"
        )
        assert "goad" not in offers.for_battle(down, rules())

    def test_the_heir_uses_both_tools(self, goad, litter):
        gang = run("succession", change(litter, "skrit", state="dead")).gang
        played = goad(1, 2, 2, 3, 2, 2, by="Nib", gang=gang)
        assert "with +1" in played.log
        assert "stupid" not in played.battle.member("rats").conditions


class TestExperiments:
    PLAN = (("stay behind", "Experiment"),)

    @pytest.mark.parametrize("face", [2, 6])
    def test_2_or_more_is_a_free_mutation_for_a_shard(self, litter, face):
        picks = {"gain?": "Cloven Hoofs", "On whom next": "No more"}
        gang = run("experiment", having(litter, wyrdstone=2), dice=[face], picks=picks).gang
        assert (gang.counters["wyrdstone"], gang.money, broken(gang)) == (1, 300, [])
        assert (kit(gang, "gnaw")[-1], card(gang, "gnaw")[0]) == ("Cloven Hoofs", "7")

    def test_it_goes_on_for_as_long_as_there_are_shards(self, litter):
        picks = {"gain?": "Spines", "On whom next": "Gnaw"}
        gang = run("experiment", having(litter, wyrdstone=3), dice=[2, 3, 4], picks=picks).gang
        assert (gang.counters["wyrdstone"], kit(gang, "gnaw").count("Spines")) == (0, 3)

    def test_it_stops_once_the_twistkin_is_laid_up(self, litter):
        deep_wound, games_missed = (3, 5), 2
        dice = [1, *deep_wound, games_missed]
        gang = run("experiment", having(litter, wyrdstone=3), dice=dice).gang
        assert (gang.counters["wyrdstone"], gang.fighter("gnaw").state) == (2, "recovery")

    def test_a_failure_has_17_results(self, litter):
        def stands(dice):
            played = run("experiment", having(litter, wyrdstone=1), dice=[1, *dice])
            return "roll again" not in played.log

        kept = [
            10 * tens + ones
            for tens, ones in product(range(1, 7), repeat=2)
            if stands((tens, ones))
        ]
        assert kept == [*range(11, 17), *range(21, 27), *range(31, 36)]

    def test_multiple_injuries_stay_within_11_to_35(self, litter):
        gang = run(
            "experiment", having(litter, wyrdstone=1), dice=[1, 1, 6, 1, 6, 4, 3, 6, 1, 1, 3, 3]
        ).gang
        assert (names(gang.fighter("gnaw").injuries), gang.counters["wyrdstone"]) == (
            ["Nervous Condition"],
            0,
        )

    def test_with_no_shard_there_is_no_attempt(self, litter):
        played = run("experiment", litter)
        assert "has none" in played.warnings[0]
        assert played.gang.fighters == litter.fighters

    def test_it_comes_last_and_costs_the_packmaster_its_errands(self, litter, company):
        steps = ("exploration", "rare-items", "dramatis-personae", "experiment")
        picks = dict(self.PLAN) | {"gain?": "Spines", "On whom next": "No more"}
        played = settle(litter, company, *steps, dice=[1, 2, 3, 4], picks=picks)
        assert played.progress.pages[-1].step.id == "experiment"
        assert played.question("Dice, for").prompt == "Dice, for Vask, Gnaw and Nib"
        assert "skrit" not in played.question("a rare item").open + played.question("special").open
        assert (played.gang.counters["wyrdstone"], kit(played.gang, "gnaw")[-1]) == (1, "Spines")

    def test_selling_the_last_shard_is_warned_of(self, litter, company):
        steps, picks = (
            ("exploration", "wyrdstone", "experiment"),
            dict(self.PLAN) | {"Sell how": "2"},
        )
        played = settle(litter, company, *steps, dice=[1, 2, 3], picks=picks)
        assert "none for the experiment" in played.question("Sell how").choices[2].text
        assert "last shard" in played.warnings[0]
        assert kit(played.gang, "gnaw") == kit(litter, "gnaw")


class TestHeirToPower:
    def test_the_apprentice_leads_unchanged_and_a_new_one_may_be_hired(self, litter, company):
        gang = settle(litter, company, "experience", out=["skrit"], dice=[1, 1]).gang
        nib = gang.fighter("nib")
        assert (nib.subtypes[0], card(gang, "nib"), totals.cost(nib)) == (
            "Leader",
            "6 2 2 3 3 1 4 1 4",
            65,
        )
        assert (nib.primary, nib.skills) == (
            litter.fighter("nib").primary,
            litter.fighter("nib").skills,
        )
        assert hiring.fixed_skills_due(gang, rules(), nib) == {}
        assert legality.no_room_for(gang, rules(), "packmaster")
        gang = hire(gang, "apprentice")
        assert broken(gang) == []
        gang = run("succession", change(gang, "nib", state="dead")).gang
        assert gang.fighters[-1].subtypes[0] == "Leader"

    def test_the_heir_may_experiment_at_once(self, litter, company):
        picks = {"Does Nib stay": "Experiment", "gain?": "Spines"}
        steps = ("experience", "exploration", "experiment")
        played = settle(litter, company, *steps, out=["skrit"], dice=[1, 1, 1, 2, 5], picks=picks)
        assert kit(played.gang, "gnaw")[-1] == "Spines"

    def test_the_warband_disbands_if_both_die_in_one_battle(self, litter, company):
        played = settle(
            litter, company, "experience", "exploration", out=["skrit", "nib"], dice=[1, 1, 1, 2]
        )
        assert (played.gang.stage, played.gang.counters["wyrdstone"]) == ("dissolved", 0)

    @pytest.mark.parametrize(
        ("way", "stage", "leaders"), [("Disband", "dissolved", []), ("usual", "active", ["Vask"])]
    )
    def test_with_no_apprentice_the_player_chooses(self, litter, company, way, stage, leaders):
        gang = settle(change(litter, "vask", xp=9), company, out=["nib"], dice=[1, 1]).gang
        played = settle(
            gang, company, "experience", out=["skrit"], dice=[1, 1], picks={"What now": way}
        )
        assert "there is no Apprentice" in played.warnings[0]
        assert (played.gang.stage, names(legality.leaders(played.gang, rules()))) == (
            stage,
            leaders,
        )
