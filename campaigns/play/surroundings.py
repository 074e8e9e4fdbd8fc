"""What the server hands to the rules: dice, ids and the past."""

import secrets
from collections.abc import Mapping
from functools import partial

from campaigns.codes import new_id
from campaigns.play import log
from rules.engine.play import Surroundings
from rules.engine.system import System


def fair_die(sides: int) -> int:
    """From the operating system's generator, so there is no seed to store or to steal."""
    return secrets.randbelow(sides) + 1


def surroundings(campaign: str, system: System, names: Mapping[str, str]) -> Surroundings:
    history, entry = partial(log.history, campaign, system), partial(log.entry_at, campaign)
    return Surroundings(fair_die, new_id, history, names, entry)
