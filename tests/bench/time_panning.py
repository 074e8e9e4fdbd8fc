"""Dragging a furnished deck of 200 zones, beside the same page with its fixtures taken out.

Chromium makes a frame only when asked, and answers once it has painted and drawn all of it. So
there is no cap of 60 a second to hide behind. Whole drags are timed, with their press and release.
"""

import asyncio
from statistics import median
from time import perf_counter

from tests.browser.tabs import Tabs, chromium, connected
from tests.cast import Cast

ZONES, THROTTLE, LEAST_SHARE = 200, 4, 0.8
WARM_UP, ROUNDS = 1, 7
MOVES, STEP = 60, 5
"""A drag of 300 pixels, which takes a second at 60 frames a second."""
FRAMES_ON_DEMAND = ("--enable-begin-frame-control", "--run-all-compositor-stages-before-draw")
FURNISH = """furnished => {
    const layer = document.getElementById("fixtures");
    window.furniture ??= [...layer.children];
    layer.replaceChildren(...(furnished ? furniture : []));
    return layer.querySelectorAll(".fixtures:has(path)").length;
}"""
START_DRAG = """([moves, step]) => void (async () => {
    const send = (type, across) => document.getElementById("chart").dispatchEvent(
        new PointerEvent(type, { bubbles: true, pointerId: 1, clientX: 700 + across, clientY: 450 })
    );
    send("pointerdown", 0);
    for (let move = 1; move <= moves; move++) {
        await new Promise(requestAnimationFrame);
        send("pointermove", move * step);
    }
    await new Promise(requestAnimationFrame);
    send("pointerup", moves * step);
})()"""


class Screen:
    def __init__(self, page, gm):
        self.page = page
        page.goto(gm.ok("POST", f"seats/{gm.seat}/link/")["url"])
        self.press("Continue as")
        connected(page)
        self.devtools = page.context.new_cdp_session(page)
        self.draw(3)
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})

    def press(self, name):
        """A real click would wait for frames that nobody has asked for."""
        self.page.get_by_role("button", name=name).dispatch_event("click")

    def draw(self, frames):
        """How many of these frames changed the picture."""
        begin = "HeadlessExperimental.beginFrame"
        return sum(self.devtools.send(begin)["hasDamage"] for _ in range(frames))

    def frame_time(self, *, furnished):
        """The milliseconds for a frame, in a drag there and back."""
        count = self.page.evaluate(FURNISH, furnished)
        assert count > ZONES * 0.9 if furnished else count == 0
        self.draw(3)
        taken, frames = 0, MOVES + 1
        for step in (STEP, -STEP):
            self.page.evaluate(START_DRAG, [MOVES, step])
            start = perf_counter()
            assert self.draw(frames) >= MOVES - 1, "The deck did not move."
            taken += perf_counter() - start
        return 1000 * taken / (2 * frames)


def pan(server):
    cast = Cast("stress", server.host("Mara"), starter=False)
    cast.gm.does("generate_deck", name="Deck", zones=ZONES)
    with chromium(*FRAMES_ON_DEMAND) as browser, Tabs(browser) as tabs:
        screen = Screen(tabs.blank(), cast.gm)
        for label, zooms in (("whole", 0), ("close up", 4)):
            for _ in range(zooms):
                screen.press("Zoom in")
            times = [
                (screen.frame_time(furnished=True), screen.frame_time(furnished=False))
                for _ in range(WARM_UP + ROUNDS)
            ]
            yield label, *map(median, zip(*times[WARM_UP:], strict=True))


async def measure(server):
    for label, furnished, bare in await asyncio.to_thread(list, pan(server)):
        yield f"frame of a pan, {label} / unfurnished", furnished, bare, 1 / LEAST_SHARE
