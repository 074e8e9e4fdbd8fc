"""How the game stands, in a form that every game shares.

A phone's bar, the GM's party strip and the display are all drawn from it.
"""

from typing import NamedTuple

from rules.engine.events import Tone


class Gauge(NamedTuple):
    """A label and its reading, such as "Stress" and "4". A state, such as "Prone", has none."""

    label: str
    reading: str = ""
    tone: Tone = "plain"


class Vitals(NamedTuple):
    """One member of the party, or one side, at a glance."""

    id: str
    name: str
    colour: str = "teal"
    portrait: str | None = None
    mine: bool = False
    health: int = 0
    full_health: int = 0
    """If this is 0, no health is shown."""
    gauges: tuple[Gauge, ...] = ()
    states: tuple[Gauge, ...] = ()
    strain: int = 0
    """From 0 to 3: how far it closes in on its player's screen. At 3 they hear their heart."""


class Turn(NamedTuple):
    """One place in the order of a fight."""

    name: str
    place: str = ""
    """What decides the order, such as the number of a card."""
    mine: bool = False
    hostile: bool = False
    played: bool = False
    is_due: bool = False


class Status(NamedTuple):
    chapter: str = ""
    """Such as "Act II"."""
    title: str = ""
    time: str = ""
    countdowns: tuple[Gauge, ...] = ()
    party: tuple[Vitals, ...] = ()
    round: str = ""
    """Such as "Round 2". It is empty unless there is a fight."""
    order: tuple[Turn, ...] = ()
