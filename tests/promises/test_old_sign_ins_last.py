"""Browsers that were signed in by Django's sessions, up to migration 0004, stay signed in."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from django.core import signing
from django.utils.crypto import salted_hmac

from campaigns.core.codes import digest
from tests.promises.schemas import SAVES

SEAT = "k86znezn7jftsx"
LIST = "/api/v1/credentials/"


def sign_in_the_old_way(installation):
    """Each session's key says whose it is. Olu is a host who also plays at Mara's table."""
    key, now = (installation.data / "secret-key").read_text().strip(), datetime.now(UTC)
    made, expires = (f"{now + timedelta(days):%Y-%m-%d %H:%M:%S}" for days in (-2, 363))

    def of_host(id, password):
        salt = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
        fingerprint = salted_hmac(salt, password, key, algorithm="sha256").hexdigest()
        return {"_auth_user_id": str(id), "_auth_user_hash": fingerprint}

    sessions = {
        "mara": of_host(1, "hash"),
        "outdated": of_host(1, "an earlier hash"),
        "olu": {**of_host(2, "hash"), "credentials": ["olus"]},
        "guest": {"credentials": ["guests"]},
    }
    with closing(sqlite3.connect(installation.data / "bulkhead.sqlite3")) as database, database:
        database.execute("INSERT INTO campaigns_host VALUES (2, '', NULL, 'Olu')")
        database.execute("UPDATE campaigns_host SET password = 'hash'")
        invitation = (digest("invited"), made)
        database.execute("INSERT INTO campaigns_hostinvitation VALUES (2, ?, ?, 1)", invitation)
        database.executemany(
            "INSERT INTO campaigns_credential VALUES (?, 'browser', ?, '', ?, NULL, ?)",
            [(id, digest(id), made, SEAT) for id in ("olus", "guests", "forgotten")],
        )
        for name, session in sessions.items():
            signed = signing.dumps(session, key, "django.contrib.sessions.SessionStore")
            database.execute("INSERT INTO django_session VALUES (?, ?, ?)", (name, signed, expires))


def browser(installation, cookie):
    caller, csrf = installation.caller(""), "x" * 32
    caller.client.headers["Cookie"] = f"bulkhead_session={cookie}; bulkhead_csrf={csrf}"
    caller.client.headers["X-CSRFToken"] = csrf
    caller.client.headers["User-Agent"] = "(X11; Linux x86_64) Firefox/128.0"
    return caller


def test_they_stay_signed_in_and_are_listed_and_revocable(tmp_path, started_once):
    installation = started_once.copy_to(tmp_path)
    installation.load(SAVES / "stress.sql")
    sign_in_the_old_way(installation)

    with installation.serving():
        mara, outdated, olu, guest = (
            browser(installation, name) for name in ("mara", "outdated", "olu", "guest")
        )
        roles = [
            each.get("/api/v1/campaigns/")["results"][0]["role"] for each in (mara, olu, guest)
        ]
        assert roles == ["gm", "player", "player"]
        assert outdated.call("GET", LIST).status_code == 401
        assert outdated.call("GET", "/welcome/invited/").status_code == 200

        own, *others = mara.get(LIST)["results"]
        assert (own["label"], own["current"]) == ("Firefox on Linux", True)
        assert sorted(each["kind"] for each in others) == ["host_invitation", "token"]
        kinds = sorted(each["kind"] for each in guest.get(LIST)["results"])
        assert kinds == ["account", "browser", "token"]

        guest.ok("POST", f"{LIST}revoke-others/")
        assert olu.get("/api/v1/campaigns/")["results"] == []
        installation.host("Mara").ok("POST", f"{LIST}revoke-others/")
        assert mara.call("GET", LIST).status_code == 401
