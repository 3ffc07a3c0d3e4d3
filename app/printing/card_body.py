"""The middle of a card: characteristics, weapons, and the lines below them."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from app.printing.drawing import Align, Drawing, DrawnShape
from app.printing.flow import FlowBlock, FlowColumn, row, side_by_side, stack
from app.printing.lettering import Pen, TextRun, wrap
from app.printing.style import SMALLEST, PrintStyle
from app.printing.widths import share
from app.rules.fighter.card_content import CardContent, CardLine, CardStat, CardTerm, WeaponLine

_TRIANGLE = 8
"""The room beside a changed characteristic, in units."""
_INDENT = 7
"""Of a weapon's further profiles."""
_KEPT = 48
"""An edit leaves most parts of a card as they were, and a gang's cards have many in common."""


@lru_cache(maxsize=_KEPT)
def characteristics(stats: tuple[CardStat, ...], style: PrintStyle) -> list[FlowBlock]:
    if not stats:
        return []
    unit, inks = style.unit, style.inks
    for size in range(18, SMALLEST - 1, -1):
        pen = style.pen(size, bold=True)
        wanted = [
            max(
                pen.width(stat.text) + bool(stat.trend) * _TRIANGLE * unit,
                style.label().width(stat.name),
                pen.width("00"),
            )
            + 6 * unit
            for stat in stats
        ]
        if sum(wanted) <= style.width - 6 * unit:
            break
    widths = share(style.width - 6 * unit, wanted)
    columns = side_by_side(3 * unit, widths, ["centre"] * len(stats))

    names = row(style.width, columns, [[TextRun(s.name, style.label())] for s in stats], 13 * unit)
    colours = {1: inks.better, 0: inks.text, -1: inks.worse}
    values: list[Drawing] = []
    for stat, column in zip(stats, columns, strict=True):
        pen = style.pen(size, colours[(stat.trend > 0) - (stat.trend < 0)], bold=True)
        text = FlowColumn(column.left, column.width - bool(stat.trend) * _TRIANGLE * unit)
        lines = wrap([TextRun(stat.text, pen)], text.width - 2 * unit)
        values += [Drawing(style.width, (size + 4) * unit) for _ in lines[len(values) :]]
        for line, strip in zip(lines, values, strict=False):
            filled = strip.write(line, text.box(0, strip.height), "centre")
        if stat.trend:
            top = filled.center().y() - 2.5 * unit
            mark = QRectF(filled.right() + 1.5 * unit, top, 6 * unit, 5.5 * unit)
            strip.triangle(mark, pen.colour, up=stat.trend > 0)

    gap = Drawing(style.width, 4 * unit)
    if style.height is None:
        strips = [stack(style.width, [gap, *names, gap, *values, gap])]
    else:
        strips = [stack(style.width, [gap, *names, gap, values[0]]), *values[1:]]
        strips[-1].height += gap.height
    return [FlowBlock([_shaded(strip, stats, columns, style) for strip in strips], prose=True)]


def _shaded(
    strip: Drawing, stats: Sequence[CardStat], columns: Sequence[FlowColumn], style: PrintStyle
) -> Drawing:
    shaded = Drawing(strip.width, strip.height)
    # One path for all the cells, or hairlines would show between them.
    cells = QPainterPath()
    for stat, column in zip(stats, columns, strict=True):
        cell = column.box(0, strip.height)
        shaded.spot(QRectF(cell), "stat", stat.name, stat.why)
        if column is columns[0]:
            cell.setLeft(0)
        if column is columns[-1]:
            cell.setRight(style.width)
        if stat.shaded:
            cells.addRect(cell)
    shaded.parts.append(DrawnShape(cells, style.inks.shade))
    shaded.place(strip)
    return shaded


def weapons(face: CardContent, style: PrintStyle) -> list[FlowBlock]:
    empty = WeaponLine("", ("",) * len(face.columns))
    lines = face.weapons if face.key else (empty,) * 4
    return _weapons(lines, face.columns, style, blank=not face.key)


@lru_cache(maxsize=_KEPT)
def _weapons(
    lines: tuple[WeaponLine, ...], headings: tuple[str, ...], style: PrintStyle, *, blank: bool
) -> list[FlowBlock]:
    unit = style.unit
    if not lines:
        return []
    plain, bold, label = style.pen(13.5), style.pen(13.5, bold=True), style.label()
    gap, indent = 6 * unit, _INDENT * unit
    room = style.inner - gap * (len(headings) + 1.5)
    for size in (13.5, 12, SMALLEST):
        figures = style.pen(size)
        numbers = [
            max(label.width(name), 14 * unit, *(figures.width(line.values[at]) for line in lines))
            + (12 if blank else 3) * unit
            for at, name in enumerate(headings)
        ]
        if sum(numbers) <= room * 0.55:
            break
    else:
        numbers = share(min(sum(numbers), room * 0.62), numbers)
    room -= sum(numbers)
    longest = max(bold.width(line.name) + line.further * indent for line in lines)
    traits = max(sum(run.width for run in _listed(line.traits, plain)) for line in lines)
    name = max(min(longest + unit, room * 0.58), min(room - traits - gap, room * 0.45), room * 0.3)
    if traits > room - name:
        widths = (name, min(name, room * 0.45), min(name, room * 0.36))
        name = min(widths, key=lambda width: _lines_taken(lines, width, room - width, style))
    aligns: list[Align] = ["centre"] * len(numbers)
    columns = side_by_side(style.margin, [name, *numbers], ["left", *aligns], gap)
    columns.append(FlowColumn(style.width - style.margin - room + name, room - name))

    last = "Traits" if traits or blank else ""
    titles = [[TextRun(title, label)] for title in ("Weapon", *headings, last)]
    heading = stack(style.width, row(style.width, columns, titles, 13 * unit, 4 * unit))
    groups: list[list[Drawing]] = []
    for line in lines:
        first = FlowColumn(style.margin + indent, name - indent) if line.further else columns[0]
        values = ([TextRun(value, figures)] for value in line.values)
        cells = [[TextRun(line.name, bold)], *values, _listed(line.traits, plain)]
        strips = row(style.width, [first, *columns[1:]], cells, 16 * unit, 3.5 * unit)
        _rule(strips[0], 0, style)
        if not line.further or not groups:
            groups.append([])
        groups[-1] += strips
    if blank:
        _rule(strips[-1], strips[-1].height, style)
    return [FlowBlock(strips, heading) for strips in groups]


def _lines_taken(
    lines: Sequence[WeaponLine], name: float, traits: float, style: PrintStyle
) -> float:
    """With these widths for the names and the traits. A name is never cut inside a word for it."""
    plain, bold = style.pen(13.5), style.pen(13.5, bold=True)
    taken = 0
    for line in lines:
        room = name - line.further * _INDENT * style.unit
        if any(bold.width(word) > room for word in line.name.split()):
            return inf
        cells = wrap([TextRun(line.name, bold)], room), wrap(_listed(line.traits, plain), traits)
        taken += max(map(len, cells))
    return taken


def _rule(strip: Drawing, y: float, style: PrintStyle) -> None:
    strip.rule(style.margin, style.width - style.margin, y, style.inks.rule, 0.9 * style.unit)


@lru_cache(maxsize=_KEPT)
def details(lines: tuple[CardLine, ...], style: PrintStyle) -> list[FlowBlock]:
    unit, label, plain = style.unit, style.label(12), style.pen(14)
    indent = max((label.width(line.heading) for line in lines), default=0) + 2 * unit
    indent = max(indent, 46 * unit)
    columns = side_by_side(
        style.margin, [indent, style.inner - indent - 10 * unit], ["left", "left"], 10 * unit
    )
    blocks: list[FlowBlock] = []
    for line in lines:
        cells = [[TextRun(line.heading, label)], _listed(line.terms, plain)]
        strips = row(style.width, columns, cells, 17 * unit, 2.5 * unit)
        if not blocks:
            strips[0] = stack(style.width, [Drawing(style.width, 4 * unit), strips[0]])
        again = row(style.width, columns[:1], cells[:1], 17 * unit)[0]
        blocks.append(FlowBlock(strips, prose=True, label=again))
    return blocks


def _listed(terms: Sequence[CardTerm], pen: Pen) -> list[TextRun]:
    runs = []
    joint = "; " if any(", " in term.name for term in terms) else ", "
    for term in terms:
        runs += [TextRun(joint, pen), TextRun(term.name.strip(), pen, "term", term.name, term.text)]
    return runs[1:]
