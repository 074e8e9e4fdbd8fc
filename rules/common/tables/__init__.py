"""Rule tables: data that each campaign has its own copy of, and that its GM edits."""

from rules.common.tables.commands import AddRow, EditRow, RemoveRow, ReplaceRows, table_offers
from rules.common.tables.table import AnyTable
from rules.engine import Part, in_secret, in_the_open


def tables(*kinds: type[AnyTable]) -> Part:
    """The part that gives a game these tables. Its `set_up` creates one of each."""
    can_grow = not all(kind.fixed for kind in kinds)
    return Part(
        kinds=kinds,
        commands=(EditRow, ReplaceRows, *((AddRow, RemoveRow) if can_grow else ())),
        lenses={kind: in_secret(kind) if kind.secret else in_the_open(kind) for kind in kinds},
        offers=(table_offers,),
    )
