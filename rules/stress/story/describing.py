"""What a seat learns of other people's sheets and agendas, in the words of a reveal warning."""

from collections.abc import Iterator

from rules.engine import Comparison, Reveal, newly_shown
from rules.stress.sheet import Sheet
from rules.stress.story.agendas import Agenda


def sheet(views: Comparison, shown: Sheet) -> Iterator[Reveal]:
    old, true = (view.find(Sheet, shown.id) for view in (views.before, views.truth))
    if true and old is None:
        yield Reveal(f"{shown.name}'s sheet", secret=True)
    was_passing = true and old and true.secret_android and not old.shows("secret_android")
    if was_passing and (shown.android or shown.shows("secret_android")):
        yield Reveal(f"{shown.name} being an android", secret=shown.android)
    yield from newly_shown(views, shown) if old else ()


def agenda(views: Comparison, shown: Agenda) -> Iterator[Reveal]:
    """A player's own agenda is no secret from them. It is the only one that shows `character`."""
    if views.truth.find(Agenda, shown.id) and views.before.find(Agenda, shown.id) is None:
        yield Reveal(f"{shown.holder}'s agenda", secret=not shown.shows("character"))
