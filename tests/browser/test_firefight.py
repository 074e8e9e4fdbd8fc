import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.chart import drag, on_screen, tap
from tests.browser.tabs import PHONE, assert_accessible, button, log, roll_by_hand


@pytest.fixture
def cast(new_cast):
    cast = new_cast("firefight")
    cast.ines.claims("Ada Quill")
    return cast


def wait_for(cast, name):
    while (up := cast.gm.entities("fight")[0]["up"]) != cast.gm.id("token", name):
        cast.gm.does("wait", token=up)


def fighter(page, name):
    return page.locator(".fighter", has_text=name)


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def on_the_map(page):
    button(page, "Map", exact=True).tap()
    expect(page.locator("#chart")).to_be_visible()
    return page


def test_a_runner_crosses_a_fire_lane_and_a_called_shot_meets_cover(cast, tabs):
    # A harmless beam, so that the runner gets through whatever the server rolls.
    (cards,) = cast.gm.entities("weapon_table")
    cast.gm.does("edit_row", table=cards["id"], row="beam-carbine", changes={"damage": 0})
    wait_for(cast, "Warden Kroll")
    gm, ines = tabs.of(cast.gm), on_the_map(tabs.of(cast.ines, PHONE))

    tap(gm, 22, 30)
    button(gm, "Rake lane").click()
    expect(ines.locator("#threats .fire_lane")).to_contain_text("3d6")
    wait_for(cast, "Ada Quill")
    expect(ines.locator("#actions")).to_contain_text("Ada Quill: tap the ground")
    ines.touchscreen.tap(*on_screen(ines, 26, 29))
    expect(ines.locator("#picked")).to_contain_text("This crosses Warden Kroll's fire lane.")
    button(ines, "Sprint").tap()
    button(ines, "Go ahead").tap()

    run = gm.locator(".rolled", has_text="Fire lane at Ada Quill")
    expect(run).to_contain_text("north-east into a fire lane.")
    expect(run.locator("[data-label~=hit] .die")).to_have_count(3)
    expect(run).to_contain_text("Ada Quill sprints on")

    # On to the next turn, since an aim taken in the last phase would be lost.
    for name in ("Ada Quill", "Warden Kroll", "Ada Quill"):
        wait_for(cast, name)
    button(ines, "Hide this roll").tap()
    fighter(ines, "Warden Kroll").tap()
    expect(ines.locator("#picked")).to_contain_text("Ada Quill must aim at Warden Kroll first.")
    button(ines, "Aim", exact=True).tap()
    expect(log(gm)).to_contain_text("Ada Quill aims at Warden Kroll.")
    wait_for(cast, "Ada Quill")
    button(gm, "Fire at Warden Kroll").click()
    button(gm, "Options for Aimed").click()
    gm.get_by_label("Call a location").select_option("Chest")
    expect(gm.locator("#dialog .primary")).to_contain_text("42% hit · 42% wound")
    gm.get_by_label("Faces rolled by hand").fill("1 6")
    gm.locator("#dialog .primary").click()
    expect(button(ines, "Re-roll 6: lower chest, stopped by cover")).to_be_visible()
    button(ines, "Keep").tap()

    shot = ines.locator(".rolled", has_text="calling the chest").locator(".shot")
    expect(shot).to_contain_text("Penetration 3 against cover 5")
    expect(shot.locator(".part.covered")).to_have_count(3)
    expect(shot.locator(".strike")).to_have_count(1)


def test_the_dice_of_a_fire_lane_and_of_a_snap_at_the_runner_are_entered_by_hand(cast, tabs):
    for name, deed in (
        ("Warden Kroll", {"type": "suppress", "mode": "rake", "toward": [22, 30]}),
        ("Picket Dorn", {"type": "cover_zone", "toward": [30, 30]}),
    ):
        wait_for(cast, name)
        cast.gm.does(deed.pop("type"), token=cast.gm.id("token", name), **deed)
    wait_for(cast, "Ada Quill")
    gm, ines = tabs.of(cast.gm), on_the_map(tabs.of(cast.ines, PHONE))

    ines.touchscreen.tap(*on_screen(ines, 28, 29))
    ines.locator("#picked summary", has_text="Real dice").tap()
    button(ines.locator("#picked .menu"), "Sprint").tap()
    expect(ines.locator("#dialog")).to_contain_text("Warden Kroll's fire lane: 3d6, hits on 5–6")
    expect(ines.locator("#dialog input")).to_have_count(1)
    ines.get_by_label("Faces rolled by hand").fill("123")
    ines.locator("#dialog .primary").tap()

    roll_by_hand(gm, "Snap with real dice", "6")
    expect(gm.locator(".rolled", has_text="Snap at Ada")).to_contain_text("Entered by hand")
    expect(gm.locator(".rolled", has_text="Fire lane at Ada")).to_contain_text("Entered by hand")


def test_the_gm_draws_and_rubs_out_a_wall_and_a_player_drags_a_move_and_measures(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines)

    button(gm, "Draw walls and cover").click()
    expect(button(gm, "Solid wall")).to_be_visible()
    drag(gm, [12, 15], [24, 15])
    expect(fighter(ines, "Warden Kroll")).to_have_count(0)

    tap(gm, 22, 15)
    expect(gm.locator("#picked")).to_contain_text("Solid wall, 12 m long")
    button(gm, "Rub out", exact=True).click()
    expect(fighter(ines, "Warden Kroll")).to_be_visible()

    drag(ines, [20, 37], [23, 37])
    button(ines, "Walk 3 m").click()
    expect(log(gm)).to_contain_text("Ada Quill walks 3 m east.")
    expect(ines.locator("#picked")).to_be_hidden()

    button(ines, "Ruler").click()
    expect(ines.locator("#actions")).to_contain_text("Drag to measure.")
    drag(ines, [2, 8], [32, 8])
    expect(ines.locator("#tape")).to_have_text("30 m · 100 m band")


def test_a_picture_lies_under_a_ground_of_two_kilometres(cast, tabs, tmp_path):
    Image.new("RGB", (40, 30), "olive").save(tmp_path / "valley.png")
    cast.gm.does("edit_ground", changes={"width": 2000, "depth": 2000})
    gm, ines = tabs.of(cast.gm), on_the_map(tabs.of(cast.ines, PHONE))

    button(gm, "Draw walls and cover").click()
    button(gm, "Picture").click()
    gm.get_by_label("Upload a picture").set_input_files(tmp_path / "valley.png")
    gm.locator("#board").get_by_label("Width, in metres").fill("2000")
    gm.keyboard.press("Tab")

    expect(ines.locator("#backdrop image")).to_have_attribute("width", "40000.0")
    expect(ines.locator("#backdrop image")).to_be_in_viewport(ratio=1)
    assert fighter(ines, "Ada Quill").bounding_box()["width"] > 24


def test_the_gm_edits_a_card_and_a_player_changes_skins_between_fights(cast, tabs):
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
    button(gm, "Table", exact=True).click()
    button(gm, "Weapon cards").click()
    button(gm, "Edit Rifle").click()
    snap = gm.locator("tr", has=gm.get_by_label("Name: Rifle", exact=True)).get_by_label("Snap to")

    snap.fill("9")
    snap.blur()
    expect(gm.locator(".rule-tables")).to_contain_text("Snap takes a number from 1 to 7")
    snap.fill("6 5")
    snap.blur()
    expect(ines.locator(".weapon-card", has_text="Rifle")).to_contain_text("6 1–5")

    button(gm, "Done").click()
    button(gm, "Call the fight off").click()
    expect(ines.locator("#order")).to_contain_text("The fight is over.")
    button(ines, "Change skin").tap()
    ines.get_by_label("Spare skin").select_option("Marksman skin")
    button(ines.locator("#dialog"), "Done").tap()
    expect(ines.locator(".stats")).to_contain_text("Gives +1 sniper.")
    button(ines, "Edit the sheet").tap()
    ines.locator('[data-field="changes.armor.left_leg"]').select_option("Fire suit")
    button(ines, "Done").tap()
    expect(ines.locator(".wounds .left_leg")).to_contain_text("5/5 Fire suit")


def test_two_sides_play_by_keyboard_from_the_map_as_text(cast, tabs):
    gm, tomas = tabs.of(cast.gm), tabs.of(cast.tomas)
    button(gm, "Table", exact=True).click()
    button(gm, "Play as two sides").click()
    button(gm, "Play Red").click()
    expect(fighter(gm, "Stoker Hale")).to_be_visible()
    button(tomas, "Play Blue").press("Enter")

    expect(tomas.locator("#actions")).to_contain_text("Ada Quill: tap the ground")
    tomas.locator("#twin-toggle summary").press("Enter")
    tomas.get_by_label("East", exact=True).fill("20")
    tomas.get_by_label("South", exact=True).fill("33")
    tomas.keyboard.press("Enter")
    expect(button(tomas, "Crawl")).to_be_focused()
    assert_accessible(tomas)
    button(tomas, "Walk").press("Enter")

    expect(log(gm)).to_contain_text("Ada Quill walks 4 m north.")
    assert "Stoker" not in tomas.content()
    assert "Team lead" not in gm.content()


def test_on_a_phone_nothing_hides_the_ground_a_line_of_fire_or_an_assault(cast, tabs):
    ines = on_the_map(tabs.of(cast.ines, PHONE))
    expect(ines.locator("#chart")).to_have_attribute("data-local-framed", "")
    assert bottom_of(ines.locator(".zoom")) <= ines.locator("#extent").bounding_box()["y"]

    fighter(ines, "Warden Kroll").tap()
    expect(button(ines, "Aim", exact=True)).to_be_visible()
    assert bottom_of(ines.locator(".way")) < ines.locator("#picked").bounding_box()["y"]

    ines.touchscreen.tap(*on_screen(ines, 24, 31))
    ines.locator("summary", has_text="Assault").tap()
    expect(button(ines, "Assault Picket Dorn")).to_be_in_viewport(ratio=1)
