"""Measuring text and breaking it into lines, in the same way for every screen and printer."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple
from unicodedata import combining

from PySide6.QtGui import QFont, QFontMetricsF

from app.printing.fonts import CONDENSED, load_fonts

EM = 100
"""Text is measured at this size and scaled, because Qt rounds small sizes to whole pixels."""

SpotKind = Literal["name", "cost", "xp", "stat", "term", "portrait", "provisional"]

_PIECE = re.compile(r"\n|[^\S\n]+|\S+(?: \(\S{1,4}\)\S*)?")
"""A line end, a gap or a word. A short bracket, as in "Blast (3)", stays with its word."""
_LONGEST_LINE = 500
_PLAIN = re.compile(r"[!-~]{1,40}")
"""One short word, as most cells of a card are."""
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Pen(NamedTuple):
    size: float
    colour: str
    bold: bool = False

    def width(self, text: str) -> float:
        return _advance(text, self.bold) * self.size / EM


class TextRun(NamedTuple):
    """Some words in one pen. With a `kind`, they can be pointed at."""

    text: str
    pen: Pen
    kind: SpotKind | None = None
    key: str = ""
    tip: str = ""

    @property
    def width(self) -> float:
        return self.pen.width(self.text)


@cache
def font(bold: bool) -> QFont:
    load_fonts()
    made = QFont(CONDENSED)
    made.setPixelSize(EM)
    made.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    made.setItalic(False)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A search of a PDF misses "rifle" if its "fl" is one glyph.
    for feature in ("liga", "clig"):
        made.setFeature(QFont.Tag(feature), 0)
    return made


@lru_cache(maxsize=8192)
def _advance(text: str, bold: bool) -> float:
    return QFontMetricsF(font(bold)).horizontalAdvance(text)


def wrap(runs: Sequence[TextRun], width: float) -> list[list[TextRun]]:
    """Lines no wider than `width`. A word or a term is broken only if no line could hold it."""
    if len(runs) == 1 and _PLAIN.fullmatch(runs[0].text) and runs[0].width <= width:
        return [[runs[0]]]
    lines: list[list[tuple[TextRun, str]]] = [[]]
    left, gap = width, None
    for word in _words(runs):
        run, text = word[0]
        if text == "\n":
            lines.append([])
            left, gap = width, None
        elif text.isspace():
            gap = run if lines[-1] else None
        else:
            needed = sum(each.pen.width(part) for each, part in word)
            if gap is not run and run.kind == "term":
                whole = run.width + run.pen.width(",")
                needed = max(needed, whole) if whole <= width else needed
            if gap and gap.pen.width(" ") + needed <= left + 0.01:
                lines[-1].append((gap, " "))
                left -= gap.pen.width(" ")
            elif gap:
                lines.append([])
                left = width
            gap = None
            for run, part in word:
                while part:
                    cut = _fitting(part, run.pen, left + 0.01) or (0 if lines[-1] else 1)
                    if cut:
                        lines[-1].append((run, part[:cut]))
                        left -= run.pen.width(part[:cut])
                    if part := part[cut:]:
                        lines.append([])
                        left = width
    return [_joined(line) for line in lines]


def _words(runs: Iterable[TextRun]) -> list[list[tuple[TextRun, str]]]:
    """Words, spaces and line ends. A word may span runs, as a name and its comma do."""
    words: list[list[tuple[TextRun, str]]] = []
    for run in runs:
        for piece in _PIECE.findall(_CONTROLS.sub(" ", run.text)):
            if words and not piece.isspace() and not words[-1][-1][1].isspace():
                words[-1].append((run, piece))
            else:
                words.append([(run, piece)])
    return words


def _fitting(word: str, pen: Pen, room: float) -> int:
    """How many of a word's letters go on this line: all, or up to a hyphen, or all that fit."""
    word = word[:_LONGEST_LINE]
    if pen.width(word) <= room:
        return len(word)
    cut = bisect(range(1, len(word)), room, key=lambda end: pen.width(word[:end]))
    while cut and combining(word[cut]):
        cut -= 1
    return word.rfind("-", 1, cut) + 1 or cut


def _joined(pieces: list[tuple[TextRun, str]]) -> list[TextRun]:
    texts: list[tuple[TextRun, str]] = []
    for run, text in pieces:
        if texts and texts[-1][0] is run:
            text = texts.pop()[1] + text
        texts.append((run, text))
    return [TextRun(text, run.pen, run.kind, run.key, run.tip) for run, text in texts]
