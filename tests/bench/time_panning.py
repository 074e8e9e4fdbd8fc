"""Dragging a furnished deck of 200 zones, beside the same page with its fixtures taken out.

Chromium runs with no limit on its frame rate, and finishes painting each frame before it draws it.
Frames are counted from its own trace, over whole drags: the press and the release are included.
"""

import asyncio
import json
from statistics import median

from tests.browser.tabs import Tabs, button, chromium
from tests.cast import Cast

ZONES, THROTTLE, LEAST_SHARE = 200, 4, 0.8
WARM_UP, ROUNDS = 1, 7
MOVES, STEP = 60, 5
"""A drag of 300 pixels, which takes a second at 60 frames a second."""
EVERY_FRAME = (
    "--disable-frame-rate-limit",
    "--disable-gpu-vsync",
    "--run-all-compositor-stages-before-draw",
)
FURNISH = """furnished => {
    const layer = document.getElementById("fixtures");
    window.furniture ??= [...layer.children];
    layer.replaceChildren(...(furnished ? furniture : []));
    return layer.querySelectorAll(".fixtures:has(path)").length;
}"""
DRAG = """async ([x, y, moves, step]) => {
    const chart = document.getElementById("chart");
    const send = (type, clientX) => chart.dispatchEvent(
        new PointerEvent(type, { bubbles: true, pointerId: 1, clientX, clientY: y }));
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    for (const way of [step, -step]) {
        send("pointerdown", x);
        for (let move = 1; move <= moves; move++) {
            send("pointermove", x + move * way);
            await frame();
        }
        send("pointerup", x + moves * way);
        await frame();
        await frame();
    }
    return performance.now() - start;
}"""


def frame_time(browser, page, furnished):
    """The milliseconds for each frame drawn, in a drag there and back."""
    count = page.evaluate(FURNISH, furnished)
    assert count > ZONES * 0.9 if furnished else count == 0
    page.wait_for_timeout(500)
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.frame"])
    taken = page.evaluate(DRAG, [700, 450, MOVES, STEP])
    events = json.loads(browser.stop_tracing())["traceEvents"]
    frames = sum(event["name"] == "DrawFrame" for event in events)
    assert frames > MOVES, "The deck did not move."
    return taken / frames


def pan(server):
    cast = Cast("stress", server.host("Mara"), starter=False)
    cast.gm.does("generate_deck", name="Deck", zones=ZONES)
    with chromium(*EVERY_FRAME) as browser, Tabs(browser) as tabs:
        page = tabs.of(cast.gm)
        throttle = {"rate": THROTTLE}
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", throttle)
        for label, zooms in (("all in view", 0), ("close up", 4)):
            for _ in range(zooms):
                button(page, "Zoom in").click()
            times = [
                (frame_time(browser, page, True), frame_time(browser, page, False))
                for _ in range(WARM_UP + ROUNDS)
            ]
            yield label, *map(median, zip(*times[WARM_UP:], strict=True))


async def measure(server):
    for label, furnished, bare in await asyncio.to_thread(list, pan(server)):
        yield f"frame of a pan, {label} / unfurnished", furnished, bare, 1 / LEAST_SHARE
