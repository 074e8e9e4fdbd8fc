"""What the map shows by itself: light, doors, and tokens that glide."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.chart import drag, on_screen
from tests.browser.tabs import PHONE, assert_accessible, button, log
from tests.browser.test_colonials import offered

NOTE_MOTION = """() => {
    window.glides = [];
    window.slid = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, options) {
        if (this.matches("[data-glides]") && options.duration) {
            const { e, f } = new DOMMatrix(frames.transform[0]);
            glides.push([this.querySelector("title").textContent, e, f]);
        }
        return animate.call(this, frames, options);
    };
    document.addEventListener("transitionrun", ({ target }) => slid.push(target.classList[0]));
}"""


def in_motion(page):
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(NOTE_MOTION)
    return page


def glides(page):
    """Who has glided since this was last asked, and from where, in the chart's units."""
    return {name: (x, y) for name, x, y in page.evaluate("glides.splice(0)")}


def place_of(piece):
    return tuple(piece.evaluate("each => ['e', 'f'].map(n => each.transform.baseVal[0].matrix[n])"))


def colour_at(page, x, y):
    left, top = on_screen(page, x, y)
    shot = page.screenshot(clip={"x": left, "y": top, "width": 8, "height": 8})
    return Image.open(io.BytesIO(shot)).convert("RGB").resize((1, 1)).getpixel((0, 0))


def test_two_taps_of_the_gm_change_the_light_on_a_phone(cast, tabs):
    cast.ines.moves("Ruth Adeyemi", "Junction")
    gm, ines = tabs.of(cast.gm), tabs.of(cast.ines, PHONE)
    button(ines.locator(".tabs"), "Map").tap()
    expect(ines.locator("#hull .skin")).to_be_visible()
    floor = (22.5, 13.3)
    red, green, _ = colour_at(ines, *floor)
    assert green > 1.5 * red

    gm.locator("#lights-menu summary").click()
    button(gm, "Emergency light").click()
    expect(ines.locator("#light .lights-emergency .strips")).to_have_count(3)
    red, green, _ = colour_at(ines, *floor)
    assert red > 1.5 * green

    gm.locator(".zone", has_text="Fore passage").click()
    button(gm.locator("#picked"), "Lights off").click()
    expect(ines.locator("#light .lights-off .moon")).to_have_count(1)
    expect(ines.locator("#text-map")).to_contain_text("Dark: Fore passage.")
    assert max(colour_at(ines, 25.5, 15.2)) < 40
    gm.locator("#lights-menu summary").click()
    assert_accessible(gm)

    # A phone folds its tools away, but their keys still work.
    expect(button(ines, "Zoom in")).to_be_hidden()
    box = ines.locator("#chart").get_attribute("viewBox")
    ines.keyboard.press("+")
    expect(ines.locator("#chart")).not_to_have_attribute("viewBox", box)
    ines.get_by_label("Map tools").tap()
    ines.locator("#legend-toggle summary").tap()
    expect(ines.locator("#legend")).to_be_in_viewport(ratio=1)
    assert_accessible(ines)


def test_tokens_glide_only_from_where_they_were_seen_or_dropped(cast, tabs):
    ines = in_motion(tabs.of(cast.ines))
    ruth, creature = (ines.locator(".token", has_text=name) for name in ("Ruth", "Tallyman"))

    drag(ines, [each / 20 for each in place_of(ruth)], (33, 16))
    expect(log(ines)).to_contain_text("Ruth Adeyemi goes")
    assert glides(ines)["Ruth Adeyemi"] == pytest.approx((660, 320), abs=2)

    cast.gm.moves("The Tallyman", "Fore passage")
    expect(creature).to_have_class("token hexagon")
    assert "The Tallyman" not in glides(ines)
    seen_at = place_of(creature)
    cast.gm.moves("The Tallyman", "Junction")
    expect(log(ines)).to_contain_text("Fore passage to Junction")
    assert glides(ines)["The Tallyman"] == seen_at

    junction = cast.gm.id("zone", "Junction")
    doors = (each for each in cast.gm.entities("border") if each["type"] == "door")
    (door,) = (each["id"] for each in doors if junction in each["zones"])
    cast.gm.does("set_door", border=door, state="propped")
    ines.wait_for_function("() => slid.includes('leaves')")

    ines.emulate_media(reduced_motion="reduce")
    glides(ines)
    cast.gm.moves("The Tallyman", "Aft passage")
    expect(log(ines)).to_contain_text("The Tallyman goes from Junction to Aft passage")
    assert glides(ines) == {}


def test_the_chart_follows_a_drag_even_through_a_push_and_stays_where_it_is_left(cast, tabs):
    gm = tabs.of(cast.gm)
    hull, (x, y) = gm.locator("#hull .skin"), on_screen(gm, 12, 7)
    start = hull.bounding_box()["x"]

    gm.mouse.move(x, y)
    gm.mouse.down()
    gm.mouse.move(x + 40, y, steps=2)
    assert hull.bounding_box()["x"] == pytest.approx(start + 40, abs=1)
    cast.gm.moves("Ruth Adeyemi", "Junction")
    expect(log(gm)).to_contain_text("to Junction")
    gm.mouse.move(x + 90, y, steps=2)
    gm.mouse.up()

    assert hull.bounding_box()["x"] == pytest.approx(start + 90, abs=1)
    expect(gm.locator("#chart")).to_have_css("transform", "none")


def test_fighters_and_counters_glide_too(new_cast, tabs):
    cast = new_cast("firefight")
    gm = in_motion(tabs.of(cast.gm))
    start = place_of(gm.locator(".fighter", has_text="Ada Quill"))
    goal = [start[0] / 20, start[1] / 20 + 2]
    cast.gm.does("move_token", token=cast.gm.id("token", "Ada Quill"), to=goal, pace="walk")
    gm.wait_for_function("() => glides.length")
    assert glides(gm) == {"Ada Quill": start}

    cast = new_cast("colonials")
    gm = in_motion(tabs.of(cast.gm))
    unit, move = offered(cast.gm, "move_unit")
    start = place_of(gm.locator(f"#unit-{unit['id']}"))
    cast.gm.ok("POST", "commands/", move)
    gm.wait_for_function("() => glides.length")
    assert start in glides(gm).values()
