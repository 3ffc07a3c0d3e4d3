"""The small signs at the end of a line."""

from app.views.widgets import builders as w
from app.views.widgets.button_list import ButtonOffer


def remove_sign(name: str, remove: w.Handler) -> ButtonOffer:
    """Return the × that removes the thing of that name."""
    return ButtonOffer("×", remove, "sign", name=f"Remove {name}", hint=f"Remove {name}")
