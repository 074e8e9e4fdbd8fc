"""What cues can wait for in Colonials. Both sides know of each of these as it happens."""

from rules.colonials.battle.state import Battle
from rules.common.binder.cues.game import CueRules, Occasion, turn_begins
from rules.engine import Entities


def _time(entities: Entities) -> str:
    return f"Turn {turn}" if (turn := entities.the(Battle).turn) else ""


CUE_RULES = CueRules(
    occasions=(turn_begins(), Occasion("battle_ends", "When the battle ends")),
    phrases={
        "move_unit": "{unit} goes to hex {to}",
        "hold": "{unit} holds",
        "drop": "{unit} drops",
        "end_phase": "The {side} side ends its {phase} phase",
        "mark_objective": "Mark or unmark the objective at hex {hex}",
    },
    time=_time,
)
