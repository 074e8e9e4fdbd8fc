import pytest

from rules.engine import Prompt
from rules.firefight.fight import Fight
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Ground, Token
from rules.firefight.ground.threats import Lane
from rules.firefight.tables.weapons import Weapons
from tests.rules.game import Game

ORIGIN = (100, 2500)


def at(east, north):
    """A place in metres from Ada's, so that a test can think in small numbers."""
    return [ORIGIN[0] + east, ORIGIN[1] - north]


class Range(Game):
    """Ines plays Ada, who has a rifle. The GM's Rook stands 20 m north, facing her, unarmored.

    A fight is on, and whoever is told to act has the next action.
    """

    def __init__(self, **options):
        super().__init__("firefight", **options)
        self.arrange(lambda play: play.change(play.world.the(Ground), width=3000, depth=3000))
        self.add("Ada", "blue", at(0, 0), seat="ines", core={"cool": 4})
        self.add("Rook", "red", at(0, 20), facing=180)
        self.arrange(self._begin)

    def add(self, name, side, place, facing=0, **sheet):
        def step(play):
            fighter = play.create(Fighter, name=name, side=side, npc=side == "red", **sheet)
            play.create(Token, character=fighter.id, at=place, facing=facing)

        self.arrange(step)

    def sheet(self, name):
        (fighter,) = (each for each in self.world.all(Fighter) if each.name == name)
        return fighter

    def token(self, name):
        (token,) = (each for each in self.world.all(Token) if each.character == self.sheet(name).id)
        return token

    def set(self, name, /, **changes):
        self.gm.does("edit_character", character=self.sheet(name).id, changes=changes)

    def stand(self, name, place=None, **fields):
        fields = {"at": place, **fields} if place else fields
        self.arrange(lambda play: play.change(self.token(name), **fields))

    def arm(self, card, name="Ada", **changes):
        self.set(name, weapon={"card": card, "spent": 0})
        if changes:
            self.gm.does("edit_row", table=self.world.the(Weapons).id, row=card, changes=changes)

    def draw(self, start, end, cover=None):
        self.gm.does("draw_barrier", start=at(*start), end=at(*end), cover=cover)

    def acts(self, name, type, *dice, target=None, **fields):
        """Give a character the next action, and have their player or the GM use it."""
        token = self.token(name).id
        others = [each.id for each in self.world.all(Token) if each.id != token]
        self.arrange(lambda play: play.change(self.fight, queue=(token, *others)))
        if target:
            fields["target"] = self.token(target).id
        person = self.ines if self.sheet(name).seat == "ines" else self.gm
        return person.does(type, dice, token=token, **fields)

    def fires(self, mode, *dice, **fields):
        return self.acts("Ada", "fire", *dice, target="Rook", mode=mode, **fields)

    def aims(self, rerolls="never"):
        self.set("Ada", rerolls=rerolls)
        return self.acts("Ada", "aim", target="Rook")

    def moves(self, name, pace, place, *dice, **fields):
        return self.acts(name, "move_token", *dice, to=place, pace=pace, **fields)

    def preview(self, mode, **fields):
        ada, rook = self.token("Ada").id, self.token("Rook").id
        self.arrange(lambda play: play.change(self.fight, queue=(ada, rook)))
        fire = {"type": "fire", "token": ada, "target": rook, "mode": mode, **fields}
        return self.system.parse(fire).preview(self.ines.view)

    def answers(self, person, label, *dice):
        (offer,) = (offer for text, offer in person.offers(self.prompt.id).items() if label in text)
        return person.does(
            "answer_prompt", dice, prompt=self.prompt.id, answer=offer.command.answer
        )

    def wounds(self, name="Rook"):
        return self.sheet(name).skin.wounds.model_dump(exclude_defaults=True)

    @property
    def fight(self):
        return self.world.the(Fight)

    @property
    def prompt(self):
        return next(iter(self.world.all(Prompt)), None)

    @property
    def lanes(self):
        return [lane.dice for lane in self.world.all(Lane)]

    def _begin(self, play):
        queue = [self.token(name).id for name in ("Ada", "Rook")]
        play.change(self.fight, on=True, turn=1, phase=1, queue=queue)


def card(entry):
    """The last shot that an entry told, in words."""
    return [event.text({}) for event in entry.events if event.roll][-1]


@pytest.fixture
def table():
    return Range()
