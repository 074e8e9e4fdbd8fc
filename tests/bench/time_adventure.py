"""A large Foundry adventure is imported, imported again and undone, while another table rolls."""

import asyncio
import json
import time
from itertools import pairwise
from statistics import median

from tests.bench.crowd import seated
from tests.campaigns.import_export.importers.adventures import item, journal, person
from tests.campaigns.import_export.importers.map_files import deck, scene
from tests.cast import Cast

ROUNDS = 3
MOST_MILLISECONDS = 30_000
LONGEST_PAUSE = 1_000
BETWEEN_ROLLS = 0.1
TEXT = "<p>The fans wind down, and <b>something</b> below starts to tap.</p>" * 20


def large_adventure(seed):
    """1,000 pages, 100 actors, 100 items and ten scenes of about 65 zones."""
    chapters = [{f"Room {n}.{page}": TEXT for page in range(19)} for n in range(50)]
    return {
        "name": "A long haul",
        "journal": [journal(f"Chapter {n}", pages) for n, pages in enumerate(chapters)],
        "actors": [person(f"Extra {n}", npc=True) for n in range(100)],
        "items": [item(f"Tool {seed}.{n}", "item") for n in range(100)],
        "scenes": [_deck(10 * seed + n) for n in range(10)],
    }


def _deck(seed):
    walls, doors, (width, height) = deck(seed, 4, 2)
    pieces = [(ends, 0) for line in walls for ends in pairwise(line)] + [
        (each, 1) for each in doors
    ]
    walls = [{"c": [100 * at for end in ends for at in end], "door": door} for ends, door in pieces]
    return scene(
        name=f"Deck {seed}", width=100 * width, height=100 * height, padding=0, walls=walls
    )


def _timed(send, *arguments):
    start = time.perf_counter()
    answer = send(*arguments)
    assert answer.status_code < 300, answer.text
    return 1000 * (time.perf_counter() - start)


def _import_twice_and_undo(gm, seed):
    """The second is timed, since an undo must look through all that stays."""
    for each in (seed, seed + ROUNDS):
        imported = _timed(gm.uploads, "import/", json.dumps(large_adventure(each)).encode())
    return imported, _timed(gm.call, "POST", "commands/?careful=true", {"type": "undo"})


async def measure(server):
    other = Cast("stress", server.host("Noor")).with_characters()
    roll = {"type": "roll_skill", "character": other.ines.character, "skill": "command"}
    times, during = [], []
    async with seated(server, [other.ines, other.gm]) as table:
        quiet = [await table.command(0, roll) for _ in range(100)]
        for seed in range(ROUNDS):
            gm = Cast("stress", server.host("Mara")).gm
            working = asyncio.create_task(asyncio.to_thread(_import_twice_and_undo, gm, seed))
            while not working.done():
                during.append(await table.command(0, roll))
                await asyncio.sleep(BETWEEN_ROLLS)
            times.append(working.result())
    imports, undos = map(median, zip(*times, strict=True))
    yield "import of a large adventure / 30 s", imports, MOST_MILLISECONDS, 1
    yield "its undo / its import", undos, imports, 0.25
    yield "roll elsewhere during them / before", median(during), median(quiet), 10
    yield "slowest roll during them / 1 s", max(during), LONGEST_PAUSE, 1
