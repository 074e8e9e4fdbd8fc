from PIL import Image
from playwright.sync_api import expect

from tests.browser.chart import drag, on_screen, tap
from tests.browser.tabs import DESKTOP, PHONE, assert_accessible, button, log


def blank_map(new_cast, tabs, device=DESKTOP):
    cast = new_cast("stress", starter=False)
    gm = tabs.of(cast.gm, device)
    if device is PHONE:
        button(gm, "Map", exact=True).tap()
    button(gm, "New map").click()
    gm.locator("#dialog").get_by_label("Name").fill("Hold")
    button(gm.locator("#dialog"), "Done").click()
    expect(button(gm, "Room", exact=True)).to_have_attribute("aria-pressed", "true")
    return cast, gm


def use(page, tool):
    button(page.locator(".tools"), tool, exact=True).click()
    expect(button(page.locator(".tools"), tool, exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


def name(page, old, new):
    field = page.locator("#inspector").get_by_label("Name")
    expect(field).to_have_value(old)
    expect(field).to_be_focused()
    page.keyboard.type(f"{new}\n")
    expect(page.locator(".zone", has_text=new)).to_be_attached()


def outlines(cast):
    return sorted(sorted(map(tuple, zone["outline"])) for zone in cast.gm.entities("zone"))


def test_the_gm_draws_a_map_sets_its_borders_and_a_players_fog_changes(new_cast, tabs):
    cast, gm = blank_map(new_cast, tabs)
    cast.ines.does("create_character", name="Pell")
    ines = tabs.of(cast.ines)

    drag(gm, (4.2, 4.1), (12.3, 9.8))
    name(gm, "Zone 1", "Lock")
    drag(gm, (12.2, 4), (20, 10))
    name(gm, "Zone 1", "Hall")
    use(gm, "Shape")
    for corner in ((20, 4), (28, 7), (20, 10), (20, 4)):
        tap(gm, *corner)
    name(gm, "Zone 1", "Nose")
    use(gm, "Select")
    tap(gm, 6, 8)
    expect(gm.locator("#inspector").get_by_label("Name")).to_have_value("Lock")
    button(gm, "Bring the party").click()
    expect(ines.locator(".zone")).to_have_text(["Lock"])

    use(gm, "Door")
    tap(gm, 20, 7)
    use(gm, "Open")
    tap(gm, 12, 7)
    expect(gm.locator("#question")).to_contain_text("will learn of Hall.")
    button(gm, "Go ahead").click()
    expect(ines.locator("#light .lit")).to_have_count(2)
    expect(ines.locator("#doors .door")).to_have_count(1)
    use(gm, "Window")
    tap(gm, 20, 7)
    button(gm, "Go ahead").click()
    expect(ines.locator(".zone", has_text="Nose")).to_be_visible()
    gm.keyboard.press("Control+z")
    expect(ines.locator(".zone")).to_have_count(2)


def test_zones_are_moved_reshaped_split_and_merged_by_hand(new_cast, tabs):
    cast, gm = blank_map(new_cast, tabs)
    drag(gm, (4, 4), (12, 10))
    name(gm, "Zone 1", "Bay")
    use(gm, "Select")

    def settled(sentence):
        expect(log(gm).locator(".entry").last).to_contain_text(sentence)

    drag(gm, (6, 6), (8, 7))
    settled("Bay is moved.")
    drag(gm, (14, 8), (18, 9))
    settled("Bay is reshaped.")
    assert outlines(cast) == [[(6, 5), (6, 11), (18, 5), (18, 11)]]
    use(gm, "Split")
    drag(gm, (10, 3), (10, 13))
    settled("Bay is split.")
    use(gm, "Select")
    tap(gm, 8, 7)
    expect(gm.locator("#pair")).to_contain_text("Seen from Bay, range 1 zone.")
    button(gm, "Merge").click()
    settled("Bay 2 is merged into Bay.")


def test_a_shape_that_crosses_itself_stays_on_the_screen_to_be_put_right(new_cast, tabs):
    cast, gm = blank_map(new_cast, tabs)
    use(gm, "Shape")

    for corner in ((4, 4), (12, 10), (12, 4), (4, 10), (4, 4)):
        tap(gm, *corner)
    expect(gm.locator("#notices")).to_contain_text("crosses itself")
    drag(gm, (12, 10), (8, 1))
    button(gm, "Finish").click()

    expect(gm.locator(".zone")).to_have_count(1)
    assert outlines(cast) == [[(4, 4), (4, 10), (8, 1), (12, 4)]]


def test_a_room_is_drawn_by_touch_and_by_keyboard(new_cast, tabs):
    cast, gm = blank_map(new_cast, tabs, PHONE)

    for corner in ((2, 2), (10, 8)):
        gm.touchscreen.tap(*on_screen(gm, *corner))
    expect(gm.locator(".zone")).to_have_count(1)
    gm.locator("#chart").focus()
    for key in ("Enter", "Shift+ArrowRight", "Shift+ArrowDown", "Enter"):
        gm.keyboard.press(key)

    expect(gm.locator(".zone")).to_have_count(2)
    assert [(2, 2), (2, 8), (10, 2), (10, 8)] in outlines(cast)


def test_on_a_phone_the_maps_own_fields_stay_off_the_map_until_asked_for(new_cast, tabs):
    _, gm = blank_map(new_cast, tabs, PHONE)
    use(gm, "Select")
    field = gm.locator("#inspector").get_by_label("Name")
    expect(field).to_be_hidden()

    gm.get_by_text("Name, picture and other maps").tap()

    expect(field).to_be_visible()


def test_a_picture_is_uploaded_placed_and_reaches_a_player_in_pieces(cast, tabs, tmp_path):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)
    Image.new("RGB", (500, 400), "teal").save(tmp_path / "plan.png")
    (tmp_path / "notes.png").write_text("Not a picture.")
    button(gm, "Edit", exact=True).click()
    use(gm, "Picture")

    gm.get_by_label("Upload a picture").set_input_files(tmp_path / "notes.png")
    expect(gm.locator("#picture-form")).to_contain_text("not a PNG, JPEG or WebP")
    gm.get_by_label("Upload a picture").set_input_files(tmp_path / "plan.png")
    expect(ines.locator("#light image")).to_have_count(3)
    expect(gm.locator("#picture-form .progress")).to_be_hidden()
    drag(gm, (20, 20), (18, 20))

    expect(log(gm)).to_contain_text("The picture is adjusted.")
    assert round(cast.gm.entities("picture")[0]["left"]) == -2
    assert ines.evaluate("document.querySelector('#light image').decode().then(() => true)")


def test_a_player_sees_the_path_takes_it_and_pings(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)

    tap(ines, 34, 16)
    expect(ines.locator("#route")).to_have_text("2 zones")
    tap(ines, 34, 16)
    expect(log(gm)).to_contain_text("Ruth Adeyemi goes from Aft passage to Fore passage.")
    button(ines, "Ping a spot").click()
    tap(ines, 20, 13)

    expect(gm.locator("#pings .ping")).to_be_attached()
    expect(gm.locator("#notices")).to_have_text("Ines points at Junction.")


def test_the_text_map_plays_by_keyboard(cast, tabs):
    ines = tabs.of(cast.ines)

    ines.get_by_text("Map as text", exact=True).press("Enter")
    expect(ines.locator("#text-map")).to_contain_text("You can see into Fore passage and Junction.")
    button(ines.locator("#text-map"), "Fore passage").press("Enter")
    expect(button(ines, "Move Ruth Adeyemi here")).to_be_focused()
    ines.keyboard.press("Enter")

    expect(log(ines)).to_contain_text("to Fore passage.")


def test_the_gm_drags_several_tokens_at_once(cast, tabs):
    gm = tabs.of(cast.gm)

    for count, who in enumerate(("Ruth", "Noor"), 1):
        gm.locator(".token", has_text=who).click(modifiers=["Shift"])
        expect(gm.locator(".token.selected")).to_have_count(count)
    gm.locator(".token", has_text="Noor").drag_to(gm.locator(".zone", has_text="Berths"))

    expect(log(gm).get_by_text("to Berths.")).to_have_count(2)


def test_many_maps_fold_into_a_menu(cast, tabs):
    for name in ("Ore barge", "Pump hall", "Relay mast"):
        cast.gm.does("create_map", name=name)
    gm = tabs.of(cast.gm, PHONE)
    button(gm, "Map", exact=True).click()
    expect(button(gm, "Relay mast")).to_be_hidden()

    gm.locator("#map-list summary").click()
    assert_accessible(gm)
    button(gm, "Relay mast").click()

    expect(gm.locator("#map-list summary")).to_have_text("Relay mast")
    expect(button(gm, "Ore barge")).to_be_hidden()
