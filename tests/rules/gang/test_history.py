from app.rules.gang import history
from tests.rules.helpers import hurt


def test_a_lost_point_is_bad_news_like_the_injury_that_cost_it(pack, kings):
    changes = history.changes(kings, hurt(kings, pack, "bront", "eye-injury"))
    assert {it.text: it.tone for it in changes} == {"+ Eye Injury": "bad", "BS 4+ → 5+": "bad"}
