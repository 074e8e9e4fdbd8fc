"""A cue: commands that the GM has prepared, to run as one."""

from rules.common.binder.page import PageRef
from rules.engine import Entity, Name


class Cue(Entity):
    kind = "cue"

    title: Name
    page: PageRef = None
    """The page that lists it."""
