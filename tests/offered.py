"""What scripts can rely on: the command line's flags, and the keys of its JSON.

Each line is an owner, and then its words, between tabs. To record them:

    python -m tests.offered > tests/samples/offered.txt
"""

import json
from collections import defaultdict
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path

from app import cli

DEMO = Path(__file__).parents[1] / "resources" / "demo"
JSON_COMMANDS = {
    "show gang": "show slag-kings.json",
    "show campaign": "show campaign.json",
    "run": "run pre-battle slag-kings.json wild-roses.json --seed 7",
    "odds dice": "odds 2D6",
    "odds action": "odds reaving --pack ulfgar",
}
NOT_LOOKED_INTO = {
    *("characteristics", "counters", "values", "triumphs", "outcomes", "gains", "known"),
    *("changes", "crews", "gangs"),
}
"""Their keys are a pack's ids or a player's names, or are those of another command."""


def json_keys(owner, data):
    """Yield each key in some JSON, with the path to the object that has it."""
    if isinstance(data, list):
        for entry in data:
            yield from json_keys(owner, entry)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield owner, key
            if key not in NOT_LOOKED_INTO:
                yield from json_keys(f"{owner}.{key}", value)


def json_from(command):
    """Return what a command gives for the demo."""
    with chdir(DEMO), redirect_stdout(StringIO()) as output:
        cli.main([*command.split(), "--json"])
    return json.loads(output.getvalue())


def offered():
    """Return the words of each owner."""
    found = defaultdict(set)
    for name, command in cli.parser()._subparsers._group_actions[0].choices.items():
        found[f"readymark {name}"].update(command._option_string_actions)
    for name, command in JSON_COMMANDS.items():
        for owner, key in json_keys(f"{name}: json", json_from(command)):
            found[owner].add(key)
    return found


if __name__ == "__main__":
    for owner, words in offered().items():
        print(owner, *sorted(words), sep="\t")
