import tomllib

import pytest

from app.models.pack.pack import Pack
from app.rules.packs import checking, merging

BASE = tomllib.loads("""
[game]
id = "small"
name = "Small"
money = "gold"
characteristics.M.name = "Movement"
columns.Range.name = "Range"
counters.gold.name = "Gold"
states.dead.name = "Dead"

[items]
axe = { name = "Axe", kind = "weapon" }
[skills]
dodge.name = "Dodge"
[skill_sets]
speed = { name = "Speed", skills = ["dodge"] }
[injuries]
limp = { name = "Limp", changes = { M = -1 } }
[equipment]
market = { name = "Market", prices = { axe = 5 } }
[lists.rats]
name = "Rats"
roles.boss = { name = "Boss", cost = 5, profile = { M = 4 } }
[tables]
loot = { dice = "D6", rows = [{ on = "1-6" }] }
[actions]
rest.name = "Rest"
""")


def loaded(text):
    raw = merging.merge(BASE, {"id": "test", "name": "Test", **tomllib.loads(text)})
    return Pack.model_validate(raw)


def mistakes(text):
    return checking.mistakes(loaded(text)) + checking.lesser_mistakes(loaded(text))


@pytest.mark.parametrize(
    ("line", "good"),
    [
        ('game.money = "NAME"', "gold"),
        ('game.types.cart = { name = "Cart", tables = { loot = "NAME" } }', "loot"),
        ('game.triumphs.rich = { name = "Rich", measure = "NAME" }', "wealth"),
        ("equipment.market.prices.NAME = 5", "axe"),
        ('lists.rats.equipment = ["NAME"]', "market"),
        ('limits.idle = { name = "Idlers", action = "NAME", most = 1 }', "rest"),
        ('lists.rats.roles.boss.primary = ["NAME"]', "speed"),
        ('lists.rats.roles.boss.secondary = ["NAME"]', "speed"),
        ('lists.rats.roles.boss.skills = ["NAME"]', "dodge"),
        ('lists.rats.roles.boss.gear = ["NAME"]', "axe"),
        ('lists.rats.roles.boss.equipment = ["NAME"]', "market"),
        ('lists.rats.roles.boss.tables.NAME = "loot"', "loot"),
        ("lists.rats.roles.boss.profile.NAME = 3", "M"),
        ('items.pup = { name = "Pup", pet = "NAME" }', "boss"),
        ('items.grip = { name = "Grip", kind = "accessory", fits = ["NAME"] }', "axe"),
        ('items.scope = { name = "Scope", kind = "accessory", changes.NAME = 1 }', "Range"),
        ('items.boots = { name = "Boots", sets.NAME = 1 }', "M"),
        ("items.axe.profiles = [{ values.NAME = 1 }]", "Range"),
        ('skill_sets.speed.skills = ["NAME"]', "dodge"),
        ('specialisms.scout = { name = "Scout", skill = "NAME" }', "dodge"),
        ("injuries.limp.changes.NAME = -1", "M"),
        ('advances.fast = { name = "Fast", cost = 5, improve = "NAME" }', "M"),
        ('territories.mine = { name = "Mine", while_held.NAME = 1 }', "gold"),
        ('territories.mine = { name = "Mine", instead = [{ roll = "NAME" }] }', "loot"),
        ('battle.injury_table = "NAME"', "loot"),
        ('actions.rest.do = [{ gain = "NAME" }]', "gold"),
        ('actions.rest.do = [{ gain = "gold", per = "NAME" }]', "gained.gold"),
        ('actions.rest.do = [{ xp = 1, if = "NAME > 0" }]', "took.rest"),
        ('actions.rest.if = "NAME >= 2"', "territories"),
        ('actions.rest.do = [{ lose = "NAME" }]', "gold"),
        ('actions.rest.do = [{ add_item = "NAME" }]', "axe"),
        ('actions.rest.do = [{ add_fighter = "NAME" }]', "boss"),
        ('actions.rest.do = [{ improve = "NAME" }]', "M"),
        ('actions.rest.do = [{ worsen = "NAME" }]', "M"),
        ('actions.rest.do = [{ state = "NAME" }]', "dead"),
        ('actions.rest.do = [{ add = "NAME" }]', "limp"),
        ('actions.rest.do = [{ add = "NAME" }]', "dodge"),
        ('actions.rest.do = [{ remove = "NAME" }]', "injury"),
        ('actions.rest.do = [{ remove = "NAME" }]', "axe"),
        ('actions.rest.do = [{ shop = ["buy"], points = "NAME" }]', "gold"),
        ('actions.rest.do = [{ actions = ["NAME"] }]', "rest"),
        ('actions.rest.do = [{ call = "NAME" }]', "priority"),
        ('actions.rest.do = [{ call = "opponents", with.NAME = "Solo" }]', "alone"),
    ],
)
def test_a_misspelt_id_is_caught_and_the_right_one_offered(line, good):
    assert mistakes(line.replace("NAME", good)) == []
    [mistake] = mistakes(line.replace("NAME", good + "x"))
    assert mistake.cause.endswith(f"“{good}x”. Did you mean “{good}”?")


def test_an_effect_is_checked_however_deep_it_lies():
    [mistake] = mistakes("""
        [sequences.night]
        name = "Night"
        steps = [{ id = "watch", do = [{ fighters = "all", do = [{ test = "D6", fail = [
            { choose = [{ name = "Pay" }, { name = "Run", do = [{ state = "asleep" }] }] }] }] }] }]
    """)
    assert mistake.place == (
        *("sequences", "night", "steps", 0, "do", 0, "do", 0, "fail", 0),
        *("choose", 1, "do", 0, "state"),
    )


def test_a_procedure_must_be_given_what_it_needs():
    found = mistakes('actions.rest.do = [{ call = "detail", with.ask = 5 }]')
    assert [(each.place[-1], each.cause) for each in found] == [
        ("heading", "“detail” needs this."),
        ("ask", "“detail” cannot use this value."),
    ]


def test_dice_and_ranges_outside_tables_are_checked():
    [mistake] = mistakes('territories.a = { name = "A", on = "x" }')
    assert mistake.place[-1] == "on"
    with pytest.raises(ValueError, match="Cannot read the dice “2D”"):
        loaded('game.characteristics.M.test = "2D"')


@pytest.mark.parametrize(
    ("effect", "ends"),
    [
        ('{ roll = "loot" }', False),
        ('{ fighters = "all", do = [{ roll = "loot" }] }', False),
        ('{ test = "D6", pass = [{ roll = "loot" }], fail = [{ roll = "loot" }] }', False),
        ('{ choose = [{ name = "On", do = [{ roll = "loot" }] }] }', False),
        ('{ test = "D6", pass = [{ roll = "loot" }] }', True),
        ('{ choose = [{ name = "On", do = [{ roll = "loot" }] }, { name = "Stop" }] }', True),
        ('{ roll = "loot", if = "alive" }', True),
        ('{ roll = "loot", times = "D3-1" }', True),
    ],
)
def test_a_table_must_have_a_way_to_end(effect, ends):
    found = mistakes(f'tables.loot.rows = [{{ on = "1-6", do = [{effect}] }}]')
    assert [each.place for each in found] == ([] if ends else [("tables", "loot")])


def test_tables_may_roll_each_other_only_if_some_row_stops():
    tables = """
        tables.loot.rows = [{ on = "1-6", do = [{ roll = "more" }] }]
        tables.more.dice = "D6"
        tables.more.rows = [{ on = "1-5", do = [{ roll = "loot" }] }, { on = "6", do = [LAST] }]
    """
    assert mistakes(tables.replace("LAST", "")) == []
    assert len(mistakes(tables.replace("LAST", '{ roll = "more" }'))) == 2


@pytest.mark.parametrize(
    "line",
    [
        'actions.rest.by = ["boss or TAG"]',
        'actions.rest.do = [{ fighters = "all", who = "not TAG", do = [{ xp = 1 }] }]',
        'actions.rest.do = [{ xp = 1, if = "TAG" }]',
        'lists.rats.limits.few = { name = "Few", who = ["TAG"], most = 1 }',
    ],
)
def test_a_tag_that_nobody_has_is_a_mistake(line):
    (found,) = mistakes(line.replace("TAG", "avilable"))
    assert found.cause == "nobody is “avilable”. Did you mean “available”?"
    assert mistakes(line.replace("TAG", "available")) == []
    assert len(mistakes(line.replace("TAG", "smuggler"))) == 1
