"""What the server hands to the rules: dice, ids and the past."""

from collections.abc import Mapping
from functools import partial

from campaigns.core.codes import Chance
from campaigns.play import log
from rules.engine import Surroundings, System


def surroundings(campaign: str, system: System, names: Mapping[str, str]) -> Surroundings:
    history, entry = partial(log.history, campaign, system), partial(log.entry_at, campaign)
    chance = Chance()
    return Surroundings(chance.die, chance.new_id, history, names, entry)
