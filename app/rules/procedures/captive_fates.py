"""Taking a captive in a battle, and settling its fate later from either gang's side."""

from collections.abc import Iterable

from app.models.base import Refusal
from app.models.battle import Side
from app.models.effects import Effect
from app.models.fighter import CAPTURED, DEAD
from app.models.gang import Captive
from app.models.operations import HoldCaptive
from app.models.references import (
    Idle,
    StateId,
    Tag,
)
from app.rules.engine import effects
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice, no, yes
from app.rules.fighter import equipment
from app.rules.gang import departures, territories
from app.rules.gang.captives import captive_price, captors, held, record_of, without
from app.rules.procedures import succession


@procedure("captured", "Leaves the fighter in enemy hands, and gives its captor a record of it")
def taken(play: Play, *, ransom: int = 0) -> None:
    """The fighter stays in enemy hands: its captor gets a record of it."""
    battle, fighter = play.battle, play.fighter
    play.update(fighter.but(state=CAPTURED))
    member = battle.find(fighter.id) if battle else None
    if battle is None or member is None:
        return
    side = captors(battle, member)
    play.update(play.fighter.but(captor=side.gang, captor_name=side.name))
    text = f"{side.name} hold {fighter.name} captive"
    captive = record_of(play.gang, fighter.id).but(ransom=ransom)
    play.send(side.id, text, HoldCaptive(captive=captive))
    play.note(f"{text}.", "bad")


@procedure("captives-from-guests", "Asks who was taken from a side that has no gang here")
def from_guests(play: Play) -> Procedure[None]:
    """A guest rolls its own injuries, so the player says who was taken."""
    if play.battle is None:
        return
    for side in play.battle.sides:
        if side.gang:
            continue
        count = yield from play.ask.number(
            f"{side.id}/captives", f"Captives taken from {side.name}", most=20
        )
        fallen = [each.name for each in side.members if each.place == "out" and not each.captured]
        for number in range(1, count + 1):
            with play.within(f"{side.id}/captive-{number}"):
                likely = next(iter(fallen[number - 1 :]), f"Captive {number}")
                yield from hold_stranger(play, side, likely)


def hold_stranger(play: Play, home: Side, likely_name: str) -> Procedure[None]:
    """Ask about a captive whose own gang is not here, and hold it."""
    name = yield from play.ask.text("name", "The captive’s name", likely_name)
    value = yield from play.ask.number("value", f"The cost of {name}")
    captive = Captive(id=play.new_id("id"), name=name, gang_name=home.name, value=value)
    if "outlaw" in play.pack.standings:
        prompt = f"Is {name} an outlaw?"
        outlaw = yield from play.ask.whether("outlaw", prompt, no(), yes(), usual="no")
        captive = captive.but(outlaw=outlaw)
    play.gang = play.gang.but(captives=(*play.gang.captives, captive))


def _still_held(play: Play) -> list[Captive]:
    """Forgets any captive that has died or got home, so that it cannot be sold as well."""
    here = filter(None, (play.gangs.fetch(each.gang) for each in play.gang.captives))
    found = held(play.gang, {gang: play.gangs.get(gang) for gang in here})
    play.gang = play.gang.but(captives=tuple(found))
    return found


class CaptiveCase:
    """One captive, and whichever of its two gangs are here. An absent one's id is empty."""

    def __init__(self, play: Play, captive_id: str) -> None:
        self.play, own = play, play.gang
        if fighter := own.find(captive_id):
            if fighter.state != CAPTURED:
                raise Refusal(f"{fighter.name} is not a captive.")
            self.home, self.captor = own.id, play.gangs.fetch(fighter.captor)
            self.captor_name = fighter.captor_name or "its captors"
            theirs = play.gangs.get(self.captor).captives if self.captor else ()
            known = (each for each in theirs if each.id == captive_id)
            self.captive = next(known, record_of(own, captive_id))
            return
        found = next((each for each in _still_held(play) if each.id == captive_id), None)
        if found is None:
            raise Refusal(f"{own.name} no longer hold that captive.")
        self.captive, self.captor, self.captor_name = found, own.id, own.name
        self.home = play.gangs.fetch(found.gang)

    def end(self, state: str, text: str) -> None:
        """The captive goes home in this state, or leaves its gang for good with all its kit."""
        play, captive = self.play, self.captive
        if self.captor:
            with play.acting_as(self.captor):
                play.gang = without(play.gang, captive.id)
        if self.home:
            with play.acting_as(self.home):
                play.update(play.gang.fighter(captive.id).but(captor="", captor_name=""))
                play.gang, _ = departures.set_state(play.gang, captive.id, state, gear_saved=False)
        play.note(f"{captive.name} {text}.", "good")
        self.record(f"{captive.name} {text}")
        play.outcome.label = play.outcome.label or f"{captive.name} {text}"
        if not (self.home and self.captor):
            absent = captive.gang_name if self.captor else self.captor_name
            play.note(
                f"Tell the player of {absent or 'the other gang'}: {captive.name} {text}.", "info"
            )

    def record(self, news: str) -> None:
        """Record something for the summaries of both gangs."""
        for gang in filter(None, (self.captor, self.home)):
            self.play.record("news", news, side=gang)

    def captor_never(self, what: str) -> bool:
        if not self.captor:
            return False
        with self.play.acting_as(self.captor):
            return self.play.never(what)

    def pay_captor(self, amount: int, why: str) -> None:
        if self.captor:
            with self.play.acting_as(self.captor):
                self.play.gain(self.play.gang.game.money, amount, why)

    def share(self, usual: int, better: dict[str, int]) -> int:
        """The percentage of its cost that a sale brings. `better` goes by the captor's tags."""
        if not self.captor:
            return usual
        with self.play.acting_as(self.captor):
            earned = [share for tag, share in better.items() if self.play.judge.holds([tag])]
        return max([usual, *earned])

    def at_home(self, then: Iterable[Effect]) -> Procedure[None]:
        """Effects that fall on the captive, as a fighter of its own gang."""
        if self.home:
            with self.play.acting_as(self.home), self.play.within("home", fighter=self.captive.id):
                yield from effects.perform(self.play, then)

    def new_leader(self) -> Procedure[None]:
        if self.home:
            with self.play.acting_as(self.home):
                yield from succession.succession(self.play)

    def abandon(self) -> None:
        if self.captor:
            with self.play.acting_as(self.captor):
                others = without(self.play.gang, self.captive.id).captives
                marked = self.captive.but(abandoned=True)
                self.play.gang = self.play.gang.but(captives=(*others, marked))


def choose(play: Play, *, outlaws_only: bool = False) -> Procedure[str]:
    own = play.gang
    choices = []
    for each in _still_held(play):
        closed = "Not an outlaw" if outlaws_only and not each.outlaw else ""
        choices.append(Choice(each.id, each.name, f"Of {each.gang_name}", closed))
    if play.run.name == "captive":
        choices += [Choice(it.id, it.name, "Your own") for it in own.roster if it.state == CAPTURED]
    if not choices:
        raise Refusal(f"{own.name} have no captive.")
    return (yield from play.ask.choose("captive", "Which captive?", choices))


@procedure("captive", "Settles a captive: rescue, ransom, trade or sale")
def settle(
    play: Play,
    *,
    freed: Idle[StateId],
    sold_for: int = 0,
    better: dict[Tag, int] | None = None,
    when_sold: tuple[Effect, ...] = (),
) -> Procedure[None]:
    """`freed` is the state that it comes home in. With no `sold_for`, nobody buys captives."""
    case = CaptiveCase(play, play.subject or (yield from choose(play)))
    captive, currency = case.captive, play.gang.game.currency
    sale = captive_price(captive.value, case.share(sold_for, better or {}))
    ways = [
        Choice("rescued", "Rescued", "Comes home with its kit"),
        Choice("ransomed", "Ransomed", f"For {currency}, as agreed"),
        Choice("traded", "Traded", "For a captive, an item or a Territory"),
        Choice("released", "Released", "For nothing"),
    ]
    if sold_for:
        never = case.captor_never("captive-sales")
        closed = f"{case.captor_name} never sell a captive." if never else ""
        ways.append(Choice("sold", "Sold", f"For {sale:,} {currency}, with its kit", closed))
    ways.append(Choice("killed", "Killed", "Its kit is lost"))
    if case.captor:
        ways.append(Choice("kept", "The rescue failed", "Or was declined. Still held"))
    prompt = f"What becomes of {captive.name}, held by {case.captor_name}?"
    match (yield from play.ask.choose("fate", prompt, ways)):
        case "ransomed":
            yield from ransom(case, freed)
        case "traded":
            case.end(freed, f"is traded for {(yield from exchange(case, freed))}")
        case "sold":
            case.pay_captor(sale, f"Selling {captive.name}")
            case.end("sold", f"is sold for {sale:,} {currency}")
            yield from case.at_home(when_sold)
        case "killed":
            case.end(DEAD, "is killed")
        case "kept":
            case.abandon()
            play.outcome.label = f"{captive.name} is not rescued"
        case way:
            case.end(freed, f"is {way}")
    yield from case.new_leader()


def ransom(case: CaptiveCase, freed: str) -> Procedure[None]:
    play, name = case.play, case.captive.name
    asked_for = case.captive.ransom or None
    amount = yield from play.ask.number("ransom", f"The ransom for {name}", assumed=asked_for)
    if case.home:
        with play.acting_as(case.home):
            play.pay(amount, f"The ransom for {name}")
    case.pay_captor(amount, f"The ransom for {name}")
    case.end(freed, f"is ransomed for {amount:,} {play.gang.game.currency}")


def _swaps(case: CaptiveCase) -> dict[str, str]:
    """The captor's own fighters that the other gang holds, as far as the gangs here know."""
    play = case.play
    if case.home:
        with play.acting_as(case.home):
            captor = play.gang.fighter(case.captive.id).captor
            return {it.id: it.name for it in _still_held(play) if it.gang == captor}
    lost = (each for each in play.gangs.get(case.captor).roster if each.state == CAPTURED)
    return {it.id: it.name for it in lost if it.captor == case.captive.gang}


def exchange(case: CaptiveCase, freed: str) -> Procedure[str]:
    """What the captive's own gang gives for it. Gives its name."""
    play = case.play
    home = play.gangs.get(case.home) if case.home else None
    swaps = _swaps(case)
    items = {it.id: it for it in home.stash if not it.attached_to} if home else {}
    held = home.territories if home else ()
    lands = {it.id: it for it in held if not territories.permanent(play.pack, it)}
    choices = [Choice(key, name, "A captive") for key, name in swaps.items()]
    choices += [Choice(key, it.name, f"Worth {it.value:,}") for key, it in items.items()]
    landless = f"{case.captor_name} hold none." if case.captor_never("territories") else ""
    choices += [Choice(key, it.name, "A Territory", landless) for key, it in lands.items()]
    chosen = yield from play.ask.choose(
        "for", "In exchange for", [*choices, Choice("other", "Something else")]
    )
    if chosen in swaps:
        with play.acting_as(case.home or case.captor):
            label, play.outcome.label = play.outcome.label, "-"
            CaptiveCase(play, chosen).end(freed, f"is traded for {case.captive.name}")
            play.outcome.label = label
        return swaps[chosen]
    if chosen == "other":
        return (
            yield from play.ask.text(
                "what", "What is given? Add it to the gang by hand", "something"
            )
        )
    with play.acting_as(case.home):
        if chosen in items:
            play.gang, given = equipment.take(play.gang, chosen)
        else:
            play.gang, given = territories.lose(play.gang, play.pack, chosen), ()
    if case.captor:
        with play.acting_as(case.captor):
            play.gang = equipment.give(play.gang, given)
            if chosen in lands:
                play.gang = territories.gain(play.gang, play.pack, lands[chosen])
    return (items.get(chosen) or lands[chosen]).name


@procedure("dispose-of-captive", "Is rid of one captive, for a share of its cost")
def dispose(
    play: Play,
    *,
    percent: int,
    state: Idle[StateId],
    text: str,
    outlaws_only: bool = False,
    better: dict[Tag, int] | None = None,
    when_sold: tuple[Effect, ...] = (),
) -> Procedure[None]:
    """An action that is rid of one captive, for a share of its cost."""
    case = CaptiveCase(play, (yield from choose(play, outlaws_only=outlaws_only)))
    if not (yield from given_up(case)):
        return
    paid = captive_price(case.captive.value, case.share(percent, better or {}))
    case.pay_captor(paid, play.cause)
    case.end(state, f"{text}, for {paid:,} {play.gang.game.currency}" if paid else text)
    yield from case.at_home(when_sold)
    yield from case.new_leader()


def given_up(case: CaptiveCase) -> Procedure[bool]:
    """Its gang must have had its chance of a rescue."""
    if case.captive.abandoned:
        return True
    ways = yes(), no("Not yet", "The captive is just held")
    prompt = f"Has a rescue of {case.captive.name} failed, or been declined?"
    return (yield from case.play.ask.whether("abandoned", prompt, *ways))
