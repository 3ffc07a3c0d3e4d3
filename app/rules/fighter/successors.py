"""Who may take over as Leader, and what that makes of them."""

from app.models.fighter import CAPTURED, Fighter, Promotion
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.fighter import characteristics, experience, tags


def may_lead(gang: Gang, pack: Pack) -> list[Fighter]:
    never = pack.leadership.never
    return [it for it in gang.roster if not (never and tags.matches(gang.game, it, never))]


def best_heirs(gang: Gang, pack: Pack) -> tuple[list[Fighter], str]:
    """Those with the best claim, and why. Ruling: one In Recovery may succeed; a captive not."""
    free = [each for each in may_lead(gang, pack) if each.state != CAPTURED]
    for name, who in pack.leadership.heirs.items():
        if group := [each for each in free if tags.matches(gang.game, each, who)]:
            return _best_of(gang, pack, group, name)
    return [], ""


def _best_of(gang: Gang, pack: Pack, group: list[Fighter], name: str) -> tuple[list[Fighter], str]:
    if len(group) == 1:
        return group, f"the only one of the {name}"
    stat = pack.leadership.characteristic
    column = gang.game.characteristics[stat]

    def standing(fighter: Fighter) -> float:
        value = characteristics.read(gang.game, fighter, stat).value
        if isinstance(value, str):
            return float("-inf")
        return value if column.better == "high" else -value

    best = [each for each in group if standing(each) == max(map(standing, group))]
    shown = column.show(characteristics.read(gang.game, best[0], stat).value)
    why = f"the best {column.name} ({shown}) of the {name}"
    if len(best) == 1:
        return best, why
    most = max(map(experience.total_xp, best))
    best = [each for each in best if experience.total_xp(each) == most]
    return best, f"{why}, and the most XP ({most})"


def promote(gang: Gang, pack: Pack, heir: Fighter, old: Fighter) -> Fighter:
    """Only its role and Subtypes change: its profile, cost and equipment stay as they were."""
    rules, named = pack.leadership, pack.gang_list(gang.list_id).heir
    roles = pack.gang_list(gang.list_id).roles
    leading = [key for key, role in roles.items() if rules.subtype in role.subtypes]
    # Ruling: the heir's kind decides between Leader roles.
    role_id = max(
        leading,
        key=lambda key: (len(set(roles[key].subtypes) & set(heir.subtypes)), key == old.role_id),
        default="",
    )
    role = heir if rules.own_skills else roles.get(role_id) or old
    was = Promotion(
        succeeded=old.id,
        role=heir.role,
        role_id=heir.role_id,
        subtypes=heir.subtypes,
        primary=heir.primary,
        secondary=heir.secondary,
        advanced_to=heir.advanced_to,
        regent=bool(named and named.regent),
    )
    subtypes = (rules.subtype, *(each for each in heir.subtypes if each not in rules.loses))
    if was.regent:
        return heir.but(subtypes=subtypes, promotion=was)
    return heir.but(
        role=roles[role_id].name if role_id else old.role,
        role_id=role_id,
        subtypes=subtypes,
        primary=role.primary,
        secondary=role.secondary,
        items=tuple(item.but(kept=True) for item in heir.items),
        promotion=was,
    )
