"""The route to a pack's page, which may name an entry to show there."""

import json
from dataclasses import dataclass

from app.rules.mistakes import Place
from app.views.house_rules import PAGE

_PROVISIONAL = "/provisional/"


@dataclass(frozen=True)
class PackRoute:
    """As text it is "house-rules/<pack>", or "house-rules/<pack>/provisional/<place>"."""

    pack_id: str
    provisional: Place | None = None
    """The provisional entry to open on. An empty place opens the list of them at its top."""

    @classmethod
    def parse(cls, route: str) -> "PackRoute":
        pack_id, _, place = route.partition("/")[2].partition(_PROVISIONAL)
        if not place:
            return cls(pack_id)
        return cls(pack_id, tuple(json.loads(place)))

    @property
    def page_id(self) -> str:
        """The route without its entry, which is shown only on arrival."""
        return f"{PAGE}/{self.pack_id}"

    def __str__(self) -> str:
        if self.provisional is None:
            return self.page_id
        return self.page_id + _PROVISIONAL + json.dumps(self.provisional)
