"""What Chromium fetches to show each starter to its GM, with an empty cache."""

import asyncio

from campaigns.core.games import systems
from tests.browser.tabs import Tabs, chromium
from tests.cast import Cast

MOST_KILOBYTES, MOST_REQUESTS = 120, 15
SIZES = """() => ["navigation", "resource"].flatMap(
    (type) => performance.getEntriesByType(type).map((each) => each.transferSize))"""


def loads(server):
    token = server.host("Mara").token
    with chromium() as browser, Tabs(browser) as tabs:
        for system in (slug for slug in systems() if slug != "toy"):
            cast, page = Cast(system, server.caller(token)), tabs.blank()
            page.set_extra_http_headers({"Authorization": f"Bearer {token}"})
            page.goto(f"{server.url}/c/{cast.id}/")
            page.wait_for_load_state("networkidle")
            yield system, page.evaluate(SIZES)


async def measure(server):
    for system, sizes in await asyncio.to_thread(list, loads(server)):
        yield f"{system}, first load, kB / {MOST_KILOBYTES}", sum(sizes) / 1000, MOST_KILOBYTES, 1
        yield (
            f"{system}, requests with the socket / {MOST_REQUESTS}",
            len(sizes) + 1,
            MOST_REQUESTS,
            1,
        )
