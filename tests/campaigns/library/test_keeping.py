"""Saving again, searching, renaming and deleting, and who may do any of it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.accounts import leaving
from campaigns.core import credentials
from campaigns.core.models import Credential, Host
from campaigns.library import removing, saving, views
from campaigns.library.models import Item
from campaigns.storage.files import uploads_folder
from tabletop.backups import daily
from tests.campaigns.library.shelf import (
    LIBRARY,
    another,
    drops,
    names,
    page,
    page_with_a_picture,
    saves,
)
from tests.cast import Caller, Cast, host

pytestmark = pytest.mark.django_db(transaction=True)

REMOVED = "?removed=true"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def text_of(caller, id):
    return caller.get(f"{LIBRARY}{id}/export/")["entities"][0]["data"]["text"]


def has_pictures(item):
    return uploads_folder(f"library_{item['id']}").exists()


def test_saving_again_updates_the_item_and_keeps_the_earlier_one(cast):
    id = page(cast.gm, "Plan", "First")
    first, again = saves(cast.gm, id), saves(cast.gm, id)
    assert (again["id"], again["unchanged"], names(cast.gm, REMOVED)) == (first["id"], True, [])

    cast.gm.does("edit_page", page=id, changes={"text": "Second"})
    second = saves(cast.gm, id)
    assert (second["earlier"], names(cast.gm)) == (first["id"], ["Plan"])
    assert cast.gm.call("POST", f"library/{first['id']}/drop/").status_code == 409

    cast.gm.ok("POST", f"{LIBRARY}{first['id']}/recover/")
    assert names(cast.gm) == ["Plan", "Plan 2"]
    assert [text_of(cast.gm, each["id"]) for each in (first, second)] == ["First", "Second"]
    assert saves(cast.gm, id)["id"] == second["id"]


def test_another_thing_with_the_name_is_never_saved_over_it_unasked(cast):
    first, other = saves(cast.gm, page(cast.gm, "Act I", "Ours")), another(cast, "squad").gm
    id = page(other, "ACT I", "Theirs")

    refused = other.call("POST", "library/", {"thing": id})
    assert refused.json() == {
        "code": "conflict",
        "detail": "Your library has another page called “Act I”, from Night shift.",
    }
    assert saves(other, id, if_taken="keep_both")["name"] == "ACT I 2"
    other.does("edit_page", page=id, changes={"text": "Again"})
    assert saves(other, id)["name"] == "ACT I 2"
    assert saves(other, page(other, "Act I"), if_taken="replace")["earlier"] == first["id"]
    assert names(other) == ["ACT I 2", "Act I"]


def test_things_of_different_sorts_or_games_can_share_a_name(cast):
    squad = another(cast, "squad").gm
    soldier = squad.ok("POST", "characters/", {"name": "Ruth Adeyemi"})["id"]

    saves(cast.gm, cast.ines.character), saves(squad, soldier)
    saves(cast.gm, page(cast.gm, "Ruth Adeyemi"))

    assert names(cast.gm) == ["Ruth Adeyemi"] * 3


def test_a_renamed_item_is_left_alone_by_later_saves(cast):
    id = page(cast.gm, "Plan", "First")
    item = saves(cast.gm, id)

    cast.gm.ok("PATCH", f"{LIBRARY}{item['id']}/", {"name": "Zoë's <b>draft</b>"})
    cast.gm.does("edit_page", page=id, changes={"text": "Second"})
    saves(cast.gm, id)

    assert names(cast.gm) == ["Plan", "Zoë's <b>draft</b>"]
    assert "<b>draft" not in cast.gm.page("library/") + cast.gm.call("GET", "/library/").text
    assert cast.gm.call("PATCH", f"{LIBRARY}{item['id']}/", {"name": " "}).status_code == 400


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ÆLIN", ["Ælin's log"]),
        ("aelin’s", ["Ælin's log"]),
        ("galley", ["Main deck"]),
        ("night page", ["Ælin's log"]),
        ("stress", ["Main deck", "Ælin's log"]),
        ("%25", []),
    ],
)
def test_a_search_finds_names_sorts_campaigns_and_what_is_inside(cast, query, found):
    item = saves(cast.gm, page(cast.gm, "Log"))
    cast.gm.ok("PATCH", f"{LIBRARY}{item['id']}/", {"name": "Ælin's log"})
    saves(cast.gm, cast.gm.id("map", "Main deck"))

    assert names(cast.gm, f"?q={query}") == found


def test_no_one_request_loses_an_item(cast):
    item = saves(cast.gm, page_with_a_picture(cast.gm, "Plan"))
    address = f"{LIBRARY}{item['id']}/"

    assert cast.gm.call("DELETE", address + "?erase=true").status_code == 409
    cast.gm.ok("DELETE", address), cast.gm.ok("DELETE", address)
    assert (names(cast.gm), names(cast.gm, REMOVED), has_pictures(item)) == ([], ["Plan"], True)
    cast.gm.ok("DELETE", address + "?erase=true")
    assert (names(cast.gm, REMOVED), has_pictures(item)) == ([], False)


def test_the_forms_rename_delete_and_erase_and_say_what_came_of_it(cast, monkeypatch):
    kept, gone = (saves(cast.gm, page(cast.gm, title))["id"] for title in ("Kept", "Gone"))
    cast.gm.client.handler.enforce_csrf_checks = False

    def posts(fields):
        return cast.gm.call("POST", f"/c/{cast.id}/library/", fields.encode(), **FORM).text

    monkeypatch.setattr(views, "MOST_LISTED", 1)
    assert "1 more" in cast.gm.page("library/")
    assert "1 more" not in cast.gm.page("library/?all=1")
    assert "Name cannot be empty" in posts(f"do=rename&item={kept}&name=")
    assert "Only a deleted item can be erased" in posts(f"do=erase&item={kept}")
    assert "“Gone” is deleted" in posts(f"do=delete&item={gone}")
    posts("do=erase_all")
    assert list(Item.objects.values_list("id", flat=True)) == [kept]


@pytest.mark.parametrize("limit", ["MOST_ITEMS", "MOST_BYTES"])
def test_a_full_library_refuses_more_until_something_is_erased(cast, monkeypatch, limit):
    first = saves(cast.gm, page_with_a_picture(cast.gm, "One"))
    monkeypatch.setattr(saving, limit, {"MOST_ITEMS": 1, "MOST_BYTES": first["size"]}[limit])
    second = page(cast.gm, "Two")
    cast.gm.ok("DELETE", f"{LIBRARY}{first['id']}/")

    refused = cast.gm.call("POST", "library/", {"thing": second})
    cast.gm.ok("DELETE", f"{LIBRARY}{first['id']}/?erase=true")

    assert (refused.status_code, "A library holds at most" in refused.text) == (413, True)
    assert saves(cast.gm, second)["name"] == "Two"


def test_housekeeping_erases_what_was_removed_and_stray_pictures_after_their_wait(
    cast, monkeypatch
):
    kept, gone, stray = (saves(cast.gm, page_with_a_picture(cast.gm, name)) for name in "ABC")
    cast.gm.ok("DELETE", f"{LIBRARY}{gone['id']}/")
    Item.objects.filter(id=stray["id"]).delete()
    start, on_disk = timezone.now(), {}

    for day in (0, 6, 12, 18, 24, 30, 36, 42):
        monkeypatch.setattr(timezone, "now", lambda day=day: start + timedelta(days=day))
        removing.purge()
        on_disk[day] = [has_pictures(item) for item in (kept, gone, stray)]

    assert (on_disk[6], on_disk[30]) == ([True, True, True], [True, True, False])
    assert (on_disk[42], Item.objects.get().id) == ([True, False, False], kept["id"])


def test_a_library_goes_with_its_account_and_not_to_the_heir(cast):
    item, heir = saves(cast.gm, page_with_a_picture(cast.gm, "Plan")), host("Heir")

    leaving.delete_account(Host.objects.get(name="Mara"), "Heir")

    assert (Item.objects.count(), has_pictures(item), names(heir)) == (0, False, [])


def test_a_change_to_the_library_alone_makes_a_backup_due(cast):
    id = page(cast.gm, "Plan")
    marks = [daily._fingerprint("default")]
    address = f"{LIBRARY}{saves(cast.gm, id)['id']}/"
    marks.append(daily._fingerprint("default"))
    for method, body in (("PATCH", {"name": "Other"}), ("DELETE", None)):
        cast.gm.ok(method, address, body)
        marks.append(daily._fingerprint("default"))

    assert len(set(marks)) == 4


def test_only_its_host_reaches_a_library(cast):
    id = saves(cast.gm, page_with_a_picture(cast.gm, "Secret plan"))["id"]
    seat_alone = Caller(credentials.issue(Credential.Kind.TOKEN, seat=cast.gm.seat).secret, cast.id)
    rival = Cast("stress", host("Rival"), starter=False).gm
    about_it = [
        *((method, f"{LIBRARY}{id}/") for method in ("GET", "PATCH", "DELETE")),
        *(("GET", f"{LIBRARY}{id}/export/"), ("POST", f"{LIBRARY}{id}/recover/")),
        *(("GET", f"/library/{id}/file/"), ("GET", f"/library/{id}/portrait/")),
        ("POST", f"library/{id}/drop/"),
    ]
    lists = [("GET", path) for path in (LIBRARY, "/library/", "library/", f"/c/{cast.id}/library/")]

    for caller in (seat_alone, cast.ines, cast.watcher):
        for method, path in (*about_it, *lists, ("POST", "library/")):
            assert caller.call(method, path, {}).status_code == 403, (method, path)
    for method, path in about_it:
        assert rival.call(method, path, {"name": "Mine"}).status_code == 404, (method, path)
    assert "Secret" not in rival.page("library/") + rival.call("GET", "/library/").text
    assert seat_alone.get("state/")["entities"]
    assert names(cast.gm) == ["Secret plan"]


def test_a_host_who_plays_saves_no_more_than_their_seat_sees(cast):
    guest = host("Ines")
    guest.campaign = cast.id
    credentials.issue(
        Credential.Kind.ACCOUNT, host=Host.objects.get(name="Ines"), seat=cast.ines.seat
    )
    cast.gm.does("edit_character", character=cast.ines.character, changes={"gm_notes": "SECRET"})
    shared, private = page(cast.gm, "Memo", "Hello %%SECRET%%"), page(cast.gm, "Plan")
    page(cast.gm, "SECRET", parent=shared)
    cast.gm.does("share_page", page=shared, everyone=True)

    ruth, memo = saves(guest, cast.ines.character), saves(guest, shared)

    for hidden in (private, "tallyman", cast.gm.entities("act_table")[0]["id"]):
        assert guest.call("POST", "library/", {"thing": hidden}).status_code == 404
    assert "secret " not in str(list(Item.objects.values())).casefold().replace('"', " ")
    assert guest.call("POST", f"library/{memo['id']}/drop/").status_code == 403
    assert drops(guest, ruth)["kind"] == "character"
    assert names(cast.gm) == []


def test_a_gm_on_a_side_saves_nothing_of_the_other_sides():
    cast = Cast("colonials", starter=False)
    cast.gm.does("take_side", side="rust")
    cast.ines.does("take_side", side="olive")
    cast.ines.does("create_army", copy_of="tiger-platoon")
    army, board = cast.ines.entities("army")[0]["id"], cast.gm.entities("map")[0]["id"]

    answers = [cast.gm.call("POST", "library/", {"thing": id}) for id in (army, board)]

    assert answers[0].status_code == 404
    assert "consent" in answers[1].json()["detail"]
    assert saves(cast.gm, page(cast.gm, "Own plan"))["name"] == "Own plan"
