"""Gangs that are hard to print, and ways to read what was printed."""

import subprocess
from base64 import b64encode

from PySide6.QtCore import QBuffer, QIODevice, QPointF
from PySide6.QtGui import QColor, QImage

from app.models.base import new_id
from app.models.fighter import Card, Mark
from app.models.gang import Territory
from app.printing.drawing import DrawnText, PlacedDrawing
from tests.builders import buy, change, slag_kings

NAMES = (
    "Bartholomew Fitzwilliam-Oakenshield the Thrice-Unfinished",
    "Zoë Ångström-Dvořák d’Łęczyca",
    "Святослав Константинович Железнобородый-Задунайский",
    "Þórunn Ægisdóttir",
    "Ёжик",
)


def horde(pack):
    """Sixty fighters: the six Slag Kings, ten times over."""
    gang = slag_kings(pack, name="Объединённые Шлаковые Короли of the Côte d’Effluent")
    fighters = [
        fighter.but(
            id=f"f{number}",
            name=f"{NAMES[number % 5]} {number}",
            items=tuple(item.but(id=f"{item.id}-{number}") for item in fighter.items),
        )
        for number, fighter in enumerate(gang.fighters * 10)
    ]
    return gang.but(fighters=tuple(fighters))


def veterans(pack):
    """Krag has two cards and a bad eye, Mungo is In Recovery, Nail is dead and Slab retired."""
    gang = buy(slag_kings(pack), pack, "stub-gun", "krag")
    eye = Mark(id=new_id(), kind="injury", name="Eye Injury", changes={"BS": -1})
    boltgun = gang.fighter("krag").items[0]
    cards = (Card(name="Long range"), Card(id="near", name="Up close", leaves_out=(boltgun.id,)))
    gang = change(gang, "krag", marks=(eye,), cards=cards)
    for fighter, state in (("mungo", "recovery"), ("nail", "dead"), ("slab", "retired")):
        gang = change(gang, fighter, state=state)
    return gang.but(
        stash=(boltgun.but(id="spare", name="Rusty boltgun"),),
        territories=(Territory(id="t", name="Old Ruins", income=25, text="Loose floors"),),
        counters=gang.counters | {"reputation": 7, "battles": 3, "takedowns": 11},
    )


def portrait(colour="teal"):
    image, buffer = QImage(120, 160, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(colour))
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "JPEG")
    return b64encode(buffer.data().data()).decode()


def texts(drawing, at=None):
    """Each piece of text, placed within the whole drawing."""
    at = at or QPointF()
    for part in drawing.parts:
        if isinstance(part, PlacedDrawing):
            yield from texts(part.drawing, at + part.at)
        elif isinstance(part, DrawnText) and part.run.text.strip():
            yield DrawnText(part.rect.translated(at), part.run)


def words(*drawings):
    return " ".join(text.run.text.strip() for each in drawings for text in texts(each))


def misplaced(drawing, margin=0):
    """Text that is outside the margin, or on top of other text."""
    placed = sorted(texts(drawing), key=lambda text: text.rect.top())
    faults = []
    for number, text in enumerate(placed):
        box = text.rect.adjusted(0.1, 0.1, -0.1, -0.1)
        room = (box.left(), box.top(), drawing.width - box.right(), drawing.height - box.bottom())
        if min(room) < margin:
            faults.append(text.run.text)
        for other in placed[number + 1 :]:
            if other.rect.top() > box.bottom():
                break
            if other.rect.intersects(box):
                faults.append((text.run.text, other.run.text))
    return faults


def poppler(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def pdf_pages(path):
    """The text of each page in the order drawn, with each line end as a space."""
    pages = poppler("pdftotext", "-raw", path, "-").decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def unspaced(text):
    return "".join(text.split())
