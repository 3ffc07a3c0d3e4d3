"""A campaign's Territories. A gang owns its own, and the pool is what nobody holds."""

from collections import deque
from collections.abc import Iterable
from functools import partial
from random import Random

from app.models.base import Refusal, new_id, slug
from app.models.campaign import GangPatch, Player
from app.models.dice import parse
from app.models.gang import Gang, Territory
from app.models.pack.pack import Pack
from app.rules.campaign.campaign_state import CampaignState
from app.rules.gang import territories

Thrown = deque[str]
"""What real dice or cards gave, as the pack's Territories in the order that they are dealt.
Dealing uses it up, and leaves an empty one to the app."""


def holders(board: CampaignState, territory: str) -> list[Player]:
    """One at most, unless a file has been changed elsewhere."""
    playing = board.campaign.playing
    return [it for it in playing if any(each.id == territory for each in board.holdings(it))]


def pool(board: CampaignState) -> list[Territory]:
    held = {each.id for player in board.campaign.playing for each in board.holdings(player)}
    free = (each for each in board.campaign.territories if each.id not in held)
    return sorted(free, key=lambda each: slug(each.name))


def contested(board: CampaignState, but_for: str = "") -> set[str]:
    """The Territories that wait for a battle to be settled."""
    waiting = (it for it in board.campaign.battles if not it.settled and it.id != but_for)
    return {it.stake.id for it in waiting if it.stake}


def require_uncontested(board: CampaignState, territory: Territory) -> None:
    if territory.id in contested(board):
        raise Refusal(f"{territory.name} is at stake in a battle that is not settled yet.")


def may_hold(board: CampaignState, player: str) -> bool:
    gang = board.gangs.get(player)
    return not gang or "territories" not in board.pack_of(gang).gang_list(gang.list_id).never


def draw(
    pack: Pack,
    count: int,
    random: Random,
    out: Iterable[Territory] = (),
    thrown: Thrown | None = None,
) -> list[Territory]:
    """Rolled for where the pack has a table. Otherwise drawn from a deck, which can run out."""
    table, sources = territories.table(pack)
    given = [thrown.popleft() if thrown else "" for _ in range(count)]
    left = given.count("")
    if sources:
        dice = parse(table.dice)
        rows = (table.row(dice.total(dice.roll(random))) for _ in range(left))
        drawn = [sources[table.rows.index(row)] for row in rows]
    else:
        gone = {*(each.source for each in out), *given, *(thrown or ())}
        deck = [key for key, it in pack.territories.items() if key not in gone and not it.permanent]
        drawn = random.sample(deck, min(left, len(deck)))
    chance = iter(drawn)
    dealt = filter(None, (each or next(chance, "") for each in given))
    return [territories.copy_of(pack, source, new_id()) for source in dealt]


def read_throw(pack: Pack, typed: str) -> str:
    """The pack's Territory for a roll, for a name, or for the start of just one name."""
    table, sources = territories.table(pack)
    if not (wanted := slug(typed)):
        return ""
    if sources and wanted.isdecimal():
        if wanted not in map(str, parse(table.dice).odds()):
            raise Refusal(f"{typed} is not a {table.dice} roll.")
        return sources[table.rows.index(table.row(int(wanted)))]
    names = {key: slug(it.name) for key, it in pack.territories.items() if not it.permanent}
    found = [key for key, name in names.items() if name == wanted]
    found = found or [key for key, name in names.items() if name.startswith(wanted)]
    if len(found) != 1:
        raise Refusal(f"{'More than one' if found else 'No'} Territory begins with “{typed}”.")
    return found[0]


def dealt_since(before: CampaignState, after: CampaignState) -> list[str]:
    """Who got each Territory that was dealt, in order. The pool is nobody."""
    brought = (it for gang in before.gangs.values() for it in gang.territories)
    known = {each.id for each in (*before.campaign.territories, *brought)}
    fresh = (each for each in after.campaign.territories if each.id not in known)
    return [next((after.name(it.id) for it in holders(after, each.id)), "") for each in fresh]


def add(board: CampaignState, *added: Territory) -> CampaignState:
    known = {each.id for each in board.campaign.territories}
    fresh = (each for each in added if each.id not in known)
    return board.but(territories=(*board.campaign.territories, *fresh))


def remove(board: CampaignState, territory: Territory) -> CampaignState:
    """Out of the campaign, and out of its holder's hands."""
    require_uncontested(board, territory)
    board = move(board, territory, "", f"{territory.name} leaves the campaign")
    left = (each for each in board.campaign.territories if each.id != territory.id)
    return board.but(territories=tuple(left))


def swap(board: CampaignState, old: Territory, new: Territory) -> CampaignState:
    holder = next((each.id for each in holders(board, old.id)), "")
    return move(remove(board, old), new, holder, f"Hold {new.name} in place of {old.name}")


def move(board: CampaignState, territory: Territory, to: str, label: str) -> CampaignState:
    """To a player or, with none, to the pool. It is then in that one place."""
    board, had = add(board, territory), holders(board, territory.id)
    for player in had:
        if player.id != to:
            board = _hand(board, player, territory, label, gains=False)
    if to and may_hold(board, to) and all(each.id != to for each in had):
        board = _hand(board, board.campaign.player(to), territory, label, gains=True)
    return board


def _hand(
    board: CampaignState, player: Player, territory: Territory, label: str, *, gains: bool
) -> CampaignState:
    if player.id in board.gangs:
        return board.edit(player.id, label, partial(_change, territory=territory, gains=gains))
    return hand_absent(board, player, territory, label, gains=gains)


def _change(gang: Gang, pack: Pack, *, territory: Territory, gains: bool) -> Gang:
    if gains:
        return territories.gain(gang, pack, territory)
    return territories.lose(gang, pack, territory.id)


def hand_absent(
    board: CampaignState, player: Player, territory: Territory, label: str, *, gains: bool
) -> CampaignState:
    """The campaign keeps it for a guest, and for a gang whose file is missing."""
    others = tuple(each for each in player.holds if each.id != territory.id)
    if gains == (others != player.holds):
        return board
    board = board.with_player(player.but(holds=(*others, territory) if gains else others))
    patch = GangPatch(territories=(territory,)) if gains else GangPatch(removed=(territory.id,))
    return board if player.guest else board.owe(player, label, patch)


def recognised(gang: Gang, known: Iterable[Territory]) -> Gang:
    """A Territory that was added on another laptop has an id of its own there. It is taken to be
    the first of the same name in `known` that the gang does not hold already."""
    known = list(known)
    ids = {each.id for each in known}
    spare = [each for each in known if all(each.id != it.id for it in gang.territories)]
    held = []
    for own in gang.territories:
        twins = [each for each in spare if each.name == own.name and own.id not in ids]
        spare = [each for each in spare if each not in twins[:1]]
        held.append(twins[0] if twins else own)
    return gang.but(territories=tuple(held))
