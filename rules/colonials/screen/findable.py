"""What Find anything finds in Colonials, besides what all games share."""

from collections.abc import Iterator

from rules.colonials.army.lists import Army
from rules.colonials.battle.state import SIDE_NAMES
from rules.colonials.battle.unit import Unit
from rules.common.finding.findable import Findable, FindRules, Opening


def _army(army: Army) -> Iterator[Findable]:
    parts = (
        name
        for element in army.elements
        for name in (element.type, *(weapon for kit in element.kits for weapon in kit.weapons))
    )
    opening = Opening("side", f"sheet={army.id}&pick=")
    yield Findable(army.id, army.kind, "List", army.name, _listed(*parts), opening)


def _unit(unit: Unit) -> Iterator[Findable]:
    label = f"{SIDE_NAMES[unit.side]} unit{', lost' if unit.lost else ''}"
    text = _listed(unit.tag, unit.type, *unit.weapons)
    opening = Opening("board", f"token={unit.id}&target=&pick=")
    yield Findable(unit.id, unit.kind, label, unit.name, text, opening)


def _listed(*names: str) -> str:
    return ", ".join(dict.fromkeys(name.replace("-", " ") for name in names))


FIND_RULES = FindRules({Army: _army, Unit: _unit})
