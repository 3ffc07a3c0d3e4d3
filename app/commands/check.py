"""`readymark check`: a gang's broken rules, or a pack's mistakes."""

from argparse import Namespace
from pathlib import Path

from app.commands import console
from app.commands.rulebooks import Rulebooks, is_pack_file
from app.rules.gang import legality, sizes
from app.rules.mistakes import Mistake
from app.rules.packs.workload import Workload
from app.storage import documents
from app.storage.packs.pack_files import blame
from app.storage.packs.repository import PackRepository, unchecked


def main(arguments: Namespace) -> int:
    path: Path = arguments.file
    rulebooks = Rulebooks(arguments.packs)
    if path.exists() and is_pack_file(path):
        faults = rulebooks.shelf.mistakes(path) or _over_limits(rulebooks.shelf, path)
        all_clear = f"“{path}” has no mistakes."
    else:
        gang, pack = rulebooks.open(documents.read_gang(path))
        faults = [problem.text for problem in legality.problems(gang, pack)]
        trouble = rulebooks.trouble_with(gang)
        if trouble:
            faults.insert(0, trouble)
        all_clear = f"{gang.name}: no rule is broken."
    if faults:
        console.say(*faults)
        return 1
    console.say(all_clear)
    return 0


def _over_limits(repository: PackRepository, path: Path) -> list[str]:
    """Return a sentence for each part of a sound pack that is too much to play or to print."""
    pack_id = repository.add(path)
    pack = repository.load(pack_id)
    layers = repository.layers(pack_id)
    too_long = (Mistake(text.place, text.cause) for text in sizes.long_texts(pack))
    mistakes = (*Workload(pack).mistakes, *too_long)
    return [blame(layers, mistake, unchecked(layers)) for mistake in mistakes]
