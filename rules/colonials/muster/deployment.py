"""Turning a list into units, and placing them in their side's zone."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Literal

from rules.boards.hexes.grid import Hex, column_of, distance, hex_at
from rules.colonials.army.lists import HEROES, Element, Elements, Post
from rules.colonials.battle.field import Battlefield, can_enter, field_of, has_room
from rules.colonials.battle.orders import Order
from rules.colonials.battle.state import SIDE_NAMES, SideKey
from rules.colonials.battle.unit import Unit
from rules.colonials.tables.soldiers import PARATROOPS
from rules.colonials.tables.stats import stats_of
from rules.colonials.tables.terrain import WATERS
from rules.engine import Play, Refusal, View

TAGS = {
    "medic": "Med",
    "mechanic": "Mec",
    "sergeant": "Sgt",
    "lieutenant": "Lt",
    "marcinko": "Mar",
    "edson": "Eds",
    "ridgway": "Rid",
    "kettenkrad": "Ket",
    "whippet": "Whp",
    "rommel": "Rom",
    "spg": "SPG",
    "guderian": "Gud",
    "tiger": "Tig",
}
TEAM_LETTERS = {"olive": "ABCDEFGHJKL", "rust": "NPQRSTUVWXY"}
ROWS_BETWEEN_GROUPS = 3


class DeployUnit(Order):
    """Put a unit somewhere else in its side's zone, before the battle."""

    type: Literal["deploy_unit"] = "deploy_unit"
    to: Hex

    def check(self, view: View) -> None:
        field, unit = self.given(view, "deployment")
        if unit.type in PARATROOPS:
            raise Refusal("Paratroops start off the board.")
        terrain, zone = field.ground[self.to], field.ground.board.zone(unit.side)
        if column_of(self.to) not in zone:
            raise Refusal(f"Your side deploys in columns {zone[0]:02} to {zone[-1]:02}.")
        if not can_enter(unit, terrain):
            raise Refusal(f"{unit.name} cannot enter {self.to}: it is {terrain.name.lower()}.")
        if not has_room(field, unit, self.to):
            raise Refusal(f"{field.at(self.to)[0].name} is in {self.to}.")

    def run(self, play: Play) -> None:
        unit = play.change(play.get(Unit, self.unit), hex=self.to, carrier=None, aloft=False)
        play.tell(f"{unit.name} deploys in {self.to}.")


def places_for(field: Battlefield, unit: Unit) -> list[Hex]:
    board = field.ground.board
    zone = (hex_at(column, row) for column in board.zone(unit.side) for row in range(board.rows))
    return [hex for hex in zone if can_enter(unit, field.ground[hex]) and not field.at(hex)]


def require_room(field: Battlefield, side: SideKey, elements: Elements) -> None:
    standing = (each for each in elements if not _starts_aloft(each))
    needed = sum(1 if each.is_vehicle else len(each.kits) for each in standing)
    if needed > (room := len(_firm_ground(field, side))):
        raise Refusal(f"Your army needs {needed} hexes, and your half of the board has {room}.")


def deploy(play: Play, side: SideKey, elements: Elements) -> None:
    """Stand the teams along the zone's front, from the middle outwards, with their leaders."""
    # Paratroops are lettered last, so that no gap in the letters gives them away.
    ordered = sorted(elements, key=lambda each: (_starts_aloft(each), not each.is_team))
    board = field_of(play.world).ground.board
    front = board.zone(side)[-1 if side == "olive" else 0]
    letters, rows = _letters(side), _rows_outwards(board.rows, side)
    numbers: Counter[str] = Counter()
    team_rows: dict[Post, list[int]] = {}
    for element in ordered:
        numbers[element.type] += 1
        label = next(letters) if element.is_team else str(numbers[element.type])
        units = _create(play, side, element, label)
        if _starts_aloft(element):
            continue
        peers = team_rows.setdefault(element.post, [])
        if element.is_team or element.is_vehicle or not peers:
            row = next(rows)
        else:
            row = sum(peers[:2]) // len(peers[:2])
        if element.is_team:
            peers.append(row)
        for unit in units:
            _stand_near(play, unit, hex_at(front, row))


def _starts_aloft(element: Element) -> bool:
    return element.type in PARATROOPS or (element.is_vehicle and element.built.droppable)


def _letters(side: SideKey) -> Iterator[str]:
    return (letter * times for times in count(1) for letter in TEAM_LETTERS[side])


def _rows_outwards(rows: int, side: SideKey) -> Iterator[int]:
    """Yield rows from the middle outwards. Rust's are mirrored, so that neither side gains."""
    middle = rows // 2
    spaced = sorted(
        range(middle % ROWS_BETWEEN_GROUPS, rows, ROWS_BETWEEN_GROUPS),
        key=lambda row: abs(row - middle),
    )
    while True:
        yield from (row if side == "olive" else rows - 1 - row for row in spaced)


def _create(play: Play, side: SideKey, element: Element, label: str) -> list[Unit]:
    stats = stats_of(play.world)
    # A team's letter tells the sides apart in the log. Anyone else needs the side's name.
    name = stats.row(element.type).name
    name = name if element.is_team else f"{SIDE_NAMES[side]} {name}"
    if element.is_vehicle:
        loads = [([kit.weapon for kit in element.kits], element.cost(stats))]
    else:
        loads = [(list(kit.weapons), element.cost_of_man(stats, kit)) for kit in element.kits]
    units = []
    for number, (weapons, points) in enumerate(loads, 1):
        unique = element.type in HEROES and label == "1"
        mark = f"{label}{number}" if element.is_team else "" if unique else label
        units.append(
            play.create(
                Unit,
                side=side,
                name=f"{name[:70]} {mark}",
                tag=TAGS.get(element.type, "") + mark,
                type=element.type,
                team=label if element.is_team else "",
                experience=element.experience,
                design=element.design,
                weapons=weapons,
                points=points,
                aloft=_starts_aloft(element),
                facing=2 if side == "olive" else 5,
            )
        )
    return units


def _stand_near(play: Play, unit: Unit, anchor: Hex) -> None:
    """Place a unit near the anchor, or in front of its zone if the zone is full."""
    field = field_of(play.world)
    places = places_for(field, unit) or [
        hex for hex in _firm_ground(field, unit.side) if not field.at(hex)
    ]
    places = places[:: 1 if unit.side == "olive" else -1]
    best = min(places, key=lambda hex: (field.ground[hex].id in WATERS, distance(hex, anchor)))
    play.change(unit, hex=best)


def _firm_ground(field: Battlefield, side: str) -> list[Hex]:
    """The hexes in a side's half of the board that any unit can stand in."""
    columns = field.ground.board.columns
    half = range(columns // 2) if side == "olive" else range(columns - columns // 2, columns)
    hexes = field.ground.hexes.items()
    return [
        hex for hex, each in hexes if column_of(hex) in half and each.soldiers and each.vehicles
    ]
