"""A player's packs in the words of format 1 play as they did."""

import shutil
from pathlib import Path

import pytest

from app.rules.fighter import card_content, characteristics
from app.rules.gang import counters, hiring, legality, limits
from app.rules.gang.pack_judge import PackJudge
from app.rules.packs.editing import put
from app.storage.packs import pack_store
from app.storage.packs.repository import PackRepository, merged_unchecked
from tests.builders import change, found, iron_lords
from tests.packs_on_disk import save
from tests.playing import play
from tests.rules.helpers import hurt

OLD_WORDS = Path(__file__).parents[1] / "samples" / "format-1" / "old-words.toml"


@pytest.fixture(scope="module")
def old_words():
    repository = PackRepository()
    return repository.load(repository.add(OLD_WORDS))


@pytest.fixture
def patched(tmp_path):
    def load(base, toml):
        (tmp_path / "club.toml").write_text(
            f'id = "club"\nname = "Club"\nextends = "{base}"\n{toml}'
        )
        return PackRepository(tmp_path).load("club")

    return load


def carrying(gang, pack, fighter, *items):
    return change(gang, fighter, items=tuple(hiring.item(pack, item, item) for item in items))


def with_reputation(gang, reputation):
    return counters.set_counter(gang, "reputation", reputation)


def most(gang, pack, limit):
    uses = limits.on_fighters(PackJudge(gang, pack))
    return next((use.most for use in uses if use.key == limit), None)


def most_items(gang, pack, name):
    uses = limits.on_items(PackJudge(gang, pack))
    return next(use.most for use in uses if use.limit.name == name)


def stat(gang, fighter, name):
    return characteristics.read(gang, gang.fighter(fighter), name).value


def captain(pack, *items, list_id="reikland"):
    gang = found(pack, list_id, ("Otto", "mercenary-captain"))
    return carrying(gang, pack, "otto", *items)


# Each retired word


def test_the_retired_words_are_no_mistakes():
    repository = PackRepository()
    assert repository.lesser_mistakes(repository.add(OLD_WORDS)) == []


@pytest.mark.parametrize(
    ("reputation", "items", "allowed"),
    [(3, [], 1), (8, [], 3), (8, ["banner"], 4), (40, ["banner"], 4)],
)
def test_a_limit_grows_with_a_counter_and_a_tag_up_to_its_ceiling(
    old_words, reputation, items, allowed
):
    gang = carrying(with_reputation(iron_lords(old_words), reputation), old_words, "pug", *items)
    assert most(gang, old_words, "bullies") == allowed


def test_a_limit_may_be_a_count_of_others(old_words):
    assert most(iron_lords(old_words), old_words, "bruisers") == 1


@pytest.mark.parametrize(("bearer", "allowed"), [("grom", 0), ("hask", None)])
def test_a_limit_may_hang_on_the_leader(old_words, bearer, allowed):
    gang = carrying(iron_lords(old_words), old_words, bearer, "banner")
    assert most(gang, old_words, "bosses") == allowed


@pytest.mark.parametrize(("bearer", "breaks"), [("grom", True), ("hask", False)])
def test_a_load_counts_the_items_of_those_that_it_names(old_words, bearer, breaks):
    gang = carrying(iron_lords(old_words), old_words, bearer, "banner", "pole")
    texts = [problem.text.lower() for problem in legality.problems(gang, old_words)]
    assert any("flags" in text for text in texts) is breaks


def test_a_lists_action_limit_stands_in_for_the_actions_own(old_words):
    assert limits.on_takers(PackJudge(iron_lords(old_words), old_words), "scavenge") == 2


@pytest.mark.parametrize(("items", "leadership"), [(["pole"], 9), (["pole", "banner"], 8)])
def test_an_item_works_only_alongside_another(old_words, items, leadership):
    gang = carrying(iron_lords(old_words), old_words, "pug", *items)
    assert stat(gang, "pug", "Ld") == leadership


def test_an_injurys_free_text_is_shown(old_words):
    gang = hurt(iron_lords(old_words), old_words, "pug", "haunted")
    shown = [term.name for term in card_content.skills(gang, gang.fighter("pug"))]
    assert shown == ["Sees ghosts", "Hatred (one gang)"]


def test_an_advancement_keeps_its_skill_sets(old_words):
    assert old_words.advances["dabbler"].skill_sets == ("secondary",)


@pytest.mark.parametrize(("face", "gained"), [(3, 0), (4, 20)])
def test_a_test_adds_its_bonuses(old_words, face, gained):
    """Half of Reputation 5, and 1. It pays for the Leader and one Champion."""
    gang = with_reputation(iron_lords(old_words), 5)
    played = play(old_words, "scavenge", gang, fighter="grom", dice=[face])
    assert played.gang.money == gang.money + gained


@pytest.mark.parametrize("reputation", [1, 10])
def test_an_action_is_closed_outside_its_bounds(old_words, reputation):
    gang = with_reputation(iron_lords(old_words), reputation)
    played = play(old_words, "scavenge", gang, fighter="grom")
    assert played.warnings == ["Scavenge: Nobody will show you the way."]


def test_a_shop_adds_its_bonus(old_words):
    played = play(old_words, "market", with_reputation(iron_lords(old_words), 5), dice=[1, 2])
    assert played.question("Stalls").rarity == 8


def test_an_edit_keeps_what_the_old_words_said(tmp_path, old_words):
    shutil.copy(OLD_WORDS, tmp_path)
    repository = PackRepository(tmp_path)
    wanted = put(merged_unchecked(repository.layers("old-words")), ("budget",), 1200)
    save(repository, pack_store.changed(repository, repository.source("old-words"), wanted))
    assert repository.load("old-words") == old_words.but(budget=1200)


# Patches of the built-in packs


@pytest.mark.parametrize(
    ("patch", "at_reputation_5", "at_50"),
    [
        ("ceiling = 3", 2, 3),
        ("most = 4", 5, 5),
        ("more_per = { reputation = 2 }", 3, 5),
        ("more_per = { reputation = { remove = true } }", 1, 1),
        ("ceiling = { remove = true }", 2, 11),
    ],
)
def test_one_key_of_a_growing_limit(patched, patch, at_reputation_5, at_50):
    """The rulebook allows one, and one more for each 5 Reputation, up to five."""
    pack = patched("necromunda-2023", f"[limits.hangers-on]\n{patch}")
    gangs = (with_reputation(iron_lords(pack), reputation) for reputation in (5, 50))
    assert [most(gang, pack, "hangers-on") for gang in gangs] == [at_reputation_5, at_50]


@pytest.mark.parametrize(
    ("patch", "is_open"),
    [
        ("{ at_least = 100 }", True),
        ("{ at_least = 500 }", False),
        ('{ is = "outlaw" }', False),
        ('{ replace = true, number = "reputation" }', True),
    ],
)
def test_one_key_of_an_actions_condition(patched, patch, is_open):
    """It took 20 credits. The gang has 485, and 1 Reputation."""
    pack = patched("gang-war", f"[actions.post-bounty]\nif = {patch}")
    gang = counters.set_counter(with_reputation(iron_lords(pack), 1), "credits", 485)
    assert PackJudge(gang, pack).holds(pack.actions["post-bounty"].if_) is is_open


def test_one_key_of_a_load(patched):
    pack = patched("mordheim", "[loads]\nmissile.most = 3\nmutant.least = 2")
    assert most_items(captain(pack, "bow"), pack, "missile weapons") == 3
    cult = found(pack, "cult-of-the-possessed", ("Gob", "mutant"), finished=False)
    cult = carrying(cult, pack, "gob", "great-claw")
    assert limits.must_buy(cult, pack, cult.fighter("gob")) == "Mutations"


def test_a_limit_on_fighters_may_have_the_id_of_a_load(patched):
    limit = 'missile = { name = "Marksmen", who = "marksman", most = 1 }'
    pack = patched("mordheim", f"[limits]\n{limit}")
    gang = captain(pack, "bow")
    assert most_items(gang, pack, "missile weapons") == 2
    uses = limits.on_fighters(PackJudge(gang, pack))
    assert 1 in [use.most for use in uses if use.limit.name == "Marksmen"]


@pytest.mark.parametrize(("patch", "takers"), [("8", 8), ("{ remove = true }", 5)])
def test_a_lists_action_limit(patched, patch, takers):
    """Five fighters may work Territories, or six Orlocks."""
    pack = patched("necromunda-2026", f"[lists.orlock.action_limits]\nwork-territory = {patch}")
    assert limits.on_takers(PackJudge(found(pack, "orlock"), pack), "work-territory") == takers


@pytest.mark.parametrize(
    ("patch", "alone", "with_shield", "with_helmet"),
    [("changes.M = -2", 4, 2, 4), ('alongside = "helmet"', 4, 4, 3), ('alongside = ""', 3, 3, 3)],
)
def test_one_key_of_heavy_armour(patched, patch, alone, with_shield, with_helmet):
    pack = patched("mordheim", f"[items.heavy-armour]\n{patch}")
    gangs = (captain(pack, "heavy-armour", *more) for more in ([], ["shield"], ["helmet"]))
    assert [stat(gang, "otto", "M") for gang in gangs] == [alone, with_shield, with_helmet]


@pytest.mark.parametrize("limit", ["size", "warriors"])
def test_the_cookbook_counts_once(patched, limit):
    keys = 'name = "Warriors", who = "not hired-sword", more_with = "carries-halfling-cookbook"'
    pack = patched("mordheim", f"[lists.reikland.limits]\n{limit} = {{ {keys}, most = 10 }}")
    assert most(captain(pack, "halfling-cookbook"), pack, limit) == 11


def test_a_house_rule_that_an_item_now_has_counts_once(patched):
    club = patched("necromunda-2026", "items.mesh-armour.changes = { Sv = 1 }")
    bare = found(club, "goliath", ("Nail", "bully"))
    gang = carrying(bare, club, "nail", "mesh-armour")
    assert stat(gang, "nail", "Sv") == stat(bare, "nail", "Sv") - 1
    card = card_content.content_of(gang, gang.fighter("nail"))
    assert "Saves" not in [line.heading for line in card.lines]


def test_a_players_own_save_column_counts_a_shield_once(patched):
    column = 'game.characteristics.Sv = { name = "Save", form = "target", better = "low" }'
    items = "items.shield.changes.Sv = 1"
    pack = patched(
        "mordheim", f"{column}\n{items}\nlists.reikland.roles.mercenary-captain.profile.Sv = 7"
    )
    assert stat(captain(pack, "shield"), "otto", "Sv") == 6


def test_a_patch_of_a_list_that_now_extends_another(patched):
    patch = "roles.mercenary-captain.profile.WS = 5\nlimits.swordsman.more_per.wyrdstone = 1"
    pack = patched("mordheim", f"[lists.middenheim]\n{patch}")
    gang = counters.set_counter(captain(pack, list_id="middenheim"), "wyrdstone", 2)
    assert (stat(gang, "otto", "WS"), stat(gang, "otto", "S")) == (5, 4)
    assert most(gang, pack, "swordsman") == 5 + 2
    assert stat(captain(pack), "otto", "WS") == 4


@pytest.mark.parametrize(
    "patch",
    [
        "budget = 400\nroles.warrior.cost = 30\nroles.marksman.profile.BS = 5",
        'roles.cook = { name = "Cook", cost = 5, profile.M = 4 }\nroles.marksman.remove = true',
        'roles.warrior = { replace = true, name = "Levy", cost = 5, profile.M = 4, xp = 3 }',
        "remove = true",
    ],
)
def test_a_patch_of_reikland_leaves_the_other_mercenaries_alone(patched, patch):
    pack, rulebook = patched("mordheim", f"[lists.reikland]\n{patch}"), patched("mordheim", "")
    assert pack.lists.get("reikland") != rulebook.lists["reikland"]
    for key in ("middenheim", "marienburg"):
        assert pack.lists[key].but(extends="") == rulebook.lists[key].but(extends="")


def test_two_lists_may_each_gain_a_role_of_one_id(patched):
    reikland = 'lists.reikland.roles.cook = { name = "Cook", cost = 5, profile.M = 4, xp = 3 }'
    middenheim = 'lists.middenheim.roles.cook = { name = "Cook", cost = 9, profile.M = 4 }'
    pack = patched("mordheim", f"{reikland}\n{middenheim}")
    cook = pack.lists["middenheim"].roles["cook"]
    assert (cook.cost, cook.xp) == (9, 0)
    assert "cook" not in pack.lists["marienburg"].roles


@pytest.mark.parametrize(
    "patch",
    [
        "battle.conditions.hidden.changes = { Stealth = 1 }",
        'tables.test = { dice = "1", rows = [{ on = "1" }] }\n'
        'tables.bonus = { dice = "1", rows = [{ on = "1" }] }',
    ],
)
def test_what_was_never_a_mistake_still_plays(patched, patch):
    assert iron_lords(patched("necromunda-2023", patch)).money == 485


def test_a_limit_that_an_item_now_raises_may_be_removed(patched):
    lists = (f"lists.{key}.limits.size.remove = true" for key in ("witch-hunters", "clan-eshin"))
    pack = patched("mordheim", "\n".join(("limits.size.remove = true", *lists)))
    assert most(captain(pack, "halfling-cookbook"), pack, "size") is None
