"""A sheet to tick at the table, in the order that the post-battle wizard asks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from app.models.base import Refusal
from app.models.fighter import Fighter
from app.models.game import Words
from app.models.gang import Gang
from app.models.pack.battle_rules import BattleRules
from app.models.pack.pack import Pack
from app.models.run import POST_BATTLE
from app.printing.drawing import Align, Drawing
from app.printing.flow import FlowBlock, FlowColumn, row, side_by_side, stack
from app.printing.lettering import TextRun
from app.printing.options import Crew, PrintOptions
from app.printing.selection import fielded
from app.printing.sheet import GAP, PrintedSheet
from app.printing.widths import share
from app.rules.gang.sizes import MAX_PRINTED_MODELS
from app.rules.text import capital

_BOX = 9
_PADDING = 2
_LINE = 22
"""The height of a line of handwriting."""
"""Each member of a group gets a line, up to so many."""
_WRITTEN_IN = {
    "captives-from-guests": "Captives",
    "reassign-territory": "Stake",
    "scenario-rewards": "Rewards",
}
"""A line to write on, for each procedure that asks what happened at the table."""


@dataclass(frozen=True)
class _Field:
    """A column of the grid."""

    title: str
    xp: int = 0
    tick: bool = False
    least: float = 27
    """Its width, unless a word of its title is wider."""
    only_xp: bool = False
    """Of no use to a fighter that gains no XP."""


def battle_sheet(gang: Gang, pack: Pack, options: PrintOptions, crew: Crew = ()) -> list[Drawing]:
    rules = pack.battle
    fighters = list({fighter.id: fighter for fighter, _ in fielded(gang, crew)}.values())
    fighters = fighters or [each for each in gang.roster if gang.game.state(each.state).fights]
    fields = _fields(rules, gang.game.words, units=any(each.unit for each in fighters))
    sheet = PrintedSheet(gang, "Battle sheet", options)
    if sum(_widths(sheet, fields)) > sheet.width:
        sheet = PrintedSheet(gang, "Battle sheet", options, landscape=True)

    battle, after = sheet.heading("The battle"), sheet.heading("Afterwards")
    facts = rules.questions.values()
    blocks = [
        FlowBlock(_question(sheet, "Opponent"), battle),
        FlowBlock(_question(sheet, "Result", ("Won", "Drew", "Lost")), battle),
    ]
    if pack.scenarios:
        blocks.append(FlowBlock(_question(sheet, "Scenario"), battle))
    blocks += [
        *_grid(sheet, capital(gang.game.words.fighters), fields, fighters),
        *_key(sheet, rules),
        *(FlowBlock(_question(sheet, fact, ("Yes", "No")), after) for fact in facts),
        *(FlowBlock(_question(sheet, *asked), after) for asked in _asked_afterwards(pack)),
        FlowBlock([*_question(sheet, "Notes"), *_question(sheet, "")], after),
    ]
    return sheet.pages(blocks)


def _asked_afterwards(pack: Pack) -> Iterator[tuple[str, Sequence[str]]]:
    sequence = pack.sequences.get(POST_BATTLE)
    steps = [step for step in sequence.steps if not step.skip] if sequence else []
    for effect in (effect for step in steps for effect in step.do):
        if effect.call == "campaign-phase" and pack.phases:
            yield "Campaign phase", [phase.name for phase in pack.phases.values()]
        elif effect.call in _WRITTEN_IN:
            yield _WRITTEN_IN[effect.call], ()


def _fields(rules: BattleRules, words: Words, *, units: bool) -> list[_Field]:
    deeds = rules.deeds.values()
    down = [it.name for it in rules.statuses.values() if it.down]
    fields = [
        _Field("Name", least=115),
        _Field("Took part", sum(it.xp for it in deeds if it.when == "took-part"), tick=True),
        *(_Field(end, tick=True) for end in (*down, rules.out, "Fled")),
        _Field("By whom", least=62),
        *(
            _Field(deed.short or deed.name, deed.xp, tick=deed.most == 1, only_xp=True)
            for deed in deeds
            if deed.when != "took-part"
        ),
    ]
    if units:
        fields.append(_Field("Figures lost"))
    if words.advancement:
        fields.append(_Field("Other XP", only_xp=True))
    if words.injury:
        fields.append(_Field("Injury dice", least=32))
    return fields


def _widths(sheet: PrintedSheet, fields: Sequence[_Field]) -> list[float]:
    return [
        max([it.least, *(sheet.label.width(word) + 2 * _PADDING + 1 for word in it.title.split())])
        for it in fields
    ]


def _question(sheet: PrintedSheet, text: str, answers: Sequence[str] = ()) -> list[Drawing]:
    """With no answers to tick, a line to write on."""
    label = FlowColumn(sheet.inset, 150 if answers else 50)
    strips = row(sheet.width, [label], [[TextRun(text, sheet.plain)]], 12, (_LINE - 12) / 2)
    first, x = strips[0], label.left + label.width + GAP
    for answer in answers:
        step = max(56, sheet.plain.width(answer) + _BOX + 18)
        if x + step > sheet.width:
            strips.append(first := Drawing(sheet.width, _LINE))
            x = label.left + label.width + GAP
        _tick_box(sheet, first, x + _BOX / 2)
        first.write([TextRun(answer, sheet.plain)], QRectF(x + _BOX + 4, 0, 0, _LINE))
        x += step
    if not answers:
        first.rule(x, sheet.width, _LINE - 5, sheet.inks.edge, 0.6)
    return strips


def _tick_box(sheet: PrintedSheet, strip: Drawing, centre: float) -> None:
    box = QRectF(centre - _BOX / 2, (_LINE - _BOX) / 2, _BOX, _BOX)
    strip.box(box, outline=sheet.inks.quiet, weight=0.7)


def _models(fighters: Sequence[Fighter]) -> Iterator[tuple[Fighter, str]]:
    models = sum(fighter.kits for fighter in fighters)
    if models > MAX_PRINTED_MODELS:
        raise Refusal(
            f"The battle sheet would have {models:,} rows, and may have {MAX_PRINTED_MODELS:,}."
        )
    for fighter in fighters:
        if fighter.kits == 1:
            yield fighter, fighter.name
            continue
        for number in range(1, fighter.kits + 1):
            yield fighter, f"{fighter.name} ({number} of {fighter.kits})"


def _grid(
    sheet: PrintedSheet, title: str, fields: Sequence[_Field], fighters: Sequence[Fighter]
) -> list[FlowBlock]:
    widths = [width - 2 * _PADDING for width in share(sheet.width, _widths(sheet, fields))]
    aligns: list[Align] = ["centre"] * len(fields)
    columns = side_by_side(_PADDING, widths, aligns, 2 * _PADDING)
    columns[0] = FlowColumn(sheet.inset, widths[0] + _PADDING - sheet.inset)
    titles = (f"{it.title}\n+{it.xp} XP" if it.xp else f"{it.title}\n" for it in fields)
    heading = stack(sheet.width, [sheet.heading(title), sheet.titles(columns, titles)])

    blocks = []
    for fighter, name in _models(fighters):
        strips = sheet.row(columns[:1], [[TextRun(name, sheet.bold)]], (_LINE - sheet.leading) / 2)
        for field, column in zip(fields[1:], columns[1:], strict=True):
            cell = column.box(0, _LINE)
            if field.only_xp and not fighter.gains_xp:
                strips[0].write([TextRun("–", sheet.label)], cell, "centre")
            elif field.tick:
                _tick_box(sheet, strips[0], cell.center().x())
            for strip in strips:
                edge = column._replace(left=column.left - _PADDING, width=0.6)
                strip.box(edge.box(0, strip.height), sheet.inks.rule)
        blocks.append(FlowBlock(strips, heading))
    return blocks


def _key(sheet: PrintedSheet, rules: BattleRules) -> list[FlowBlock]:
    """What the short titles stand for."""
    strong = sheet.label._replace(bold=True)
    runs = [
        run
        for deed in rules.deeds.values()
        if deed.short not in ("", deed.name) and deed.when != "took-part"
        for run in (TextRun(f"{deed.short} ", strong), TextRun(f"= {deed.name}. ", sheet.label))
    ]
    return [FlowBlock(row(sheet.width, sheet.columns((1, "left")), [runs], 10, 4))] if runs else []
