from rules.common.parcels.parcel import unpackers
from rules.common.tables.spreadsheet import as_csv, from_csv
from rules.common.tables.table import tables_in


def unpacking(game, kind):
    """The command that brings in a copy of the first thing of a kind."""
    view = game.gm.view
    (sort,) = (each for each in unpackers(game.system) if each.kinds[0].kind == kind)
    return sort.pack(view, min(view.by_id(kind))).as_json()


def uploading(game):
    """The command that renames the first row of the first table."""
    view = game.gm.view
    table = tables_in(view)[0]
    text = as_csv(view, table).replace(f"\n{table.rows[0].name},", "\nRenamed,")
    return from_csv(view, table, text)[0].as_json()


def file_examples(game):
    """The copies are taken back, so that other examples can still find things by name."""
    for kind in ("character", "map"):
        world = game.world
        yield game.gm, unpacking(game, kind)
        game.world = world
    yield game.gm, uploading(game)
