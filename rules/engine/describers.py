"""Putting into words what a seat learns from a command, for the GM's reveal warning."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.engine.entity import Entity
from rules.engine.view import View


class Reveal(NamedTuple):
    what: str
    """It follows "Ines will learn of", as "a secret door in Office" does."""
    secret: bool = False
    """Whether the GM has kept it back, and so must confirm any command that shows it."""


@dataclass(frozen=True)
class Comparison:
    """One seat's view before and after a command."""

    before: View
    after: View
    truth: View
    """The GM's view before it."""


Describer = Callable[[Comparison, Any], Iterable[Reveal]]
"""Puts into words what a seat learns from an entity that is new or different in its view."""


def newly_shown(views: Comparison, shown: Entity) -> Iterator[Reveal]:
    """The default describer. It names what existed before, and the seat can now see."""
    old, true = (view.find(type(shown), shown.id) for view in (views.before, views.truth))
    if true is None or shown.bookkeeping:
        return
    name = name_of(shown)
    if old is None:
        yield Reveal(name)
    elif name_of(old) != name == name_of(true):
        yield Reveal(f"the true name of {name}", secret=True)
    else:
        gained = vars(shown).keys() - vars(old).keys() - shown.refs().keys()
        if any(vars(true).get(field) for field in gained):
            yield Reveal(f"the private details of {name}")


def as_a_secret(views: Comparison, shown: Entity) -> Iterator[Reveal]:
    """For a kind that is hidden only when the GM has chosen to hide it."""
    return (reveal._replace(secret=True) for reveal in newly_shown(views, shown))


def as_a_stranger(views: Comparison, shown: Entity) -> Iterator[Reveal]:
    """For one of the GM's characters, which is revealed even if the same command created it."""
    if views.before.find(type(shown), shown.id) is None:
        yield Reveal(name_of(shown), secret=True)
    else:
        yield from newly_shown(views, shown)


def as_nothing(views: Comparison, shown: Entity) -> Iterable[Reveal]:
    """For a kind that is only ever revealed along with something else that is named."""
    return ()


def name_of(shown: Entity) -> str:
    fields = vars(shown)
    return fields.get("name") or fields.get("title") or f"the {shown.kind.replace('_', ' ')}"
