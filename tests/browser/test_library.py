"""Saving from one campaign, dropping into another, and tidying up, as a host in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import DESKTOP, SMALL_PHONE, assert_accessible, button, connected
from tests.campaigns.library.shelf import names, page, saves
from tests.cast import Cast

PASSWORD = "correct horse battery"


@pytest.fixture
def host(server, request):
    """One of its own, since the server's usual host must keep an empty library and no password."""
    caller = server.host(request.node.name[:80])
    caller.name = request.node.name[:80]
    caller.ok("PUT", "/api/v1/account/password/", {"new_password": PASSWORD})
    return caller


def signed_in(tabs, server, host, path, device=DESKTOP):
    tab = tabs.blank(device)
    tab.goto(f"{server.url}/sign-in/?next={path}")
    tab.locator("[name=username]").fill(host.name)
    tab.locator("[name=password]").fill(PASSWORD)
    tab.keyboard.press("Enter")
    tab.wait_for_url(f"**{path}")
    return tab


def open_library(tab):
    tab.locator("[data-tab-button=binder]:visible").first.click()
    if (contents := button(tab, "Contents")).is_visible():
        contents.click()
    button(tab, "Library", exact=True).click()
    return tab.locator("#dialog")


def item(within, name):
    return within.locator(".library-item:visible", has=within.page.get_by_text(name, exact=True))


def test_things_are_saved_where_they_are_and_dropped_into_another_campaign(server, host, tabs):
    old = Cast("stress", host).with_characters()
    new = Cast("stress", server.caller(host.token), starter=False)
    page(old.gm, "Plan", "Lift the recorder.")
    saves(new.gm, page(new.gm, "Plan"))
    gm = connected(signed_in(tabs, server, host, f"/c/{old.id}/"))
    notices, save = gm.locator("#notices"), gm.locator("[data-save]:visible")

    gm.goto(f"{gm.url}?sheet={old.ines.character}&edit=1")
    connected(gm).get_by_label("Name", exact=True).first.fill("Ruth the Elder")
    save.click()
    expect(notices).to_contain_text("“Ruth the Elder” is in your library.")

    gm.goto(f"{server.url}/c/{old.id}/?sheet=edit-species.tallyman")
    connected(gm).get_by_label("Speed").fill("3")
    expect(save).to_have_count(0)
    button(gm, "Discard changes").click()
    save.click()
    expect(notices).to_contain_text("“The Tallyman” is in your library.")
    button(gm, "Binder", exact=True).click()
    button(gm.locator("#binder"), "Plan", exact=True).click()
    gm.get_by_label("More for this page").click()
    save.click()
    button(gm.locator("#question"), "Keep both").click()
    expect(notices).to_contain_text("“Plan 2” is in your library.")

    gm.set_viewport_size(SMALL_PHONE["viewport"])
    gm.goto(f"{server.url}/c/{new.id}/")
    library = open_library(connected(gm))
    expect(library.locator(".library-item")).to_have_count(4)
    assert_accessible(gm, "the library")
    library.get_by_label("Search your library").fill("plan 2")
    expect(library.locator(".library-item")).to_have_count(1)
    button(library, "Add").click()
    expect(gm.locator("#binder")).to_contain_text("Lift the recorder.")
    button(notices, "Undo").click()
    expect(gm.locator("#binder")).not_to_contain_text("Lift the recorder.")

    button(item(open_library(gm), "The Tallyman"), "Add").click()
    expect(library).to_contain_text("so this is The Tallyman 2.")
    button(library, "Got it").click()
    expect(gm.get_by_role("heading", name="The Tallyman 2")).to_be_visible()

    ines = tabs.of(new.ines)
    ines.locator("[data-tab-button=binder]:visible").first.click()
    expect(button(ines, "New journal page")).to_be_visible()
    expect(button(ines, "Library")).to_have_count(0)
    by_link = tabs.of(new.gm)
    open_library(by_link)
    expect(by_link.locator("#notices")).to_contain_text("Sign in as a host to use yours.")


def test_items_are_renamed_downloaded_deleted_and_brought_back(server, host, tabs):
    old = Cast("stress", host).with_characters()
    saves(host, old.ines.character)
    saves(host, page(host, "Plan"))
    squad = Cast("squad", server.caller(host.token), starter=False)
    gm = connected(signed_in(tabs, server, host, f"/c/{squad.id}/"))

    library = open_library(gm)
    library.get_by_text("Not for this table").click()
    expect(item(library, "Ruth Adeyemi")).to_contain_text("Squad Moves cannot use it.")
    library.get_by_label("More for Plan").click()
    item(library, "Plan").get_by_label("Name").fill("Heist")
    gm.keyboard.press("Enter")
    expect(library.get_by_text("It is now called “Heist”.")).to_be_focused()

    gm.set_viewport_size(SMALL_PHONE["viewport"])
    gm.goto(server.url)
    gm.get_by_role("link", name="Library").click()
    gm.get_by_label("More for Heist").click()
    with gm.expect_download() as started:
        gm.get_by_role("link", name="Download").click()
    assert json.loads(started.value.path().read_bytes())["holds"] == "page"
    button(gm, "Delete").click()
    gm.get_by_text("Recently removed (1)").click()
    assert_accessible(gm, "the library's page")
    assert names(host) == ["Ruth Adeyemi"]
    button(gm, "Bring back").click()
    expect(gm.get_by_text("“Heist” is back.")).to_be_visible()
