"""How the game stands, in a form that every game shares.

A phone's bar, the GM's party strip and the display are all drawn from it.
"""

from typing import NamedTuple

from rules.engine.events import Tone

MOST_PIPS = 8
TITLES = frozenset(
    [
        "the",
        "dr",
        "doctor",
        "mr",
        "mrs",
        "ms",
        "pvt",
        "private",
        "cpl",
        "corporal",
        "sgt",
        "sergeant",
        "lt",
        "lieutenant",
        "capt",
        "captain",
        "major",
        "colonel",
        "commander",
        "chief",
    ]
)


def short_name(name: str) -> str:
    """What to call someone where there is room for one word: "Ruth" for "Dr. Ruth Adeyemi"."""
    return next((word for word in name.split() if word.lower().rstrip(".") not in TITLES), name)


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
    mine: bool = False
    health: int = 0
    full_health: int = 0
    """If this is 0, no health is shown."""
    gauges: tuple[Gauge, ...] = ()
    states: tuple[Gauge, ...] = ()
    strain: int = 0
    """From 0 to 3: how far it closes in on its player's screen. At 3 they hear their heart."""
    health_label: str = "Health"
    is_out: bool = False
    """Whether it is dead, or otherwise out of the game."""

    @property
    def short_name(self) -> str:
        return short_name(self.name)

    @property
    def has_pips(self) -> bool:
        """Whether its health is small enough to count at a glance."""
        return self.full_health <= MOST_PIPS


class Turn(NamedTuple):
    """One place in the order of a fight."""

    name: str
    place: str = ""
    """What decides the order, such as the number of a card."""
    mine: bool = False
    hostile: bool = False
    played: bool = False
    is_due: bool = False
    colour: str = ""
    left: str = ""
    """What it can still do, such as "1 slow, 1 fast"."""
    character: str = ""
    """Its sheet, if the seat can open that."""

    @property
    def short_name(self) -> str:
        """Enemies keep their whole names, which may differ only in a number."""
        return self.name if self.hostile else short_name(self.name)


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
    result: str = ""
    """How a battle ended, until the next one begins."""
