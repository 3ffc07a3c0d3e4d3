"""The animals' side of a battle: adding to it, wounding it, and what each will do next."""

from math import ceil

from app.models.base import Refusal
from app.models.battle import Battle, Member, Side
from app.models.pack.pack import Pack
from app.models.pack.wildlife import Animal, Stampede
from app.rules.engine import battle_setup
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.fighter import tags
from app.rules.games.kings import bestiary, rampage, units
from app.rules.text import counted, listed, numbered

SIDE = "wild"
STAMPEDING = "stampeding"
MOST = 40
_FORETOLD = {
    rampage.AWAY: "move straight away from {}",
    rampage.CHARGE: "charge straight at {}",
    rampage.STAY: "stay where it is",
}


def everyone(battle: Battle) -> list[Member]:
    return [it for side in battle.sides if side.wild for it in side.members if it.own_line]


def kind(member: Member) -> tuple[str, bool]:
    """Its id in the pack, and whether it came in a herd."""
    line = member.own_line
    return (line.role_id, bestiary.HERD in line.subtypes) if line else ("", False)


def profile(pack: Pack, member: Member) -> Animal:
    key, in_herd = kind(member)
    if key not in pack.wildlife.animals:
        raise Refusal(f"{pack.name} no longer has the rules for {member.name}.")
    return pack.wildlife.animals[key].profile(in_herd=in_herd)


def living(play: Play) -> list[Member]:
    """One whose rules have left the pack stays in the tracker, for the players to run."""
    known = play.pack.wildlife.animals
    return [it for it in everyone(play.fought) if units.standing(it) and kind(it)[0] in known]


def _heads(member: Member) -> tuple[int, int]:
    """How many there were, and how many are alive. Wounds finish one off before the next."""
    brought = member.own_line.count if member.own_line else 1
    alive = ceil(member.wounds * brought / max(1, member.full_wounds))
    return brought, 0 if member.place == "out" else alive


def killed(member: Member) -> int:
    brought, alive = _heads(member)
    return brought - alive


def strength(member: Member) -> str:
    brought, alive = _heads(member)
    if brought > 1:
        return f"{alive} of {brought} left"
    return f"{member.wounds} of {counted(member.full_wounds, 'wound')}"


def attack_dice(animal: Animal, member: Member) -> int:
    return member.wounds if animal.large else _heads(member)[1]


def place(play: Play, key: str, heads: int, *, stampeding: bool = False) -> list[Member]:
    """Put so many of one kind on the table."""
    in_herd = heads > 1 or stampeding
    animal = play.pack.wildlife.animals[key].profile(in_herd=in_herd)
    battle = battle_setup.battle_of(play)
    if not any(side.id == SIDE for side in battle.sides):
        wild = Side(id=SIDE, name=play.pack.wildlife.name, wild=True)
        battle = battle.but(sides=(*battle.sides, wild))
    side, added = battle.side(SIDE), []
    sizes = [1] * heads if animal.rampages else [heads]
    for size in sizes:
        taken = {each.name for each in side.members}
        name = next(each for each in numbered(animal.name) if each not in taken)
        line = bestiary.line(play.pack, key, play.new_id(name), count=size, in_herd=in_herd)
        role, known = f"Herd of {size}" if size > 1 else "", sorted(tags.tags(play.pack.game, line))
        if stampeding:
            role, known = "In a stampede", [*known, STAMPEDING]
        member = Member(
            id=line.id,
            name=name,
            own_line=line.but(name=name),
            role=role,
            tags=tuple(known),
            full_wounds=size * animal.wounds,
            wounds=size * animal.wounds,
            marker="ready" if battle.turn == SIDE else "none",
        )
        side = side.but(members=(*side.members, member))
        added.append(member)
    play.battle = battle.with_side(side)
    return added


def kinds(pack: Pack) -> list[Choice]:
    return [
        Choice(key, it.name, counted(it.wounds, "wound") + ("" if it.rampages else " each"))
        for key, it in pack.wildlife.animals.items()
    ]


def _how_many(play: Play, key: str, stampede: Stampede | None) -> Procedure[int]:
    animal = play.pack.wildlife.animals[key]
    prompt = f"{stampede.name} · " if stampede else ""
    prompt += f"{animal.name}: how many"
    if stampede and key != stampede.of:
        return (yield from play.ask.number(key, prompt, assumed=0, most=MOST))
    return (yield from play.ask.number(key, prompt, usual=animal.usual, least=1, most=MOST))


@procedure("add-animals", "Puts animals on the table", gives=("large", "herd"))
def add(play: Play) -> Procedure[None]:
    wildlife = play.pack.wildlife
    stampedes = {f"stampede/{key}": each for key, each in wildlife.stampedes.items()}
    choices = kinds(play.pack)
    choices += [Choice(key, it.name, wildlife.animals[it.of].name) for key, it in stampedes.items()]
    assumed = None if play.at_table else ()
    for key in (
        yield from play.ask.choose_some("which", "Which animals?", choices, assumed=assumed)
    ):
        stampede, wanted = stampedes.get(key), {}
        mixed = (stampede.of, *stampede.may_hold) if stampede else (key,)
        with play.within(key):
            for each in mixed:
                wanted[each] = yield from _how_many(play, each, stampede)
            wanted = {each: heads for each, heads in wanted.items() if heads}
            for each, heads in wanted.items():
                place(play, each, heads, stampeding=stampede is not None)
        what = listed(f"{heads} × {wildlife.animals[each].name}" for each, heads in wanted.items())
        text = f"{stampede.name if stampede else 'On the table'}: {what}"
        if play.at_table:
            play.tell(text)
        else:
            play.note(f"{text}.", "good")


def met(play: Play) -> Procedure[list[Member]]:
    """The living. A sequence that is tried on its own has none, and so begins by adding some."""
    if not everyone(play.fought):
        yield from add(play)
    if not living(play):
        play.note("There are no animals on the table.")
    return living(play)


def wound(play: Play, member: Member, wounds: int, by: str) -> bool:
    """Gives whether any of it lives."""
    before = play.fought.member(member.id)
    after = before.but(wounds=max(0, before.wounds - wounds))
    text = f"{member.name} takes {counted(wounds, 'wound') if wounds else 'no wounds'}"
    if _heads(before)[0] > 1:
        text = f"{member.name}: {counted(wounds, 'wound')}, {killed(after) - killed(before)} killed"
        text += f", {_heads(after)[1] or 'none'} left"
    elif wounds:
        text += f": {after.wounds} left" if after.wounds else ", and is killed"
    if not after.wounds:
        gone = {"marker": "none", "intent": "", "target": "", "out_round": play.fought.round}
        after = after.but(place="out", out_by=by, **gone)
    play.battle = play.fought.with_member(after)
    units.report(play, text)
    return after.wounds > 0


def react(play: Play, member: Member, reaction: str, unit: Member) -> None:
    """Ruling: an animal keeps only its newest reaction."""
    target = "" if reaction == rampage.STAY else unit.id
    member = play.fought.member(member.id).but(intent=reaction, target=target)
    play.battle = play.fought.with_member(member)
    units.report(play, f"{member.name} will {_FORETOLD[reaction].format(unit.name)}")
