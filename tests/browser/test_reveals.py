import pytest
from playwright.sync_api import expect

from tests.browser.tabs import DESKTOP, PHONE, assert_accessible, button, connected, log


def opened(page, **focus):
    query = "&".join(f"{name}={value}" for name, value in focus.items())
    page.goto(f"{page.url.partition('?')[0]}?{query}")
    return connected(page)


def test_the_gm_can_think_again_before_a_merge_shows_a_hidden_zone(cast, tabs):
    hidden, known = cast.gm.id("zone", "Med bay"), cast.gm.id("zone", "Junction")
    cast.gm.does("hide_zone", zone=hidden)
    gm = opened(tabs.of(cast.gm), tool="select", pick=known, target=hidden)
    zones = len(cast.gm.entities("zone"))

    button(gm, "Merge").click()
    expect(gm.locator("#question")).to_contain_text("Ines, Tomas and the spectators will learn of")
    expect(gm.locator("#question")).to_contain_text("Med bay")
    assert_accessible(gm)
    button(gm.locator("#question"), "Cancel").click()
    expect(gm.locator("#question")).to_be_hidden()
    expect(button(gm, "Merge")).not_to_have_attribute("aria-busy", "true")
    assert len(cast.gm.entities("zone")) == zones

    button(gm, "Merge").click()
    button(gm, "Go ahead").click()
    expect(log(gm)).to_contain_text("is merged into")


def test_a_gm_without_a_socket_is_asked_too(cast, tabs):
    cast.gm.moves("The Tallyman", "Junction")
    cast.gm.does("edit_token", token=cast.gm.id("token", "The Tallyman"), hidden=True)
    gm = tabs.blank()
    gm.route_web_socket("**/ws/**", lambda socket: socket.close())
    tabs.of(cast.gm, page=gm, state="polling")

    gm.keyboard.press("Control+z")
    button(gm.locator("#question"), "Cancel").click()
    expect(gm.locator("#notices")).to_contain_text("Nothing was revealed.")

    gm.wait_for_timeout(400)  # Any sooner, it would count as a double tap.
    gm.keyboard.press("Control+z")
    expect(gm.locator("#question")).to_contain_text("will learn of The Tallyman.")
    button(gm, "Go ahead").click()

    expect(log(gm)).to_contain_text("Mara undoes earlier play.")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_creature_arrives_under_an_alias_and_the_gm_is_told_who_will_see(cast, tabs, device):
    gm, ines = (
        opened(tabs.of(cast.gm, device), pick=cast.gm.id("zone", "Junction")),
        tabs.of(cast.ines),
    )
    if device is PHONE:
        button(gm, "Map", exact=True).tap()
    dialog, question = gm.locator("#dialog"), gm.locator("#question")

    button(gm.locator("#picked"), "Place…").click()
    button(dialog, "The Tallyman A new one").click()
    expect(question).to_contain_text("will learn of The Tallyman.")
    button(question, "Cancel").click()
    dialog.get_by_label("Hidden").check()
    button(dialog, "The Tallyman A new one").click()
    expect(dialog).to_be_hidden()

    button(gm.locator("#picked"), "Place…").click()
    expect(dialog.get_by_label("Hidden")).not_to_be_checked()
    dialog.get_by_label("Alias").fill("A shape")
    assert_accessible(gm)
    button(dialog, "The Tallyman A new one").click()
    expect(question).to_contain_text("Ines, Tomas and the spectators will learn of A shape.")
    button(question, "Go ahead").click()

    expect(log(ines)).to_contain_text("A shape enters Junction.")
    assert "Tallyman" not in ines.content()


@pytest.mark.parametrize("ending", ["consent", "seat"])
def test_a_host_who_can_no_longer_look_is_back_in_their_own_seat(new_cast, tabs, ending):
    cast = new_cast("firefight")
    cast.gm.does("set_two_sides", on=True)
    cast.gm.does("take_side", side="red")
    cast.ines.does("take_side", side="blue")
    cast.gm.does("ask_consent", right="look")
    cast.ines.does("answer_prompt", prompt=cast.ines.entities("prompt")[0]["id"], answer=["yes"])
    gm = opened(tabs.of(cast.gm), **{"as": cast.ines.seat})
    expect(gm.get_by_text("You are seeing what Ines sees")).to_be_visible()

    if ending == "consent":
        cast.ines.does("withdraw_consent", consent=cast.ines.entities("consent")[0]["id"])
    else:
        cast.gm.ok("DELETE", f"seats/{cast.ines.seat}/")

    gm.wait_for_url(f"**/c/{cast.id}/")
    expect(connected(gm).get_by_text("You are seeing what Ines sees")).to_be_hidden()
