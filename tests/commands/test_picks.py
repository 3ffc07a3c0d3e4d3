from app.commands.answering.answerer import CommandAnswerer
from app.rules.engine.questions import Choice, ChoiceQuestion, NumberQuestion


def test_a_bare_number_waits_for_the_question_that_wants_one(pack):
    def choose(*names):
        choices = tuple(Choice(name.lower(), name) for name in names)
        return ChoiceQuestion(prompt="Which?", choices=choices, least=1, most=1)

    answerer = CommandAnswerer([], [], ["Elephant", "Modern rifle", "3"], None, None)
    ask = answerer.asker([], pack)
    assert ask(choose("Lion", "Elephant", "Rhino"), None) == ["elephant"]
    assert ask(choose("Bow", "Musket", "Spear", "Modern rifle"), None) == ["modern rifle"]
    assert ask(NumberQuestion(prompt="How many fire?", assumed=1, least=1, most=20), None) == 3
    assert list(answerer.leftovers()) == []
