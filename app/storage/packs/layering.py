"""Laying packs over those that they extend, and making one checked pack of them."""

from collections.abc import Iterable
from functools import lru_cache

from pydantic import ValidationError

from app.models.base import Refusal
from app.models.pack.pack import Pack
from app.rules.games.registry import PROCEDURES
from app.rules.mistakes import Mistake
from app.rules.packs import checking, merging
from app.rules.packs.merging import Raw
from app.rules.text import suggestion
from app.storage import problems
from app.storage.packs.pack_files import PackFaults, PackSource, blame

MAX_ANCESTORS = 50


def layers_of(tops: Iterable[PackSource], known: dict[str, PackSource]) -> list[PackSource]:
    """Return these packs and all that they extend, from the bottom up, each once."""
    layers: list[PackSource] = []

    def lay(source: PackSource, above: list[str]) -> None:
        if source in layers:
            return
        chain = [*above, source.id]
        for parent in source.extends:
            cause = _why_not_extend(parent, chain, known)
            if cause:
                raise Refusal(source.sentence(Mistake(("extends",), cause)))
            lay(known[parent], chain)
        layers.append(source)

    for top in tops:
        lay(top, [])
    return layers


def _why_not_extend(parent: str, chain: list[str], known: dict[str, PackSource]) -> str:
    if parent in chain:
        circle = [*chain[chain.index(parent) :], parent]
        names = " extends ".join(f"“{pack_id}”" for pack_id in circle)
        return f"the packs go round in a circle: {names}."
    if parent not in known:
        return f"there is no pack “{parent}”.{suggestion(parent, known.keys() - chain)}"
    if len(chain) > MAX_ANCESTORS:
        return f"more than {MAX_ANCESTORS} packs extend one another."
    return ""


@lru_cache(maxsize=32)
def merged(layers: tuple[PackSource, ...]) -> Raw:
    """Return the layers merged, with no checks.

    It is cached, so that an edit to the pack on top does not merge those below it again.
    """
    if not layers:
        return {}
    top = layers[-1]
    raw = merging.merge(merged(layers[:-1]), top.raw | {"name": top.name})
    return raw | {"extends": top.extends}


def build(layers: list[PackSource], *, trusted: bool = False) -> Pack:
    """Return the pack that the layers make, or raise PackFaults with all of their mistakes.

    The references of a `trusted` pack are not checked.
    """
    faults: list[str] = []
    for position, source in enumerate(layers):
        below = merged(tuple(layers[:position]))
        faults += map(source.sentence, merging.mistakes(below, source.raw))
    raw = merged(tuple(layers))
    try:
        pack = Pack.model_validate(raw)
    except ValidationError as error:
        mistakes = _shape_mistakes(error, raw)
    else:
        mistakes = [] if trusted else checking.mistakes(pack, PROCEDURES)
        if not faults and not mistakes:
            return pack
    placed = {blame(layers, mistake, raw): mistake for mistake in mistakes}
    raise PackFaults([*faults, *placed], placed)


def _shape_mistakes(error: ValidationError, raw: Raw) -> list[Mistake]:
    mistakes = []
    for mistake in problems.mistakes(error, Pack, raw):
        if mistake.place == ("game",) and "game" not in raw:
            cause = 'a pack needs extends = "..." to name the pack that it changes, or a [game].'
            mistake = Mistake((), cause)
        mistakes.append(mistake)
    return mistakes
