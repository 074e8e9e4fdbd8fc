"""A deck of 700 walls and 200 doors is imported, while another table goes on rolling."""

import asyncio
import json
import time
from statistics import median

from tests.bench.crowd import seated
from tests.campaigns.import_export.importers.map_files import deck, picture, universal_vtt
from tests.cast import Cast

ROUNDS = 5
MOST_MILLISECONDS = 5_000
LONGEST_PAUSE = 1_000
BETWEEN_ROLLS = 0.1


def _import(gm, contents):
    start = time.perf_counter()
    answer = gm.client.post(
        f"/api/v1/campaigns/{gm.campaign}/maps/import/",
        files={"file": ("deck.dd2vtt", contents)},
        headers={"Authorization": f"Bearer {gm.token}"},
    )
    taken = 1000 * (time.perf_counter() - start)
    assert sum(border["type"] == "door" for border in answer.json()["borders"]) > 200
    return taken


async def measure(server):
    other = Cast("stress", server.host("Noor")).with_characters()
    roll = {"type": "roll_skill", "character": other.ines.character, "skill": "command"}
    imports, during = [], []
    async with seated(server, [other.ines, other.gm]) as table:
        quiet = [await table.command(0, roll) for _ in range(100)]
        # A new deck each time, since geometry is cached.
        for seed in range(ROUNDS):
            walls, doors, size = deck(seed, 13, 4, shake=0.02)
            assert len(walls) >= 700
            image = picture(*(round(20 * side) for side in size))
            contents = json.dumps(universal_vtt(walls, doors, size, image=image))
            gm = Cast("stress", server.host("Mara"), starter=False).gm
            async with seated(server, [gm]):
                importing = asyncio.create_task(asyncio.to_thread(_import, gm, contents))
                while not importing.done():
                    during.append(await table.command(0, roll))
                    await asyncio.sleep(BETWEEN_ROLLS)
                imports.append(importing.result())
    yield "import of 700 walls, 200 doors / 5 s", median(imports), MOST_MILLISECONDS, 1
    yield "roll elsewhere during it / before", median(during), median(quiet), 10
    yield "slowest roll during it / 1 s", max(during), LONGEST_PAUSE, 1
