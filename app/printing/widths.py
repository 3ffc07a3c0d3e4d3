"""Sharing a width among columns."""

from collections.abc import Sequence


def share(total: float, wanted: Sequence[float]) -> list[float]:
    """Widths that fill `total`. Room to spare goes to all alike; the widest bear any shortage."""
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
