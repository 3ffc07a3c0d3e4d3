"""The procedures of The Men Who Would Be Kings, by the names that its packs call them."""

from app.rules.engine.declarations import declared_in
from app.rules.games.kings import animals, charges, hunting, orders, spoils

PROCEDURES = declared_in(animals, charges, hunting, orders, spoils)
