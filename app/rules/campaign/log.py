"""The battle log: entering a battle that was played elsewhere, and correcting an entry."""

from app.models.base import Refusal
from app.models.battle import Battle, BattleDetail, Side, Stake
from app.models.campaign import LoggedBattle
from app.models.pack.pack import Pack
from app.rules.battle import lineup
from app.rules.campaign import scheduling, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.gang import founding
from app.rules.text import listed


def headline(board: CampaignState, fought: LoggedBattle) -> str:
    names = [board.name(each) for each in fought.players]
    if fought.winner is None:
        return " v ".join(names)
    if not fought.winner:
        return f"{listed(names)} drew"
    losers = (board.name(each) for each in fought.players if each != fought.winner)
    return f"{board.name(fought.winner)} beat {listed(losers)}"


def stake_text(board: CampaignState, fought: LoggedBattle) -> str:
    if fought.stake is None:
        return ""
    name = fought.stake.name
    if fought.winner is None:
        return f"For {name}"
    if owner(fought) == fought.holder:
        return f"{name} held" if fought.holder else f"{name} still unclaimed"
    return f"{name} taken from {board.name(fought.holder)}" if fought.holder else f"{name} claimed"


def owner(fought: LoggedBattle) -> str:
    """Who has the stake after the battle. After a draw, it stays where it was."""
    return fought.winner or fought.holder


def _check(fought: LoggedBattle) -> None:
    if len(set(fought.players)) < len(fought.players):
        raise Refusal("Choose two different sides.")


def enter(board: CampaignState, fought: LoggedBattle) -> CampaignState:
    """Only the result and the stake. The players settle up on their own copies."""
    _check(fought)
    board = board.with_campaign(board.campaign.with_battle(fought))
    if fought.stake is None:
        return board
    return territory_pool.move(board, fought.stake, owner(fought), headline(board, fought))


def to_settle(board: CampaignState, fought: LoggedBattle) -> tuple[CampaignState, Battle]:
    """The entry as a battle, which each gang that is here settles in the usual way."""
    _check(fought)
    here = [each for each in fought.players if each in board.gangs]
    if not here:
        raise Refusal("Neither side has its file here, so there is nobody to settle up.")
    for each in here:
        board = board.edit(each, "Finish founding", founding.finish_founding)
    guests = [Side(id=it, name=board.name(it)) for it in fought.players if it not in here]
    battle = lineup.new_battle(fought.id, fought.date, (board.gangs[it] for it in here), *guests)
    battle = battle.but(
        sides=tuple(map(battle.side, fought.players)), over=True, winner=fought.winner
    )
    if fought.stake and not any(_moves_stakes(board.pack_of(board.gangs[it])) for it in here):
        board = territory_pool.move(board, fought.stake, owner(fought), headline(board, fought))
    # It is rewarded by the phase that it was fought in.
    then = board.campaign.but(ends=board.campaign.ends[: max(0, fought.cycle - 1)])
    board = board.with_campaign(board.campaign.with_battle(fought.but(settled=False)))
    return board, _staked(scheduling.enrol(battle, then), fought, {it: it for it in fought.players})


def _moves_stakes(pack: Pack) -> bool:
    steps = (step for each in pack.sequences.values() for step in each.steps if not step.skip)
    return any(effect.call == "reassign-territory" for step in steps for effect in step.do)


def _staked(battle: Battle, fought: LoggedBattle, sides: dict[str, str]) -> Battle:
    tags = tuple(each for each in battle.tags if not each.startswith("staked-"))
    battle = battle.without_details("stake")
    if fought.stake is None:
        return battle.but(stake=None, stake_agreed=True, tags=tags)
    battle = battle.with_detail(BattleDetail(kind="stake", heading="Stake", text=fought.stake.name))
    return battle.but(
        stake=Stake(territory=fought.stake, holder=sides.get(fought.holder, "")),
        stake_agreed=True,
        tags=(*tags, f"staked-{fought.stake.source}"),
    )


def correct(board: CampaignState, old: LoggedBattle, new: LoggedBattle) -> CampaignState:
    """A stake moves to where it should have gone, unless it has changed hands again since."""
    _check(new)
    label = f"Correction: {headline(board, new)}"
    same = old.stake == new.stake
    if old.settled and not (same and owner(old) == owner(new)):
        board = _moved_back(board, old, owner(new) if same else old.holder, label)
        if new.stake and not same:
            board = territory_pool.move(board, new.stake, owner(new), label)
    return board.with_campaign(board.campaign.with_battle(new))


def corrected_battle(battle: Battle, fought: LoggedBattle) -> Battle:
    """The battle's own file, brought into line with its entry."""
    sides = dict(zip(fought.players, (side.id for side in battle.players), strict=False))
    winner = fought.winner and sides.get(fought.winner, "")
    battle = battle.but(date=fought.date, over=True, winner=winner)
    stake = battle.stake.territory if battle.stake else None
    return battle if stake == fought.stake else _staked(battle, fought, sides)


def strike(board: CampaignState, fought: LoggedBattle) -> CampaignState:
    if fought.settled:
        label = f"Struck from the log: {headline(board, fought)}"
        board = _moved_back(board, fought, fought.holder, label)
    return board.but(battles=tuple(it for it in board.campaign.battles if it.id != fought.id))


def settled_elsewhere(
    board: CampaignState, battle: Battle, side: str
) -> tuple[CampaignState, Battle]:
    """Its player has settled up on another copy. With nobody left to settle here, the stake
    moves now."""
    battle = battle.with_side(battle.side(side).but(settled=True))
    fought = next(each for each in board.campaign.battles if each.id == battle.id)
    if fought.stake and all(it.settled or it.gang not in board.gangs for it in battle.sides):
        now = [each.id for each in territory_pool.holders(board, fought.stake.id)]
        if now in ([], [fought.holder]):
            board = territory_pool.move(board, fought.stake, owner(fought), headline(board, fought))
    return board, battle


def without_campaign(battle: Battle) -> Battle:
    """Whoever has yet to settle it then moves no Territory."""
    battle = battle.without_details("campaign", "stake")
    return battle.but(campaign="", stake=None, stake_agreed=True)


def _moved_back(board: CampaignState, fought: LoggedBattle, to: str, label: str) -> CampaignState:
    if fought.stake is None:
        return board
    log = board.campaign.battles
    later = log[[each.id for each in log].index(fought.id) + 1 :]
    if any(it.stake and it.stake.id == fought.stake.id and it.settled for it in later):
        return board
    now = [each.id for each in territory_pool.holders(board, fought.stake.id)]
    if now and now != [owner(fought)]:
        return board
    return territory_pool.move(board, fought.stake, to if board.campaign.has(to) else "", label)
