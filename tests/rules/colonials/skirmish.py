"""A battle laid out by hand, on a board written as text."""

from rules.boards.hexes.grid import column_of, row_of
from rules.colonials.army.lists import usual_element
from rules.colonials.battle.field import field_of
from rules.colonials.battle.state import Battle
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Board
from rules.colonials.movement.routes import routes
from rules.colonials.tables.terrain import LETTERS
from rules.engine import Prompt
from tests.rules.game import Game

SIZE = 24


class Skirmish:
    """Olive's turn on open ground. Each side has a Sergeant in a far corner, so neither is beaten.

    Units are called by the names given to `olive` and `rust`, which are also their ids.
    """

    def __init__(self, phase="combat", game=None, **terms):
        self.game = game or Game("colonials", hand_dice=True)
        self.change(Board, terrain=("." * SIZE,) * SIZE, objectives=())
        self.change(Battle, phase=phase, turn=1, terms=self.battle.terms.but(**terms))
        corners = [
            self._unit("olive", "reserve", "sergeant", "0023"),
            self._unit("rust", "rearguard", "sergeant", "2323"),
        ]
        self.game.world = self.game.world.changed(put=corners)

    def __getitem__(self, name):
        return self.game.world.get(Unit, name)

    @property
    def battle(self):
        return self.game.world.the(Battle)

    @property
    def field(self):
        return field_of(self.game.world)

    @property
    def prompts(self):
        return self.game.world.all(Prompt)

    def change(self, kind, **fields):
        self.put(self.game.world.the(kind).but(**fields))

    def put(self, entity):
        self.game.world = self.game.world.changed(put=[entity])

    def set(self, name, **fields):
        self.put(self[name].but(**fields))

    def paint(self, terrain, *hexes):
        lines = [list(line) for line in self.game.world.the(Board).terrain]
        for hex in hexes:
            lines[row_of(hex)][column_of(hex)] = LETTERS[terrain]
        self.change(Board, terrain=["".join(line) for line in lines])

    def olive(self, *unit, **fields):
        self.put(self._unit("olive", *unit, **fields))

    def rust(self, *unit, **fields):
        self.put(self._unit("rust", *unit, **fields))

    def order(self, type, unit, /, dice=(), **fields):
        return self.game.gm.does(type, dice, unit=unit, **fields)

    def gun(self, name, weapon=None):
        weapons = self[name].weapons
        weapon = weapon or weapons[0]
        return f"{weapons.index(weapon) if weapon in weapons else 0}-{weapon}"

    def attack(self, name, *targets, dice=(), weapon=None, **fields):
        gun = self.gun(name, weapon)
        return self.order("attack", name, dice, gun=gun, targets=targets, **fields)

    def preview(self, name, *targets, weapon=None):
        gun = self.gun(name, weapon)
        fields = {"unit": name, "gun": gun, "targets": targets, "against_doctrine": True}
        command = self.game.system.parse({"type": "attack", **fields})
        command.check(self.game.gm.view)
        return command.preview(self.game.gm.view)

    def odds(self, *attack, **options):
        return {each.of: each.chance for each in self.preview(*attack, **options).odds}

    def needs(self, *attack, **options):
        return self.preview(*attack, **options).reckoning.total

    def reach(self, name):
        return routes(self.field, self[name])

    def end_phase(self, dice=()):
        return self.game.gm.does("end_phase", dice, side=self.battle.side, phase=self.battle.phase)

    def end_turn(self, dice=()):
        """The dice are for the morale checks."""
        self.change(Battle, phase="support")
        return self.end_phase(dice)

    def skip_to(self, phase):
        self.change(Battle, phase=phase)

    def _unit(self, side, name, type, hex, *weapons, design="", **fields):
        usual = usual_element(1, "platoon", type, design)
        kits = usual.kits if usual.is_vehicle else usual.kits[:1]
        return Unit(
            id=name,
            side=side,
            name=name,
            tag=name,
            type=type,
            hex=hex,
            aloft=hex is None and "carrier" not in fields,
            design=usual.design,
            weapons=weapons or [weapon for kit in kits for weapon in kit.weapons],
            points=10,
            **fields,
        )


def verdicts(entry):
    return [verdict.text for event in entry.events if event.roll for verdict in event.roll.verdicts]
