"""The campaign phase, and the Territory that a battle is fought for."""

from app.models.battle import Stake
from app.models.gang import Gang
from app.models.operations import GainTerritory, LoseTerritory
from app.rules.engine import battle_setup
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.gang import territories
from app.rules.procedures.campaign_stakes import stakes_for


@procedure("campaign-phase", "Asks which phase the battle belongs to")
def campaign_phase(play: Play) -> Procedure[None]:
    """Asked once for a battle: before it or, if it was only recorded, by the first to settle."""
    battle, phases = battle_setup.battle_of(play), play.pack.phases
    if agreed := next((each for each in battle.tags if each in phases), ""):
        play.gang = play.gang.but(phase=agreed) if play.context.battle else play.gang
    if agreed or not phases:
        return
    choices = [Choice(key, phase.name, phase.text) for key, phase in phases.items()]
    likely = choices[0 if play.gang.mode == "campaign" else -1].id
    likely = play.gang.phase if play.gang.phase in phases else likely
    known = likely if play.gang.mode == "skirmish" else None
    phase = yield from play.ask.choose(
        "phase", "Campaign phase", choices, assumed=known, usual=likely
    )
    play.gang = play.gang.but(phase=phase) if play.context.battle else play.gang
    play.battle = battle.but(tags=(*battle.tags, phase))
    battle_setup.set_detail(play, "Phase", phases[phase].name)


@procedure("stake", "Picks the Territory at stake")
def stake(play: Play) -> Procedure[None]:
    battle = battle_setup.battle_of(play)
    if battle.stake_agreed:
        return
    held = {
        territory.id: Stake(territory=territory, holder=gang.id)
        for gang in _gangs_here(play).values()
        for territory in gang.territories
        if not territories.permanent(play.pack, territory)
    }
    guests = {side.id: side for side in battle.sides if not side.gang}
    choices = [Choice("nothing", "Nothing"), Choice("unclaimed", "An unclaimed Territory")]
    if (of_campaign := stakes_for(play, battle)) is not None:
        # A campaign knows its pool, and what its guests hold.
        held, guests, choices = of_campaign, {}, choices[:1]
    for key, it in held.items():
        where = f"Held by {battle.side(it.holder).name}" if it.holder else "Unclaimed"
        choices.append(Choice(key, it.territory.name, where))
    choices += [Choice(key, f"A Territory of {side.name}") for key, side in guests.items()]
    chosen = yield from play.ask.choose("stake", "At stake", choices, usual="nothing")
    staked = held.get(chosen)
    if chosen == "unclaimed" or chosen in guests:
        source = yield from roll_territory(play, "territory")
        territory = territories.copy_of(play.pack, source, play.new_id("territory"))
        staked = Stake(territory=territory, holder=chosen if chosen in guests else "")
    play.battle = battle = battle.but(stake=staked, stake_agreed=True)
    if staked:
        play.battle = battle.but(tags=(*battle.tags, f"staked-{staked.territory.source}"))
        battle_setup.set_detail(play, "Stake", staked.territory.name, "stake")


def roll_territory(play: Play, purpose: str) -> Procedure[str]:
    """Rolled for where the pack has a table, and otherwise drawn."""
    table, sources = territories.table(play.pack)
    if not sources:
        choices = [Choice(key, each.name) for key, each in play.pack.territories.items()]
        return (yield from play.ask.draw(purpose, "Which Territory", choices, 1))[0]
    row = yield from play.ask.row(purpose, "Which Territory", table)
    return sources[table.rows.index(row)]


def _gangs_here(play: Play) -> dict[str, Gang]:
    """A post-battle run holds only its own gang, but the stake may be the other side's."""
    here = (play.gangs.fetch(side.gang) for side in battle_setup.battle_of(play).sides)
    return {gang: play.gangs.get(gang) for gang in here if gang}


@procedure("staked-effect", "Shows what the Territory at stake changes")
def staked_effect(play: Play) -> None:
    staked = battle_setup.battle_of(play).stake
    entry = play.pack.territories.get(staked.territory.source) if staked else None
    if entry and entry.staked:
        battle_setup.set_detail(play, entry.name, entry.staked)
        play.note(f"{entry.name} is at stake: {entry.staked}.", "info")


@procedure("announce-boons", "Lists the boons of each gang's Territories")
def announce_boons(play: Play) -> None:
    for gang in play.gangs.all:
        if boons := [f"{it.name}: {it.text}" for it in gang.territories if it.text]:
            battle_setup.set_detail(play, f"Boons of {gang.name}", "\n".join(boons))
            play.note("\n".join((gang.name, *boons)))


@procedure("reassign-territory", "Moves the Territory that was at stake", gives=("lost-territory",))
def reassign_territory(play: Play) -> Procedure[None]:
    """The first gang to settle up moves the Territory for both, so it is never in two places."""
    yield from stake(play)
    battle, own = play.fought, play.gang.id
    if battle.stake is None:
        play.note("No Territory was at stake.")
        return
    territory, holder, winner = battle.stake.territory, battle.stake.holder, battle.winner
    transfer = f"{battle.id}/stake"
    moved = next((each.text for each in battle.transfers if each.id == transfer), "")
    taker = battle.side(winner) if winner and winner != holder else None
    text = f"{taker.name} take {territory.name}" if taker else ""
    if moved and moved != text:
        play.note(f"The other side has settled the stake: {moved}.", "warning")
        return
    if taker is None:
        where = f"with {battle.side(holder).name}" if holder else "unclaimed"
        play.note(f"{territory.name} stays {where}.")
        return
    done = bool(moved) or transfer in play.gang.received
    loser = None if done else _gangs_here(play).get(holder)
    if loser and all(each.id != territory.id for each in loser.territories):
        play.note(f"{loser.name} no longer hold {territory.name}.", "warning")
        return
    play.note(f"{text}.", "good" if winner == own else "bad")
    if holder == own:
        play.facts.tags.add("lost-territory")
    if done:
        return
    # The gang's own part goes in the battle too, so that the other side sees that it is done.
    play.send(taker.id, text, GainTerritory(territory=territory), transfer=transfer)
    if holder:
        play.send(holder, text, LoseTerritory(territory=territory.id), transfer=transfer)
    if winner == own:
        play.gang = territories.gain(play.gang, play.pack, territory)
    elif holder == own:
        play.gang = territories.lose(play.gang, play.pack, territory.id)
    play.gang = play.gang.but(received=(*play.gang.received, transfer))
