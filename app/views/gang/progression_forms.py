"""Entering skills, Advancements and injuries straight on the card."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QMenu

from app.models.base import new_id
from app.models.fighter import Mark, Skill
from app.models.pack.pack import RankUp
from app.rules.engine.play import table_for
from app.rules.fighter import custom, experience, profile_changes
from app.rules.gang import advancements, hiring
from app.views.gang.fighter_actions import FighterActions
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.profile_fields import ProfileFields


class ProgressionForms(FighterActions):
    def _fill_sets(self, menu: QMenu, sets: Iterable[str], take: "partial[None]") -> None:
        pack = self.editor.pack
        for each in sets:
            inner = menu.addMenu(w.literal(pack.skill_sets[each].label))
            for skill in advancements.unlearnt(pack, self.fighter, each):
                entry = pack.skills[skill]
                w.entry(inner, entry.name, partial(take, skill), hint=entry.text)

    def _learn(self, origin: str, source: str) -> None:
        skill = hiring.skill(self.editor.pack, source).but(origin=origin)
        self.change(f"learn {skill.name}", lambda it: hiring.learn(it, skill))

    def fill_starting_skills(self, menu: QMenu) -> None:
        pack = self.editor.pack
        for each in self.fighter.primary:
            menu.addSeparator()
            for skill in (
                advancements.unlearnt(pack, self.fighter, each) if each in pack.skill_sets else ()
            ):
                entry, skills = pack.skills[skill], pack.skill_sets[each]
                name = entry.name.removesuffix(f" ({skills.name})")
                text = f"{name} ({skills.name}{', provisional' * skills.provisional})"
                w.entry(menu, text, partial(self._learn, "start", skill), hint=entry.text)

    def fill_fixed_skills(self, menu: QMenu, skill_set: str) -> None:
        pack = self.editor.pack
        for skill in advancements.unlearnt(pack, self.fighter, skill_set):
            entry = pack.skills[skill]
            text = entry.name + " (provisional)" * pack.skill_sets[skill_set].provisional
            w.entry(menu, text, partial(self._learn, "fixed", skill), hint=entry.text)

    def _specialise(self, specialism: str) -> None:
        pack = self.editor.pack
        label = f"{pack.specialisms[specialism].name} specialist"
        self.change(label, lambda it: hiring.specialise(pack, it, specialism))

    def fill_specialisms(self, menu: QMenu) -> None:
        pack = self.editor.pack
        for key, each in pack.specialisms.items():
            w.entry(
                menu, f"{each.name}: {pack.skills[each.skill].name}", partial(self._specialise, key)
            )

    def fill_skills(self, menu: QMenu) -> None:
        gang, pack = self.editor.gang, self.editor.pack
        for key in hiring.fixed_skills_due(gang, pack, self.fighter):
            text = f"Its fixed {pack.skill_sets[key].name} skill"
            self.fill_fixed_skills(menu.addMenu(w.literal(text)), key)
        menu.addSeparator()
        self._fill_sets(menu, pack.skill_sets, partial(self._learn, "learnt"))
        menu.addSeparator()
        w.entry(
            menu, "Another skill or rule…", partial(self._make_up_skill, "skill or rule", "learnt")
        )
        if spell := gang.game.words.spell.lower():
            w.entry(menu, f"A {spell}…", partial(self._make_up_skill, spell, "spell"))

    def _make_up_skill(self, what: str, origin: str) -> None:
        form = forms.Form(self.parent, f"A {what} for {self.fighter.name}", "Add")
        name = form.add("Name", w.line_edit(name="Name"))
        text = form.add("Reminder", w.line_edit(name="Reminder"))

        def add() -> None:
            skill = Skill(name=forms.required(name.text(), "a name"), text=text.text().strip())
            self.change(
                f"learn {skill.name}", lambda it: hiring.learn(it, skill.but(origin=origin))
            )

        form.run(add)

    def _advance(self, advance: str, skill: str = "") -> None:
        game, pack = self.editor.gang.game, self.editor.pack
        name = pack.skills[skill].name if skill else pack.advances[advance].name
        self.change(name, lambda it: advancements.take(game, pack, it, advance, new_id(), skill))

    def promote(self, promotion: RankUp) -> None:
        """A missed one uses up no later Advancement."""
        game, fighter = self.editor.gang.game, self.fighter
        mark = advancements.promotion_mark(fighter, promotion, new_id())
        free = promotion.rolls or fighter.advanced_to >= promotion.at
        self.change(
            promotion.name,
            lambda it: (
                profile_changes.add(it, mark) if free else profile_changes.advance(game, it, mark)
            ),
        )

    def _offer_wizard(self, menu: QMenu) -> None:
        game, fighter = self.editor.gang.game, self.fighter
        due, spends = len(experience.due(game, fighter)), advancements.spends_xp(game)
        if not spends:
            text = f"Roll for it ({due} due)…" if due else "Roll for one…"
        elif not due:
            text = f"Too little XP to spend ({fighter.xp})"
        elif experience.must_spend(game, fighter):
            text = f"Spend {experience.spends_at(game, fighter)} XP on a roll…"
        else:
            text = f"Spend XP ({fighter.xp} saved)…"
        start = partial(self.editor.start, "advance", self.id)
        w.entry(menu, text, start).setEnabled(bool(due) or not spends)
        menu.addSeparator()

    def fill_advances(self, menu: QMenu) -> None:
        game, pack, fighter = self.editor.gang.game, self.editor.pack, self.fighter
        if "advance" in pack.sequences:
            self._offer_wizard(menu)
        for key, advance in advancements.open_to(game, pack, fighter).items():
            xp = advancements.xp_cost(game, pack, fighter, key)
            parts = (xp and f"{xp} XP", advance.cost and f"+{advance.cost} {game.currency}")
            price = ", ".join(part for part in parts if part)
            text = f"{advance.name} ({price})" if price else advance.name
            why = advancements.why_not(game, pack, fighter, advance)
            if advance.skill and not why:
                sets = advancements.skill_sets(pack, fighter, advance)
                self._fill_sets(menu.addMenu(w.literal(text)), sets, partial(self._advance, key))
            else:
                w.entry(menu, text, partial(self._advance, key), hint=why).setEnabled(not why)
        menu.addSeparator()
        for promotion in pack.promotions.values():
            if advancements.promotion_at(game, pack, fighter, promotion.at) is promotion:
                w.entry(menu, promotion.name, partial(self.promote, promotion))
        w.entry(menu, "Another…", partial(self._make_up_mark, injury=False))

    def _injure(self, source: str) -> None:
        mark = profile_changes.injury(self.editor.pack, source, new_id())
        self.change(mark.name, lambda it: profile_changes.add(it, mark))

    def fill_injuries(self, menu: QMenu) -> None:
        gang, pack = self.editor.gang, self.editor.pack
        sources = list(pack.injuries)
        if table := pack.battle.injury_table:
            own = pack.table(table_for(gang, pack, self.fighter, table))
            w.entry(menu, f"Roll for {own.name}…", lambda: self.editor.start(table, self.id))
            menu.addSeparator()
            given = {effect.add for row in own.rows for effect in row.do}
            sources = [each for each in sources if each in given]
        for source in sources:
            injury = pack.injuries[source]
            text = f"{injury.name}: {injury.text}" if injury.text else injury.name
            w.entry(menu, text, partial(self._injure, source))
        menu.addSeparator()
        w.entry(menu, "Another…", partial(self._make_up_mark, injury=True))

    def _make_up_mark(self, *, injury: bool) -> None:
        game = self.editor.gang.game
        what = game.words.injury if injury else game.words.advancement
        hint = "+1 is a step better, and -1 a step worse."
        form = forms.Form(self.parent, f"{what} for {self.fighter.name}", "Add", hint)
        name = form.add("Name", w.line_edit(name="Name"))
        form.add_layout("Changes", fields := ProfileFields(game.characteristics))
        cost = form.add("Adds to cost", w.spin(0, "Adds to cost", -9999, 9999))

        def add() -> None:
            changes, sets = custom.read_effects(fields.texts())
            mark = Mark(
                id=new_id(),
                kind="injury" if injury else "advancement",
                name=forms.required(name.text(), "a name"),
                changes=changes,
                sets=sets,
                cost=w.number(cost),
            )
            self.change(
                mark.name,
                lambda it: (
                    profile_changes.add(it, mark)
                    if injury
                    else profile_changes.advance(game, it, mark)
                ),
            )

        form.run(add)
