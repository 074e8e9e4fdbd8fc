import pytest

from rules.stress.rolls import OpenRoll
from tests.rules.deck import Deck


class Crew(Deck):
    """Ines plays Okafor, who has two dice in every skill. Tomas plays Brandt."""

    def __init__(self, plan="", **options):
        super().__init__(plan, **options)
        self.cast("Okafor", self.ines, "A" if plan else None)
        self.cast("Brandt", self.tomas, "A" if plan else None)

    @property
    def okafor(self):
        return self.sheet("Okafor")

    @property
    def brandt(self):
        return self.sheet("Brandt")

    @property
    def open_roll(self):
        (roll,) = (each for each in self.world.all(OpenRoll) if each.character == self.okafor.id)
        return roll.id

    def set(self, name="Okafor", **changes):
        self.gm.does("edit_character", character=self.sheet(name).id, changes=changes)

    def acts(self, type, *dice, **fields):
        """Ines gives a command for Okafor. Returns the rolls that it told."""
        return rolls_of(self.ines.does(type, dice, character=self.okafor.id, **fields))

    def rolls(self, skill, *dice, **fields):
        return self.acts("roll_skill", *dice, skill=skill, **fields)[0]

    def pushes(self, *dice):
        return rolls_of(self.ines.does("push_roll", dice, roll=self.open_roll))[0]

    def spends_story_point(self):
        return rolls_of(self.ines.does("spend_story_point", roll=self.open_roll))[0]

    def gains(self, name, **fields):
        self.acts("add_gear", name=name, **fields)
        return self.okafor.gear[-1].id


def rolls_of(entry):
    return [event.roll for event in entry.events if event.roll]


def faces(roll, label):
    return [die.face for die in roll.dice if die.label == label]


def verdicts(roll):
    return [verdict.text for verdict in roll.verdicts]


@pytest.fixture
def table():
    return Crew()
