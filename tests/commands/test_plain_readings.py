"""Rosters, picks and packs, written as a player would before reading the manual."""

from pathlib import Path

import pytest

MOULDER = "Skrit,Packmaster,1,,\nRats,Giant Rats,4,,\nHounds,Ratwolves,2,,\nOgre,Rat Ogre,1,,"


@pytest.fixture
def imported(cli):
    def bring(gang_list, rows):
        Path("own.csv").write_text(f"Name,Role,Count,Equipment,Skills\n{rows}")
        assert cli(f"import own.csv --list {gang_list} -o own.json").status == 0
        return cli("show own.json --json").json["fighters"]

    return bring


def house(rules):
    Path("house.toml").write_text(f'id = "house"\nname = "House"\nextends = "ulfgar"\n{rules}')


def action(effect, keys=""):
    house(f'[actions.beg]\nname = "Beg"\n{keys}\ndo = [{{ {effect} }}]')


def test_a_group_s_role_may_be_in_the_plural(imported):
    fighters = imported("mordheim/reikland", "A,Warriors,3,Sword,\nB,Marksmen,2,,")
    assert [(it["role"], it["cost"]) for it in fighters] == [("Warrior", 105), ("Marksman", 50)]


def test_items_may_be_spelt_as_a_price_list_has_them(imported):
    [storm] = imported("clan-moulder", "A,Stormvermin,1,Mace or club;Warploque (warplock) pistol,")
    assert storm["cost"] == 40 + 3 + 35


@pytest.mark.parametrize(
    ("gang_list", "row", "cost"),
    [
        ("clan-moulder", "A,Twistkin,1,,Great Claw", 40 + 50),
        ("kings", "A,Irregular infantry,12,,Well-armed", 4 + 1),
    ],
)
def test_a_mutation_or_an_option_among_the_skills_is_paid_for(imported, gang_list, row, cost):
    assert imported(gang_list, row)[0]["cost"] == cost


def test_well_armed_is_the_modern_weapon_of_the_unit_s_own_kind(imported):
    foot, horse = imported(
        "kings", "A,Irregular infantry,,Well-armed,\nB,Irregular cavalry,,Well-armed,"
    )
    assert (foot["equipment"], foot["cost"]) == (["Modern rifle"], 5)
    assert (horse["equipment"], horse["cost"]) == (["Modern carbine"], 5)


def test_any_field_force_can_hunt(cli, imported):
    imported("kings", "Sikhs,Regular infantry,12,,")
    played = cli("run hunt own.json --dice 4,5,1 --json", "Elephant", "Modern rifle", "3")
    assert "Elephant takes 4 wounds, and is killed" in played.json["log"]
    assert "switched on for this run" in played.err


@pytest.mark.parametrize(("beasts", "needs"), [("Ratwolves", "8+"), ("Rat Ogre", "10+")])
def test_a_goad_s_handler_and_beasts_can_be_picked_by_role(cli, imported, beasts, needs):
    imported("clan-moulder", MOULDER)
    played = cli("run goad own.json --dice 5,5,1", "Packmaster", beasts)
    assert f"on {needs}" in played.out
    assert played.complaints == []


def test_an_action_by_two_ranks_is_open_to_either(cli, imported):
    imported("ulfgar", "Orm,Leader,1,,\nUlla,Champion,1,,\nSven,Ganger,1,,")
    action('xp = "2"', 'by = ["leader", "champion"]')
    assert cli("run beg own.json --pack house.toml --json", "Ulla").fighter("Ulla")["xp"] == 2
    assert cli("run beg own.json --pack house.toml --json", "Sven").fighter("Sven")["xp"] == 0


def test_a_step_with_no_name_goes_by_its_id(cli, imported):
    imported("ulfgar", "Orm,Leader,1,,")
    step = '{ id = "pay-tithe", after = "rewards", do = [{ lose = "credits", amount = 10 }] }'
    house(f"sequences.post-battle.steps = [{step}]")
    assert "Pay tithe: Credits -10" in cli("run post-battle own.json --pack house.toml", "Lost").out


def test_an_action_can_be_closed_without_a_reason(cli, imported):
    imported("ulfgar", "Orm,Leader,1,,")
    house("actions.forage.closed = true")
    assert "Closed by a house rule" in cli("run forage own.json --pack house.toml").refusal


@pytest.mark.parametrize(("rarity", "stash"), [("common", []), ("any", ["Boltgun"])])
def test_a_shop_s_rarity_may_be_a_word(cli, imported, rarity, stash):
    imported("ulfgar", "Orm,Leader,1,,")
    action(f'shop = "take", list = "trading-post", rarity = "{rarity}"')
    assert cli("run beg own.json --pack house.toml --json", "Boltgun").gang["stash"] == stash


@pytest.mark.parametrize("reroll", ["1", '"1"', "[1, 2]"])
def test_results_to_reroll_may_be_bare_numbers(cli, imported, reroll):
    imported("ulfgar", "Orm,Leader,1,,")
    action(f'roll = "forage", reroll = {reroll}')
    assert "Credits +60" in cli("run beg own.json --pack house.toml --dice 1,5,3").out


@pytest.mark.parametrize(
    ("effect", "advice"),
    [
        ('add_item = "axe", count = 2', "use “times”"),
        ('xp = 1, who = "leader"', "“fighters” effect"),
        ('gain = "credits", if = { at_least = 5 }', "needs a number"),
        ('fighters = "all", who = ["leader", "champion"]', '"leader or champion"'),
        ('add_fighter = "Ulfgar Wolf"', "Did you mean “wolf”?"),
    ],
)
def test_an_effect_that_would_not_do_what_it_says_is_a_mistake(cli, effect, advice):
    action(effect)
    checked = cli("check house.toml")
    assert checked.status == 1
    assert advice in checked.out
