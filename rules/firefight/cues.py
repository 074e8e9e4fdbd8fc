"""What cues can wait for in Firefight. Both sides know of each of these as it happens."""

from rules.common.binder.cues.game import By, CueRules, Occasion, turn_begins
from rules.engine import Entities
from rules.firefight.fight import Fight


def _time(entities: Entities) -> str:
    return f"Turn {fight.turn}" if (fight := entities.the(Fight)).on else ""


CUE_RULES = CueRules(
    occasions=(turn_begins(), Occasion("fight_ends", "When the fight ends")),
    phrases={
        "hide_token": By("hidden", {True: "{token} hides", False: "{token} stops hiding"}),
        "aim": "{token} aims at {target}",
        "change_skin": "{character} changes into {skin}",
        "fire": "{token} fires at {target}",
        "start_fight": "The fight starts",
        "end_fight": "The fight is called off",
    },
    time=_time,
)
