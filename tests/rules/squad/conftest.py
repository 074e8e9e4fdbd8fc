import pytest

from rules.engine import Prompt
from rules.squad.contacts import Contact
from rules.squad.fight.positions import Hold
from rules.squad.missions.mission import mission_under_way
from rules.squad.rolls.forward import Forward
from tests.rules.deck import Deck

# Pairs of dice that land in each band for any attribute from 0 to +2.
SUCCESS, PARTIAL, MISS = (5, 5), (3, 4), (1, 2)


class Squad(Deck):
    """Ines plays Reyes and Tomas plays Okafor: AIM +2, WILL +1, DEF 0, a d8 rifle and a d6 knife.

    The GM has a Stalker (Threshold 9, d8) and Odile, a civilian. With no map, both are in sight.
    """

    def __init__(self, plan="", at="AABA", **options):
        super().__init__(plan, system="squad", **options)
        self.cast("Reyes", self.ines)
        self.cast("Okafor", self.tomas)
        self.gm.does("add_alien", species="stalker")
        self.gm.does("add_civilian", name="Odile")
        self.reyes, self.okafor = Soldier(self, "Reyes"), Soldier(self, "Okafor")
        for name, zone in zip(("Reyes", "Okafor", "Stalker", "Odile"), at, strict=True):
            if plan:
                self.gm.does("place_token", character=self.id(name), zone=self.zone(zone))
            elif self.sheet(name).npc:
                self.gm.does("set_in_scene", character=self.id(name))

    @property
    def stalker(self):
        return self.sheet("Stalker")

    @property
    def questions(self):
        return sorted(prompt.question for prompt in self.world.all(Prompt))

    def id(self, name):
        return self.sheet(name).id

    def recruit(self, name):
        """A third soldier, whom Tomas also plays."""
        self.cast(name, self.tomas)
        return Soldier(self, name)

    def contact(self, name):
        return self.named(Contact, name).id

    def set(self, name, **changes):
        return self.gm.does("edit_character", character=self.id(name), changes=changes)

    def gm_question(self, containing=""):
        for_gm = (each for each in self.gm.view.all(Prompt) if each.seat is None)
        (prompt,) = (each for each in for_gm if containing in each.question)
        return prompt

    def gm_picks(self, *answer, dice=(), about=""):
        return self.gm.does("answer_prompt", dice, prompt=self.gm_question(about).id, answer=answer)

    def gm_writes(self, text, about=""):
        return self.gm.does("answer_prompt", prompt=self.gm_question(about).id, text=text)

    def stalker_attacks(self, name, *dice, **fields):
        return self.gm.does(
            "alien_acts", dice, alien=self.stalker.id, target=self.id(name), **fields
        )

    def end_mission(self, *extracted):
        mission = mission_under_way(self.world).id
        return self.gm.does("end_mission", mission=mission, extracted=list(map(self.id, extracted)))


class Soldier:
    def __init__(self, table, name):
        self.table = table
        self.name = name
        self.id = table.id(name)
        self.player = next(each for each in table.people if each.id == self.sheet.seat)

    @property
    def sheet(self):
        return self.table.sheet(self.name)

    @property
    def ammo(self):
        return self.sheet.weapon("rifle").ammo

    @property
    def hold(self):
        hold = Hold.of(self.table.world, self.id)
        return hold.amount if hold else 0

    @property
    def forwards(self):
        own = (each for each in self.player.view.all(Forward) if each.character == self.id)
        return sorted(each.text for each in own)

    @property
    def question(self):
        (prompt,) = (each for each in self.player.view.all(Prompt) if each.character == self.id)
        return prompt

    @property
    def choices(self):
        """What the open question offers that can be taken."""
        offers = self.player.offers(self.question.id)
        return [label for label, offer in offers.items() if not offer.refusal]

    def does(self, type, *dice, at=None, **fields):
        aim = {"target": self.table.contact(at)} if at else {}
        return self.player.does(type, dice, character=self.id, **aim, **fields)

    def shoots(self, *dice, **fields):
        return self.does("shoot_to_kill", *dice, at="Stalker", **fields)

    def fights(self, *dice, **fields):
        return self.does("close_quarters", *dice, at="Stalker", **fields)

    def picks(self, *answer, dice=()):
        return self.player.does("answer_prompt", dice, prompt=self.question.id, answer=answer)

    def writes(self, text):
        return self.player.does("answer_prompt", prompt=self.question.id, text=text)

    def digs_in(self, dice=SUCCESS, ward=None):
        self.does("entrench", *dice)
        self.picks(ward or "here")

    def spends(self, option, *dice, **fields):
        return self.does("spend_hold", *dice, option=option, **fields)

    def falls(self, *dice):
        return self.does("suffer_damage", *dice, amount=99)

    def trains_as(self, soldier_class):
        self.does("choose_class", soldier_class=soldier_class)


def rolls_of(entry):
    return [event.roll for event in entry.events if event.roll]


def roll_of(entry):
    return rolls_of(entry)[0]


def damage_die(entry):
    """The sides of the die that an entry rolled for damage, or None for a flat 1."""
    (roll,) = (each for each in rolls_of(entry) if each.title.startswith("Damage"))
    return roll.dice[0].sides if roll.dice else None


@pytest.fixture
def table():
    return Squad()


@pytest.fixture
def reyes(table):
    return table.reyes


@pytest.fixture
def okafor(table):
    return table.okafor
