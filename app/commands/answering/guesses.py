"""What `run` had to guess, with nobody to ask."""

from app.commands.answering.forms import AnswerForm, ChoiceForm
from app.commands.answering.results import ResultsForm
from app.rules.engine.questions import (
    ActionsQuestion,
    Answer,
    DrawQuestion,
    NumberQuestion,
    Question,
    ShopQuestion,
)
from app.rules.text import listed


def guessed(question: Question, form: AnswerForm, answer: Answer) -> list[str]:
    """Return a sentence for each part of the answer that no pick gave. A draw is no guess."""
    prompt = question.prompt.rstrip(".")
    joint = " " if prompt.endswith("?") else ": "
    if isinstance(form, ResultsForm):
        return form.guesses()
    if isinstance(form, ChoiceForm) and not isinstance(question, DrawQuestion) and not form.enough:
        return [f"{prompt}{joint}{listed(form.question.names(answer)) or 'none'}."]
    if isinstance(question, ActionsQuestion) and isinstance(answer, dict):
        idle = [fighter.name for fighter in question.fighters if answer.get(fighter.id) == ""]
        return [f"No action for {listed(idle)}."] if idle else []
    if isinstance(question, NumberQuestion) and not form.touched:
        return [f"{prompt}{joint}{answer}."]
    if isinstance(question, ShopQuestion) and not form.touched:
        return [f"{prompt}{joint}nothing."]
    return []
