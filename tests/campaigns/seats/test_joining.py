"""What a newcomer is told, and that no two seats at a table go by one name."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from campaigns.core.models import Seat
from tests.campaigns.import_export.test_exports import exported, imported


def names_at(gm):
    return sorted(seat["name"] for seat in gm.get("seats/")["results"])


def join(cast, browser, **fields):
    return browser.post(cast.invites["player"]["url"], fields)


def test_a_guest_who_was_too_slow_for_a_character_is_told_and_chooses_again(cast, client):
    page = join(cast, client, name="Zoë", character=cast.ines.character).text
    assert "Ines already plays Ruth Adeyemi." in page
    assert "Noor Haddad" in page
    assert "You have nobody to play" in client.get(f"/c/{cast.id}/").text

    landing = join(cast, client, character=cast.gm.id("character", "Noor Haddad"))

    assert landing.url == f"/c/{cast.id}/"
    assert cast.gm.heard[-2:] == ["Zoë joins the table.", "Zoë plays Noor Haddad."]


def test_a_hidden_character_is_explained_like_one_that_never_was(cast):
    wanted = (cast.gm.id("character", "The Tallyman"), "nobody")
    pages = [join(cast, Client(), name=id, character=id).text for id in wanted]

    assert all("There is no such character." in page for page in pages)
    assert "Tallyman" not in pages[0]


def test_the_form_sent_again_takes_no_second_character(cast, client):
    first, second, *_ = (each for each in cast.watcher.entities("character") if not each["seat"])

    for character in (first, first, second):
        assert join(cast, client, name="Zoë", character=character["id"]).status_code == 302

    assert cast.gm.heard[-1] == f"Zoë plays {first['name']}."


@pytest.mark.parametrize("name", ["Ines", "INES", "In\N{ZERO WIDTH SPACE}es", "Ｉｎｅｓ"])
def test_a_name_that_reads_like_anothers_is_numbered(cast, name):
    cast.join(name)

    assert cast.gm.heard[-1] == f"{name} 2 joins the table."


def test_a_guest_whose_name_was_numbered_is_told(cast, client):
    page = join(cast, client, name="Ines").text

    assert "Someone here is already called Ines, so you are Ines 2." in page
    assert client.get(f"/c/{cast.id}/").status_code == 200


def test_each_of_two_namesakes_can_be_whispered_to(cast):
    second = cast.join("Ines")

    cast.gm.does("say", text="/w Ines: First.\n/w Ines 2: Second.")

    assert (cast.ines.heard[-1], second.heard[-1]) == ("First.", "Second.")


def test_a_seat_cannot_be_renamed_to_anothers_name_until_that_one_is_gone(cast):
    route = f"seats/{cast.tomas.seat}/"
    refusal = cast.tomas.call("PATCH", route, {"name": "ines"}).json()["detail"]
    assert refusal == "Someone here is already called ines. Add an initial or a surname."
    cast.tomas.ok("PATCH", route, {"name": "TOMAS"})

    cast.gm.ok("DELETE", f"seats/{cast.ines.seat}/")

    assert cast.tomas.ok("PATCH", route, {"name": "Ines"})["name"] == "Ines"


def test_namesakes_in_an_export_are_numbered(cast):
    files = exported(cast.gm)
    (manifest,) = (name for name in files if name.endswith(".json"))
    files[manifest] = json.dumps(json.loads(files[manifest])).replace('"Tomas"', '"Ines"')

    assert names_at(imported(cast.gm, files)) == ["Ines", "Ines 2", "Mara", "Wen"]


def test_namesakes_in_an_older_database_are_numbered(cast):
    Seat.objects.filter(name__in=["Tomas", "Wen"]).update(name="Ines")
    Seat.objects.filter(id=cast.tomas.seat).update(removed=True)

    migration = import_module("campaigns.core.migrations.0006_number_namesakes")
    migration.number_namesakes(apps, connection.schema_editor())

    names = Seat.objects.order_by("created").values_list("name", flat=True)
    assert list(names) == ["Mara", "Ines", "Ines", "Ines 2"]
