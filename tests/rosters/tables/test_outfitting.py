import pytest

from app.rules.fighter import totals
from app.rules.gang import legality


def mounted(fighter):
    """Each attachment's id in the pack, with its weapon's place among the fighter's items."""
    places = {item.id: place for place, item in enumerate(fighter.items)}
    return [(it.source, places[it.attached_to]) for it in fighter.items if it.attached_to]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("bolt GUN", 55),
        ("Renderizer serrated axe*", 65),
        ("‘Krumper’ rivet cannon", 45),
        ("Combi (stub gun/plasma pistol)", 75),
        ("Lasgun", 15),
        ("Boltgun, Maul", 75),
        ("Boltgun\nMaul;;", 75),
        ("Boltgun (30 credits)", 30),
        ("none", 0),
        *((it, 10) for it in ("2 x Stub gun", "2x Stub gun", "Stub gun x2", "Stub gun × 2")),
    ],
)
def test_items_are_matched_and_priced(one, text, value):
    _, krag, notes = one("Bruiser", Equipment=text)
    assert (totals.cost(krag), notes) == (45 + value, [])


def test_the_roles_own_list_comes_before_the_gangs_other_lists(one):
    cell = "Ridge Walker; Cult icon"
    _, pious, _ = one("Firebrand", "cawdor", Equipment=cell)
    _, fanatic, _ = one("Redemptionist Deacon", "cawdor", Equipment=cell)
    assert [item.value for item in pious.items] == [40, 40]
    assert [item.value for item in fanatic.items] == [45, 40]


def test_another_houses_weapon_has_its_profile_but_no_price(one, pack):
    gang, krag, notes = one("Forge Tyrant", Equipment="Wyld bow")
    assert (krag.items[0].value, krag.items[0].profiles) == (0, pack.items["wyld-bow"].profiles)
    assert notes == ["Row 2: Wyld bow is on none of these equipment lists, and costs 0."]
    assert "Wyld bow" in legality.problems(gang, pack)[0].text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Boltgun; Lasgun; Infra-sight; Maul", [("infra-sight", 1)]),
        ("Infra-sight; Lasgun; Maul", [("infra-sight", 0)]),
        ("Lasgun (Infra-sight); Boltgun", [("infra-sight", 0)]),
        ("Lasgun with Infra-sight; Boltgun", [("infra-sight", 0)]),
        ("Lasgun; Boltgun; Infra-sight (Lasgun)", [("infra-sight", 0)]),
        ("Stub gun; Maul; Warp round", [("stub-gun-warp-round", 0)]),
        ("Autogun (Warp round; Mono-sight)", [("autogun-warp-round", 0), ("mono-sight", 0)]),
        ("Lasgun x2; Mono-sight x2", [("mono-sight", 1), ("mono-sight", 0)]),
        ("Grenade launcher; Smoke grenades", []),
        ("Grenade launcher (Smoke grenades)", [("grenade-launcher-smoke-grenades", 0)]),
        (
            "Grenade launcher; Smoke grenades (Grenade launcher)",
            [("grenade-launcher-smoke-grenades", 0)],
        ),
    ],
)
def test_attachments_find_their_weapon(one, text, expected):
    _, krag, notes = one("Bruiser", Equipment=text)
    assert (mounted(krag), notes) == (expected, [])


def test_ammunition_is_priced_for_the_weapon_that_it_is_on(one):
    _, krag, _ = one("Stimmer", Equipment="Assault grenade launchers* (Krak grenades)")
    assert totals.cost(krag) == 120 + 45 + 50


def test_ammunition_that_fits_nothing_is_kept_and_shown_as_a_problem(one, pack):
    gang, krag, _ = one("Forge Tyrant", Equipment="Maul; Warp round")
    assert totals.cost(krag) == 140 + 20 + 10
    assert "Warp round is on no weapon" in legality.problems(gang, pack)[0].text


def test_a_custom_weapon_takes_an_accessory(one):
    _, krag, _ = one("Bruiser", Equipment="Zapper (30 credits) (Infra-sight); Hat (red)")
    assert [item.name for item in krag.items] == ["Zapper", "Hat (red)", "Infra-sight"]
    assert (mounted(krag), totals.cost(krag)) == ([("infra-sight", 0)], 45 + 30 + 10)


def test_a_roles_own_gear_is_neither_doubled_nor_charged(one):
    _, krag, _ = one("Way-Brethren", "cawdor", Equipment="Ridge walker; Axe")
    assert ([it.name for it in krag.items], totals.cost(krag)) == (["Ridge Walker", "Axe"], 65 + 15)


@pytest.mark.parametrize(
    ("krags", "mungos", "pet_row", "pet_name", "owner"),
    [
        ("", "", "Snap|Sumpkroc|Ferocious jaws (Sumpkroc)|", "Snap", "Mungo"),
        ("", "", "Snap|Sumpkroc||krag", "Snap", "Krag"),
        ("Sumpkroc", "", "Snap|Sumpkroc||Krag", "Snap", "Krag"),
        ("Sumpkroc", "", "Snap|Sumpkroc|Ferocious jaws|", "Snap", "Krag"),
        ("Snap", "", "Snap|Sumpkroc||", "Snap", "Krag"),
        ("Snap (Sumpkroc)", "", "Snap|Sumpkroc||", "Snap", "Krag"),
        ("Sumpkroc", "", "", "Sumpkroc", "Krag"),
        ("", "Sumpkroc (Snap)", "", "Snap", "Mungo"),
    ],
)
def test_a_pet_gets_an_owner_and_is_counted_once(sheet, krags, mungos, pet_row, pet_name, owner):
    imported = sheet(
        "Name|Role|Equipment|Owner",
        f"Krag|Forge Tyrant|{krags}|",
        f"Mungo|Forge Boss|{mungos}|",
        pet_row,
    )
    gang = imported.gang
    [pet] = [each for each in gang.fighters if each.role == "Sumpkroc"]
    assert (pet.name, gang.fighter(pet.owner).name, len(pet.items)) == (pet_name, owner, 1)
    assert (totals.rating(gang), imported.notes) == (140 + 100 + 65, [])


@pytest.mark.parametrize(("stated", "costs"), [("140", [140, 65]), ("205", [205, 0])])
def test_a_pet_with_no_row_is_not_added_to_a_cost_that_holds_it(one, stated, costs):
    gang, _, _ = one("Forge Tyrant", Equipment="Sumpkroc", Cost=stated)
    assert [totals.cost(each) for each in gang.fighters] == costs


def test_a_dead_fighters_listed_pet_costs_nothing(one):
    assert one("Forge Tyrant", Equipment="Sumpkroc", State="Dead")[0].money == 1000


def test_an_unknown_owner_is_reported(sheet):
    notes = sheet("Name|Role|Owner", "Krag|Forge Tyrant|", "Snap|Sumpkroc|Kragg").notes
    assert notes == ["Row 3: Snap’s owner, “Kragg”, is not on the roster. Did you mean “Krag”?"]
