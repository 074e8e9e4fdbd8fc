"""Working the board with a mouse, in metres."""


def on_screen(page, x, y):
    return page.evaluate(
        """([x, y]) => {
            const chart = document.getElementById("chart");
            const scale = chart.parentElement.dataset.scale;
            const point = new DOMPoint(x * scale, y * scale).matrixTransform(chart.getScreenCTM());
            return [point.x, point.y];
        }""",
        [x, y],
    )


def tap(page, x, y):
    page.mouse.click(*on_screen(page, x, y))


def drag(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=3)
    page.mouse.up()
