"""What `run` had to guess, with nobody to ask."""

from app.commands.answering.forms import ChoiceForm, Form
from app.commands.answering.results import ResultsForm
from app.rules.play.questions import Answer, Assign, Draw, Question, Trade, Whole
from app.rules.text import listed


def guessed(question: Question, form: Form, answer: Answer) -> list[str]:
    """Return a sentence for each part of the answer that no pick gave. A draw is no guess."""
    prompt = question.prompt.rstrip(".")
    joint = " " if prompt.endswith("?") else ": "
    if isinstance(form, ResultsForm):
        return form.guesses()
    if isinstance(form, ChoiceForm) and not isinstance(question, Draw) and not form.enough:
        return [f"{prompt}{joint}{listed(form.question.names(answer)) or 'none'}."]
    if isinstance(question, Assign) and isinstance(answer, dict):
        idle = [fighter.name for fighter in question.fighters if answer.get(fighter.id) == ""]
        return [f"No action for {listed(idle)}."] if idle else []
    if isinstance(question, Whole) and not form.touched:
        return [f"{prompt}{joint}{answer}."]
    if isinstance(question, Trade) and not form.touched:
        return [f"{prompt}{joint}nothing."]
    return []
