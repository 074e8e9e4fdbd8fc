"""Each save of a seat's notes or saved rolls kept up to three copies of the notes in its entry.

Nothing needs those copies: such an entry cannot be undone, and the latest is an entity of its own.
"""

import json
from hashlib import sha256
from typing import Any

from django.db import migrations

TYPES = ("write_notes", "save_roll", "remove_saved_roll")


def drop_old_copies(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("play", "StoredEntry").objects.filter(type__in=TYPES, undoable=False)
    # One row at a time, since together they may not fit in memory.
    for campaign, seq in list(entries.values_list("campaign", "seq")):
        row = entries.filter(campaign=campaign, seq=seq)
        command, changes = row.values_list("command", "changes").get()
        entities = [change["after"] for change in changes]
        if all(entity and entity["kind"] == "desk" for entity in entities):
            row.update(changes=[{"id": entity["data"]["id"]} for entity in entities])
        if command:
            digest = sha256(json.dumps(command, sort_keys=True).encode()).hexdigest()
            row.update(command={"sha256": digest})


class Migration(migrations.Migration):
    dependencies = [("play", "0002_who_noticed")]

    operations = [migrations.RunPython(drop_old_copies)]
