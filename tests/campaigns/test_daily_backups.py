"""What Bulkhead backs up by itself, and what it then discards."""

import shutil
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import connection
from PIL import Image

from campaigns.core.models import Campaign, Host
from campaigns.play import lifecycle
from campaigns.storage import alarms
from campaigns.storage.database import refusal_for
from rules.engine import Refusal
from tabletop.backups import archive, automatic, daily
from tests.campaigns.pictures.test_maps import encoded
from tests.campaigns.storage.test_wrong_clocks import DAY_ZERO, YEARS, on_day
from tests.cast import Cast

pytestmark = pytest.mark.usefixtures("own_folder")


@pytest.fixture
def own_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    # These tests are of what is kept. Those with real processes cover PostgreSQL's part.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(daily, "_back_up_without_slowing_play", daily.back_up)
        yield
    alarms.backup_failure = ""


def play_on(cast, days):
    for day in days:
        cast.gm.does("say", text=f"Day {day}.")
        with on_day(day):
            daily.back_up_if_due()


def days_kept(pattern="*-daily.zip"):
    made = (backup.manifest.made for backup in automatic.listed(pattern))
    return sorted((each - DAY_ZERO) / timedelta(days=1) for each in made)


def test_the_last_seven_days_of_play_are_kept_however_far_apart(cast):
    play_on(cast, range(0, 70, 7))

    assert days_kept() == [21, 28, 35, 42, 49, 56, 63]


def test_days_without_play_push_nothing_out(cast):
    play_on(cast, [0, 1])
    for day in (*range(2, 12), YEARS, -YEARS):
        with on_day(day):
            daily.back_up_if_due()

    assert days_kept() == [0, 1]


def test_todays_backup_is_renewed_after_an_hour_and_not_before(cast):
    play_on(cast, [0, 1, 1.03125])
    assert days_kept() == [0, 1]

    play_on(cast, [1.0625])
    assert days_kept() == [0, 1.0625]


@pytest.mark.parametrize("wrong_day", [YEARS, -YEARS])
def test_a_backup_under_a_wrong_clock_takes_one_place_and_leaves_in_its_turn(cast, wrong_day):
    play_on(cast, [0, 1, 2, 3, 4, wrong_day, 5])
    assert days_kept() == sorted([0, 1, 2, 3, 4, 5, wrong_day])

    play_on(cast, range(6, 12))
    assert days_kept() == [5, 6, 7, 8, 9, 10, 11]


def test_an_emptied_database_pushes_nothing_out_and_replaces_no_file(cast, tmp_path):
    play_on(cast, [0])
    archive.back_up(file := tmp_path / "backup.zip")
    before = file.read_bytes()
    Campaign.objects.all().delete()
    Host.objects.all().delete()

    with on_day(1):
        daily.back_up_if_due()
    with pytest.raises(Refusal, match="no account and no campaign"):
        archive.back_up(file)

    assert (days_kept(), file.read_bytes() == before) == ([0], True)
    assert "no account and no campaign" in alarms.backup_failure


def test_the_last_backup_of_a_campaign_that_has_vanished_is_kept_for_good(cast):
    play_on(cast, [0])
    Campaign.objects.all().delete()
    play_on(Cast("stress").with_characters(), range(1, 10))

    (rescued,) = automatic.listed("*-before-loss.zip")
    assert (rescued.manifest.campaigns, len(days_kept())) == ([cast.id], 7)


def test_a_picture_is_stored_once_and_for_as_long_as_a_backup_needs_it(cast):
    picture = encoded(Image.effect_noise((64, 64), 50))
    cast.gm.uploads(f"maps/{cast.gm.id('map', 'Main deck')}/picture/", picture)
    (name,) = archive.uploads_in(settings.DATA_FOLDER)
    play_on(cast, [0, 1])

    assert (automatic.folder() / name).samefile(settings.DATA_FOLDER / name)
    with zipfile.ZipFile(daily.newest().path) as backup:
        assert name not in backup.namelist()

    cast.gm.ok("DELETE", "")
    other = Cast("stress").with_characters()
    play_on(other, [2])
    lifecycle.purge(Campaign.objects.get(id=cast.id))
    play_on(other, range(3, 9))
    assert archive.uploads_in(automatic.folder()) == [name]
    play_on(other, [9])
    assert list((automatic.folder() / "uploads").iterdir()) == []


def test_of_several_that_find_a_backup_due_only_one_makes_it(cast):
    def as_a_server(_):
        daily.back_up_if_due()
        connection.close()

    with ThreadPoolExecutor(4) as servers:
        list(servers.map(as_a_server, range(4)))

    assert [backup.manifest.number for backup in automatic.listed()] == [1]


def test_daily_backups_can_be_turned_off(cast, settings):
    settings.DAILY_BACKUPS = 0
    play_on(cast, [0])

    assert automatic.listed() == []


def test_a_failure_is_logged_and_shown_until_a_backup_succeeds(cast, host_browser, caplog):
    play_on(cast, [0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000))
        play_on(cast, [1])

    assert "The daily backup failed: The disk is too full" in caplog.text
    assert host_browser.get("/healthz").json() == {"status": "ok", "backup": "failed"}
    assert "The disk is too full" in host_browser.get("/").text
    assert "The disk is too full" not in cast.ines.call("GET", "/").text
    assert days_kept() == [0]

    play_on(cast, [2])
    assert host_browser.get("/healthz").json() == {"status": "ok"}
    assert "backup failed" not in host_browser.get("/").text


def test_damage_that_a_request_meets_is_reported_until_a_backup_finds_none(
    cast, host_browser, tmp_path
):
    (garbage := tmp_path / "garbage").write_bytes(b"Damaged" * 1_000)
    with closing(sqlite3.connect(garbage)) as other, pytest.raises(sqlite3.DatabaseError) as met:
        other.execute("SELECT * FROM sqlite_master")

    refusal_for(met.value)
    assert host_browser.get("/healthz").status_code == 503
    assert "database is damaged" in host_browser.get("/").text

    daily.back_up_if_due()
    assert host_browser.get("/healthz").status_code == 200
