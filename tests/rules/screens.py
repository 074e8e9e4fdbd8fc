"""Reading a seat's screen as data, with no templates."""

from rules.common.screen.own_status import own_status
from rules.engine import Focus, Offer


def screen_of(person, **focus):
    return person.game.system.screen(person.view, Focus(**focus))


def likely(person, **focus):
    """The row under a phone's thumb, if there is one."""
    row = screen_of(person, **focus).likely
    return row and row.inputs["row"]


def bar(person):
    """Whose vitals a phone's bar shows, and the strain at the edges of its screen."""
    inputs = own_status(screen_of(person).status)["own_vitals"].inputs
    return [member.name for member in inputs["members"]], inputs["strain"]


def turns(person):
    """The names in the strip, with a star on whoever is due."""
    named = own_status(screen_of(person).status)["turns"].inputs["turns"]
    return [name + "*" * turn.is_due for turn, name in named]


def panel(person, id, **focus):
    screen = screen_of(person, **focus)
    (found,) = (
        each for top in (screen.side, screen.board) for each in within(top) if each.id == id
    )
    return found


def within(panel):
    yield panel
    for child in panel.children:
        yield from within(child)


def labels(panel):
    """Those of every offer on a panel that can be taken."""
    values = (value for each in within(panel) for value in each.inputs.values())
    items = (item for value in values for item in (value if isinstance(value, tuple) else [value]))
    return [item.label for item in items if isinstance(item, Offer) and not item.refusal]
