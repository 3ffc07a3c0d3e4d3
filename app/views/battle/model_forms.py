"""The tracker's small dialogs about one model."""

from PySide6.QtWidgets import QWidget

from app.models.battle import Battle, Member
from app.models.dice import parse
from app.models.pack.battle_rules import Group
from app.rules.battle import ready_markers, rounds, tracker
from app.rules.engine import attackers
from app.rules.engine.play import table_for
from app.rules.text import capital, plural
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.dice_pad import DicePad
from app.views.widgets.profile_fields import Ticks
from app.workspace.battle_editor import BattleEditor


def correct(parent: QWidget, table: BattleEditor, member: Member) -> None:
    battle, rules = table.battle, table.rules
    form = forms.Form(parent, f"Correct {member.name}", "Correct", "All that came later stands.")
    places = {"table": "On the table", "reserve": "In reserve", "out": rules.out, "fled": "Fled"}
    place = form.add("Where", w.combo(places.items(), "Where", member.place))
    statuses = {"": rules.words.active} | {key: it.name for key, it in rules.statuses.items()}
    status = form.add("Status", w.combo(statuses.items(), "Status", member.status))
    enemies = attackers.attackers(battle, battle.side_of(member.id).id)
    options = [("", "Nobody"), *((each.id, each.name) for each in enemies)]
    by = form.add("By whom", w.combo(options, "By whom", tracker.culprit(member)))
    left = f"{rules.words.wounds} left"
    wounds = form.add(left, w.spin(member.wounds, left, 0, member.full_wounds))
    flesh = w.spin(member.flesh_wounds, "Flesh Wounds", 0, 99)
    if rules.flesh_wound:
        form.add(plural(rules.flesh_wound.name, table.pack.game.plurals), flesh)

    def corrected(battle: Battle) -> Battle:
        was = battle.member(member.id)
        now = was.but(
            place=place.currentData(),
            status=status.currentData(),
            wounds=w.number(wounds),
            flesh_wounds=w.number(flesh),
        )
        return tracker.correct(battle, rules, tracker.blamed(rules, was, now, by.currentData()))

    form.run(lambda: table.do(corrected))


def lead(parent: QWidget, table: BattleEditor, member: Member, group: Group) -> None:
    hint = f"Up to {group.count} more. {group.text}".strip()
    form = forms.Form(parent, f"{member.name} leads a group", table.rules.words.activate, hint)
    friends = rounds.followers(table.battle, member, group)
    form.fields.addRow(ticks := Ticks({each.id: each.name for each in friends}, 2))

    def limit() -> None:
        for box in ticks.boxes.values():
            box.setEnabled(box.isChecked() or len(ticks.ticked()) < group.count)

    for box in ticks.boxes.values():
        box.toggled.connect(limit)
    form.run(lambda: table.play(rounds.lead, member.id, group, ticks.ticked()))


def roll_injury(parent: QWidget, table: BattleEditor, member: Member) -> None:
    gang = table.gang_of(member)
    if gang is None:
        return
    pack = table.workspace.pack(gang)
    chart = pack.table(table_for(gang, pack, gang.find(member.fighter), table.rules.injury_table))
    hint = "The post-battle sequence applies it, and does not ask again."
    form = forms.Form(parent, f"{chart.name} for {member.name}", hint=hint)
    form.ok.hide()
    pad = form.add(str(dice := parse(chart.dice)), DicePad(dice))

    def rolled(faces: list[int]) -> None:
        table.do(tracker.roll_injury, member.id, tuple(faces), chart.row(dice.total(faces)).text)
        form.accept()

    pad.rolled.connect(rolled)
    form.run(pad.roll_for_me)


def add_quick(parent: QWidget, table: BattleEditor, side_id: str) -> None:
    """The dialog stays open, because a guest brings a whole crew."""
    side, game, words = table.battle.side(side_id), table.pack.game, table.rules.words
    form = forms.Form(
        parent, f"Add to {side.name}", "Add", "Enter adds one, and asks for the next."
    )
    form.cancel.setText("Close")
    name = form.add("Name", w.line_edit(name="Name"))
    wounds = form.add(words.wounds, w.spin(table.rules.usual_wounds, words.wounds, 1, 99))
    named = " ".join(tag for deed in table.rules.deeds.values() for tag in deed.victim).split()
    kinds = {key: it.name for key, it in {**game.subtypes, **game.types}.items() if key in named}
    ticks = Ticks(kinds, 4)
    if kinds:
        form.add_layout("Worth more XP", ticks)

    def usual() -> str:
        return f"{capital(words.model)} {len(table.battle.side(side_id).members) + 1}"

    def add() -> None:
        role, called = ", ".join(kinds[key] for key in ticks.ticked()), name.text().strip()
        table.do(
            tracker.add_quick_member,
            side_id,
            called or usual(),
            w.number(wounds),
            role,
            ticks.ticked(),
        )
        name.clear()
        name.setPlaceholderText(usual())
        name.setFocus()
        ticks.tick(())

    name.setPlaceholderText(usual())
    form.finished.connect(lambda: table.do(ready_markers.late_first_markers))
    form.ok.clicked.disconnect()
    form.ok.clicked.connect(add)
    forms.show(form)
