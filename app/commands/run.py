"""`readymark run`: a sequence, action or table, played from flags and the terminal."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from app.commands import console, outputs, show
from app.commands.answering.answerer import Answerer
from app.commands.answering.terminal import Terminal
from app.commands.battle_file import read_battle
from app.commands.rulebooks import Rulebooks, switched_off
from app.models.base import Refusal
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.models.run import POST_BATTLE, PRE_BATTLE
from app.rules.engine.sequences import sequence_for
from app.rules.gang import history
from app.rules.text import counted
from app.storage import documents, overwriting
from app.storage.documents import Document
from app.workspace.sequence_runner import SequenceRunner


def main(arguments: Namespace) -> int:
    rulebooks = Rulebooks(arguments.packs)
    originals = [documents.read_gang(path) for path in arguments.gangs]
    for gang in originals:
        # A gang shows and prints without its pack, but cannot play.
        rulebooks.shelf.load(gang.pack)
    _switch_on_for(arguments.name, originals[0], rulebooks)
    gangs, packs = zip(*map(rulebooks.open_and_warn, originals), strict=True)
    at_table = sequence_for(packs[0], arguments.name).at_table
    # A gang that lacks an action can still be on the receiving end of it.
    if not at_table and arguments.name not in packs[0].actions:
        for pack in packs:
            sequence_for(pack, arguments.name)
    _check_files(arguments, originals, at_table=at_table)
    battle = read_battle(arguments.battle, gangs) if arguments.battle else None

    answerer = Answerer(gangs, arguments.dice, arguments.picks, arguments.seed, Terminal.if_any())
    evening = SequenceRunner(arguments.name, list(gangs), packs, answerer, battle)
    evening.play()

    saved: dict[Path, Document] = {}
    if arguments.outputs:
        saved.update(
            zip(arguments.outputs, map(switched_off, evening.gangs, originals), strict=True)
        )
    if arguments.save_battle and evening.battle:
        saved[arguments.save_battle] = evening.battle
    outputs.save(saved)
    if arguments.json:
        console.say_json(_as_json(evening, gangs))
    else:
        console.say(*_as_text(evening, gangs), "", _what_was_saved(list(saved)))
    for sentence in answerer.leftovers():
        console.warn(sentence)
    return 0


def _switch_on_for(name: str, gang: Gang, rulebooks: Rulebooks) -> None:
    """What the gang's rules lack is played by the one built-in add-on that has it."""
    shelf = rulebooks.shelf
    if _can_play(shelf.for_gang(gang), name):
        return
    built_in = (each for each in shelf.add_ons(gang.pack) if shelf.source(each.id).built_in)
    found = [each for each in built_in if _can_play(shelf.load(each.id), name)]
    if len(found) == 1:
        shelf.lend([found[0].id, *rulebooks.extras])
        console.warn(f"“{name}” is from {found[0].name}, which is switched on for this run.")


def _can_play(pack: Pack, name: str) -> bool:
    try:
        sequence_for(pack, name)
    except Refusal:
        return False
    return True


def _check_files(arguments: Namespace, gangs: list[Gang], *, at_table: bool) -> None:
    wanted, given = len(arguments.gangs), len(arguments.outputs)
    if given and given != wanted:
        raise Refusal(
            f"Give -o once for each gang: it is given {counted(given, 'time')} for "
            f"{counted(wanted, 'gang')}."
        )
    if arguments.battle and not (at_table or arguments.name == POST_BATTLE):
        raise Refusal(f"--battle goes only with {POST_BATTLE}, or a roll of the tracker’s.")
    if arguments.save_battle and not (at_table or arguments.name in (PRE_BATTLE, POST_BATTLE)):
        raise Refusal(
            f"--save-battle goes only with {PRE_BATTLE}, {POST_BATTLE} or a roll of the tracker’s."
        )
    outputs.check(arguments.outputs, spare=[arguments.battle])
    if arguments.save_battle:
        outputs.check([arguments.save_battle], spare=arguments.gangs)
        outputs.check([*arguments.outputs, arguments.save_battle])
        overwriting.check_document(arguments.save_battle, "battle")
    for output, gang in zip(arguments.outputs, gangs, strict=False):
        overwriting.check_document(output, "gang", gang.id)


def _as_json(evening: SequenceRunner, before: tuple[Gang, ...]) -> dict[str, object]:
    log: list[str] = []
    for heading, lines in evening.logs:
        log += [heading, *lines] if len(evening.logs) > 1 else lines
    result: dict[str, object] = {
        "log": log,
        "changes": [list(map(str, each)) for each in map(history.changes, before, evening.gangs)],
        "gangs": list(map(show.as_json, evening.gangs, evening.packs)),
    }
    return result | {"crews": evening.crews()} if evening.name == PRE_BATTLE else result


def _as_text(evening: SequenceRunner, before: tuple[Gang, ...]) -> Iterator[str]:
    sections = list(evening.logs)
    for old, new in zip(before, evening.gangs, strict=True):
        if changes := history.changes(old, new):
            sections.append((f"{new.name}: what changed", list(map(str, changes))))
    for position, (heading, lines) in enumerate(sections):
        yield f"\n{heading}" if position else heading
        yield from (f"  {line}" for line in lines)


def _what_was_saved(paths: list[Path]) -> str:
    if not paths:
        return "Nothing was saved: -o saves a gang."
    return "\n".join(f"Saved {path}." for path in paths)
