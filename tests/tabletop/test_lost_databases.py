"""Damaged and emptied databases, killed backups and open folders, with real processes."""

import os
import signal
import sqlite3
import stat
import subprocess
from contextlib import closing
from itertools import chain
from pathlib import Path

import pytest
from PIL import Image

from tests.campaigns.pictures.test_maps import encoded
from tests.cast import Cast
from tests.process import Installation
from tests.services import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def played_once(started_once, tmp_path_factory):
    """After an evening's play and a clean stop."""
    server = started_once.copy_to(tmp_path_factory.mktemp("played"))
    with server.serving():
        server.cast = cast = Cast("stress", server.caller(server.token)).with_characters()
        picture = encoded(Image.effect_noise((64, 64), 50))
        cast.gm.uploads(f"maps/{cast.gm.id('map', 'Main deck')}/picture/", picture)
        cast.ines.does("say", text="The last words of the evening.")
        server.process.terminate()
        assert server.process.wait(60) == 0
    return server


@pytest.fixture
def server(played_once, tmp_path):
    copy = played_once.copy_to(tmp_path)
    copy.cast, copy.database = played_once.cast, copy.data / "bulkhead.sqlite3"
    return copy


def newest_daily(server):
    return max(server.data.glob("backups/*-daily.zip"))


def damage(database, table="play_storedentity"):
    """Zero one page, as a failing disk might. Everything else can still be read."""
    with closing(sqlite3.connect(database)) as connection:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(query, [table]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def health(server):
    answer = server.caller("").call("GET", "/healthz")
    return answer.status_code, answer.json()


def assert_whole(server):
    with server.serving():
        gm = server.cast.gm.at(server)
        (picture,) = gm.entities("picture")
        assert gm.call("GET", f"/c/{gm.campaign}/pictures/{picture['file']}/").status_code == 200
        assert "The last words of the evening." in gm.page()
        assert health(server) == (200, {"status": "ok"})


def test_a_damaged_database_replaces_no_backup_is_reported_and_can_be_restored(server, tmp_path):
    file, daily = tmp_path / "backup.zip", newest_daily(server)
    server.run("backup", file)
    before = (file.read_bytes(), daily.read_bytes())
    damage(server.database)

    refused = server.run("backup", file)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "The database is damaged (" in refused.stderr
    assert f'bulkhead restore "{daily}"' in refused.stderr

    (server.data / "damage.txt").unlink()  # So that the server must find it for itself.
    with server.serving():
        eventually(lambda: health(server)[0] == 503)
        assert health(server)[1]["status"] == "damaged"
    assert (file.read_bytes(), daily.read_bytes()) == before

    assert "What was left of the database is in" in server.run("restore", daily).stdout
    assert_whole(server)


@pytest.mark.parametrize("table", ["play_storedentity", "play_storedentry"])
def test_the_lobby_still_opens_to_warn_of_damage_and_a_table_names_it(server, table):
    damage(server.database, table)

    with server.serving():
        gm = server.cast.gm.at(server)
        lobby, page = gm.call("GET", "/"), gm.call("GET", f"/c/{gm.campaign}/")
        refused = gm.call("POST", "commands/", {"type": "say", "text": "Anyone?"})

    assert (lobby.status_code, page.status_code, refused.status_code) == (200, 500, 500)
    assert "Night shift" in lobby.text
    for answer in (lobby, page, refused):
        assert "database is damaged" in answer.text


@pytest.mark.parametrize("loss", ["empty", "missing", "without tables"])
def test_a_lost_database_does_not_start_as_a_new_one(server, loss):
    for file in server.data.glob("bulkhead.sqlite3*"):
        file.unlink()
    if loss == "empty":
        server.database.touch()
    if loss == "without tables":
        with closing(sqlite3.connect(server.database)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")

    refusal = server.run("--port", "0")

    assert (refusal.returncode, refusal.stdout) == (1, "")
    assert f'bulkhead restore "{newest_daily(server)}"' in refusal.stderr
    assert "bulkhead start-afresh" in refusal.stderr


def test_an_emptied_database_keeps_its_journal_and_is_restored_with_its_pictures(server):
    server.database.write_bytes(b"")
    server.database.with_name("bulkhead.sqlite3-wal").write_bytes(b"The latest changes")
    for picture in server.data.glob("uploads/*/*/*"):
        picture.unlink()

    assert "is empty" in server.run("token", "Mara").stderr
    assert server.run("restore", newest_daily(server)).returncode == 0

    (journal,) = server.data.glob("set-aside-*/*-wal")
    assert journal.read_bytes() == b"The latest changes"
    assert_whole(server)


def test_starting_afresh_is_only_for_a_lost_database_and_deletes_nothing(server):
    daily = newest_daily(server)
    assert "not lost" in server.run("start-afresh").stderr
    server.database.write_bytes(b"")

    assert server.run("start-afresh").returncode == 0
    with server.serving() as link:
        assert "/welcome/" in link

    (moved,) = server.data.glob(f"set-aside-*/backups/{daily.name}")
    assert server.run("restore", moved).returncode == 0
    assert_whole(server)


def test_a_daily_backup_without_its_pictures_says_so(server, tmp_path):
    moved = newest_daily(server).rename(tmp_path / "moved.zip")
    (tmp_path / "elsewhere").mkdir()

    restored = Installation(tmp_path / "elsewhere").run("restore", moved)

    assert "Uploads that are missing: 1." in restored.stdout


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_backup_that_is_ended_leaves_the_old_file_and_no_litter(server, tmp_path, ending):
    file = tmp_path / "backup.zip"
    server.run("backup", file)
    before = file.read_bytes()
    # A pipe in place of a picture holds the backup up half-way.
    os.mkfifo(pipe := next(server.data.glob("uploads/*/*")) / "pipe.webp")

    def litter():
        # Unlike rglob, this passes over a folder that the server removes meanwhile.
        names = (Path(at, name) for at, *found in os.walk(tmp_path) for name in chain(*found))
        return [path for path in names if path.name.startswith((".draft-", ".scratch-"))]

    command = [*server.command, "backup", file]
    with subprocess.Popen(command, env=server.environment) as backup, pipe.open("wb"):
        assert {path.stat().st_mode & 0o077 for path in litter()} == {0}
        backup.send_signal(ending)
        assert backup.wait(60) != 0
    pipe.unlink()
    if ending == signal.SIGKILL:
        with server.serving():
            eventually(lambda: not litter())

    assert (list(tmp_path.glob(".draft-*")), file.read_bytes() == before) == ([], True)
    assert ending == signal.SIGKILL or litter() == []


def test_in_an_open_folder_everything_secret_is_private(server):
    for path in (server.data, *server.data.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)

    with server.serving():
        server.cast.gm.at(server).does("say", text="So that there is a journal.")
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in server.data.iterdir()}

    files = ("bulkhead.sqlite3", "bulkhead.sqlite3-wal", "bulkhead.sqlite3-shm", "secret-key")
    assert [modes[name] for name in (*files, "uploads", "backups")] == [0o600] * 4 + [0o700] * 2


def test_a_new_installation_in_an_open_folder_is_private(tmp_path):
    server = Installation(tmp_path)
    server.data.mkdir(mode=0o755)

    server.run("token", "Mara")
    server.run("backup")

    files = [path for path in server.data.rglob("*") if path.is_file() and path.stat().st_size]
    assert {path.suffix for path in files} >= {".sqlite3", ".zip"}
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
