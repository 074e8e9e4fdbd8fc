"""Backing up, restoring and migrating, as real processes."""

import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from PIL import Image

from tests.campaigns.pictures.test_maps import encoded
from tests.cast import Cast
from tests.faults.live_play import Writer
from tests.process import ROOT, Installation
from tests.services import eventually

pytestmark = pytest.mark.slow


def installation_in(folder, **settings):
    folder.mkdir()
    return Installation(folder, **settings)


def all_of(gm, up_to):
    entries = [each for each in gm.get("log/?limit=500")["entries"] if each["seq"] <= up_to]
    (picture,) = gm.entities("picture")
    image = gm.call("GET", f"/c/{gm.campaign}/pictures/{picture['file']}/").content
    (item,) = gm.get("/api/v1/library/")["results"]
    saved = gm.get(f"/api/v1/library/{item['id']}/export/")
    assert len(saved["pictures"]) == 1
    return (
        entries,
        item,
        saved,
        gm.entities("zone"),
        gm.get("/api/v1/tokens/"),
        gm.get("invitations/")["results"][0]["invite"],
        image,
    )


def test_a_backup_made_in_mid_play_goes_to_postgresql_and_back(tmp_path, postgresql, started_once):
    first, file = started_once.copy_to(tmp_path / "first"), tmp_path / "backup.zip"
    with first.serving():
        cast = Cast("stress", first.caller(first.token)).with_characters()
        picture = encoded(Image.effect_noise((64, 64), 50))
        cast.gm.uploads(f"maps/{cast.gm.id('map', 'Main deck')}/picture/", picture)
        cast.gm.ok("POST", "library/", {"thing": cast.gm.id("map", "Main deck")})
        writer = Writer(cast.ines, cast.ines.character, by_socket=True)
        writer.start()
        seq, _ = eventually(lambda: writer.acknowledged[3:])[0]
        made = first.run("backup", file)
        writer.stopping.set()
        writer.join()
        before = all_of(cast.gm, seq)
        refusals = [first.run("restore", file), first.run("--port", "0")]

    assert (made.returncode, writer.refusals, file.stat().st_mode & 0o077) == (0, [], 0)
    assert [each.returncode for each in refusals] == [1, 1]
    assert "Stop it first" in refusals[0].stderr
    assert "only with both DATABASE_URL and REDIS_URL" in refusals[1].stderr
    for name, url in (("second", postgresql.url), ("third", "")):
        other = installation_in(tmp_path / name, DATABASE_URL=url)
        assert other.run("restore", file).stdout.startswith("Restored")
        with other.serving():
            assert all_of(cast.gm.at(other), seq) == before
            other.host(f"A host of the {name}")
            cast.ines.at(other).does("say", text="Still me.")
            assert other.run("backup", file).returncode == 0
        assert (other.data / "secret-key").read_text() == (first.data / "secret-key").read_text()


def test_a_migration_and_a_restore_each_keep_what_was_there(tmp_path):
    installation = Installation(tmp_path)
    installation.load(ROOT / "tests/saves/stress.sql")
    database, backups = installation.data / "bulkhead.sqlite3", installation.data / "backups"
    as_it_was = rows_of(database, "django_migrations")

    installation.run("token", "Newcomer")
    (kept,) = backups.glob("*-before-migration.zip")
    with zipfile.ZipFile(kept) as archive:
        assert rows_of(archive.extract(database.name, tmp_path), "django_migrations") == as_it_was

    cut_short = tmp_path / "short.zip"
    cut_short.write_bytes(kept.read_bytes()[:-500])
    assert "damaged or cut short" in installation.run("restore", cut_short).stderr
    assert len(rows_of(database, "campaigns_host")) == 2
    installation.run("restore", kept)
    assert len(rows_of(database, "campaigns_host")) == len(list(backups.glob("*-restore.zip"))) == 1

    database.write_bytes(b"Damaged" * 1_000)
    installation.run("restore", kept)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'play', '9999', '2030-01-01')"
        )
    assert "written by a newer Bulkhead" in installation.run("--port", "0").stderr


def test_postgresql_is_backed_up_as_it_was_before_a_migration(tmp_path, postgresql):
    installation = Installation(tmp_path, DATABASE_URL=postgresql.url)
    older = [sys.executable, ROOT / "manage.py", "migrate", "campaigns", "0003"]
    older += ["--settings", "tabletop.settings"]
    subprocess.run(older, env=installation.environment, check=True, capture_output=True)

    assert installation.run("token", "Newcomer").returncode == 0

    (kept,) = installation.data.glob("backups/*-before-migration.zip")
    with zipfile.ZipFile(kept) as archive:
        applied = rows_of(archive.extract("bulkhead.sqlite3", tmp_path), "django_migrations")
    assert [name[:4] for _, app, name, _ in applied if app == "campaigns"][-1] == "0003"


def rows_of(database, table):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT * FROM {table}").fetchall()
