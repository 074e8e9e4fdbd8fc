"""Up to migration 0004 of `campaigns`, a webhook was a row of that app. It is now `talk`'s."""

import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import psycopg
import pytest

from tests.process import ROOT, Installation
from tests.promises.test_old_backups_restore import BACKUP

pytestmark = pytest.mark.slow

DATABASE = "bulkhead.sqlite3"
COLUMNS = "url, link, told, failures, problem"
ROW = ("http://127.0.0.1:9/hook", "http://127.0.0.1/c/", '["told"]', 2, "It has stopped.")
INSERT = f"""
    INSERT INTO campaigns_webhook (campaign_id, not_before, {COLUMNS})
    SELECT id, '2026-01-02 03:04:05', {", ".join(map(repr, ROW))} FROM campaigns_campaign LIMIT 1
"""


def add_a_webhook(database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(INSERT)


def webhooks_in(backup, table="talk_webhook"):
    with zipfile.ZipFile(backup) as archive:
        database = archive.extract(DATABASE, backup.parent / "opened")
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT {COLUMNS} FROM {table}").fetchall()


def backed_up(installation):
    backup = installation.folder / "now.zip"
    assert installation.run("backup", backup).returncode == 0
    return backup


def test_a_sqlite_database_keeps_its_webhook(tmp_path):
    installation = Installation(tmp_path)
    with zipfile.ZipFile(BACKUP) as backup:
        backup.extractall(installation.data)
    add_a_webhook(installation.data / DATABASE)

    assert installation.run("token", "Newcomer").returncode == 0

    assert webhooks_in(backed_up(installation)) == [ROW]


def test_a_postgresql_database_keeps_its_webhook_and_so_does_its_backup(tmp_path, postgresql):
    installation = Installation(tmp_path, DATABASE_URL=postgresql.url)
    older = [sys.executable, ROOT / "manage.py", "migrate", "campaigns", "0004"]
    older += ["--settings", "tabletop.settings"]
    subprocess.run(older, env=installation.environment, check=True, capture_output=True)
    with psycopg.connect(postgresql.url) as connection:
        connection.execute(
            "INSERT INTO campaigns_campaign (id, name, system, seq, archived, created) "
            "VALUES ('old', 'Old', 'stress', 0, false, now())"
        )
        connection.execute(INSERT)

    assert installation.run("token", "Newcomer").returncode == 0

    (kept,) = installation.data.glob("backups/*-before-migration.zip")
    assert webhooks_in(kept, "campaigns_webhook") == [ROW]
    assert webhooks_in(backed_up(installation)) == [ROW]


@pytest.mark.parametrize("onto", ["sqlite", "postgresql"])
def test_a_backup_restores_with_its_webhook(tmp_path, request, onto):
    url = request.getfixturevalue("postgresql").url if onto == "postgresql" else ""
    installation, old = Installation(tmp_path, DATABASE_URL=url), tmp_path / "old.zip"
    with zipfile.ZipFile(BACKUP) as source, zipfile.ZipFile(old, "w") as copy:
        source.extractall(tmp_path / "old")
        add_a_webhook(tmp_path / "old" / DATABASE)
        for name in source.namelist():
            copy.write(tmp_path / "old" / name, name)

    assert installation.run("restore", old).returncode == 0

    assert webhooks_in(backed_up(installation)) == [ROW]
