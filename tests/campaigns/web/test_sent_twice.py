"""A form or a keyed request that comes twice acts once."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import connections
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone

from campaigns.accounts import hosts
from campaigns.core.models import Campaign, Credential, Host, Receipt, Seat
from campaigns.play import lifecycle
from campaigns.web import idempotency
from tests.campaigns.conftest import PASSWORD
from tests.cast import Caller, host

KEY = {"Idempotency-Key": "once"}
NEW = {"name": "Second", "system": "stress"}


def form_on(browser, page, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def double_click(browser, page, action=None, **fields):
    """The second click cancels the first request, so the browser sees only the second answer."""
    form, cancelled = form_on(browser, page, **fields), Client()
    cancelled.cookies = deepcopy(browser.cookies)
    first, second = (each.post(action or page, form) for each in (cancelled, browser))
    assert (first.status_code < 400, first.text) == (True, second.text)
    assert first.get("Location") == second.get("Location")
    return second


def test_a_double_click_on_create_makes_one_campaign(host_browser):
    double_click(host_browser, "/", **NEW)
    assert Campaign.objects.filter(name="Second").count() == 1

    host_browser.post("/", form_on(host_browser, "/", **NEW))
    assert Campaign.objects.filter(name="Second").count() == 2


def test_a_double_click_saves_one_scenario(host_browser):
    double_click(host_browser, "/", f"/c/{host_browser.campaign}/manage/", do="scenario")

    assert Campaign.objects.count() == 2


@pytest.mark.parametrize(("deed", "kind"), [("token", "token"), ("invite", "host_invitation")])
def test_a_double_click_makes_one_secret_and_does_not_store_it(host_browser, deed, kind):
    page = double_click(host_browser, "/account/", do=deed).text

    assert Credential.objects.filter(kind=kind).count() == 1
    secret = re.search(r'readonly value=".*?(\w{26})', page)[1]
    assert secret not in str(list(Receipt.objects.values()))


def test_a_double_click_on_join_takes_one_seat_and_keeps_it(cast, client):
    table = double_click(client, cast.invites["player"]["url"], name="Zoë")["Location"]

    assert (Seat.objects.filter(name="Zoë").count(), client.get(table).status_code) == (1, 200)


def test_a_double_click_does_not_waste_a_link_that_works_once(cast, client):
    link = cast.gm.ok("POST", f"seats/{cast.ines.seat}/link/")["url"]

    assert client.get(double_click(client, link)["Location"]).status_code == 200


def test_a_double_click_makes_one_account_and_signs_it_in(client, transactional_db):
    link = f"/welcome/{hosts.first_invitation()}/"

    table = double_click(client, link, name="Mara", password=PASSWORD)["Location"]

    assert (Host.objects.count(), Campaign.objects.count()) == (1, 1)
    assert client.get(table).status_code == 200


def test_a_double_click_on_a_new_password_keeps_the_browser_signed_in(host_browser):
    change = {"do": "password", "password": PASSWORD, "new_password": "staple battery horse"}

    double_click(host_browser, "/account/", **change)

    assert host_browser.get("/account/").status_code == 200


def test_an_export_can_be_downloaded_twice_from_one_page(host_browser):
    form = form_on(host_browser, "/", do="export")

    for _ in range(2):
        answer = host_browser.post(f"/c/{host_browser.campaign}/manage/", form)
        assert answer.getvalue().startswith(b"PK")


@pytest.mark.parametrize(
    ("route", "body", "model"),
    [
        ("/api/v1/campaigns/", NEW, Campaign),
        ("scenario/", {}, Campaign),
        ("/api/v1/tokens/", {}, Credential),
        ("/api/v1/host-invitations/", None, Credential),
    ],
)
def test_a_keyed_request_makes_one_thing(cast, route, body, model):
    before = model.objects.count()

    first, second = (cast.gm.call("POST", route, body, **KEY) for _ in range(2))

    assert (second.status_code, second.json()) == (201, first.json())
    assert model.objects.count() == before + 1


def test_a_keyed_join_takes_one_seat_and_strangers_do_not_share_keys(cast):
    def join(name):
        body = {"invite": cast.invites["player"]["invite"], "name": name}
        return Caller("").ok("POST", "/api/v1/join/", body, **KEY)

    assert join("Zoë") == join("Zoë") != join("Abe")


def test_a_keyed_import_goes_by_the_file_and_not_its_boundary(cast, tmp_path):
    def send(contents, boundary):
        (file := tmp_path / "export.zip").write_bytes(contents)
        with file.open("rb") as opened:
            body = encode_multipart(boundary, {"file": opened})
        type = {"Content-Type": MULTIPART_CONTENT.replace(BOUNDARY, boundary)}
        return cast.gm.call("POST", "/api/v1/campaigns/import/", body, **KEY, **type)

    export = cast.gm.call("GET", "export/").getvalue()

    assert send(export, "one").json()["id"] == send(export, "two").json()["id"]
    assert send(export + b" ", "one").status_code == 409
    assert Campaign.objects.count() == 2


def test_a_key_is_one_callers_and_for_one_request_and_a_refusal_does_not_use_it(cast):
    def create(caller, **fields):
        return caller.call("POST", "/api/v1/campaigns/", {**NEW, **fields}, **KEY)

    assert create(cast.gm, system="chess").status_code == 400
    first = create(cast.gm).json()
    assert "different request" in create(cast.gm, name="Third").json()["detail"]
    assert create(host("Olu")).json()["id"] != first["id"]


def test_a_repeat_that_comes_during_the_first_waits_for_its_answer(cast, monkeypatch):
    create, waiting, repeats = lifecycle.create, threading.Event(), []

    def send():
        return Caller(cast.gm.token).ok("POST", "/api/v1/campaigns/", NEW, **KEY)

    def slow_create(*arguments, **options):
        repeats.append(pool.submit(send))
        assert waiting.wait(30)
        return create(*arguments, **options)

    monkeypatch.setattr(lifecycle, "create", slow_create)
    monkeypatch.setattr(
        idempotency, "sleep", lambda _: waiting.set() or threading.Event().wait(0.1)
    )
    with ThreadPoolExecutor(1) as pool:
        assert send() == repeats[0].result(30)
        pool.submit(connections.close_all)
    assert Campaign.objects.filter(name="Second").count() == 1


def test_a_key_whose_request_died_can_be_used_again_and_receipts_are_bounded(cast, monkeypatch):
    cast.gm.ok("POST", "/api/v1/tokens/", **KEY)
    Receipt.objects.update(answer="", created=timezone.now() - timedelta(minutes=11))
    cast.gm.ok("POST", "/api/v1/tokens/", **KEY)

    monkeypatch.setattr(idempotency, "MOST_RECEIPTS", 2)
    for key in "abc":
        cast.gm.ok("POST", "/api/v1/tokens/", **{"Idempotency-Key": key})
    assert Receipt.objects.count() == 2
