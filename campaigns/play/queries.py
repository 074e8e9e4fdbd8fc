"""The statements that every command runs, in SQL that SQLite and PostgreSQL both accept.

Building them through the ORM took five times as long as running them.
"""

from collections.abc import Sequence

from django.db import connection
from pydantic_core import to_json

from campaigns.play.numbering import NoticedBy
from campaigns.play.rows import EVENTS, LoggedChange, StoredChange
from rules.engine import Entry, Json, NotFound

PUT_ENTITY = """
    INSERT INTO play_storedentity (campaign_id, id, kind, version, data) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (campaign_id, id)
    DO UPDATE SET kind = excluded.kind, version = excluded.version, data = excluded.data
"""
REMOVE_ENTITY = "DELETE FROM play_storedentity WHERE campaign_id = %s AND id = %s"
APPEND_ENTRY = """
    INSERT INTO play_storedentry (campaign_id, seq, at, seat, type, key, command, events, changes,
                                  amends, undoable, undone, revealed, noticed_by)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)
"""
# Saying that the key is not empty, in the index's own words, lets the database use that index.
FIND_KEY = """
    SELECT seq FROM play_storedentry
    WHERE campaign_id = %s AND seat = %s AND key = %s AND NOT (key = '')
"""


def seq_of(campaign: str, *, lock: bool = False) -> int:
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    seq = _number(f"SELECT seq FROM campaigns_campaign WHERE id = %s{locking}", campaign)
    if seq is None:
        raise NotFound("There is no such campaign.")
    return seq


def seq_of_key(campaign: str, seat: str, key: str) -> int | None:
    return _number(FIND_KEY, campaign, seat, key)


def credentials_exist(ids: Sequence[str]) -> bool:
    return all(_number("SELECT 1 FROM campaigns_credential WHERE id = %s", id) for id in ids)


def write_entities(campaign: str, changes: Sequence[StoredChange]) -> None:
    put, removed = [], []
    for change in changes:
        if stored := change["after"]:
            id, data = str(stored["data"]["id"]), _json(stored["data"])
            put.append((campaign, id, stored["kind"], stored["version"], data))
        elif stored := change["before"]:
            removed.append((campaign, str(stored["data"]["id"])))
    with connection.cursor() as cursor:
        if removed:
            cursor.executemany(REMOVE_ENTITY, removed)
        if put:
            cursor.executemany(PUT_ENTITY, put)


def write_entry(
    campaign: str,
    entry: Entry,
    changes: Sequence[LoggedChange],
    command: Json | None,
    key: str,
    noticed_by: NoticedBy = None,
) -> None:
    values = (
        *(campaign, entry.seq, connection.ops.adapt_datetimefield_value(entry.at)),
        *(entry.seat or "", entry.type, key, _json(command) if command else None),
        EVENTS.dump_json(entry.events, exclude_defaults=True).decode(),
        *(_json(changes), _json(entry.amends)),
        *(entry.undoable, entry.undone, entry.revealed),
        None if noticed_by is None else _json(noticed_by),
    )
    with connection.cursor() as cursor:
        cursor.execute(APPEND_ENTRY, values)


def write_seq(campaign: str, seq: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("UPDATE campaigns_campaign SET seq = %s WHERE id = %s", (seq, campaign))


def empty_the_journal() -> None:
    """SQLite's write-ahead log holds old versions of rows until it happens to be overwritten."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _json(value: object) -> str:
    return to_json(value).decode()


def _number(query: str, *values: str) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        row = cursor.fetchone()
    return int(row[0]) if row else None
