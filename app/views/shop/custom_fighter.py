"""Making up a fighter, or changing what one is."""

from random import Random

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal, new_id
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.fighter import custom
from app.rules.gang import hiring, recruits
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.profile_fields import ProfileFields, Ticks

_NEW = "Start from a listed role and change it, or fill it all in yourself."


def skill_headings(pack: Pack) -> tuple[str, str]:
    """A game that has no Secondary skills has no Primary ones either, just skills."""
    roles = (role for each in pack.lists.values() for role in each.roles.values())
    if any(role.secondary for role in roles):
        return "Primary skills", "Secondary skills"
    return "Skill lists", ""


class FighterForm(forms.Form):
    def __init__(
        self,
        parent: QWidget,
        gang: Gang,
        pack: Pack,
        old: Fighter | None = None,
        *,
        hired_gun: bool = False,
        subtype: str = "",
    ) -> None:
        words = gang.game.words
        sort = subtype or ("Hired Gun" if hired_gun else words.fighter)
        title = f"Edit {old.name}" if old else f"Make up a {sort}"
        hint = "The profile as it joined. Whatever it has gained or bought since applies on top."
        super().__init__(parent, title, "Save" if old else words.hire, hint if old else _NEW)
        self.fields.setVerticalSpacing(6)
        self.gang, self.old, game = gang, old, gang.game
        self.hired_gun, self._subtype = hired_gun, subtype
        roles = pack.gang_list(gang.list_id).roles
        if hired_gun or (old and old.role_id in pack.hired_guns):
            roles = pack.hired_guns | roles
        self.models = {key: hiring.recruit(gang, pack, key, "", "") for key in roles}
        self.models |= {f"custom/{each.role}": each for each in custom.roles(gang)}
        options = [("", "None"), *((key, each.role) for key, each in self.models.items())]

        units = [each.count for each in (*self.models.values(), *gang.fighters) if each.unit]
        # Where there are units, the pack's names are those of their leaders.
        name = old.name if old else "" if units else hiring.random_name(gang, pack, "", Random())
        self.name = w.line_edit(name, "Name")
        self.role = w.line_edit(name="Role")
        self.model = w.combo(options, "Listed role", old.role_id if old else "")
        self.add_layout("Name", w.row(self.name, w.label("Role", "muted"), self.role))
        types = dict.fromkeys(
            [*(it.name for it in game.types.values()), old.type if old else "Fighter"]
        )
        self.type = w.combo(((each, each) for each in types), "Type")
        typed = (w.label("Type", "muted"), self.type) if len(types) > 1 else ()
        self.add_layout(
            "Buys as" if old else "Start from", w.row(self.model, *typed, grow=self.model)
        )
        known = [kind.name for kind in game.subtypes.values()]
        self.subtypes = Ticks({each: each for each in known}, 7)
        if known:
            self.add_layout("Subtypes", self.subtypes)
        self.more = self.add(
            "" if known else "Subtypes",
            w.line_edit(placeholder=f"{'Other ' * bool(known)}Subtypes, with commas between"),
        )
        self.profile = ProfileFields(game.characteristics)
        self.add_layout("Profile", self.profile)
        sets = {key: each.name for key, each in pack.skill_sets.items()}
        self.primary, self.secondary = Ticks(sets, 7), Ticks(sets, 7)
        for heading, ticks in zip(
            skill_headings(pack), (self.primary, self.secondary), strict=True
        ):
            if sets and heading:
                self.add_layout(heading, ticks)
        self.cost, self.paid = w.spin(0, "Cost"), w.spin(0, "Price paid")
        self.xp = w.spin(0, "Starting XP")
        self.slots = w.spin(-1, "Weapon slots", -1, 99)
        self.slots.setSpecialValueText("As its Type")
        self.slots.setMinimumWidth(120)
        self.gains_xp = w.check("Gains XP", bool(words.advancement))
        self.figures = w.spin(0, "Figures", 0, 1000)
        self.figures.setSpecialValueText("No unit")
        self.upkeep, self.rating = w.spin(0, "Upkeep"), w.spin(0, "Rating")
        kinds = (*game.types.values(), *game.subtypes.values())
        line = w.row(self.cost)
        for shown, text, field in (
            (not old, "Pay", self.paid),
            (not old and words.advancement, "XP", self.xp),
            (any(kind.slots is not None for kind in kinds), "Slots", self.slots),
            (units, "Figures", self.figures),
        ):
            if shown:
                w.fill(line, w.label(text, "muted"), field)
        self.figures.setValue(units[0] if units else 0)
        self.add_layout("Cost", w.fill(line, *[self.gains_xp] * bool(words.advancement), None))
        adds = w.label(f"Adds to the {words.rating}, before XP", "muted")
        self._terms = w.row(self.upkeep, adds, self.rating, None)
        self.add_layout("Upkeep", self._terms)
        owners = [(it.id, it.name) for it in gang.roster if not it.owner and it is not old]
        self.owner = self.add("A Pet’s owner", w.combo(owners, "Owner", old.owner if old else ""))

        self.cost.valueChanged.connect(self.paid.setValue)
        self.model.activated.connect(self._take_role)
        for box in self.subtypes.boxes.values():
            box.toggled.connect(self._show_what_follows)
        self.type.currentIndexChanged.connect(self._show_subtypes)
        if old:
            self._fill(old)
        elif hired_gun:
            self.subtypes.tick(
                recruits.as_hired_gun(game, Fighter(id="", name="", role="")).subtypes
            )
            self.gains_xp.setChecked(False)
        if subtype:
            self.subtypes.tick((subtype,))
        self._show_subtypes()
        self._show_what_follows()
        (self.role if name else self.name).setFocus()

    def _show_subtypes(self) -> None:
        """One that the fighter has already stays in view, whatever its Type."""
        open_to = recruits.subtypes_for(self.gang.game, self.type.currentData())
        own = self.old.subtypes if self.old and self.old.type == self.type.currentData() else ()
        for name, box in self.subtypes.boxes.items():
            box.setVisible(name in (*open_to, *own))
            box.setChecked(box.isChecked() and not box.isHidden())

    @property
    def _has_upkeep(self) -> bool:
        fighter = self.old or Fighter(id="", name="", role="")
        return recruits.has_upkeep(self.gang.game, fighter.but(subtypes=self.subtypes.ticked()))

    def _show_what_follows(self) -> None:
        self.fields.setRowVisible(self._terms, self._has_upkeep)
        self.fields.setRowVisible(self.owner, "Pet" in self.subtypes.ticked())

    def _take_role(self) -> None:
        """A change of role keeps the fighter's own profile and cost."""
        if model := self.models.get(self.model.currentData()):
            old = self.old
            if self._subtype:
                model = model.but(subtypes=(self._subtype,))
            kept = ("profile", "base_cost", "count", "upkeep", "rating")
            self._fill(model.but(**{key: getattr(old, key) for key in kept}) if old else model)

    def _fill(self, fighter: Fighter) -> None:
        self.role.setText(fighter.role)
        self.type.setCurrentIndex(max(0, self.type.findData(fighter.type)))
        self.subtypes.tick(fighter.subtypes)
        self.more.setText(", ".join(it for it in fighter.subtypes if it not in self.subtypes.boxes))
        self.profile.show_values(fighter.profile)
        self.primary.tick(fighter.primary)
        self.secondary.tick(fighter.secondary)
        self.cost.setValue(fighter.base_cost)
        self.xp.setValue(fighter.xp)
        self.slots.setValue(-1 if fighter.slots is None else fighter.slots)
        self.gains_xp.setChecked(fighter.gains_xp)
        self.figures.setValue(fighter.count if fighter.unit else 0)
        self.upkeep.setValue(fighter.upkeep)
        self.rating.setValue(fighter.rating or 0)

    def fighter(self) -> Fighter:
        xp, slots = w.number(self.xp), w.number(self.slots)
        fighter = self.old or Fighter(id=new_id(), name="", role="", xp=xp, advanced_to=xp)
        model = self.models.get(self.model.currentData())
        more = filter(None, map(str.strip, self.more.text().split(",")))
        fighter = fighter.but(
            name=forms.required(self.name.text(), "a name"),
            role=forms.required(self.role.text(), "a role"),
            role_id=model.role_id if model and self.old else "",
            type=self.type.currentData(),
            subtypes=tuple(dict.fromkeys((*self.subtypes.ticked(), *more))),
            profile=self.profile.values(),
            base_cost=w.number(self.cost),
            slots=None if slots < 0 else slots,
            gains_xp=self.gains_xp.isChecked(),
            primary=self.primary.ticked() if self.primary.boxes else fighter.primary,
            secondary=self.secondary.ticked() if self.secondary.boxes else fighter.secondary,
            provisional=False,
        )
        figures = w.number(self.figures)
        fighter = fighter.but(unit=figures > 0, count=figures or fighter.kits)
        if self._has_upkeep:
            fighter = fighter.but(upkeep=w.number(self.upkeep), rating=w.number(self.rating))
        if self.hired_gun:
            fighter = recruits.as_hired_gun(self.gang.game, fighter)
        if not recruits.is_pet(self.gang.game, fighter):
            return fighter.but(owner="")
        if not self.owner.currentData():
            raise Refusal("A Pet needs an owner. Hire one first.")
        return fighter.but(owner=self.owner.currentData())
