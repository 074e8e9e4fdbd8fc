"""A restore lets nobody back in who was shut out since, or says that it cannot know."""

from types import SimpleNamespace

import pytest

from tests.cast import Cast
from tests.process import Installation
from tests.services import eventually
from tests.tabletop.test_lost_databases import damage, newest_daily


@pytest.fixture(scope="module")
def history(started_once, tmp_path_factory):
    """A backup, and then a revocation of each kind, some play and a clean stop."""
    server = started_once.copy_to(tmp_path_factory.mktemp("history"))
    file = server.folder / "backup.zip"
    with server.serving():
        cast = Cast("stress", server.caller(server.token)).with_characters()
        gm = cast.gm
        gm.ok("PUT", "/api/v1/account/password/", {"new_password": "the first password"})
        spare = gm.ok("POST", "/api/v1/tokens/", {"label": "Spare"})
        link = cast.ines.ok("POST", f"seats/{cast.ines.seat}/link/")["url"]
        post = cast.ines.does("say", text="My address is 12 Hope Street.")["seq"]
        display = gm.ok("POST", "display/link/")["url"].removeprefix(server.url)
        server.run("backup", file)

        gm.ok("POST", "display/link/")
        gm.ok("DELETE", f"seats/{cast.tomas.seat}/")
        gm.ok("DELETE", f"/api/v1/tokens/{spare['id']}/")
        gm.ok("POST", "invitations/player/")
        cast.ines.ok("POST", f"seats/{cast.ines.seat}/link/")
        gm.does("purge_post", seq=post)
        change = {"password": "the first password", "new_password": "the second password"}
        gm.ok("PUT", "/api/v1/account/password/", change)
        newcomer = cast.join("Noor", "spectator")
        gm.does("say", text="After the backup.")
        server.process.terminate()
        server.process.wait(60)
    path = link.removeprefix(server.url)
    return SimpleNamespace(
        server=server,
        file=file,
        cast=cast,
        spare=spare["token"],
        link=path,
        display=display,
        newcomer=newcomer,
    )


@pytest.fixture
def server(history, tmp_path):
    return history.server.copy_to(tmp_path)


def what_works(server, history):
    cast, nobody = history.cast, server.caller("")
    gm = cast.gm.at(server)
    join = {"invite": cast.invites["player"]["invite"], "name": "A stranger"}
    old = {"password": "the first password", "new_password": "the first password"}
    answers = {
        "removed seat": cast.tomas.at(server).call("GET", "state/"),
        "token": server.caller(history.spare).call("GET", "/api/v1/tokens/"),
        "link": nobody.call("GET", history.link),
        "display link": nobody.call("GET", history.display),
        "invitation": nobody.call("POST", "/api/v1/join/", join),
        "password": gm.call("PUT", "/api/v1/account/password/", old),
    }
    works = {name for name, answer in answers.items() if answer.status_code < 400}
    return works | ({"purged post"} if "Hope Street" in " ".join(gm.heard) else set())


def notice_for(caller):
    return [line for line in caller.heard if line.startswith("The server was restored")][-1]


def test_what_was_revoked_stays_revoked_and_the_table_is_told(server, history):
    said = server.run("restore", history.file).stdout

    assert "Tomas stays removed from “Night shift”." in said
    assert "Mara keeps their newer password." in said
    assert "Warning" not in said
    assert b"Hope Street" not in (server.data / "bulkhead.sqlite3").read_bytes()
    with server.serving():
        ines = history.cast.ines.at(server)
        assert what_works(server, history) == set()
        assert "After the backup." not in " ".join(ines.heard)
        when = said.partition("a backup of ")[2].partition(".\n")[0]
        assert f"a backup of {when}. " in notice_for(ines)
        assert "stay removed" in notice_for(history.cast.watcher.at(server))
        characters = history.cast.gm.at(server).entities("character")
        assert history.cast.tomas.seat not in repr(characters)


def test_a_damaged_database_is_read_as_far_as_it_can_be(server, history):
    damage(server.data / "bulkhead.sqlite3")

    said = server.run("restore", history.file).stdout

    assert ("What was left" in said, "Warning" in said) == (True, False)
    with server.serving():
        assert what_works(server, history) == set()


def test_without_a_database_the_last_daily_backup_says_what_was_revoked(server, history):
    daily = newest_daily(server)
    (server.data / "bulkhead.sqlite3").write_bytes(b"")

    said = server.run("restore", history.file).stdout

    assert "Warning: not all that happened after " in said
    (kept,) = server.data.glob("backups/*-before-restore.zip")
    assert kept.read_bytes() == daily.read_bytes()
    with server.serving():
        assert what_works(server, history) == set()
        assert "may work again" in notice_for(history.cast.ines.at(server))


def test_another_installation_revokes_nothing_and_all_are_warned(history, tmp_path):
    other = Installation(tmp_path)
    other.run("token", "Mara")

    said = other.run("restore", history.file).stdout

    assert "Warning: not all that happened since can be known." in said
    with other.serving():
        assert len(what_works(other, history)) == 7
        assert "may work again" in notice_for(history.cast.ines.at(other))


def test_taking_a_restore_back_lets_in_those_who_joined_meanwhile(server, history):
    server.run("restore", history.file)
    (before,) = server.data.glob("backups/*-before-restore.zip")

    server.run("restore", before)

    with server.serving():
        assert "After the backup." in " ".join(history.newcomer.at(server).heard)
        assert what_works(server, history) == set()


def test_on_postgresql_too_and_with_a_damaged_table(history, tmp_path, postgresql):
    psycopg = pytest.importorskip("psycopg")
    server = Installation(tmp_path, DATABASE_URL=postgresql.url)
    server.run("restore", newest_daily(history.server))
    with psycopg.connect(postgresql.url) as database:
        database.execute("CHECKPOINT")
        (table,) = database.execute("SELECT pg_relation_filepath('play_storedentity')").fetchone()
    postgresql.stop()
    with (postgresql.folder / "data" / table).open("r+b") as file:
        file.write(b"Damaged!" * 100)
    postgresql.start()

    with server.serving():
        health = lambda: server.caller("").call("GET", "/healthz").json()  # noqa: E731
        eventually(lambda: health() == {"status": "damaged", "backup": "failed"})
    assert "in its schema damaged_" in server.run("restore", history.file).stdout

    with server.serving():
        assert what_works(server, history) == set()
        eventually(lambda: list(server.data.glob("backups/*-daily.zip")))
