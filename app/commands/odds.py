"""`readymark odds`: the exact odds of dice, a table or an action."""

import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from app.commands import console
from app.commands.rulebooks import Rulebooks
from app.models.base import Refusal
from app.models.dice import DiceError, parse
from app.models.pack.pack import Pack
from app.rules.odds import expected_value, openings, spreads
from app.rules.odds.charts import OddsChart, of_dice, of_table, table_name
from app.rules.odds.wording import ExpectedGain, decimal, gains, percent
from app.rules.packs.workload import TOO_MUCH, Workload
from app.rules.text import listed, suggestion
from app.storage.packs.repository import PackRepository


@dataclass(frozen=True)
class OddsReport:
    lines: list[str]
    json: dict[str, object]
    pack: str = field(default="", compare=False)


def main(arguments: Namespace) -> int:
    name, books = arguments.name.strip(), Rulebooks(arguments.packs)
    pack = books.shelf.load(*books.extras) if books.extras else None
    if pack and _has(pack, name):
        report = _from_pack(pack, name)
    elif re.fullmatch(r"[-+*×xd()\s]*|[-+(\s]*d?[0-9].*|.*[+*×(].*", name, re.I | re.S):
        report = _from_dice(name)
    elif pack:
        hint = suggestion(name, [*pack.tables, *pack.actions])
        raise Refusal(f"{pack.name} has no table or action “{name}”.{hint}")
    else:
        report = _from_any_pack(name)
    if arguments.json:
        console.say_json(report.json)
    else:
        console.say(*report.lines)
    return 0


def _has(pack: Pack, name: str) -> bool:
    return name in pack.tables or name in pack.actions


def _from_dice(expression: str) -> OddsReport:
    try:
        dice = parse(expression)
        chart = of_dice(dice)
    except DiceError as error:
        raise Refusal(str(error)) from None
    least, most = dice.bounds()
    exact = f" ({dice.mean()})" if dice.mean().denominator > 1 else ""
    heading = f"{dice}: {decimal(dice.mean())} on average{exact}, {least:,} to {most:,}"
    json = {"dice": dice.text.replace("d", "D"), "outcomes": _outcomes(chart)}
    return OddsReport([heading, "", *_listing(chart)], json | {"mean": str(dice.mean())})


def _from_any_pack(name: str) -> OddsReport:
    shelf, packs = PackRepository(), []
    for listing in shelf.rulebooks():
        with suppress(Refusal):
            packs.append(shelf.load(listing.id))
    reports = [_from_pack(pack, name) for pack in packs if _has(pack, name)]
    if not reports:
        hint = suggestion(name, [key for pack in packs for key in (*pack.tables, *pack.actions)])
        raise Refusal(
            f"“{name}” is not dice, or a table or action of a built-in pack."
            f"{hint or ' For a pack of your own, add --pack.'}"
        )
    if any(each != reports[0] for each in reports):
        flags = listed((f"--pack {each.pack}" for each in reports), "or")
        raise Refusal(f"“{name}” differs from pack to pack. Add {flags}.")
    return reports[0]


def _from_pack(pack: Pack, name: str) -> OddsReport:
    """An action that only rolls on a table shows that table's rows."""
    section = "tables" if name in pack.tables else "actions"
    if Workload(pack).is_too_much((section, name)):
        raise Refusal(f"{pack.name}, {section}.{name}: {TOO_MUCH}")
    about: list[str] = []
    if name in pack.tables:
        table, title, outlook = (
            name,
            table_name(pack, name),
            expected_value.table_outlook(pack, name),
        )
    else:
        action = pack.actions[name]
        if action.closed:
            raise Refusal(f"{action.name}: {action.closed}")
        only = action.do[0] if len(action.do) == 1 and not action.do[0].reroll else None
        table = only.roll if only and only.roll else ""
        title = action.name
        outlook = expected_value.outlook(pack, action.do)
        if action.text:
            about.append(action.text)
        for takers, chance in enumerate(openings.opened_by(pack, name), 1):
            about.append(f"With {takers} taking it: {percent(chance)} ({chance})")
    chart = of_table(pack, table) if table else OddsChart(())
    found = gains(pack.game, outlook)
    lines = [title, *about]
    if table:
        lines = [f"{title} ({parse(pack.table(table).dice)})", *about, "", *_listing(chart)]
    if found:
        cells = [(it.name, it.average, _exact(it), it.extent) for it in found]
        lines += ["", "On average", *_columns(cells, "<><<")]
    if outlook.unforeseen:
        lines += ["", "What else it changes depends on how it is played."]
    return OddsReport(
        lines, {"outcomes": _outcomes(chart), **_gains(pack, outlook, found)}, pack.id
    )


def _gains(pack: Pack, outlook: spreads.Outlook, found: list[ExpectedGain]) -> dict[str, object]:
    def key(gain: ExpectedGain) -> str:
        return gain.key if isinstance(gain.key, str) else gain.key.name.lower()

    def mean(gain: ExpectedGain) -> str:
        return "depends" if gain.spread.depends else str(gain.spread.mean)

    open_to = [
        it for it, counter in pack.game.counters.items() if counter.shown and outlook.unforeseen
    ]
    return {
        "gains": dict.fromkeys(open_to, "depends")
        | {key(it): mean(it) for it in found if isinstance(it.key, str)},
        "others": {key(it): mean(it) for it in found if not isinstance(it.key, str)},
        "known": {
            key(it): str(it.spread.mean) for it in found if it.spread.depends and it.spread.mean
        },
    }


def _exact(gain: ExpectedGain) -> str:
    return f"({gain.spread.mean})" if gain.spread.mean.denominator > 1 else ""


def _outcomes(chart: OddsChart) -> dict[str, str]:
    return {each.on: str(each.chance) for each in chart.outcomes}


def _listing(chart: OddsChart) -> Iterator[str]:
    cells = [
        (it.on, percent(it.chance), percent(it.at_least), str(it.chance), it.text)
        for it in chart.outcomes
    ]
    return _columns([("Roll", "Chance", "At least", "Exactly", ""), *cells], ">>><<")


def _columns(rows: Sequence[Sequence[str]], sides: str) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, sides, widths, strict=True)
        yield "".join(f"  {cell:{side}{width}}" for cell, side, width in cells if width).rstrip()
