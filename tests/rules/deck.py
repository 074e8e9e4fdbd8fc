"""A game on a deck drawn as text.

Each letter is a square zone. Between two of them, `|` and `-` are walls, `:` is open, `D` a door,
`L` a locked door, `H` a hatch and `W` a window:

    A : B D C
    -   :   -
    E W F | G
"""

from textwrap import dedent

from rules.boards.zones.plan import Border, Zone
from rules.boards.zones.shapes import box
from rules.common.characters.character import Character
from rules.common.zones.deck import Opening, Room, build_deck
from rules.common.zones.token import Token, is_in_sight
from tests.rules.game import Game

SIDE = 6
TYPES = {":": "open", "D": "door", "L": "door", "H": "hatch", "W": "window"}


class Deck(Game):
    def __init__(self, plan="", **options):
        super().__init__(**options)
        if plan:
            self.draw(plan)

    def draw(self, plan, name="Deck"):
        rows = dedent(plan).strip("\n").splitlines()
        marks = {(x / 4, y / 2): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        cells = {
            (x, y): mark for (x, y), mark in marks.items() if x % 1 == y % 1 == 0 and mark != " "
        }
        rooms = [
            Room(letter, box(x * SIDE, y * SIDE, (x + 1) * SIDE, (y + 1) * SIDE))
            for (x, y), letter in cells.items()
        ]
        openings = [
            Opening((letter, cells[x + dx, y + dy]), TYPES[mark], locked=mark == "L")
            for (x, y), letter in cells.items()
            for dx, dy in ((1, 0), (0, 1))
            if (mark := marks.get((x + dx / 2, y + dy / 2))) in TYPES
        ]
        self.arrange(lambda play: build_deck(play, name, rooms, openings))

    def cast(self, name, person=None, zone=None, **sheet):
        """Create a character, for a player or else as one of the GM's own."""
        entry = (person or self.gm).does("create_character", name=name, npc=not person, sheet=sheet)
        character = entry.events[0].about
        if zone:
            self.gm.does("place_token", character=character, zone=self.zone(zone))
        return character

    def zone(self, name):
        return self.named(Zone, name).id

    def token(self, name):
        return self.named(Token, name).id

    def sheet(self, name):
        return self.named(Character, name)

    def border(self, one, other):
        sides = {self.zone(one), self.zone(other)}
        (border,) = (each for each in self.world.all(Border) if set(each.zones) == sides)
        return border.id

    def where(self, name):
        return self.world.get(Zone, self.named(Token, name).zone).name

    def move(self, person, name, zone):
        return person.does("move_token", token=self.token(name), to=self.zone(zone))

    def walk(self, person, name, zone):
        """Go next door by the border between, which works before that zone has been seen."""
        way = self.border(self.where(name), zone)
        return person.does("move_token", token=self.token(name), to=way)

    def in_sight(self, person):
        view = person.view
        return "".join(sorted(zone.name for zone in view.all(Zone) if is_in_sight(view, zone.id)))
