"""Fills READYMARK_HOME with the library to measure on: "club" or "tenfold"."""

import json
import sys
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from app.bundled import RESOURCES
from app.models.base import new_id
from app.models.battle import Battle, LogEvent
from app.models.gang import Gang, HistoryEntry
from app.rules.battle import lineup, rounds, tracker
from app.rules.gang import founding, history
from app.storage import documents, settings
from app.storage.library import Library
from app.storage.packs.repository import PackRepository
from app.views.gang.portrait import portrait_from
from tests.playing import AT, DATE, defaults, play

KINGS, ROSES = "slag-kings", "wild-roses"
SIZES = {"club": (100, 20, 50), "tenfold": (2, 200, 500)}
"""Gangs in the library; and for two of them, fighters and battles fought."""


def photograph(library: Library, random: Random) -> str:
    """Blurred noise, which as a JPEG is about the size of a photograph of a model."""
    noise = QImage(random.randbytes(48 * 48 * 3), 48, 48, QImage.Format.Format_RGB888).copy()
    library.folder.mkdir(parents=True, exist_ok=True)
    smooth = Qt.TransformationMode.SmoothTransformation
    noise.scaledToWidth(512, smooth).save(str(path := library.folder / "photograph.png"))
    return portrait_from(path)


def grown(demo: Gang, size: int, portraits: list[str]) -> Gang:
    """Its own fighters, and then its rank and file over and over."""
    fighters = list(demo.fighters)
    while len(fighters) < size:
        more = founding.duplicate_gang(demo, demo.name).fighters
        fighters += [it for it in more if not it.owner and "Ganger" in it.subtypes]
    named = (
        it.but(name=f"{it.name} {number}", portrait=portraits[number])
        for number, it in enumerate(fighters[:size])
    )
    return demo.but(fighters=tuple(named))


def begun(gangs: list[Gang]) -> Battle:
    return rounds.begin(
        lineup.new_battle(new_id(), DATE, gangs), PackRepository().for_table(gangs).battle
    )


def fought(gangs: list[Gang], casualties: int) -> Battle:
    """Won by the first, with that many of each side out, and a long log."""
    battle, rules = begun(gangs), PackRepository().for_table(gangs).battle
    for side in battle.sides:
        for member in side.members[-casualties:]:
            battle = tracker.put_out(battle, rules, member.id)
    log = tuple(LogEvent(round=1 + n // 25, text=f"{gangs[0].name} activates") for n in range(150))
    battle = battle.but(log=log + battle.log, tags=("one-off",), stake_agreed=True)
    return rounds.end(battle, gangs[0].id)


def night(gangs: list[Gang], gang: Gang) -> list[HistoryEntry]:
    """What one battle adds to a gang's history: a real post-battle sequence, and some shopping."""
    pack, battle = PackRepository().for_gang(gang), fought(gangs, 4)
    played = play(pack, "post-battle", gang, battle=battle, asker=defaults(Random(1)))
    bought = history.record(gang, gang, "Buy a Stub gun", AT, lines=["Credits: 90 → 85"])
    return [played.gang.history[-1], *[bought.history[-1]] * 5]


def fill(gangs: int, fighters: int, battles: int) -> None:
    library, random = Library(), Random(1)
    portraits = [photograph(library, random) for _ in range(fighters)]
    demos = [
        documents.read_gang(RESOURCES / "demo" / f"{name}.json").but(id=name)
        for name in (KINGS, ROSES)
    ]
    old = fought(demos, 3)
    old = old.but(sides=tuple(side.but(settled=True) for side in old.sides))
    rivals = [grown(each, fighters, portraits) for each in demos]
    twenties = [each.but(fighters=each.fighters[:20]) for each in rivals]
    for gang, twenty in zip(rivals, twenties, strict=True):
        entries = (each.but(id=new_id()) for each in night(twenties, twenty) * battles)
        library.commit("Fill", [gang.but(history=(*gang.history, *entries))])
    for number in range(gangs - len(rivals)):
        library.commit("Fill", [founding.duplicate_gang(demos[number % 2], f"Gang {number}")])
    for _ in range(battles):
        library.commit("Fill", [old.but(id=new_id())])
    library.close()
    assert not library.troubles(), library.troubles()
    # One start, so that the index is there as it would be for a player.
    Library().close()
    settings.save(library.folder, settings.Settings(page=KINGS))


if __name__ == "__main__":
    fill(*SIZES[sys.argv[1]])
    print(json.dumps(None))
