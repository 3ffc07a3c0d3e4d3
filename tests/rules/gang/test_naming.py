"""Names that are proposed."""

from random import Random

from app.models.fighter import Fighter
from app.rules.gang import hiring, recruits


def test_a_second_group_is_not_named_like_a_model_of_the_first(pack, kings):
    group = Fighter(id="kin", name="Verminkins", role="Verminkin", count=3)
    gang = kings.with_fighter(group)
    assert recruits.fresh_name(gang, pack, group, Random(1)) == "Verminkins B"


def test_a_numbered_recruit_passes_over_a_name_in_use(pack, kings):
    gang = kings.but(fighters=(Fighter(id="two", name="Bully 2", role="Bully"),))
    assert hiring.random_name(gang, pack.but(names={}), "bully", Random(1)) == "Bully 3"
