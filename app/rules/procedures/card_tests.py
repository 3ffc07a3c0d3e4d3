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
    """Ask which test, and take it. An ammo test also empties or reloads its weapon."""
    member = play.fought.member(play.subject)
    tests = checks_of(gang_of(play, member), play.pack.battle, member)
    choices = (Choice(key, test.name, test.need) for key, test in tests.items())
    chosen = yield from play.ask.choose("what", "Test", choices)
    test = tests[chosen]
    modifier = yield from play.ask.number(
        "modifier", "Modifier: + is easier", assumed=0, least=-12, most=12
    )
    passed = yield from take_check(play, member, test.id, test.name, modifier)
    verb = "passes" if passed else "fails"
    play.tell(f"{member.name} {verb} a test: {test.name}")
    was_empty = test.weapon in member.no_ammo
    if test.weapon and passed == was_empty:
        play.battle = tracker.toggle_ammo(play.fought, member.id, test.weapon)
        play.note(play.fought.log[-1].text)
