from rules.common.parcels.parcel import unpackers
from rules.common.tables.table import tables_in

LOOT = {"id": "loot", "title": "Secret loot", "dice": "d6"}


def packed(kind, **data):
    return {"kind": kind, "version": 1, "data": data}


def table(text, **fields):
    return packed("random_table", **LOOT, rows=[{"low": 1, "high": 6, "text": text}], **fields)


def chapter(secret):
    told = {"type": "say", "text": f"The {secret} begins."}
    return [
        packed("page", id="top", title=f"Secret {secret}", text=secret, everyone=True),
        packed("page", id="under", title=f"After the {secret}", parent="top", journal=True),
        table(secret, page="under"),
        packed("cue", id="cue", title=f"Secret {secret} begins", page="top", steps=[told]),
    ]


def examples(game):
    """The copies are taken back, so that other examples can still find things by name."""
    world = game.world
    yield game.gm, {"type": "unpack_pages", "entities": chapter("mutiny")}
    yield game.gm, {"type": "unpack_random_table", "entities": [table("A torch")]}
    for sort in unpackers(game.system):
        if sort.holds in ("rule table", "creature"):
            first, *_ = sort.subjects(game.gm.view)
            yield game.gm, sort.pack(game.gm.view, first.id).as_json()
    steps = [{"type": "unpack_pages", "entities": chapter(each)} for each in ("fire", "flood")]
    yield game.gm, {"type": "import_together", "steps": steps}
    if "import_row" in game.system.commands:
        own = next(each for each in tables_in(game.gm.view) if not each.fixed)
        cells = {**own.rows[0].model_dump(mode="json"), "name": "From elsewhere"}
        yield game.gm, {"type": "import_row", "table": own.id, "cells": cells}
    game.world = world


def keep_secrets(cast, variant):
    """Pages arrive private, whatever their file says."""
    pages = {"entities": chapter(("sabotage", "stowaway")[variant])}
    cast.gm.does("unpack_pages", **pages)
    cast.gm.does("import_together", steps=[{"type": "unpack_pages", **pages}])
