from rules.common.parcels.rule_tables import UnpackRuleTable
from rules.common.tables.table import tables_in

LOOT = {"id": "loot", "title": "Secret loot", "dice": "d6"}


def packed(kind, **data):
    return {"kind": kind, "version": 1, "data": data}


def table(text, **fields):
    return packed("random_table", **LOOT, rows=[{"low": 1, "high": 6, "text": text}], **fields)


def chapter(secret):
    return [
        packed("page", id="top", title=f"Secret {secret}", text=secret, everyone=True),
        packed("page", id="under", title=f"After the {secret}", parent="top", journal=True),
        table(secret, page="under"),
    ]


def examples(game):
    """The copies are taken back, so that other examples can still find things by name."""
    world = game.world
    yield game.gm, {"type": "unpack_pages", "entities": chapter("mutiny")}
    yield game.gm, {"type": "unpack_random_table", "entities": [table("A torch")]}
    game.world = world
    yield game.gm, UnpackRuleTable.pack(game.gm.view, tables_in(game.gm.view)[0].id).as_json()


def keep_secrets(cast, variant):
    """Pages arrive private, whatever their file says."""
    cast.gm.does("unpack_pages", entities=chapter(("sabotage", "stowaway")[variant]))
