import pytest

from rules.common.contacts import contact_id
from rules.engine import Prompt, check_command
from rules.stress.dice.open_roll import OpenRoll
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

    @property
    def questions(self):
        return [prompt.question for prompt in self.gm.view.all(Prompt)]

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

    def takes(self, article, name="Okafor"):
        self.gm.does("take_gear", character=self.sheet(name).id, article=article)
        return self.sheet(name).gear[-1].id

    def passes(self, span, *dice):
        return rolls_of(self.gm.does("pass_time", dice, span=span))

    def at(self, name):
        return contact_id(self.sheet(name).id)

    def attacks(self, name, *dice, **fields):
        return self.acts("attack", *dice, target=self.at(name), **fields)

    def answers(self, person, label, *dice, **fields):
        (prompt,) = person.view.all(Prompt)
        return rolls_of(person.takes(label, prompt.id, dice, **fields))

    def reckoning(self, type, **fields):
        command = self.system.parse({"type": type, "character": self.okafor.id, **fields})
        check_command(self.ines.view, command)
        return str(command.preview(self.ines.view).reckoning)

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
