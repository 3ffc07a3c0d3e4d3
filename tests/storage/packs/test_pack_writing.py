import tomllib

import pytest

from app.models.base import Refusal
from app.rules.gang import founding
from app.rules.packs.editing import put
from app.storage.packs import pack_sharing, pack_store, toml_writing
from app.storage.packs.pack_files import PackSource
from app.storage.packs.repository import PackRepository, merged_unchecked
from tests.packs_on_disk import save

WINTER = """\
# Agreed at the December meeting.
id = "winter"
name = "Winter"
extends = "necromunda-2026"

[skills.hardy]
name = "Hardy"

# Nobody liked the old table.
[tables.forage]
dice = "D6"  # or D8?
rows = [
  # Bad luck
  { on = "1-3", text = "Nothing" },
  { on = "4-6", do = [{ gain = "credits", amount = "10" }] },  # Good luck
]
"""


def shelf_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return PackRepository(folder)


def edit(shelf, place, value, pack="winter"):
    raw = put(merged_unchecked(shelf.layers(pack)), place, value)
    save(shelf, pack_store.changed(shelf, shelf.source(pack), raw))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_edit_changes_its_value_and_not_a_letter_more(tmp_path, ending):
    shelf = shelf_of(tmp_path, {"w.toml": WINTER.replace("\n", ending)})
    edit(shelf, ("tables", "forage", "rows", 1, "do", 0, "amount"), "D6x5")
    expected = WINTER.replace('"10"', '"D6x5"').replace("\n", ending)
    assert (tmp_path / "w.toml").read_bytes().decode() == expected


@pytest.mark.parametrize(
    ("place", "value"), [(("skills", "hardy"), None), (("skills", "sly"), {"name": "Sly"})]
)
def test_a_comment_stays_over_its_heading(tmp_path, place, value):
    edit(shelf_of(tmp_path, {"w.toml": WINTER}), place, value)
    text = (tmp_path / "w.toml").read_text("utf-8")
    assert "# Nobody liked the old table.\n[tables.forage]" in text
    assert text.count("#") == WINTER.count("#")


def test_a_pack_in_a_folder_changes_in_the_file_that_has_the_value(tmp_path):
    items = '[items.skis]\nname = "Skis"\n'
    shelf = shelf_of(tmp_path, {"w/pack.toml": WINTER, "w/items.toml": items})
    edit(shelf, ("items", "skis", "name"), "Sledge")
    assert (tmp_path / "w/pack.toml").read_text("utf-8") == WINTER
    assert (tmp_path / "w/items.toml").read_text("utf-8") == items.replace("Skis", "Sledge")
    assert tomllib.loads(pack_sharing.as_one_file(shelf, "winter"))["items"]["skis"]
    save(shelf, pack_store.put_away(shelf, shelf.source("winter")))
    assert shelf.troubles() == []
    assert (tmp_path / ".removed/w/pack.toml").read_text("utf-8") == WINTER


def test_a_shared_pack_brings_what_it_takes_from_the_players_other_packs(tmp_path):
    thaw = 'id = "thaw"\nname = "Thaw"\nextends = "winter"\nskills.hardy = { remove = true }\n'
    mine = shelf_of(tmp_path / "mine", {"w.toml": WINTER, "t.toml": thaw})
    pack_sharing.share(mine, "thaw", tmp_path / "thaw.toml")
    theirs = PackRepository(tmp_path / "theirs")
    save(theirs, pack_sharing.install(theirs, [PackSource(tmp_path / "thaw.toml")]))
    assert theirs.load("thaw") == mine.load("thaw").but(extends=("necromunda-2026",))


def test_a_gangs_packs_travel_with_it_and_an_older_version_is_put_away(tmp_path, pack):
    mine = shelf_of(tmp_path / "mine", {"w.toml": WINTER})
    texts = pack_sharing.bundle(
        mine, founding.new_gang(pack, "goliath", "G").but(packs=("winter",))
    )
    assert texts == {"winter": WINTER}
    older = WINTER.replace('"10"', '"5"')
    theirs = shelf_of(tmp_path / "theirs", {"old.toml": older})
    save(theirs, pack_sharing.unbundle(theirs, texts))
    assert theirs.load("winter") == mine.load("winter")
    assert (tmp_path / "theirs/.removed/old.toml").read_text("utf-8") == older
    assert pack_sharing.unbundle(theirs, texts) == {}


def test_a_pack_cannot_take_the_place_of_a_built_in_one(tmp_path):
    with pytest.raises(Refusal, match="belongs to the built-in pack Ulfgar"):
        pack_sharing.unbundle(
            PackRepository(tmp_path), {"x": WINTER.replace('"winter"', '"ulfgar"')}
        )


def test_a_file_with_old_mac_line_endings_is_read_and_edited(tmp_path):
    shelf = shelf_of(tmp_path, {"w.toml": WINTER.replace("\n", "\r")})
    edit(shelf, ("skills", "hardy", "name"), "Tough")
    assert (tmp_path / "w.toml").read_text("utf-8") == WINTER.replace('"Hardy"', '"Tough"')


def test_a_forums_code_fence_is_named_as_the_cause(tmp_path):
    shelf = shelf_of(tmp_path, {"w.toml": f"```toml\n{WINTER}```\n"})
    assert "the ``` lines around it" in shelf.troubles()[0]


def test_a_shared_folder_keeps_the_comments_of_every_file_in_their_places(tmp_path):
    more = "# Dearer.\nbudget = 900\n\n[skills.hardy]\n# From Jo.\ntext = 'Warm'\n"
    items = '# Gear.\n\n[items.skis]  # new\nname = "Skis"  # or a sledge\n'
    shelf = shelf_of(tmp_path, {"w/pack.toml": WINTER, "w/more.toml": more, "w/items.toml": items})
    text = pack_sharing.as_one_file(shelf, "winter")
    assert tomllib.loads(text) == shelf.source("winter").raw
    for part in ("# Dearer.\nbudget", "# From Jo.\ntext", items, "# Bad luck\n  { on"):
        assert part in text


def test_comments_are_kept_even_where_the_files_cannot_be_run_together(tmp_path):
    more = '# From Jo.\nskills = { sly = { name = "Sly" } }\n'
    shelf = shelf_of(tmp_path, {"w/pack.toml": WINTER, "w/more.toml": more})
    text = pack_sharing.as_one_file(shelf, "winter")
    assert tomllib.loads(text) == shelf.source("winter").raw
    assert "# From Jo." in text


def test_several_dotted_keys_are_dropped_at_once():
    text = "[[do]]\nwith.a = 1\nwith.b = 2\nwith.c = 3\nwith.d = 4  # Kept\n"
    [written] = toml_writing.rewrite([text], {"do": [{"with": {"d": 4}}]})
    assert written == "[[do]]\nwith.d = 4  # Kept\n"
