from rules.common.parcels.parcel import unpackers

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
    game.world = world


def keep_secrets(cast, variant):
    """Pages arrive private, whatever their file says."""
    cast.gm.does("unpack_pages", entities=chapter(("sabotage", "stowaway")[variant]))
