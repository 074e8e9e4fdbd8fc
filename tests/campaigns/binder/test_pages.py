"""Pages over REST: their pictures, their links, and travelling with a campaign."""

import json

import pytest
from bs4 import BeautifulSoup

from rules.common.screen.binder import backlinks
from tests.campaigns.import_export.carrying import picture, refusal
from tests.campaigns.import_export.test_exports import exported, imported, zipped
from tests.cast import Caller


def page(caller, title, text="", **fields):
    return caller.does("create_page", title=title, text=text, **fields)["events"][0]["about"]


def names(caller, route):
    return [each["name"] for each in caller.get(route)["results"]]


def test_a_picture_is_served_only_while_a_readers_copy_shows_it_and_never_by_its_name(cast):
    def statuses():
        return [each.call("GET", address).status_code for each in cast.people]

    id = page(cast.gm, "Autopsy")
    assert cast.ines.uploads(f"pages/{id}/picture/", picture()).status_code == 404
    assert cast.gm.uploads(f"pages/{id}/picture/", picture(), "True form.png").status_code == 201
    (stored,) = cast.gm.entities("page_picture")
    address = f"/c/{cast.id}/pictures/{stored['file']}/"
    assert statuses() == [200, 404, 404, 404]

    cast.gm.does("share_page", page=id, seats=[cast.ines.seat])
    assert statuses() == [200, 200, 404, 404]
    assert f"pictures/{stored['file']}/" in cast.ines.page(f"?page={id}")
    assert "true-form" not in json.dumps(cast.ines.get("state/"))

    cast.gm.does("edit_page", page=id, changes={"text": "%%![[true-form]]%%"})
    assert statuses() == [200, 404, 404, 404]


def test_links_are_completed_and_listed_from_the_callers_view(cast):
    page(cast.gm, "Plot", "[[Ruth Adeyemi]] meets [[The Tallyman]].")
    ruth, tallyman = (cast.gm.id("character", name) for name in ("Ruth Adeyemi", "The Tallyman"))

    assert names(cast.gm, "links/?q=tally") == ["The Tallyman"]
    assert names(cast.gm, "links/?q=tally&for_journal=true") == []
    assert names(cast.ines, "links/?q=tally") == []
    assert [names(each, f"links/{ruth}/") for each in (cast.gm, cast.ines)] == [["Plot"], []]
    assert cast.ines.call("GET", f"links/{tallyman}/").status_code == 404


def test_an_export_carries_the_binder_and_a_scenario_leaves_only_the_journal_behind(cast):
    plot = page(cast.gm, "Plot", "Begin.")
    page(cast.gm, "Twist", parent=plot)
    cast.gm.uploads(f"pages/{plot}/picture/", picture())
    page(cast.ines, "Clues")
    copy = imported(cast.gm, exported(cast.gm))
    scenario = Caller(cast.gm.token, cast.gm.ok("POST", "scenario/")["id"])

    for caller, titles in ((copy, {"Plot", "Twist", "Clues"}), (scenario, {"Plot", "Twist"})):
        assert {each["title"] for each in caller.entities("page")} == titles
        assert caller.call("GET", picture_in(caller)).status_code == 200


def picture_in(caller):
    return f"/c/{caller.campaign}/pictures/{caller.entities('page_picture')[0]['file']}/"


def test_an_export_whose_pages_stand_under_each_other_is_refused(cast):
    plot = page(cast.gm, "Plot")
    files = exported(cast.gm)
    (name,) = (name for name in files if "entities" in name or "world" in name)
    assert b'"parent": null' in files[name]
    files[name] = files[name].replace(b'"parent": null', f'"parent":"{plot}"'.encode())

    assert "under itself" in refusal(cast.gm, "/api/v1/campaigns/import/", zipped(files))


def test_a_long_list_of_pages_is_shown_a_part_at_a_time(cast):
    for number in range(45):
        page(cast.gm, f"Room {number}.")

    first, rest = cast.gm.page(), cast.gm.page("?skipped=40")
    assert [each.count("<span>Room ") for each in (first, rest)] == [40, 5]
    assert "5 more" in first


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("", "One\n\nTwo\nThree\n\n![[plan]]"),
        ("?after_line=1", "One\n\n![[plan]]\n\nTwo\nThree"),
        ("?after_line=2", "One\n\n![[plan]]\n\nTwo\nThree"),
        ("?after_line=99", "One\n\nTwo\nThree\n\n![[plan]]"),
    ],
)
def test_a_picture_goes_under_the_line_that_is_named_or_else_last(cast, query, text):
    id = page(cast.gm, "Autopsy", "One\n\nTwo\nThree")
    cast.gm.uploads(f"pages/{id}/picture/{query}", picture(), "Plan.png")

    assert cast.gm.entities("page")[0]["text"] == text


def test_the_warning_before_a_reveal_calls_a_page_a_page(cast):
    share = {"type": "share_page", "page": page(cast.gm, "Reactor"), "seats": [cast.ines.seat]}
    preview = cast.gm.ok("POST", "preview/", share)

    assert preview["warning"] == "Ines will learn of the page “Reactor”."


def test_backlinks_come_in_natural_order_and_say_how_many_are_left_out(cast, monkeypatch):
    monkeypatch.setattr(backlinks, "MOST_LISTED", 2)
    hub = page(cast.gm, "Hub")
    for number in (10, 9, 11):
        page(cast.gm, f"Room {number}", "[[Hub]]")
    line = BeautifulSoup(cast.gm.page(f"?page={hub}"), "html.parser").select_one(".backlinks")

    assert " ".join(line.text.split()) == "Linked from Room 9, Room 10 and 1 more"
