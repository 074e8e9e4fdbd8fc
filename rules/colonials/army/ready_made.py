"""Ready-made lists. With the default tables, those of one size cost the same."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.colonials.army import notation
from rules.colonials.army.lists import Elements
from rules.engine import NotFound


class ReadyMade(NamedTuple):
    name: str
    elements: Elements


def _list(name: str, text: str) -> ReadyMade:
    return ReadyMade(name, notation.read(text))


READY_MADE: Mapping[str, ReadyMade] = {
    "line-squad": _list(
        "Line squad",
        """
        squad-1: sergeant (grenade-launcher)
        squad-1: trooper (gauss-rifle, gauss-rifle, grenade-launcher, autogun)
        squad-1: trooper
        squad-1: paratroop
        squad-1: medic
        squad-1: whippet (autogun)
        """,
    ),
    "raiding-squad": _list(
        "Raiding squad",
        """
        squad-1: sergeant (over-under)
        squad-1: trooper (gauss-rifle, gauss-rifle, gauss-rifle, rpg)
        squad-1: seal (laser-rifle, laser-rifle, gauss-rifle, rpg)
        squad-1: paratroop
        squad-1: kettenkrad left; squad-1: kettenkrad right
        """,
    ),
    "ranger-squad": _list(
        "Ranger squad",
        """
        squad-1: sergeant (over-under)
        squad-1: trooper (gauss-rifle, gauss-rifle, gauss-rifle, rpg)
        squad-1: trooper
        squad-1: ranger (gauss-rifle, gauss-rifle, grenade-launcher, autogun)
        squad-1: edson (over-under)
        squad-1: kettenkrad left; squad-1: kettenkrad right
        """,
    ),
    "mixed-platoon": _list(
        "Mixed platoon",
        """
        platoon: lieutenant (over-under); platoon: sergeant; platoon: medic
        platoon: gunner (missile-launcher, missile-launcher, laser-cannon, scatterpack)
        platoon: guderian 6; platoon: spg; platoon: spg
        squad-1: sergeant (over-under); squad-1: edson (rpg)
        squad-1: trooper (gauss-rifle, gauss-rifle, grenade-launcher, rpg)
        squad-1: trooper (gauss-rifle, gauss-rifle, gauss-rifle, autogun)
        squad-1: ranger (gauss-rifle, gauss-rifle, rpg, autogun)
        squad-2: sergeant (over-under); squad-2: seal
        squad-2: trooper (gauss-rifle, gauss-rifle, grenade-launcher, rpg)
        squad-2: trooper (gauss-rifle, gauss-rifle, gauss-rifle, autogun)
        squad-3: sergeant
        squad-3: trooper (gauss-rifle, gauss-rifle, grenade-launcher, autogun)
        squad-3: ranger (gauss-rifle, gauss-rifle, rpg, autogun)
        squad-3: paratroop (gauss-smg, gauss-smg, gauss-smg, rpg)
        """,
    ),
    "tiger-platoon": _list(
        "Tiger platoon",
        """
        platoon: lieutenant (over-under); platoon: sergeant; platoon: mechanic
        platoon: gunner; platoon: tiger
        squad-1: sergeant; squad-1: trooper; squad-1: trooper; squad-1: ranger
        squad-2: sergeant; squad-2: trooper; squad-2: trooper
        squad-2: seal (laser-rifle, gauss-rifle, gauss-rifle, rpg)
        squad-2: kettenkrad left; squad-2: kettenkrad right
        squad-3: sergeant; squad-3: trooper; squad-3: trooper; squad-3: paratroop
        """,
    ),
}


def ready_made(key: str) -> ReadyMade:
    if key not in READY_MADE:
        raise NotFound(f"There is no such list. The ready-made ones are {', '.join(READY_MADE)}.")
    return READY_MADE[key]
