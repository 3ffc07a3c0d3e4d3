"""The procedures of The Men Who Would Be Kings, by the names that its packs call them."""

from app.rules.engine.context import Callee
from app.rules.games.kings import animals, charges, hunting, orders, spoils

PROCEDURES: dict[str, Callee] = {
    "add-animals": animals.add,
    "after-order": hunting.after_order,
    "animals-turn": charges.turn,
    "hunt": hunting.hunt,
    "leader-test": orders.leader_test,
    "order": orders.order,
    "pinning-test": orders.pinning_test,
    "rally-unit": orders.rally,
    "spoils": spoils.spoils,
    "startle": hunting.startle,
    "unit-casualties": orders.casualties,
    "use-up-objects": spoils.use_up,
}
