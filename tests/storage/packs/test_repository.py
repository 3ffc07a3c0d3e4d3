import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.bundled import RESOURCES
from app.models.base import Refusal
from app.storage import disk
from app.storage.packs.repository import PackListing, PackRepository
from tests.storage.mangling import mangled_bytes

HEAD = 'id = "hard-winter"\nname = "Hard winter"\nextends = "necromunda-2026"\n'
HARD_WINTER = f"""{HEAD}
[tables.forage]
dice = "D6"
rows = [
  {{ on = "1-3", text = "Slim pickings", do = [{{ gain = "credits", amount = "D3x5" }}] }},
  {{ on = "4-6", text = "A lost caravan", do = [{{ gain = "credits", amount = "(D6+1)x10" }}, {{ gain = "reputation", amount = "1" }}] }},
]
"""  # noqa: E501
STEP = "[[sequences.post-battle.steps]]\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write


def rule(name, extends='"necromunda-2026"', body=""):
    return f'id = "{name}"\nname = "{name.title()}"\nextends = {extends}\n{body}\n'


@pytest.mark.parametrize("path", disk.files(RESOURCES / "packs"), ids=lambda path: path.name)
def test_no_built_in_pack_has_a_mistake(path):
    assert PackRepository().mistakes(path) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_house_rule_adds_to_the_pack_that_it_extends(tmp_path, pack, encoding):
    (tmp_path / "winter.toml").write_bytes(HARD_WINTER.replace("\n", "\r\n").encode(encoding))
    shelf = PackRepository(tmp_path)
    winter = shelf.load("hard-winter")
    assert (winter.id, winter.name) == ("hard-winter", "Hard winter")
    assert winter.extends == ("necromunda-2026",)
    assert winter.table("forage").row(5).text == "A lost caravan"
    assert winter.lists == pack.lists
    assert shelf.load("hard-winter") is winter


def test_a_pack_pasted_from_a_web_page_loads(write):
    assert PackRepository().mistakes(write("winter.toml", HARD_WINTER.replace(" ", "\xa0"))) == []


def test_later_packs_win_and_an_ancestor_is_laid_once(write, tmp_path):
    write("rich.toml", rule("rich", body="budget = 2000\naccessories = 2"))
    write("kit.toml", rule("kit", body="accessories = 3"))
    write("both.toml", rule("both", '["rich", "kit"]'))
    shelf = PackRepository(tmp_path)
    for pack in (shelf.load("both"), shelf.load("necromunda-2026", "rich", "kit")):
        assert (pack.budget, pack.accessories) == (2000, 3)
    assert shelf.load("kit", "rich").accessories == 2


def test_a_folder_from_anywhere_is_one_pack(write, tmp_path):
    write("winter/main.toml", HEAD)
    write("winter/deep/er/trim.toml", "[territories]\nbounty-den = { remove = true }")
    write("winter/a.toml", f'{STEP}id = "thaw"\nname = "Thaw"\nafter = "wrap-up"')
    write("winter/b.toml", f'{STEP}id = "territory"\nskip = true')
    write("winter/.old/a.toml", "not a pack")
    shelf = PackRepository()
    pack = shelf.load(shelf.add(tmp_path / "winter"))
    steps = [(it.id, it.skip, it.changed_by) for it in pack.sequences["post-battle"].steps]
    assert steps[1:3] == [("thaw", False, "Hard winter"), ("territory", True, "Hard winter")]
    assert "bounty-den" not in pack.territories


def test_adding_a_pack_again_reads_it_again(write):
    shelf = PackRepository()
    for budget in (1, 2):
        added = shelf.add(write("rich.toml", rule("rich", body=f"budget = {budget}")))
        assert shelf.load(added).budget == budget


def test_only_packs_with_lists_of_their_own_are_games(write, tmp_path):
    write("cheap.toml", rule("cheap", body="[lists.goliath.roles.bully]\ncost = 5"))
    write("rats.toml", rule("rats", body='[lists.rats]\nname = "Ratskins"'))
    write("broken.toml", "[lists")
    shelf = PackRepository(tmp_path, tmp_path / "missing")
    assert set(shelf.games()) - set(PackRepository().games()) == {PackListing("rats", "Rats")}
    assert "necromunda-2026" in [each.id for each in shelf.games()]
    assert "broken.toml" in shelf.troubles()[0]


def test_a_players_pack_cannot_hide_a_built_in_one(write, tmp_path, pack):
    path = write("mine.toml", rule("necromunda-2026"))
    shelf = PackRepository(tmp_path)
    assert shelf.load("necromunda-2026") == pack
    assert "Give this pack an id of its own" in shelf.troubles()[0]
    assert shelf.mistakes(path) == shelf.troubles()


def test_a_copy_of_a_built_in_pack_can_be_checked(tmp_path):
    copy = shutil.copytree(RESOURCES / "packs/necromunda-2026", tmp_path / "copy")
    (copy / "extra.toml").write_text("[equipment.goliath.prices]\nboltgunn = 5")
    [mistake] = PackRepository().mistakes(copy)
    assert "extra.toml”, equipment.goliath.prices.boltgunn: there is no item" in mistake


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"D6"', "D6", "line 6, column 8: a value is missing or cannot be read"),
        ('"D6"', "“D6”", "straight quotes"),
        ('"D6"', '"D6', "a closing quote is missing"),
        ('"D6"', '"D6+"', "tables.forage.dice: cannot read the dice “D6+”"),
        ("D3x5", "D3y5", "tables.forage, row 1 (1-3), effect 1, amount: cannot read the dice"),
        ("dice =", "die =", "tables.forage.die: there is no such key. Did you mean “dice”?"),
        ("[tables.", "[table.", "table: there is no such key. Did you mean “tables”?"),
        ('amount = "1"', "amont = 1", "amont: there is no such key. Did you mean “amount”?"),
        ('amount = "1"', 'if = { iss = ["won"] }', "this takes tags"),
        ('amount = "1"', "xp = 1", "this has gain and xp"),
        ('"reputation"', '"reputaton"', "no counter “reputaton”. Did you mean “reputation”?"),
        ('"1-3"', '"1-2"', "tables.forage: a roll of 3 has no rows"),
        ('"1-3"', '"1-4"', "a roll of 4 has 2 rows"),
        ('"1-3"', '"one"', "“one” is not a result"),
        ('gain = "credits"', 'roll = "forage"', "amount: this does not go with “roll”"),
        ('"necromunda-2026"', '"necromunda2026"', "Did you mean “necromunda-2026”?"),
        ('"necromunda-2026"', "2026", "extends: it must be a pack's id in quotes"),
        ('"necromunda-2026"', '"hard-winter"', "go round in a circle"),
        ('extends = "necromunda-2026"', "", "a pack needs extends"),
        ("extends", "extend", "Did you mean “extends”?"),
        ('id = "hard-winter"', "", 'a pack needs id = "..."'),
        ("name =", "nam =", "Is “nam” meant to be that?"),
        ('"Hard winter"', "5", "name: it must be some text"),
    ],
)
def test_a_mistake_names_its_file_place_and_cause(write, old, new, words):
    path, shelf = write("winter.toml", HARD_WINTER.replace(old, new)), PackRepository()
    first = shelf.mistakes(path)[0]
    assert first.startswith(f"“{path}”")
    assert words in first
    with pytest.raises(Refusal) as refused:
        shelf.load(shelf.add(path))
    assert first in str(refused.value)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (f'{STEP}id = "thaw"\nafter = "reward"', "(thaw), after: there is no other step “reward”"),
        (f'{STEP}id = "rewards"\ndo = [{{ call = "reprot" }}]', "Did you mean “report”?"),
        (f'{STEP}id = "rewards"\nskip = "never"', "skip: it must be true or false"),
        ("[items.boltgnu]\nremove = true", "nothing to remove. Did you mean “boltgun”?"),
        ("[items.pike]\nslots = 1", "items.pike.name: this is missing."),
        ("[equipment.goliath.prices]\nmaul = { prise = 5 }", "Did you mean “price”?"),
        ("[lists.goliath.roles.bully]\nxp = 'no'", "it must be a whole number or false"),
        ("[lists.goliath.limits]\nleader = { nam = 'x' }", "Did you mean “name”?"),
        ("budget = 2026-03-01", "budget: it must be a whole number"),
        pytest.param("a = " + "[" * 9000, "nested more than 40", id="deep"),
        pytest.param("#" * 2_000_000, "larger than 2 MB", id="large"),
    ],
)
def test_a_mistake_in_a_change_is_laid_at_the_changing_file(write, body, words):
    first = PackRepository().mistakes(write("winter.toml", HEAD + body))[0]
    assert "winter.toml" in first
    assert words in first


def test_two_files_of_one_pack_may_not_disagree(write, tmp_path):
    write("winter/pack.toml", HEAD + "budget = 1")
    write("winter/more.toml", "budget = 2")
    [mistake] = PackRepository().mistakes(tmp_path / "winter")
    assert "more.toml”, budget: “pack.toml” gives this another value" in mistake


def test_what_is_no_pack_is_said_to_be_none(tmp_path):
    assert "no .toml file" in PackRepository().mistakes(tmp_path)[0]
    assert "no such file" in PackRepository().mistakes(tmp_path / "gone.toml")[0]
    with pytest.raises(Refusal, match="Did you mean “necromunda-2026”"):
        PackRepository().load("necromunda 2026")


def test_packs_may_not_extend_each_other(write, tmp_path):
    write("hen.toml", rule("hen", '"egg"'))
    write("egg.toml", rule("egg", '"hen"'))
    with pytest.raises(Refusal, match="“hen” extends “egg” extends “hen”"):
        PackRepository(tmp_path).load("hen")


def test_a_gang_whose_pack_is_missing_gets_an_empty_one(kings):
    shelf, orphan = PackRepository(), kings.but(pack="lost")
    pack = shelf.for_gang(orphan)
    assert (pack.id, pack.game, pack.lists) == ("lost", kings.game, {})
    assert "There is no pack “lost”" in shelf.trouble_with(orphan)
    assert shelf.trouble_with(kings) == ""


def test_a_broken_house_rule_is_left_out_and_the_rest_apply(write, tmp_path, kings):
    write("broken.toml", 'id = "broken')
    write("rich.toml", rule("rich", body="budget = 2000"))
    shelf, gang = PackRepository(tmp_path), kings.but(packs=("broken", "rich"))
    assert shelf.for_gang(gang).budget == 2000
    assert "“broken” are left out" in shelf.trouble_with(gang)
    assert "broken.toml”, at the end: a closing quote" in shelf.trouble_with(gang)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return PackRepository(), tmp_path_factory.mktemp("packs") / "mangled.toml"


WORDS = st.sampled_from(
    ["true", "-1", "1.5", "[]", "[[]]", "{}", '""', "[{}]", "{ remove = true }"]
)
KEYS = st.sampled_from(["game", "tables.escape.rows", "sequences.post-battle.steps", "lists.other"])


@given(
    mangled_bytes(HARD_WINTER.encode())
    | st.builds(lambda key, word: f"{HEAD}{key} = {word}".encode(), KEYS, WORDS)
)
def test_a_mangled_pack_loads_or_has_its_mistakes_told(scratch, content):
    shelf, path = scratch
    path.write_bytes(content)
    if mistakes := shelf.mistakes(path):
        assert all(".toml”" in each and "Input should" not in each for each in mistakes)
    else:
        assert shelf.load(shelf.add(path)).game.money == "credits"
