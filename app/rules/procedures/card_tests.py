"""A test that the player takes from a model’s card, in the tracker."""

from app.rules.battle import tracker
from app.rules.battle.stat_checks import checks_of
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.engine.stat_rolls import gang_of, take_check

TEST_KEY = "test/what"


@procedure("test", "Tests a characteristic from a card")
def test_from_card(play: Play) -> Procedure[None]:
    member = play.fought.member(play.subject)
    known = checks_of(gang_of(play, member), play.pack.battle, member)
    choices = (Choice(key, test.name, test.need) for key, test in known.items())
    test = known[(yield from play.ask.choose("what", "Test", choices))]
    modifier = yield from play.ask.number(
        "modifier", "Modifier: + is easier", assumed=0, least=-12, most=12
    )
    passed = yield from take_check(play, member, test.id, test.name, modifier)
    text = f"{member.name} {'passes' if passed else 'fails'} a test: {test.name}"
    play.tell(text)
    if test.weapon and passed == (test.weapon in member.no_ammo):
        play.battle = tracker.toggle_ammo(play.fought, member.id, test.weapon)
        play.note(play.fought.log[-1].text)
