"""Reading a seat's screen as data, with no templates."""

from rules.engine import Focus, Offer


def panel(person, id, **focus):
    screen = person.game.system.screen(person.view, Focus(**focus))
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
