"""An expedition on a table, played one sequence at a time."""

from app.rules.battle import lineup, rounds, tracker
from app.rules.engine.questions import RollQuestion
from tests.builders import found
from tests.playing import DATE, play

STEADY = [3, 3, 6, 6]
"""The leader lives, and the pinning test is passed."""


def expedition(pack):
    return found(
        pack,
        "field-force",
        ("Sikhs", "regular-infantry"),
        ("Askaris", "irregular-infantry"),
        ("Warriors", "tribal-infantry"),
        ("Gun", "well-drilled-gun"),
        name="Expedition",
        budget=24,
    )


class Safari:
    def __init__(self, pack):
        self.pack, self.force = pack, expedition(pack)
        self.battle = rounds.begin(lineup.new_battle("battle", DATE, [self.force]), pack.battle)
        self.last = None

    def __getitem__(self, name):
        return next(each for each in self.battle.members if each.name == name)

    def tried(self, sequence, **how):
        """Without keeping what comes of it."""
        return play(self.pack, sequence, self.force, battle=self.battle, **how)

    def play(self, sequence, **how):
        self.last = self.tried(sequence, **how)
        self.battle = self.last.battle
        return self

    def add(self, kind, count=1):
        return self.play("add-animals", picks={"Which animals": [kind], "how many": count})

    def hunt(self, animal, weapon, hits, dice=(), by="Sikhs", picks=None):
        given = {"Which animal": animal, "Who attacks": by, "With what": weapon, "How many": hits}
        return self.play("hunt", dice=dice, picks=given | (picks or {}))

    def startle(self, animal, die, by="Sikhs", picks=None):
        given = {"Who fired": by, "in range": [animal], **(picks or {})}
        return self.play("startle", dice=[die], picks=given)

    def turn(self, dice=(), picks=None):
        """Unless a pick says otherwise, no animal sees anybody."""

        def unseen(question, page):
            return ["none"] if "in sight" in question.prompt else question.usual

        return self.play("animals-turn", dice=dice, picks=picks, asker=unseen)

    def left(self, name, wounds):
        self.battle = tracker.set_wounds(self.battle, self.pack.battle, self[name].id, wounds)
        return self

    def pin(self, name, pins=1):
        self.battle = tracker.add_token(self.battle, self.pack.battle, self[name].id, "pin", pins)
        return self

    def will(self, name):
        """What the tracker says that an animal will do."""
        target = self.battle.find(self[name].target)
        words = self.pack.battle.intents.get(self[name].intent, "")
        return f"{words} {target.name if target else ''}".strip()

    @property
    def log(self):
        return self.last.log

    @property
    def rolls(self):
        asked = (each.question for each in self.last.asked)
        return [str(each.dice) for each in asked if isinstance(each, RollQuestion)]
