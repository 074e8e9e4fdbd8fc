"""What a game tells the cues of itself. All of it is optional."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from rules.common.needs import among, number
from rules.engine import Choice, Entities, Need, Offer, System, View


@dataclass(frozen=True)
class Occasion:
    """Something that a cue can wait for. The game tells of it with `play.note(key, ...)`."""

    key: str
    label: str
    """Such as "When a countdown ends"."""
    wording: str = ""
    """The same for a chosen one, such as "When “{which}” runs out"."""
    which: Callable[[View], Need] | None = None
    """How one is chosen, as a need for the field `which`."""


@dataclass(frozen=True)
class By:
    """A phrase that depends on the value of one field."""

    field: str
    phrases: Mapping[object, "Phrase"]


Phrase = str | By
"""How a step reads. `{to}` is a field, `{left:Turn}` is so many Turns, and `{who|everyone}` has
words for when it is empty. A part in `[square brackets]` is left out if its field is empty. Any
other field that is set is added at the end."""


@dataclass(frozen=True, eq=False)
class CueRules:
    """Give one to a `Part`, in its `declares`."""

    occasions: tuple[Occasion, ...] = ()
    phrases: Mapping[str, Phrase] = field(default_factory=dict)
    """By the command's type. One that has none reads as its type and its fields."""
    usual_steps: Callable[[View], Iterable[Offer]] = lambda view: ()
    """Offers to lead with. Each has its subject among its needs, to save a tap."""
    time: Callable[[Entities], str] = lambda entities: ""
    """Such as "Turn 5", for a cue that is ticked off."""


def or_the_next(label: str, choices: Iterable[Choice]) -> Need:
    """For an occasion's `which`, where none need be chosen."""
    any_one = Choice(value="", label="Whichever is next")
    return among("which", label, (any_one, *choices), optional=True)


def turn_begins(word: str = "turn") -> Occasion:
    which = number("which", f"Which {word}, if not the next", 1, 999, optional=True)
    return Occasion(
        "turn_begins", f"When a {word} begins", f"When {word} {{which}} begins", lambda _: which
    )


@cache
def occasions_of(system: System) -> Mapping[str, Occasion]:
    return {each.key: each for rules in system.declared(CueRules) for each in rules.occasions}


@cache
def phrases_of(system: System) -> Mapping[str, Phrase]:
    """The game's own parts come first, and so overrule the shared phrases."""
    declared = reversed(system.declared(CueRules))
    return {type: phrase for rules in declared for type, phrase in rules.phrases.items()}


def time_in(view: View) -> str:
    return "".join(rules.time(view) for rules in System.of(view).declared(CueRules))
