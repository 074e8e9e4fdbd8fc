"""Doors and decks under the hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.chart import on_screen, tap
from tests.browser.tabs import DESKTOP, PHONE, button, log


def room(left, right):
    return [[left, 0], [right, 0], [right, 6], [left, 6]]


@pytest.fixture(params=["stress", "squad"])
def ship(request, new_cast):
    """Pell is in Lock, with a door to Hall and a ladder down to Keel, which she knows."""
    cast = new_cast(request.param, starter=False)
    gm = cast.gm
    cast.ines.does("create_character", name="Pell")
    for deck, zones in {"Upper": ("Lock", "Hall"), "Lower": ("Keel",)}.items():
        gm.does("create_map", name=deck)
        for place, name in enumerate(zones):
            outline = room(8 * place, 8 * place + 8)
            gm.does("draw_zone", map=gm.id("map", deck), outline=outline, name=name)
    cast.door = gm.entities("border")[0]["id"]
    gm.does("set_border", border=cast.door, to="door")
    gm.does("link_zones", zone=gm.id("zone", "Lock"), other=gm.id("zone", "Keel"), by="ladder")
    gm.does("place_token", character=gm.id("character", "Pell"), zone=gm.id("zone", "Lock"))
    gm.does("reveal_zone", zone=gm.id("zone", "Keel"))
    return cast


def on_the_map(tabs, caller, device=DESKTOP):
    page = tabs.of(caller, device)
    if device is PHONE:
        button(page, "Map", exact=True).tap()
    return page


def open_deck(page):
    return page.locator(".board-top [aria-current]")


def pick_up(page):
    page.locator("[data-token]").hover()
    page.mouse.down()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_token_is_dragged_through_an_unexplored_door(ship, tabs, device):
    ines = on_the_map(tabs, ship.ines, device)

    pick_up(ines)
    ines.mouse.move(*on_screen(ines, 9.5, 3.5), steps=3)
    expect(ines.locator("#route")).to_have_text("1 zone")
    ines.mouse.up()

    expect(log(ines)).to_contain_text("Pell goes from Lock to Hall.")


def test_a_token_dropped_on_nothing_stays_and_says_why(ship, tabs):
    ines = on_the_map(tabs, ship.ines)

    pick_up(ines)
    ines.mouse.move(*on_screen(ines, 4, -2), steps=3)
    ines.mouse.up()

    expect(ines.locator("#notices")).to_contain_text("Drop it on a zone")
    assert ship.gm.entities("token")[0]["zone"] == ship.gm.id("zone", "Lock")


def test_a_players_map_stays_on_the_deck_they_chose_until_their_token_moves(ship, tabs):
    ines = on_the_map(tabs, ship.ines)
    button(ines, "Lower", exact=True).click()
    expect(open_deck(ines)).to_have_text("Lower")
    ship.gm.does("set_door", border=ship.door, state="locked")
    expect(log(ines)).to_contain_text("locks")
    expect(open_deck(ines)).to_have_text("Lower")
    button(ines, "Upper", exact=True).click()
    expect(open_deck(ines)).to_have_text("Upper")

    button(ines, "Go: ladder to Keel").click()
    expect(open_deck(ines)).to_have_text("Lower")
    button(ines, "Upper", exact=True).click()
    expect(open_deck(ines)).to_have_text("Upper")
    ship.gm.does("remove_token", token=ship.gm.id("token", "Pell"))
    expect(ines.locator("#actions button")).to_have_count(0)
    pell, keel = ship.gm.id("character", "Pell"), ship.gm.id("zone", "Keel")
    ship.gm.does("place_token", character=pell, zone=keel)

    expect(open_deck(ines)).to_have_text("Lower")


def test_the_delete_key_spares_a_zone_on_another_deck(ship, tabs):
    gm = on_the_map(tabs, ship.gm)
    button(gm, "Edit", exact=True).click()
    expect(button(gm, "Done")).to_be_visible()
    tap(gm, 14, 5)
    expect(gm.locator("#inspector").get_by_label("Name")).to_have_value("Hall")
    button(gm, "Lower", exact=True).click()
    expect(open_deck(gm)).to_have_text("Lower")

    gm.keyboard.press("Delete")
    tap(gm, 6, 5)

    expect(gm.locator("#pair")).to_contain_text("Not seen from Hall")
    assert len(ship.gm.entities("zone")) == 3
