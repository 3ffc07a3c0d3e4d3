import pytest

from app.rules.fighter import characteristics, totals
from app.rules.gang import hiring
from app.rules.packs import updating
from app.rules.packs.editing import put
from app.storage.packs import pack_store
from app.storage.packs.repository import PackRepository, merged_unchecked
from tests.builders import named, slag_kings
from tests.packs_on_disk import save

TYRANT = ("lists", "goliath", "roles", "forge-tyrant")


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """The 2026 pack with some values changed."""
    shelf = PackRepository(tmp_path_factory.mktemp("packs"))

    def change(values):
        source = pack_store.started(shelf, "Club", "necromunda-2026")
        raw = merged_unchecked([*shelf.layers("necromunda-2026"), source])
        for place, value in values.items():
            raw = put(raw, place, value)
        save(shelf, pack_store.changed(shelf, source, raw))
        return shelf.load(source.id)

    return change


def offered(gang, pack):
    return [str(each) for each in updating.offered(gang, pack)]


def test_a_gang_of_an_unchanged_pack_is_offered_nothing(pack):
    gang = slag_kings(pack)
    assert offered(gang, pack) == []
    assert updating.accept(gang, pack) == gang


def test_accepting_changes_the_card_and_its_worth_but_not_the_money(pack, changed):
    gang = slag_kings(pack)
    krag = named(gang, "Krag")
    new = changed(
        {
            (*TYRANT, "cost"): 150,
            (*TYRANT, "profile", "M"): 5,
            (*TYRANT, "skills"): ["iron-jaw"],
            ("equipment", "goliath", "prices", "boltgun"): 60,
        }
    )
    assert offered(gang, new) == [
        "Krag: cost 140 → 150",
        'Krag: M 4" → 5"',
        "Krag: + Iron Jaw",
        "Krag, Boltgun: price 55 → 60",
    ]
    after = updating.accept(gang, new)
    assert totals.cost(named(after, "Krag")) == totals.cost(krag) + 10 + 5
    assert (named(after, "Krag").paid, after.money) == (krag.paid, gang.money)
    assert offered(after, new) == []


def test_a_declined_change_is_offered_again_only_if_it_changes_again(pack, changed):
    first = changed({(*TYRANT, "cost"): 150})
    gang = updating.decline(slag_kings(pack), first)
    assert offered(gang, first) == []
    assert named(updating.accept(gang, first), "Krag").base_cost == 140
    assert offered(gang, changed({(*TYRANT, "cost"): 160})) == ["Krag: cost 140 → 160"]


def test_the_players_own_profile_survives_a_change_to_another_characteristic(pack, changed):
    before = slag_kings(pack)
    krag = named(before, "Krag")
    edited = before.with_fighter(krag.but(profile=krag.profile | {"S": 6}))
    gang = updating.keep_own(before, edited, pack)
    assert offered(gang, pack) == []
    after = updating.accept(gang, changed({(*TYRANT, "profile", "T"): 5}))
    card = characteristics.profile(after, named(after, "Krag"))
    assert (card["S"], card["T"]) == ("6", "5")


def test_a_role_or_item_that_leaves_the_pack_takes_nothing_from_the_gang(pack):
    gang = slag_kings(pack)
    assert updating.accept(gang, pack.but(lists={}, items={}, skills={})) == gang


def test_what_an_item_fits_is_told_in_names(pack, changed):
    sight = hiring.item(pack, "telescopic-sight", "sight").but(not_on=())
    gang, place = slag_kings(pack).but(stash=(sight,)), ("items", "telescopic-sight")
    new = changed({(*place, "not_on"): ["Close combat"], (*place, "fits"): ["stub-gun"]})
    assert offered(gang, new) == [
        "Stash, Telescopic sight: fits any weapon → Stub gun",
        "Stash, Telescopic sight: no longer fits Close combat weapons",
    ]
