from app.rules.caching import by_identity
from app.rules.gang import legality
from tests.builders import slag_kings


def test_work_is_done_once_for_an_object_and_again_for_its_equal():
    given = []
    total = by_identity(lambda numbers: given.append(numbers) or sum(numbers))
    first, second = [1, 2], [1, 2]
    assert [total(first), total(first), total(second)] == [3, 3, 3]
    assert len(given) == 2


def test_an_unchanged_fighter_is_judged_again_when_the_game_changes(pack):
    gang = slag_kings(pack)
    assert not [it for it in legality.problems(gang, pack) if it.key.startswith("cost/")]
    cheap = gang.but(game=gang.game.but(costs=(0, 1)))
    dear = [it.fighter for it in legality.problems(cheap, pack) if it.key.startswith("cost/")]
    assert dear == [each.id for each in gang.roster]
