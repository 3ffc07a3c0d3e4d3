"""Sharing a width among columns."""

from collections.abc import Sequence


def share(total: float, wanted: Sequence[float]) -> list[float]:
    """Return widths that fill `total`. Spare room goes to all alike; the widest bear a shortage."""
    spare = total - sum(wanted)
    if spare >= 0:
        return [width + spare / len(wanted) for width in wanted]
    most = total
    for position, width in enumerate(sorted(wanted)):
        most = total / (len(wanted) - position)
        if width > most:
            break
        total -= width
    return [min(width, most) for width in wanted]
