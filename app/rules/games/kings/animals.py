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
    """Return every animal in the battle, living or not."""
    wild = (side for side in battle.sides if side.wild)
    return [member for side in wild for member in side.members if member.own_line]


def kind(member: Member) -> tuple[str, bool]:
    """Return an animal's id in the pack, and whether it came in a herd."""
    line = member.own_line
    if line is None:
        return "", False
    return line.role_id, bestiary.HERD in line.subtypes


def profile(pack: Pack, member: Member) -> Animal:
    key, in_herd = kind(member)
    if key not in pack.wildlife.animals:
        raise Refusal(f"{pack.name} no longer has the rules for {member.name}.")
    return pack.wildlife.animals[key].profile(in_herd=in_herd)


def living(play: Play) -> list[Member]:
    """Return the living animals that the pack knows.

    One whose rules have left the pack stays in the tracker, for the players to run.
    """
    known = play.pack.wildlife.animals
    return [
        member
        for member in everyone(play.fought)
        if units.standing(member) and kind(member)[0] in known
    ]


def _heads(member: Member) -> tuple[int, int]:
    """Return how many there were, and how many are alive. Wounds finish one off before the next."""
    brought = member.own_line.count if member.own_line else 1
    alive = ceil(member.wounds * brought / max(1, member.full_wounds))
    return brought, 0 if member.place == "out" else alive


def killed(member: Member) -> int:
    brought, alive = _heads(member)
    return brought - alive


def strength(member: Member) -> str:
    """Return what is left of an animal or a herd, in words."""
    brought, alive = _heads(member)
    if brought > 1:
        return f"{alive} of {brought} left"
    return f"{member.wounds} of {counted(member.full_wounds, 'wound')}"


def attack_dice(animal: Animal, member: Member) -> int:
    return member.wounds if animal.large else _heads(member)[1]


def place(play: Play, key: str, heads: int, *, stampeding: bool = False) -> list[Member]:
    """Put so many of one kind on the table, and return them. Those that rampage stand alone."""
    in_herd = heads > 1 or stampeding
    animal = play.pack.wildlife.animals[key].profile(in_herd=in_herd)
    battle = battle_setup.battle_of(play)
    if not any(side.id == SIDE for side in battle.sides):
        wild = Side(id=SIDE, name=play.pack.wildlife.name, wild=True)
        battle = battle.but(sides=(*battle.sides, wild))
    side = battle.side(SIDE)
    sizes = [1] * heads if animal.rampages else [heads]
    added = []
    for size in sizes:
        taken = {member.name for member in side.members}
        name = next(name for name in numbered(animal.name) if name not in taken)
        line = bestiary.line(play.pack, key, play.new_id(name), count=size, in_herd=in_herd)
        role = f"Herd of {size}" if size > 1 else ""
        known = sorted(tags.tags(play.pack.game, line))
        if stampeding:
            role = "In a stampede"
            known.append(STAMPEDING)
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
    """Return a choice for each of the pack's animals."""
    choices = []
    for key, animal in pack.wildlife.animals.items():
        wounds = counted(animal.wounds, "wound")
        choices.append(Choice(key, animal.name, wounds if animal.rampages else f"{wounds} each"))
    return choices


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
    stampedes = {f"stampede/{key}": stampede for key, stampede in wildlife.stampedes.items()}
    choices = kinds(play.pack)
    for key, stampede in stampedes.items():
        choices.append(Choice(key, stampede.name, wildlife.animals[stampede.of].name))
    assumed = None if play.at_table else ()
    chosen = yield from play.ask.choose_some("which", "Which animals?", choices, assumed=assumed)
    for key in chosen:
        with play.within(key):
            text = yield from _add_group(play, key, stampedes.get(key))
        if play.at_table:
            play.tell(text)
        else:
            play.note(f"{text}.", "good")


def _add_group(play: Play, key: str, stampede: Stampede | None) -> Procedure[str]:
    """Add animals of one kind, or a stampede of several. Return the words that tell of it."""
    mixed = (stampede.of, *stampede.may_hold) if stampede else (key,)
    wanted = {}
    for animal_id in mixed:
        wanted[animal_id] = yield from _how_many(play, animal_id, stampede)
    placed = []
    for animal_id, heads in wanted.items():
        if heads:
            place(play, animal_id, heads, stampeding=stampede is not None)
            placed.append(f"{heads} × {play.pack.wildlife.animals[animal_id].name}")
    heading = stampede.name if stampede else "On the table"
    return f"{heading}: {listed(placed)}"


def met(play: Play) -> Procedure[list[Member]]:
    """Return the living animals.

    A sequence that is tried on its own has none, and so begins by adding some.
    """
    if not everyone(play.fought):
        yield from add(play)
    if not living(play):
        play.note("There are no animals on the table.")
    return living(play)


def wound(play: Play, member: Member, wounds: int, by: str) -> bool:
    """Take wounds from an animal or a herd, and return whether any of it lives."""
    before = play.fought.member(member.id)
    after = before.but(wounds=max(0, before.wounds - wounds))
    text = _wounding(before, after, wounds)
    if not after.wounds:
        after = after.but(
            place="out", out_by=by, out_round=play.fought.round, marker="none", intent="", target=""
        )
    play.battle = play.fought.with_member(after)
    units.report(play, text)
    return after.wounds > 0


def _wounding(before: Member, after: Member, wounds: int) -> str:
    """Return the words for what so many wounds have done."""
    brought, alive = _heads(after)
    dealt = counted(wounds, "wound")
    if brought > 1:
        dead = killed(after) - killed(before)
        return f"{after.name}: {dealt}, {dead} killed, {alive or 'none'} left"
    if not wounds:
        return f"{after.name} takes no wounds"
    if not after.wounds:
        return f"{after.name} takes {dealt}, and is killed"
    return f"{after.name} takes {dealt}: {after.wounds} left"


def react(play: Play, member: Member, reaction: str, unit: Member) -> None:
    """Note what the animal will do in its turn.

    Ruling: an animal keeps only its newest reaction.
    """
    target = "" if reaction == rampage.STAY else unit.id
    member = play.fought.member(member.id).but(intent=reaction, target=target)
    play.battle = play.fought.with_member(member)
    units.report(play, f"{member.name} will {_FORETOLD[reaction].format(unit.name)}")
