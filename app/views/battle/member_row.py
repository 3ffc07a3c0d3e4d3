"""One model in the tracker: its marker, name, state and Wounds, each a large target."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from app.models.battle import Battle, Member, Side
from app.models.pack.battle_rules import BattleRules
from app.rules.battle import log, ready_markers, tracker
from app.rules.text import counted
from app.views.widgets import badges, theme
from app.views.widgets import builders as w
from app.views.widgets.badges import Badge

_SHORTEST_ROLE = 56
"""In pixels. Less of a role than this says nothing, so it is left to the tooltip."""


@dataclass(frozen=True)
class RowScale:
    """How large the parts of a row are, from some width up."""

    least_width: int
    marker: int
    margin: int
    most_squares: int
    largest_name: int


_SCALES = (
    RowScale(least_width=301, marker=54, margin=10, most_squares=6, largest_name=18),
    RowScale(least_width=220, marker=38, margin=10, most_squares=3, largest_name=18),
    RowScale(least_width=0, marker=26, margin=5, most_squares=1, largest_name=16),
)


@dataclass(frozen=True)
class MemberLook:
    member: Member
    badges: tuple[Badge, ...]
    remark: str
    selected: bool
    faded: bool
    has_marker: bool


def _badges(battle: Battle, rules: BattleRules, member: Member) -> Iterator[Badge]:
    if member.place == "out":
        yield Badge("Captured" if member.captured else rules.out, "bad")
        return
    if member.place == "fled":
        taken = [it.name for it in battle.members if it.captured and it.out_by == member.id]
        yield Badge(f"Left with {taken[0]}" if taken else "Fled", "warning")
    elif member.intent:
        will = rules.intents.get(member.intent, member.intent.capitalize())
        target = battle.find(member.target)
        yield Badge(f"{will} {target.name}" if target else will, "warning")
    states = (rules.statuses.get(member.status), *map(rules.conditions.get, member.conditions))
    yield from (Badge(each.name_for(member.tags), each.tone, each.text) for each in states if each)
    for key, count in member.tokens.items():
        if token := rules.tokens.get(key):
            yield Badge(counted(count, token.name), token.tone, token.text)
    if member.flesh_wounds and rules.flesh_wound:
        yield Badge(counted(member.flesh_wounds, rules.flesh_wound.name), "warning")
    for tag, name in rules.per_wound.items():
        if tag in member.tags:
            yield Badge(f"{name}: {member.wounds}")
    yield from (Badge(f"{weapon}: no ammo", "warning") for weapon in member.no_ammo)


def _remark(battle: Battle, member: Member) -> str:
    if member.place == "out":
        return f"by {log.name_of(battle, member.out_by)}" if member.out_by else ""
    if member.place == "reserve":
        return "In reserve"
    if member.own_line:
        return " · ".join(skill.name for skill in member.own_line.skills)
    return "Spectating" if ready_markers.spectating(battle, member) else ""


def look_of(
    battle: Battle, rules: BattleRules, side: Side, member: Member, selected: str
) -> MemberLook:
    return MemberLook(
        member,
        tuple(_badges(battle, rules, member)),
        _remark(battle, member),
        selected=member.id == selected,
        faded=not tracker.on_table(member) or side.conceded,
        has_marker=bool(rules.ready_in) or member.place == "reserve",
    )


class MemberRow(QWidget):
    chosen = Signal()
    flipped = Signal()
    wounds_set = Signal(int)

    def __init__(self, look: MemberLook) -> None:
        super().__init__()
        self.look = look
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(25)
        self.setMaximumHeight(78)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(look.member.name)

    def sizeHint(self) -> QSize:
        return QSize(300, 25)

    def show_look(self, look: MemberLook) -> None:
        if look != self.look:
            self.look = look
            self.update()

    @property
    def _scale(self) -> RowScale:
        return next(scale for scale in _SCALES if self.width() >= scale.least_width)

    @property
    def marker(self) -> QRectF:
        if not self.look.has_marker:
            return QRectF(0, self.height() / 2, 0, 0)
        side = min(self._scale.marker, self.height() - 6)
        return QRectF(self._scale.margin, (self.height() - side) / 2, side, side)

    @property
    def _counted(self) -> bool:
        """Its Wounds would crowd out its name."""
        return self.look.member.full_wounds > self._scale.most_squares

    @property
    def squares(self) -> list[QRectF]:
        """One for each Wound; with very many, one that holds their number."""
        count = 1 if self._counted else self.look.member.full_wounds
        side = min(26 if self.width() > 300 and count < 4 else 16, self.height() - 8)
        left = self.width() - 8 - count * (side + 4)
        top = (self.height() - side) / 2
        return [QRectF(left + position * (side + 4), top, side, side) for position in range(count)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, member = event.position(), self.look.member
        self.chosen.emit()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        hit = [
            at
            for at, square in enumerate(self.squares)
            if square.adjusted(-2, -20, 2, 20).contains(point)
        ]
        if self.look.has_marker and point.x() <= self.marker.right() + 4:
            self.flipped.emit()
        elif hit:
            self.wounds_set.emit(member.wounds + (-1 if hit[0] < member.wounds else 1))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            lines = [f"{it.text}: {it.why}" if it.why else it.text for it in self.look.badges]
            lines += filter(None, [self.look.remark])
            text = "\n".join(
                (f"{self.look.member.name}, {self.look.member.role}".strip(", "), *lines)
            )
            QToolTip.showText(event.globalPos(), w.plain_tip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, look = theme.colours(), self.look
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(colours.panel))
            painter.setPen(QPen(QColor(colours.accent if look.selected else colours.panel), 1.5))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, 8)
            painter.setOpacity(0.55 if look.faded else 1)
            if look.has_marker:
                self._paint_marker(painter)
            self._paint_wounds(painter)
            self._paint_words(painter)

    def _paint_marker(self, painter: QPainter) -> None:
        colours, marker = theme.colours(), self.look.member.marker
        ring = QPen(QColor(colours.faint if marker == "none" else colours.accent), 2)
        ring.setStyle(Qt.PenStyle.DashLine if marker == "none" else Qt.PenStyle.SolidLine)
        painter.setPen(ring)
        painter.setBrush(QColor(colours.accent if marker == "ready" else colours.panel))
        painter.drawEllipse(self.marker.adjusted(1, 1, -1, -1))
        if marker != "none":
            small = self.marker.width() < 36
            painter.setFont(
                theme.font(
                    14 if small else 11 + (self.marker.width() > 44), QFont.Weight.Bold, narrow=True
                )
            )
            painter.setPen(QColor(colours.on_accent if marker == "ready" else colours.accent_text))
            text = marker.upper()
            painter.drawText(self.marker, Qt.AlignmentFlag.AlignCenter, text[0] if small else text)

    def _paint_wounds(self, painter: QPainter) -> None:
        colours, member = theme.colours(), self.look.member
        for position, square in enumerate(self.squares):
            left = position < member.wounds and member.place != "out"
            painter.setPen(QPen(QColor(colours.wound), 1.5))
            painter.setBrush(QColor(colours.wound if left else colours.panel))
            painter.drawRoundedRect(square, 5, 5)
            if self._counted:
                painter.setFont(theme.font(14, QFont.Weight.DemiBold))
                painter.setPen(QColor("white" if left else colours.text))
                painter.drawText(square, Qt.AlignmentFlag.AlignCenter, str(member.wounds))

    def _paint_words(self, painter: QPainter) -> None:
        colours, look, height = theme.colours(), self.look, self.height()
        right = self.squares[0].left() if self.squares else self.width()
        area = QRectF(
            QPointF(self.marker.right() + self._scale.margin + 1, 0), QPointF(right - 6, height)
        )
        two_lines = height >= 46 and bool(look.badges or look.remark)
        # A spectator's name is dimmed, so that those in the fight stand out across the table.
        idle = look.has_marker and look.member.marker == "none"
        first = (
            QRectF(area.left(), height / 2 - 23, area.width(), 24) if two_lines else QRectF(area)
        )
        if not two_lines and look.badges:
            first.setWidth(area.width() * 0.55)
        size, narrow = self._scale.largest_name if height >= 46 else 16, self.width() <= 300
        painter.setFont(theme.font(size, QFont.Weight.DemiBold, narrow=narrow))
        x = (
            badges.write(painter, first, look.member.name, colours.muted if idle else colours.text)
            + 6
        )
        painter.setFont(theme.font(12))
        first.setLeft(x)
        role = painter.fontMetrics().horizontalAdvance(look.member.role)
        legible = first.width() >= min(role, _SHORTEST_ROLE)
        if legible and (two_lines or not (look.badges or look.remark)):
            badges.write(painter, first.translated(0, 2), look.member.role, colours.muted)
        second = (
            QRectF(area.left(), height / 2 + 2, area.width(), badges.HEIGHT) if two_lines else area
        )
        if not two_lines:
            second.setLeft(x)
        second.setLeft(badges.paint(painter, second, look.badges))
        badges.write(painter, second, look.remark, colours.muted)
