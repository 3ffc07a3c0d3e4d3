"""A player who does anything that the screen allows, in any game."""

from contextlib import suppress

from app.models import operations as op
from app.models.base import Refusal
from app.rules.engine.questions import (
    ActionsQuestion,
    ChoiceQuestion,
    NumberQuestion,
    RollQuestion,
    ShopQuestion,
    TextQuestion,
    as_answer,
)
from app.rules.engine.results_grid import GridQuestion
from app.rules.fighter import equipment
from app.rules.gang import founding, operations, trade


def some(random, things):
    """One of them, or none if there are none."""
    return random.sample(list(things), min(1, len(things)))


def owned(gang):
    return [item for one in (None, *gang.fighters) for item in equipment.held_by(gang, one)]


def trades(random, pack, gang):
    for _ in range(random.randrange(5)):
        fighter = random.choice(["", *(each.id for each in gang.fighters)])
        new = f"new-{random.random()}"
        counter = random.choice(list(gang.game.counters))
        open_ = [op.Retire(fighter=fighter), op.GainCounter(counter=counter, amount=-40)]
        for shop in some(random, [*trade.open_shops(pack), *trade.own_shops(gang, pack)]):
            for ware in some(random, trade.wares(pack, shop)):
                open_.append(op.Buy(id=new, item=ware.source, shop=shop, fighter=fighter))
        for item in some(random, owned(gang)):
            open_ += [op.Sell(item=item.id), op.Move(item=item.id, fighter=fighter)]
            open_.append(op.Move(item=item.id, fighter=fighter, cards=("main",)))
        for role in some(random, pack.lists[gang.list_id].roles):
            open_.append(op.Hire(id=new, role=role, name="Recruit"))
        yield random.choice(open_)


def any_gang(random, pack, list_id, name):
    """Every role of the list once, and a few twice, with something bought for each."""
    gang = founding.new_gang(pack, list_id, name, budget=100_000).but(id=name)
    roles = [key for key, role in pack.lists[list_id].roles.items() if role.hired]
    for number, role in enumerate(roles + random.choices(roles, k=2)):
        hire = op.Hire(id=f"{name}-{number}", role=role, name=f"{name} {number}")
        with suppress(Refusal):
            gang = operations.apply(gang, pack, hire)
            for shop in some(random, trade.own_shops(gang, pack, gang.find(hire.id))):
                for ware in some(random, trade.wares(pack, shop)):
                    buy = op.Buy(id=f"{hire.id}-it", item=ware.source, shop=shop, fighter=hire.id)
                    gang = operations.apply(gang, pack, buy)
    return founding.finish_founding(gang, pack)


def anything(random, pack):
    def answer(question, page):
        match question:
            case RollQuestion():
                # Sixes make for captives, deaths and new Leaders.
                return [random.choice([n, random.randint(1, n)]) for n in question.dice.sides]
            case ChoiceQuestion():
                most = min(question.most, len(question.open))
                return random.sample(question.open, random.randint(question.least, most))
            case TextQuestion():
                return random.choice(["0", "2", "D3"])
            case NumberQuestion():
                return max(question.least, min(question.most, random.choice([-99, 0, 1, 3, 999])))
            case ActionsQuestion():
                given = {who: random.choice(may) for who, may in question.allowed.items() if may}
                return question.completed(given)
            case ShopQuestion():
                return as_answer(list(trades(random, pack, question.gang)))
            case GridQuestion():
                edits = question.with_fact({}, "side-job", random.random() < 0.5)
                for fighter in question.fighters[:: random.randint(1, 3)]:
                    cells = {
                        "end": random.choice(list(question.ends)),
                        "by": random.choice(["", *(each.id for each in question.attackers)]),
                        "deeds": {it: random.randrange(4) for it in some(random, question.counted)},
                    }
                    edits = question.with_cell(edits, fighter.id, **cells)
                for enemy in some(random, question.enemies):
                    by = random.choice(["", *(it.id for it in question.attackers_of(enemy.id))])
                    edits = question.with_cell(edits, enemy.id, end="out", by=by)
                return question.completed(edits)
        return question.default(random)

    return answer
