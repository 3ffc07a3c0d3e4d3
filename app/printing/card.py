"""A fighter's card. One routine lays it out for the screen and for paper."""

from collections.abc import Sequence
from math import inf

from PySide6.QtCore import QRectF

from app.printing import card_body, card_frame
from app.printing.banner import slim_banner
from app.printing.drawing import Drawing, PlacedDrawing
from app.printing.flow import FlowBlock, run_on
from app.printing.inks import SCREEN
from app.printing.lettering import TextRun
from app.printing.style import PrintStyle
from app.rules.fighter.card_content import CardContent, CardLine, CardTerm
from app.rules.gang.sizes import MAX_FIGHTER_ENTRIES, MAX_NAME, MAX_TEXT, shortened


def screen_style(width: float) -> PrintStyle:
    return PrintStyle(width, min(1.1, max(0.95, width / 450)), SCREEN)


def screen_card(face: CardContent, width: float) -> Drawing:
    """The card as the window shows it: as tall as its content."""
    return lay_out(_abridged(face), screen_style(width))[0]


def _abridged(face: CardContent) -> CardContent:
    """End in an ellipsis whatever a stored gang has beyond the limits, so that it opens at once."""

    def terms(whole: tuple[CardTerm, ...]) -> tuple[CardTerm, ...]:
        shown = [CardTerm(shortened(name, MAX_TEXT), text) for name, text in whole]
        if len(shown) > MAX_FIGHTER_ENTRIES:
            shown[MAX_FIGHTER_ENTRIES:] = [CardTerm(f"{len(shown) - MAX_FIGHTER_ENTRIES:,} more…")]
        return tuple(shown)

    weapons = [
        weapon._replace(name=shortened(weapon.name, MAX_NAME), traits=terms(weapon.traits))
        for weapon in face.weapons[:MAX_FIGHTER_ENTRIES]
    ]
    lines = [CardLine(line.heading, terms(line.terms)) for line in face.lines]
    if unshown := len(face.weapons) - len(weapons):
        lines.insert(0, CardLine("Weapons", (CardTerm(f"{unshown:,} more…"),)))
    return face._replace(
        name=shortened(face.name, MAX_NAME),
        subtitle=shortened(face.subtitle, MAX_NAME),
        weapons=tuple(weapons),
        lines=tuple(lines),
    )


def band_height(card: Drawing) -> float:
    return next(part.drawing.height for part in card.parts if isinstance(part, PlacedDrawing))


def _gap_filled(blocks: Sequence[FlowBlock], width: float, room: float) -> list[FlowBlock]:
    """A weapon that is too tall for what is left of the card lets later lines go before it."""
    here: list[FlowBlock] = []
    later: list[FlowBlock] = []
    for position, block in enumerate(blocks):
        pages = run_on(width, [*here, block], lambda _: room)
        if len(pages) == 1 and pages[0].height <= room:
            here.append(block)
        elif block.prose and not later:
            return [*here, *blocks[position:]]
        else:
            later.append(block)
    return here + later


def lay_out(face: CardContent, style: PrintStyle) -> list[Drawing]:
    """The card, and then as many continuation cards as its text needs."""
    header, spilt = card_frame.header(face, style)
    footer = card_frame.footer(face, style) if style.boxes else Drawing(style.width)
    padding = (3 if style.boxes else 7) * style.unit
    height = style.height or inf
    first = height - header.height - footer.height - padding
    later = height - slim_banner("", "", style).height - 7 * style.unit
    blocks = [
        *card_body.characteristics(face.stats, style),
        *card_body.weapons(face, style),
        *card_body.details((*spilt, *face.lines), style),
    ]
    bodies = run_on(style.width, blocks, lambda number: later if number else first)
    if len(bodies) > 1:
        note = Drawing(style.width, 13 * style.unit)
        line = QRectF(style.margin, 0, style.inner, note.height)
        note.write([TextRun("continues on the next card", style.label())], line, "right")
        first -= note.height
        blocks = _gap_filled(blocks, style.width, first)
        bodies = run_on(style.width, blocks, lambda number: later if number else first)
        bodies[0].place(note, 0, first)

    cards = []
    for number, body in enumerate(bodies, 1):
        if number > 1:
            header = slim_banner(face.name, f"continued, {number} of {len(bodies)}", style)
        card = Drawing(style.width, style.height or header.height + body.height + padding)
        whole = QRectF(0, 0, card.width, card.height)
        # The paper starts under the band, or it would show as a pale fringe round the corners.
        card.box(whole.adjusted(0, style.radius, 0, 0), style.inks.paper, radius=style.radius)
        card.place(header)
        card.place(body, 0, header.height)
        if number == 1:
            card.place(footer, 0, card.height - footer.height)
        card.box(whole, outline=style.inks.edge, weight=0.5, radius=style.radius)
        cards.append(card)
    return cards
